"""Reading a table with a header as people keep it: a CSV or TSV file, or an Excel workbook."""

import csv
import datetime
import io
import re
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any
from xml.etree.ElementTree import ParseError
from zipfile import BadZipFile

import polars as pl

from sparv_gramprof.core.wordlists import clean
from sparv_gramprof.errors import InputError

MAX_BYTES = 200_000_000
MAX_COLUMNS = 1000
WORKBOOKS = (".xlsx", ".xlsm")
PLACE = "#place"
"""The column with each row's `file:line`, for messages."""

_MISSING = ["", "-", "–", "NA", "N/A", "n/a", "#N/A", "NULL", "null", "NaN", "nan"]
_NOT_A_ROW = re.compile(r"sep=.?|```\w*|# .*")
_SAMPLE_ROWS = 50

Line = tuple[int, list[str]]


def read_lines(path: Path) -> list[Line]:
    """Return the cells of each row that holds something, with the number of the line on which it ends."""
    if path.suffix.lower() in (".xls", ".ods", ".numbers"):
        raise InputError(f"{path}: this kind of spreadsheet cannot be read.", hint="Save it as .xlsx or 'CSV UTF-8'.")
    try:
        if path.stat().st_size > MAX_BYTES:
            raise InputError(f"{path} is larger than {MAX_BYTES:,} bytes.", hint="Remove the columns you do not need.")
        return _rows(_workbook_lines(path) if path.suffix.lower() in WORKBOOKS else text_lines(path))
    except OSError as error:
        hint = "Paths in the config are relative to the corpus directory."
        raise InputError(f"{path}: {error.strerror}.", hint=hint) from None


def read_sheet(path: Path) -> pl.DataFrame:
    """Return a table as text, with null in the empty cells. Titles above the header and empty rows are passed over."""
    lines = read_lines(path)
    if (start := _header_row(lines)) is None:
        raise InputError(
            f"{path}: found no header with two or more columns.",
            hint="Name the columns in the first row, with tabs, commas or semicolons between them.",
        )
    (number, header), body = lines[start], lines[start + 1 :]
    if len(header) > MAX_COLUMNS:
        raise InputError(f"{path}:{number}: there are more than {MAX_COLUMNS:,} columns.", hint="Remove some.")
    if repeated := [name for name, times in Counter(filter(None, map(str.lower, header))).items() if times > 1]:
        raise InputError(f"{path}:{number}: two columns are called '{repeated[0]}'.", hint="Rename one of them.")
    body = [(number, cells) for number, cells in body if cells != header]  # Joined tables repeat their header.
    for number, cells in body:
        if len(cells) > len(header):
            raise InputError(
                f"{path}:{number}: the row has {len(cells)} cells, but the header has {len(header)}.",
                hint="Give every column a name, and put quotation marks around a value that holds the separator.",
            )
    columns = {
        name: [cells[index] if index < len(cells) else "" for _, cells in body]
        for index, name in enumerate(header)
        if name
    }
    table = pl.DataFrame(columns, dict.fromkeys(columns, pl.String)).select(pl.all().replace(_MISSING, None))
    return table.with_columns(pl.Series(PLACE, [f"{path}:{number}" for number, _ in body], pl.String))


def _rows(lines: Iterator[Line]) -> list[Line]:
    """Return the lines that hold something, with clean cells and without the empty ones at their end."""
    rows = []
    for number, written in lines:
        cells = [cell.strip() if cell.isascii() else clean(cell) for cell in written]
        while cells and not cells[-1]:
            cells.pop()
        if cells and not (len(cells) == 1 and _NOT_A_ROW.fullmatch(cells[0])):
            rows.append((number, cells))
    return rows


def _header_row(lines: list[Line]) -> int | None:
    """Return the first row that is as wide as rows usually are. A title or a note above the table is narrower."""
    widths = Counter(len(cells) for _, cells in lines[:_SAMPLE_ROWS] if len(cells) > 1)
    usual = max(widths, key=lambda width: (widths[width], width), default=2)
    wide = (row for row, (_, cells) in enumerate(lines) if len(cells) >= usual and sum(map(bool, cells)) > 1)
    return next(wide, None)


def text_lines(path: Path) -> Iterator[Line]:
    """Yield every row of a CSV or TSV file, with its cells as they are written."""
    try:
        text = path.read_text(encoding="utf-8-sig")
    except UnicodeDecodeError as error:
        number = error.object.count(b"\n", 0, error.start) + 1
        raise InputError(f"{path}:{number}: this is not UTF-8 text.", hint="Save it as 'CSV UTF-8'.") from None
    if "\0" in text:
        raise InputError(f"{path}: this is not UTF-8 text.", hint="Save it as 'CSV UTF-8', or as .xlsx.")
    separator = separator_of(text)
    reader = csv.reader(io.StringIO(text), delimiter=separator, strict=True, skipinitialspace=True)
    try:
        return iter([(reader.line_num, cells) for cells in reader])
    except csv.Error as error:
        if separator != "\t":
            hint = "Check the quotation marks in and before this line."
            raise InputError(f"{path}:{reader.line_num}: cannot be read as CSV: {error}.", hint=hint) from None
    # Most programs that write tabs take a quotation mark for an ordinary character.
    return enumerate((line.split("\t") for line in text.split("\n")), 1)


def separator_of(text: str) -> str:
    """Return the mark that gives most rows the same number of cells. Of equals, commas are the likeliest to be text."""
    sample = re.sub(r'"[^"\t]*"', "", text[:100_000]).split("\n")[:_SAMPLE_ROWS]

    def agreeing(mark: str) -> int:
        return max(Counter(line.count(mark) for line in sample if mark in line).values(), default=0)

    return max("\t;,|", key=agreeing)


def _workbook_lines(path: Path) -> Iterator[Line]:
    """Yield the rows of the first visible sheet that has a table."""
    from openpyxl import load_workbook

    try:
        with path.open("rb") as file:
            for sheet in load_workbook(file, read_only=True, data_only=True).worksheets:
                sheet.reset_dimensions()
                lines = _rows(enumerate(([*map(_cell_text, row)] for row in sheet.iter_rows(values_only=True)), 1))
                if sheet.sheet_state == "visible" and _header_row(lines) is not None:
                    yield from lines
                    return
    except (BadZipFile, KeyError, ValueError, ParseError):
        raise InputError(f"{path} is not an Excel workbook, or is damaged.", hint="Save it again as .xlsx.") from None


def _cell_text(value: Any) -> str:
    if isinstance(value, datetime.datetime):
        return value.date().isoformat()
    return "" if value is None else str(int(value) if isinstance(value, float) and value.is_integer() else value)
