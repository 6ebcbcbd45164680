"""What the server knows about one run, and what it can answer. Nothing here knows of HTTP."""

import dataclasses
import threading
from collections.abc import Callable
from pathlib import Path
from typing import Any

import polars as pl

from sparv_gramprof.api.loading import load
from sparv_gramprof.api.lookup import rows_about
from sparv_gramprof.api.runs import Run
from sparv_gramprof.concordances.concordance import Concordance
from sparv_gramprof.core.files import user_path
from sparv_gramprof.errors import GramprofError
from sparv_gramprof.explorer.trials import Trial, try_variable
from sparv_gramprof.review.marking import mark
from sparv_gramprof.review.table import Review, Verdict, Word, read_review
from sparv_gramprof.writers.report.page import page
from sparv_gramprof.writers.report.payload import blocks

DEFAULT_REVIEW = "review.tsv"
_FOLDER = Path(__file__).parent
_SCRIPTS = ("server", "lines", "words", "verdicts", "trials", "methods")
_MOST_FOUND = 30


class Session:
    """A run that is being explored.

    Args:
        run: The run.
        notify: Told about waits, and about what limits the session.
    """

    def __init__(self, run: Run, notify: Callable[[str], None] = lambda message: None) -> None:
        self.run, self.changes = run, load(run.folder)
        self._trials: dict[str, Trial] = {}
        self._lock = threading.Lock()
        self._may_quote = run.index.options.sentences and run.options_now().sentences
        if not self._may_quote:
            tables = {name: table for name, table in self.changes.tables.items() if "left" not in table.columns}
            self.changes = dataclasses.replace(self.changes, tables=tables)
        self._concordance: Concordance | str
        try:
            self._concordance = run.concordance(self.changes, notify)
            self._concordance.prepare()
        except GramprofError as error:
            notify(f"No lines will be shown. {error}")
            self._concordance = str(error)
        script = "\n".join((_FOLDER / "scripts" / f"{name}.js").read_text(encoding="utf-8") for name in _SCRIPTS)
        served = {"script": script, "style": (_FOLDER / "style.css").read_text(encoding="utf-8")}
        self.html = page(self.changes, run.index.options.report_words, served=served)

    @property
    def concordance(self) -> Concordance:
        """The lines. It is an error to ask for them where there are none."""
        if isinstance(self._concordance, str):
            raise GramprofError(self._concordance)
        return self._concordance

    def state(self) -> dict[str, Any]:
        """Return what may have changed since the page was made, and the warnings that it should show."""
        verdicts, review, warnings = [], None, []
        try:
            warnings.append(self.run.changed_since())
            review = self.run.options_now().review
            verdicts = _listed(read_review(self._review_path()))
        except (GramprofError, OSError) as error:
            warnings.append(str(error))
        return {
            "warnings": [warning for warning in warnings if warning],
            "has_lines": not isinstance(self._concordance, str),
            "review": {"file": review or DEFAULT_REVIEW, "is_named": review is not None},
            "verdicts": verdicts,
            "trials": [trial.shown for trial in self._trials.values()],
        }

    def mark(self, word: Word, wanted: Verdict, seen: Verdict) -> list[tuple[str | None, ...]]:
        """Write a verdict to the user's table, and return all of its verdicts."""
        if not len(rows_about(self.changes["scores"], {"lemma": word[0], "pos": word[1]})):
            raise GramprofError(f"There is no word '{word[0]}' in the results.")
        with self._lock:
            return _listed(mark(self._review_path(), word, wanted, seen))

    def word(self, lemma: str, pos: str | None) -> dict[str, Any] | None:
        """Return a word's rank, and the packed data of a report about it alone. Without `pos`, take the commonest."""
        scores = self.changes["scores"].with_row_index("rank", 1).filter(lemma=lemma)
        scores = scores if pos is None else scores.filter(pl.col("pos").fill_null("") == pos)
        if not len(scores):
            return None
        word = scores.top_k(1, by="tokens").row(0, named=True)
        tables = {name: rows_about(table, word) for name, table in self.changes.tables.items()}
        alone = dataclasses.replace(self.changes, tables=tables, run=self.changes.run | {"variables": {}})
        return {"rank": word["rank"], "blocks": blocks(alone, 1)}

    def find(self, typed: str) -> list[dict[str, Any]]:
        """Return the commonest of all the run's words whose lemma starts with some letters."""
        found = self.changes["scores"].filter(pl.col("lemma").str.to_lowercase().str.starts_with(typed.lower()))
        found = found.sort(pl.col("lemma") == typed, "tokens", descending=True)
        return found.head(_MOST_FOUND).select("lemma", "pos", "tokens").to_dicts()

    def try_variable(self, form: dict[str, Any]) -> dict[str, Any]:
        """Count a variable that the config does not have, and keep it for the rest of the session."""
        with self._lock:
            trial = try_variable(form, self.run.index, self.changes, may_quote=self._may_quote)
            self._trials[trial.variable.name] = trial
            if isinstance(self._concordance, Concordance):
                self._concordance.add_variable(trial.variable, trial.changes["variables"])
        return trial.shown

    def _review_path(self) -> Path:
        return self.run.corpus / user_path(self.run.options_now().review or DEFAULT_REVIEW)


def _listed(review: Review) -> list[tuple[str | None, ...]]:
    return [(*word, *said) for word, said in review.verdicts.items()]
