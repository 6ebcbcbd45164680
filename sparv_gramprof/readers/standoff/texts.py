"""Texts and their attributes, from the elements around a file's sentences."""

import numpy as np
import polars as pl

from sparv_gramprof.config import Options
from sparv_gramprof.core.arrays import Ints, run_starts
from sparv_gramprof.model.tokens import ATTRIBUTE
from sparv_gramprof.readers.conllu.comments import watched_keys
from sparv_gramprof.readers.standoff.reader import Standoff, short, within

DATEFORMAT = "dateformat."
_DATES = {"date", "datefrom", "dateto", "year", "period"}


def from_conllu(file: Standoff) -> bool:
    """Tell whether sbx_conllu made the file. Its texts are `document`, and its sentences have the comments."""
    return {"document", "token:baseform_ud"} <= set(file.names)


def text_element(file: Standoff, configured: str | None) -> str | None:
    """Return the element that is a text, or None if the file is one."""
    return "document" if from_conllu(file) else file.find([configured or "text", "text", "document", "doc"])


def dividing_elements(file: Standoff) -> set[str]:
    """Return the elements that have a date, and so may be texts whatever they are called."""
    dated = (name for name in file.names if ":" in name and f":{DATEFORMAT}" not in name and _DATES & _spellings(name))
    return {name.partition(":")[0] for name in dated}


def split_texts(
    file: Standoff, element: str | None, token: str | None, starts: Ints, options: Options
) -> tuple[pl.Series, pl.DataFrame]:
    """Return the text of each sentence, given where they start, and the table of texts.

    A text has the attributes of its element and of those around it. Elements within it divide it only by attributes
    that the options name, or by their dates if it has no other.
    """
    spans = {name: file.spans(name) for name in file.elements if name != token and file.attributes(name)}
    extents = file.spans(element) if element else np.array([[starts[0], starts[-1] + 1]])
    outer = [name for name in spans if name == element or _encloses(spans[name], extents, name)]
    outer.sort(key=lambda name: (name != element, -len(spans[name])))
    around = [attribute for name in outer for attribute in file.attributes(name)]
    inside = [attribute for name in spans if name not in outer for attribute in file.attributes(name)]

    def values(name: str, positions: Ints) -> pl.Series:
        rows = pl.Series(within(spans[name.partition(":")[0]], positions)).replace(-1, None)
        return file.values(name).gather(rows).alias(name)

    parts = pl.DataFrame([pl.Series("@", within(extents, starts))])
    parts = parts.with_columns(values(name, starts) for name in _dividing(file, inside, around, options))
    if from_conllu(file):  # A comment holds until the next document.
        parts = parts.with_columns(pl.exclude("@").forward_fill().over("@"))
    text = parts.select(pl.struct(pl.all()).rle_id()).to_series().alias("text")
    first = run_starts(text.to_numpy())
    columns = [*(values(name, starts[first]) for name in around), *parts.drop("@")[first]]
    named = file.find(["id", "_id"], element) if element else None
    name = values(named, starts[first]) if named else pl.repeat(None, len(first), dtype=pl.String, eager=True)
    # The parts of a divided text would all have its name.
    name = name.alias("name").scatter(parts["@"].gather(first).is_duplicated().arg_true(), None)
    return text, pl.DataFrame({"name": name} | _by_key(columns, element))


def _encloses(spans: Ints, texts: Ints, name: str) -> bool:
    """Tell whether an element holds a whole text. A sentence does not count, even in a text of one sentence."""
    holder = within(spans, texts[:, 0])
    holds = (holder >= 0).any() and (spans[holder, 1] >= texts[:, 1])[holder >= 0].any()
    return bool(holds) and short(name) not in ("sentence", "s")


def _dividing(file: Standoff, inside: list[str], around: list[str], options: Options) -> list[str]:
    """Return the attributes of inner elements that divide a text where their value changes."""
    known = {spelling for name in around for spelling in _spellings(name)} | set(options.path_groups)
    wanted = {name.lower().replace("<", "").replace(">", "") for name in options.text_attributes} - known
    if not (options.date or options.period_attribute or known & _DATES):
        wanted |= _DATES
    if from_conllu(file):
        wanted.update(watched_keys(options))
    return [name for name in inside if wanted & _spellings(name) or f":{DATEFORMAT}" in name]


def _spellings(name: str) -> set[str]:
    """Return the ways in which an option may name an attribute, such as `letter:date`, `letter_date` and `date`."""
    name = name.lower()
    return {name, name.replace(":", "_"), name.rpartition(":")[2], short(name)}


def _by_key(columns: list[pl.Series], element: str | None) -> dict[str, pl.Series]:
    """Name the texts' attributes. Those of another element get its name, as in `letter_date`, and also fill `date`."""
    table: dict[str, pl.Series] = {}
    for column in columns:
        owner, _, attribute = column.name.partition(":")
        key = attribute if attribute.startswith(DATEFORMAT) else short(attribute)
        if owner != element:
            table[f"{ATTRIBUTE}{short(owner)}_{key}"] = column
        table[ATTRIBUTE + key] = table.get(ATTRIBUTE + key, column).fill_null(column)
    return table
