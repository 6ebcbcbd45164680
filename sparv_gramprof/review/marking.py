"""Writing one verdict into the user's table. Only that word's row changes: all other lines keep their bytes."""

import csv
import io
import os
import re
import shutil
from pathlib import Path

from sparv_gramprof.core.sheets import WORKBOOKS, separator_of, text_lines
from sparv_gramprof.core.wordlists import clean
from sparv_gramprof.errors import GramprofError, InputError, writing
from sparv_gramprof.review.table import COLUMNS, FORMULA, Review, Verdict, Word, read_review

MAX_CHARACTERS = 5000


def mark(path: Path, word: Word, wanted: Verdict, seen: Verdict) -> Review:
    """Give a word a verdict and a note, or with neither, empty its row's. Return the table as it then is.

    Args:
        path: The table. It is made if it is not there.
        word: The lemma and the part of speech.
        wanted: What to write.
        seen: What the user believes that the table says now. If it says something else, nothing is written.
    """
    if path.suffix.lower() in WORKBOOKS:
        raise InputError(
            f"{path} is a workbook, which is only read, so that its formats and formulas stay as they are.",
            hint="Write the verdict there, or save the table as 'CSV UTF-8' and name that file under `review`.",
        )
    verdict, note = (" ".join(clean(text or "").split()) or None for text in wanted)
    if max(len(verdict or ""), len(note or "")) > MAX_CHARACTERS:
        raise GramprofError(f"A verdict or a note may have {MAX_CHARACTERS:,} characters.", hint="Shorten it.")
    path, word = path.resolve(), (word[0], word[1] and word[1].upper())
    with writing():
        before = _content(path)
        review = read_review(path)
        if (now := review.of(*word)) != seen:
            raise GramprofError(
                f"{path.name} has changed since this page was loaded. It now says: {', '.join(filter(None, now))}.",
                hint="Load the page again, and then make your change.",
            )
        wanted = Verdict(verdict and verdict.lower(), now.note if note == " ".join((now.note or "").split()) else note)
        if wanted == now:
            return review
        if missing := [
            name for name, text in (("pos", word[1]), ("note", note)) if text and name not in review.columns
        ]:
            raise InputError(f"{path} has no column '{missing[0]}'.", hint="Add it to the header.")
        return _replace(path, before, _edited(path, before.decode(), review, word, wanted), review, word)


def _content(path: Path) -> bytes:
    return path.read_bytes() if path.exists() else b""


def _edited(path: Path, text: str, review: Review, word: Word, wanted: Verdict) -> str:
    """Return the table's text with the word's rows rewritten, or with a new row at its end."""
    bom, text = "\ufeff" * text.startswith("\ufeff"), text.removeprefix("\ufeff")
    lines = io.StringIO(text, newline="").readlines()
    ending = next((line[len(line.rstrip("\r\n")) :] for line in lines if line.endswith(("\r", "\n"))), "\n")
    rows = dict(text_lines(path)) if text else {}
    is_new = not any(len(cells) > 1 for cells in rows.values())
    separator = ("," if path.suffix.lower() == ".csv" else "\t") if is_new else separator_of(text.replace(ending, "\n"))

    def line(cells: list[str], values: dict[str, str | None]) -> str:
        cells = cells + [""] * (max(review.columns.values()) + 1 - len(cells))
        for name in values.keys() & review.columns:
            cells[review.columns[name]] = re.sub(f"^(?={FORMULA})", "'", values[name] or "")
        csv.writer(written := io.StringIO(), delimiter=separator).writerow(cells)
        return written.getvalue().removesuffix("\r\n") + ending

    for end in reversed(review.lines.get(word, [])):
        start = max((number for number in rows if number < end), default=0)
        lines[start:end] = [line(rows[end], wanted._asdict())]
    if word not in review.lines:
        lines += [ending] * bool(lines and not lines[-1].endswith(("\r", "\n")))
        lines += [separator.join(COLUMNS) + ending] * is_new
        lines.append(line([], dict(zip(COLUMNS, (*word, *wanted), strict=True))))
    # Excel takes a CSV file for UTF-8 only if it starts with this mark.
    return (bom or "\ufeff" * (not text and separator == ",")) + "".join(lines)


def _replace(path: Path, before: bytes, text: str, review: Review, word: Word) -> Review:
    """Put a new text in the table's place, once it has been read back with all other verdicts as they were."""
    if path.exists() and not os.access(path, os.W_OK):
        raise InputError(f"{path} is read-only.", hint="Give yourself leave to write it.")
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{path.name}.{os.urandom(4).hex()}.partial")
    try:
        draft.write_bytes(text.encode())
        if path.exists():
            shutil.copymode(path, draft)
        try:
            new = read_review(draft)
            is_whole = word in new.lines and new.verdicts | {word: None} == review.verdicts | {word: None}
        except InputError:
            is_whole = False
        if not is_whole or _content(path) != before:
            raise InputError(
                f"{path} was left as it is, since the verdict could not be added without changing other rows.",
                hint="Try again. If that fails, check the table's quotation marks, or write the verdict there by hand.",
            )
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
    return new
