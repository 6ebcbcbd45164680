"""Reading the small tables that users type or save from a spreadsheet: targets, aliases, gold labels."""

import csv
import re
import unicodedata
from collections.abc import Sequence
from typing import NamedTuple

from sparv_gramprof.core.files import user_path
from sparv_gramprof.errors import InputError

MAX_BYTES = 20_000_000
MAX_LINE = 10_000

_NOT_A_ROW = re.compile(r'\s*(?:"?# +\S.*|"?sep=."?|```\w*|)\s*')
_DECIMAL_COMMA = re.compile(r"\s[-−+]?[0-9]+,[0-9]+(?!\S)")
_TITLE_ROWS = 5


class Row(NamedTuple):
    """The cells of a line, and its `file:line` for messages."""

    where: str
    cells: list[str]


def clean(text: str) -> str:
    """Return text composed, without outer spaces and the invisible marks that come with pasted text."""
    return unicodedata.normalize("NFC", re.sub("[\u200b\ufeff]", "", text).replace("\xa0", " ")).strip()


def read_rows(name: str, *headers: Sequence[str], gaps: bool = False) -> list[Row]:
    """Return the lines that are neither empty nor `# comments`, split at tabs, or else as in a CSV file.

    Args:
        name: The file.
        *headers: The headers that it may have, each as a pattern per column. Below a header, only the columns that
            it names are returned, in the order of the patterns.
        gaps: Keep the empty cells between filled ones, unless a header says which column is which.
    """
    lines = {number: line for number, line in enumerate(_read_lines(name), 1) if not _NOT_A_ROW.fullmatch(line)}
    separator = _separator(list(lines.values()))
    rows = [Row(f"{name}:{number}", _cells(line, separator)) for number, line in lines.items()]
    rows = _below_header([row for row in rows if any(row.cells)], headers)
    return [Row(where, _trimmed(cells) if gaps else list(filter(None, cells))) for where, cells in rows if any(cells)]


def _separator(lines: list[str]) -> str:
    if any("\t" in line.strip() for line in lines):
        return "\t"
    body = lines[min(_TITLE_ROWS, len(lines) // 3) :]
    # In lines like `stab 0,4` the comma belongs to the number.
    separates = ["," in _DECIMAL_COMMA.sub("", line) for line in lines if "," in line]
    marks = ";," if 2 * sum(separates) > len(separates) else ";"
    return next((mark for mark in marks if all(mark in line for line in body)), "\t")


def _trimmed(cells: list[str]) -> list[str]:
    filled = [place for place, cell in enumerate(cells) if cell]
    return cells[filled[0] : filled[-1] + 1]


def _below_header(rows: list[Row], headers: Sequence[Sequence[str]]) -> list[Row]:
    """Drop the header and any title above it, and pick the columns."""
    for index, (_, cells) in enumerate(rows[:_TITLE_ROWS]):
        for patterns in headers:
            spaced = len(cells) == 1 and len(patterns) > 1
            headings = cells[0].split() if spaced else cells
            found = [[n for n, cell in enumerate(headings) if re.fullmatch(each, cell, re.I)] for each in patterns]
            # `lemma NOUN`, and `lemma` further down a list, are words.
            is_word = len(patterns) == 1 and (len(rows) == 1 or any(map(str.isupper, cells[1:2])))
            if not all(found) or is_word or (index and len(cells) == 1):
                continue
            if spaced or len(cells) == 1:
                return rows[index + 1 :]
            return [_picked(row, [numbers[0] for numbers in found]) for row in rows[index + 1 :]]
        if sum(map(bool, cells)) > 1:
            break
    return rows


def _picked(row: Row, columns: list[int]) -> Row:
    cells = [row.cells[column] if column < len(row.cells) else "" for column in columns]
    if any(cells) and not cells[0]:
        raise InputError(f"{row.where}: the word is missing.", hint="Fill it in, or remove the line.")
    return Row(row.where, list(filter(None, cells)))


def _read_lines(name: str) -> list[str]:
    path = user_path(name)
    try:
        if path.stat().st_size > MAX_BYTES:
            raise InputError(f"{name} is larger than {MAX_BYTES:,} bytes.", hint="Is it really a word list?")
        lines = path.read_text(encoding="utf-8-sig").split("\n")
    except OSError as error:
        raise InputError(
            f"{name}: {error.strerror}.", hint="Paths in the config are relative to the corpus directory."
        ) from None
    except UnicodeDecodeError as error:
        number = error.object.count(b"\n", 0, error.start) + 1
        raise InputError(
            f"{name}:{number}: this is not UTF-8 text.", hint="Save it as UTF-8, or as 'CSV UTF-8'."
        ) from None
    for number, line in enumerate(lines, 1):
        if len(line) > MAX_LINE or "\0" in line:
            problem = "this is not UTF-8 text" if "\0" in line else f"the line has more than {MAX_LINE:,} characters"
            raise InputError(f"{name}:{number}: {problem}.", hint="Save it as UTF-8 text with one word per line.")
    return lines


def _cells(line: str, separator: str) -> list[str]:
    try:
        cells = next(csv.reader([line], delimiter=separator, strict=True, skipinitialspace=True), [])
    except csv.Error:  # A quotation mark that is a word, not quoting.
        cells = line.split(separator)
    return list(map(clean, cells))
