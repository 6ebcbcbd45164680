"""Verticals: VRT, the input of the Corpus Workbench, Korp and Sketch Engine, read as `cwb-encode -xsB` reads it."""

import html
import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NoReturn

import numpy as np
import polars as pl

from sparv_gramprof.config import Options
from sparv_gramprof.errors import InputError
from sparv_gramprof.model.tokens import Batch
from sparv_gramprof.readers.markup.assembly import assemble, settings
from sparv_gramprof.readers.markup.pieces import MAX_LINE_BYTES, pieces
from sparv_gramprof.readers.markup.structure import Structure
from sparv_gramprof.readers.token_attributes import LINE, TokenAttributes

__all__ = ["is_token", "read", "settings"]

MAX_COLUMNS = 1024

# Blank lines, comments and tags. A line with tabs is a tag only if it has attributes, so `<\t<\tPUNCT` is a token.
_MARKUP = r"""^[\s\x{feff}]*(<[!?][^\t]*|<!--.*-->|</?[\w:.-]+( [^\t]*|/|\s[^<>]*=\s*["'].*["']\s*/?)?>)?\s*$"""
_COMMENT = r"^# [^\t]*$"  # As in CoNLL.
_TEXT_NUMBER = r"^(?:@@|##)([0-9]+)\s*$"  # The line that starts a text in COHA and COCA.
_TAG = re.compile(r"[\s\ufeff]*<(/?)([\w:.-]+)(.*)>\s*", re.DOTALL)
_ATTRIBUTE = re.compile(
    r"""([\w:.-]+)\s*=\s*(?:"(.*?)"(?=\s*[\w:.-]+\s*=|\s*/?$)|'([^']*)'|([^\s"']+))|(\S.*)""", re.DOTALL
)
_HEADER = re.compile(r"<!--\s*#vrt\s+positional-attributes:(.*)-->")
_ENTITY = re.compile(r"&(?:lt|gt|amp|quot|apos|#[0-9]{1,7}|#[xX][0-9a-fA-F]{1,6});")


def read(path: Path, options: Options) -> Iterator[Batch]:
    """Yield the tokens of a file."""
    reader = _Reader(path, options)
    return assemble(reader.tokens(), reader.structure, path, options)


def is_token(lines: pl.Series) -> pl.Series:
    """Say which lines are tokens, and not tags, comments or blank."""
    return ~lines.str.contains(f"{_MARKUP}|{_COMMENT}|{_TEXT_NUMBER}")


