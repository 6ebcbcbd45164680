"""Reading the small tables that users type or save from a spreadsheet: targets, aliases, gold labels."""

import csv
import re
import unicodedata
from pathlib import Path
from typing import NamedTuple

from sparv_gramprof.errors import InputError

MAX_BYTES = 20_000_000
MAX_LINE = 10_000

_NOT_A_ROW = re.compile(r'\s*(?:"?# +\S.*|"?sep=."?|)\s*')
_TITLE_ROWS = 5


class Row(NamedTuple):
    """The cells of a line, and its `file:line` for messages."""

    where: str
    cells: list[str]


def clean(text: str) -> str:
    """Return text composed, without outer spaces and the invisible marks that come with pasted text."""
    return unicodedata.normalize("NFC", re.sub("[\u200b\ufeff]", "", text).replace("\xa0", " ")).strip()


def read_rows(name: str) -> list[Row]:
    """Return the lines that are neither empty nor `# comments`, split at tabs, or else as in a CSV file."""
    lines = {number: line for number, line in enumerate(_read_lines(name), 1) if not _NOT_A_ROW.fullmatch(line)}
    body = list(lines.values())
    body = body[min(_TITLE_ROWS, len(body) // 3) :]
    separator = next((mark for mark in ";," if all(mark in line for line in body)), "\t")
    separator = "\t" if any("\t" in line.strip() for line in lines.values()) else separator
    rows = [Row(f"{name}:{number}", _cells(line, separator)) for number, line in lines.items()]
    return [row for row in rows if row.cells]


def below_header(rows: list[Row], *headings: str) -> list[Row]:
    """Drop the header and any title above it. A header's cells match these patterns."""
    for index, row in enumerate(rows[:_TITLE_ROWS]):
        cells = row.cells if len(row.cells) > 1 else re.split(r"[\s,;]+", row.cells[0])
        matches = [re.fullmatch(*pair, flags=re.IGNORECASE) for pair in zip(headings, cells, strict=False)]
        if all(matches) and len(cells) == len(headings):
            return rows[index + 1 :]
    return rows


def _read_lines(name: str) -> list[str]:
    path = Path(name).expanduser()
    try:
        if path.stat().st_size > MAX_BYTES:
            raise InputError(f"{name} is larger than {MAX_BYTES:,} bytes.", hint="Is it really a word list?")
        lines = path.read_text(encoding="utf-8-sig").split("\n")
    except OSError as error:
        raise InputError(
            f"{name}: {error.strerror}.", hint="Paths in the config are relative to the corpus directory."
        ) from None
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise InputError(
            f"{name}:{line}: this is not UTF-8 text.", hint="Save it as UTF-8, or as 'CSV UTF-8'."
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
    return [cell for cell in map(clean, cells) if cell]
