"""Reading the small tables that users type or save from a spreadsheet: targets, aliases, gold labels."""

import csv
import unicodedata
from pathlib import Path
from typing import NamedTuple

from sparv_gramprof.errors import InputError

MAX_BYTES = 100_000_000


class Row(NamedTuple):
    """The cells of a line, and its `file:line` for messages."""

    where: str
    cells: list[str]


def clean(text: str) -> str:
    """Return text composed, without outer spaces."""
    return unicodedata.normalize("NFC", text).strip()


def read_rows(name: str) -> list[Row]:
    """Return the lines that are not empty, split at tabs, or else at the semicolons or commas of a CSV file."""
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
    filled = [line for line in lines if line.strip()]
    separator = next((mark for mark in ";," if all(mark in line for line in filled)), "\t")
    separator = "\t" if any("\t" in line.strip() for line in filled) else separator
    rows = [Row(f"{name}:{number}", _cells(line, separator)) for number, line in enumerate(lines, 1)]
    return [row for row in rows if row.cells]


def _cells(line: str, separator: str) -> list[str]:
    try:
        cells = next(csv.reader([line], delimiter=separator, strict=True, skipinitialspace=True), [])
    except csv.Error:  # A quotation mark that is a word, not quoting.
        cells = line.split(separator)
    return [cell for cell in map(clean, cells) if cell]