class _Reader:
    """Splits lines into tags, which go to `structure`, and tokens."""

    def __init__(self, path: Path, options: Options) -> None:
        self._path, self._line, self._rows = path, 1, 0
        self._attributes = TokenAttributes(options)
        self._columns: Sequence[str] = options.columns
        self.structure = Structure(options, self._fail)

    def tokens(self) -> Iterator[pl.DataFrame]:
        """Yield the tokens of each piece, once its tags have been passed on."""
        for _, lines, first_line in pieces(self._path):
            if len(long := (lines.str.len_bytes() > MAX_LINE_BYTES).arg_true()):
                self._line = first_line + long[0]
                self._fail(f"the line is longer than {MAX_LINE_BYTES:,} bytes", "VRT has one token or tag per line.")
            tokens = is_token(lines)
            places = (~tokens).arg_true().to_numpy().astype(np.int64)
            rows = places - np.arange(len(places)) + self._rows
            markup = pl.DataFrame({"line": places + first_line, "row": rows, "text": lines.filter(~tokens)})
            for self._line, row, text in markup.iter_rows():
                self._markup(text, row)
            if count := len(lines) - len(places):
                self._rows += count
                numbers = tokens.arg_true().cast(pl.Int64) + first_line
                yield self._attributes.named(self._split(lines.filter(tokens), numbers))

    def _fail(self, problem: str, hint: str) -> NoReturn:
        raise InputError(f"{self._path}:{self._line}: {problem}.", hint=hint)

    def _markup(self, text: str, row: int) -> None:
        if tag := _TAG.fullmatch(text):
            # As in the Corpus Workbench, a start tag ends the last element of its name, and `<text/>` is a start tag.
            self.structure.close(tag[2], row)
            if not tag[1]:
                self.structure.open(tag[2], self._tag_attributes(tag[3]), row)
        elif header := _HEADER.search(text):
            columns = header[1].split()
            if row and list(map(_name, columns)) != list(map(_name, self._columns)):
                self._fail("this header has other columns than the tokens before it", "Split the file here.")
            self._columns = columns
        elif number := re.match(_TEXT_NUMBER, text):
            self.structure.close("text", row)
            self.structure.open("text", {"id": number[1]}, row)
        elif "<" not in text:
            self.structure.pause(row)

    def _tag_attributes(self, text: str) -> dict[str, str]:
        attributes = {}
        for key, double, single, bare, rest in _ATTRIBUTE.findall(text):
            if key:
                attributes[key] = _decode(double or single or bare.removesuffix("/"))
            elif "=" in rest:
                self._fail(f"cannot read the tag's attributes from {rest[:40]!r}", 'Write each like date="1893".')
        return attributes

    def _split(self, lines: pl.Series, numbers: pl.Series) -> pl.DataFrame:
        names = list(map(_name, self._columns))
        self._check(lines, numbers, names)
        needed = {name: names.index(name) for name in self._attributes.needed(names)}
        fields = lines.str.split_exact("\t", max(needed.values())).struct.unnest()
        table = fields.select(pl.nth(index).alias(name) for name, index in needed.items())
        if len(rows := lines.str.contains(r"&|[ \r](\t|$)|(^|\t) ").arg_true()):
            table = pl.DataFrame([column.scatter(rows, _cleaned(column.gather(rows))) for column in table])
        return table.with_columns(numbers.alias(LINE))

    def _check(self, lines: pl.Series, numbers: pl.Series, names: list[str]) -> None:
        self._line = numbers[0]
        if "\r" in lines[0].strip():
            self._fail("lines end in a lone carriage return", "Save the file with LF line ends.")
        if not names:
            self._fail(
                f"the columns of {lines[0][:100].split(chr(9))} have no names",
                "List them in the config, like `columns: [word, lemma, pos, msd]`, or let `gramprof init` do it.",
            )
        if len(names) > MAX_COLUMNS:
            self._fail(f"there are more than {MAX_COLUMNS:,} columns", "Remove those that are not needed.")
        if not self._attributes.find("form", names):
            names[0] = "word"
        self._attributes.check(names, self._path, complete=True)
        found = lines.str.count_matches("\t", literal=True) + 1
        filled = lines.filter(odd := found != len(names)).str.strip_chars_end().str.count_matches("\t", literal=True)
        if len(wrong := odd.arg_true().filter((found.filter(odd) < len(names)) | (filled >= len(names)))):
            self._line = numbers[wrong[0]]
            hint = "Check sparv_gramprof.columns. Put one tab between columns, and _ in those that are empty."
            if lines[wrong[0]].lstrip().startswith("<"):
                hint = "A tag must stand alone on one line. For XML, use the importer sparv_gramprof:sparv_xml."
            self._fail(
                f"expected {len(names)} tab-separated columns ({' '.join(names)}), found {found[wrong[0]]}", hint
            )


def _name(column: str) -> str:
    """Return a column's name without the slash that marks a set."""
    return column.strip().removesuffix("/")


def _decode(text: str) -> str:
    return _ENTITY.sub(lambda entity: html.unescape(entity[0]), text) if "&" in text else text


def _cleaned(values: pl.Series) -> pl.Series:
    values = values.str.strip_chars(" \r")
    coded = values.filter(values.str.contains("&", literal=True)).unique()
    return values.replace(coded, list(map(_decode, coded))) if len(coded) else values
