"""Results for people: the report, the workbook, and one word's story and chart."""

import dataclasses
import html
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

from sparv_gramprof.api.lookup import find_variable, find_words, rows_about
from sparv_gramprof.config import Options
from sparv_gramprof.core.files import user_path, write_atomically
from sparv_gramprof.model.changes import Changes
from sparv_gramprof.writers.prose.senses import described_senses
from sparv_gramprof.writers.prose.story import Story, tell
from sparv_gramprof.writers.prose.variable_story import VariableStory, tell_variable


@dataclass(frozen=True)
class Page:
    """A page of HTML that needs no network. A notebook shows it when it is a cell's last value."""

    html: str = dataclasses.field(repr=False)
    height: int

    def save(self, path: Path | str) -> None:
        """Write the page to a file."""
        write_atomically(user_path(path), self.html.encode())

    def _repr_html_(self) -> str:
        return (
            f'<iframe title="Grammatical profile" sandbox="allow-scripts allow-downloads allow-popups" '
            f'style="width:100%;height:{self.height}px;border:0" srcdoc="{html.escape(self.html)}"></iframe>'
        )


def story(changes: Changes, lemma: str, pos: str | None = None) -> Story | VariableStory:
    """Tell what happened to a word or a variable.

    Without `pos`, a variable of that name is taken, or else the lemma's commonest part of speech.

    Raises:
        GramprofError: If there is no such word. The message names near matches.
    """
    if pos is None and (variable := find_variable(changes.run, lemma)):
        return tell_variable(changes, variable)[0]
    return tell(find_words(changes, lemma, pos).row(0, named=True), changes.run, described_senses(changes))


def chart(changes: Changes, lemma: str, pos: str | None = None) -> Page:
    """Return a word's or a variable's story with the report's interactive chart of it. It is chosen as by `story`."""
    from sparv_gramprof.writers.report.page import page

    variable = find_variable(changes.run, lemma) if pos is None else None
    word = {"lemma": "", "pos": None} if variable else find_words(changes, lemma, pos).row(0, named=True)
    run = changes.run | {"variables": {variable: changes.run["variables"][variable]} if variable else {}}
    tables = {name: rows_about(table, word) for name, table in changes.tables.items() if "examples" not in name}
    return Page(page(dataclasses.replace(changes, tables=tables, run=run), 1, embedded=True), 600)


def report(changes: Changes) -> Page:
    """Return the whole report."""
    from sparv_gramprof.writers.report.page import page

    return Page(page(changes, changes.run["settings"]["report_words"]), 800)


def write_report(changes: Changes, options: Options, folder: Path, *others: Callable[[], None]) -> None:
    """Write `scores.xlsx`, and meanwhile `report.html` and any others, which need little of Python's lock."""
    from sparv_gramprof.writers.workbook import write_workbook

    with ThreadPoolExecutor(1) as pool:
        workbook = pool.submit(write_workbook, changes, folder / "scores.xlsx", options.report_words)
        report(changes).save(folder / "report.html")
        for write in others:
            write()
        workbook.result()
