"""Reading the table of verdicts, and giving its rows to the words of a run."""

import re
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import polars as pl

from sparv_gramprof.core.sheets import Line, read_lines
from sparv_gramprof.errors import InputError

COLUMNS = ("lemma", "pos", "verdict", "note")
FORMULA = r"'*[=+\-@]."
"""The start of a cell that a spreadsheet would run. Such a cell is written with an apostrophe before it."""

_HEADINGS = {
    "lemma": "lemmas?|words?",
    "pos": "u?pos|part.of.speech",
    "verdict": "verdicts?",
    "note": "notes?|comments?",
}
_NO_VALUE = ("", "-", "–", "_", "NA", "N/A", "n/a", "#N/A", "NULL", "null", "NaN", "nan")
_TITLE_ROWS = 10
_HEADER = "Give it the header lemma, pos, verdict, note, with tabs, commas or semicolons between them."

Word = tuple[str, str | None]


class Verdict(NamedTuple):
    """What the user says about a word. The verdict is in lower case."""

    verdict: str | None = None
    note: str | None = None


@dataclass(frozen=True)
class Review:
    """A table of verdicts.

    Attributes:
        columns: The place of each of `COLUMNS` that it has.
        verdicts: By lemma and part of speech. A row without a part of speech is about all that the lemma has.
        lines: The numbers of the lines on which each word's rows end.
    """

    columns: dict[str, int]
    verdicts: dict[Word, Verdict]
    lines: dict[Word, list[int]]

    def of(self, lemma: str, pos: str | None) -> Verdict:
        """Return what the table says about a word."""
        return self.verdicts.get((lemma, pos and pos.upper())) or self.verdicts.get((lemma, None), Verdict())

    def apply(self, scores: pl.DataFrame) -> pl.DataFrame:
        """Return `scores` with its `verdict` and `note` filled in."""
        rows = scores["lemma"].is_in([lemma for lemma, _ in self.verdicts]).arg_true()
        found = [self.of(*word) for word in scores[rows].select("lemma", "pos").rows()]
        found_table = pl.DataFrame(found, dict.fromkeys(Verdict._fields, pl.String), orient="row")
        blank = pl.repeat(None, len(scores), dtype=pl.String, eager=True)
        return scores.with_columns(blank.alias(column.name).scatter(rows, column) for column in found_table)

    def unmatched(self, scores: pl.DataFrame) -> list[Word]:
        """Return the words of the table that are not among some scores."""
        named = scores.filter(pl.col("lemma").is_in([lemma for lemma, _ in self.verdicts]))
        known = {
            *named.select("lemma", pl.col("pos").str.to_uppercase()).rows(),
            *((each, None) for each in named["lemma"]),
        }
        return [word for word in self.verdicts if word not in known]


def read_review(path: Path) -> Review:
    """Read a table of verdicts. A file that is not there yet is an empty table."""
    lines = [line for line in (read_lines(path) if path.exists() else []) if not line[1][0].startswith("# ")]
    columns, width, body = _layout(lines, path)
    review = Review(columns, {}, {})
    for number, cells in body:
        if len(cells) > width:
            raise InputError(
                f"{path}:{number}: the row has {len(cells)} cells, but the table has {width} columns.",
                hint="Give every column a name, and put quotation marks around a note that holds the separator.",
            )
        row = {name: _unguarded(cells[place]) if place < len(cells) else "" for name, place in columns.items()}
        pos, verdict, note = (None if row.get(name, "") in _NO_VALUE else row[name] for name in COLUMNS[1:])
        if not row["lemma"] and (verdict or note):
            raise InputError(f"{path}:{number}: the lemma is missing.", hint="Fill it in, or remove the row.")
        word, said = (row["lemma"], pos and pos.upper()), Verdict(verdict and verdict.lower(), note)
        review.lines.setdefault(word, []).append(number)
        if any(said) and review.verdicts.setdefault(word, said) != said:
            raise InputError(
                f"{path}:{number}: '{word[0]}' has another verdict or note on line {review.lines[word][0]}.",
                hint="Keep one of the rows.",
            )
    return review


def _layout(lines: list[Line], path: Path) -> tuple[dict[str, int], int, list[Line]]:
    """Return the places of the columns, how many there are, and the rows below the header, if there is one."""
    for row, (number, header) in enumerate(lines[:_TITLE_ROWS]):
        places = {name: _places(header, heading) for name, heading in _HEADINGS.items()}
        if places["lemma"] and places["verdict"]:
            if twice := [name for name in COLUMNS if len(places[name]) > 1]:
                raise InputError(f"{path}:{number}: two columns are called '{twice[0]}'.", hint="Rename one of them.")
            # Tables that were joined repeat their header.
            body = [line for line in lines[row + 1 :] if line[1] != header]
            return {name: found[0] for name, found in places.items() if found}, len(header), body
    if all(len(cells) > 1 and (cells[1].isupper() or cells[1] in _NO_VALUE) for _, cells in lines):
        return {name: place for place, name in enumerate(COLUMNS)}, len(COLUMNS), lines
    raise InputError(f"{path}: found no header with the columns lemma and verdict.", hint=_HEADER)


def _places(header: list[str], heading: str) -> list[int]:
    """Return the columns with a heading. Our own name for it comes before other names."""
    fitting = [place for place, cell in enumerate(header) if re.fullmatch(f"#?({heading})", cell, re.IGNORECASE)]
    return [place for place in fitting if header[place].lower() in COLUMNS] or fitting


def _unguarded(cell: str) -> str:
    return cell[1:] if re.match(f"'{FORMULA}", cell) else cell
