"""XML with an element for each token, as Sparv exports it. Other dialects are subclasses.

Expat parses the document. Nearly all of it is plain lines of one token each, and those are too many to pass through
Python: `plain_tokens` reads them, and Expat gets a processing instruction in place of each run of them.
"""

import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any, ClassVar, NoReturn
from xml.parsers import expat

import numpy as np
import polars as pl

from sparv_gramprof.config import Options
from sparv_gramprof.core.arrays import run_starts, spans
from sparv_gramprof.errors import InputError
from sparv_gramprof.readers.markup.pieces import MAX_LINE_BYTES, pieces
from sparv_gramprof.readers.markup.structure import MAX_ATTRIBUTES, Structure
from sparv_gramprof.readers.token_attributes import LINE, TokenAttributes
from sparv_gramprof.readers.xml import plain_tokens

_RUN = "sparv-gramprof-plain-tokens"
_SAMPLE_LINES = 50
_ENTITY = re.compile(rb"&(?!(?:lt|gt|amp|quot|apos);)([\w.-]{1,100});")
_REPAIR = "If the file is a download, fetch it again. In text and values, write & as &amp; and < as &lt;."


class XmlTokens:
    """Splits a document into tags, which go to `structure`, and tokens.

    Attributes:
        elements: The names of the token elements, unless the options name one.
        renamed: The usual name for each token attribute that this dialect calls something else.
        may_lack_tokens: Whether a file with text but no tokens is left out, and not refused.
    """

    elements: ClassVar[tuple[str, ...]] = ("token", "w")
    renamed: ClassVar[dict[str, str]] = {}
    may_lack_tokens: ClassVar[bool] = False

    def __init__(self, path: Path, options: Options) -> None:
        self._path, self._attributes = path, TokenAttributes(options)
        self._elements = [options.token_element] if options.token_element else self.elements
        self.structure = Structure(options, self._fail)
        self._names, self._plain_names = {"word"}, {"word"}
        self._rows = self._depth = self._fed = self._length = 0
        self._has_markup = self._has_words = self._has_dtd = False
        self._token: dict[str, Any] | None = None
        self._text: list[str] = []
        self._parsed: list[dict[str, Any]] = []
        self._order: list[tuple[int, int]] = []
        self._plain = pl.Series(dtype=pl.String)
        self._parser = parser = expat.ParserCreate("utf-8")
        parser.buffer_text = parser.specified_attributes = True
        parser.StartElementHandler, parser.EndElementHandler = self._start, self._end
        parser.CharacterDataHandler, parser.ProcessingInstructionHandler = self._characters, self._run
        parser.EntityDeclHandler = parser.SkippedEntityHandler = self._refuse_entity
        parser.StartDoctypeDeclHandler = lambda *_: setattr(self, "_has_dtd", True)

    def tokens(self) -> Iterator[pl.DataFrame]:
        """Yield the tokens of each piece, once its tags have been passed on."""
        for data, lines, first_line in pieces(self._path):
            self._has_markup = self._has_markup or not data.isspace()
            lines = self._without_bulk(lines)
            is_plain = self._find_plain(lines)
            self._plain = lines.filter(is_plain)
            self._feed(_with_runs(lines, is_plain) + b"\n" * data.endswith(b"\n") if len(self._plain) else data)
            if self._order:
                table = self._table(self._plain, is_plain.arg_true().cast(pl.Int64) + first_line)
                yield self._attributes.named(table, self.renamed)
        if self._has_markup:
            self._feed(b"", last=True)
        if self._rows:
            self._attributes.check(self._names, self._path, complete=False)
        elif self._has_words and not self.may_lack_tokens:
            raise InputError(
                f"{self._path} has text but no {' or '.join(f'<{name}>' for name in self._elements)} elements.",
                hint="Set sparv_gramprof.token_element. If it is not annotated yet, use the importer xml_import:parse.",
            )

    def complete(self, tokens: pl.DataFrame) -> pl.DataFrame:
        """Add to the words of whole sentences what the document says about them in other places."""
        return tokens

    def _without_bulk(self, lines: pl.Series) -> pl.Series:
        """Return the lines with those blanked that are read in bulk by other means."""
        return lines

    def _find_plain(self, lines: pl.Series) -> pl.Series:
        """Say which lines are plain tokens, and learn the names of their attributes."""
        self._learn_plain(lines.head(_SAMPLE_LINES))  # This spares most files a second pass.
        is_plain = plain_tokens.is_plain(lines, self._elements, self._plain_names)
        others = (~is_plain).arg_true()
        if self._learn_plain(lines.gather(others)):
            is_plain.scatter(others, plain_tokens.is_plain(lines.gather(others), self._elements, self._plain_names))
        return is_plain

    def _learn_plain(self, lines: pl.Series) -> bool:
        """Learn the attributes of the plain tokens among some lines, and say whether there were any such."""
        new = plain = lines.filter(plain_tokens.is_plain(lines, self._elements))
        while len(new):
            self._plain_names.update(*map(plain_tokens.names_in, new.head(_SAMPLE_LINES)))
            self._learn(self._plain_names)
            new = new.slice(_SAMPLE_LINES)
            new = new.filter(~plain_tokens.is_plain(new, self._elements, self._plain_names)) if len(new) else new
        return len(plain) > 0

    def _learn(self, names: Iterable[str]) -> None:
        self._names.update(names)
        if len(self._names) > MAX_ATTRIBUTES:
            self._fail(f"the tokens have more than {MAX_ATTRIBUTES:,} different attributes", "Remove those not needed.")

    def _feed(self, data: bytes, *, last: bool = False) -> None:
        try:
            self._parser.Parse(data, last)
        except expat.ExpatError as error:
            problem = "the file ends before its elements do" if last and self._depth else expat.ErrorString(error.code)
            raise InputError(f"{self._path}:{error.lineno}: not well-formed XML: {problem}.", hint=_REPAIR) from None
        if self._has_dtd and (entity := _ENTITY.search(data)):  # In a value, Expat would drop it without a word.
            self._refuse_entity(entity[1].decode())
        self._fed += len(data)
        if not last and self._fed - max(self._parser.CurrentByteIndex, 0) > 16 * MAX_LINE_BYTES:
            self._fail("a tag or comment does not end within 16 MB", "Is a quotation mark or `>` missing?")

    def _fail(self, problem: str, hint: str) -> NoReturn:
        raise InputError(f"{self._path}:{self._parser.CurrentLineNumber}: {problem}.", hint=hint)

    def _refuse_entity(self, name: str, *_: Any) -> NoReturn:
        self._fail(f"the entity &{name}; is not expanded", "Replace it with its text, as `xmllint --noent` does.")

    def _start(self, name: str, attributes: dict[str, Any]) -> None:
        self._depth += 1
        if name not in self._elements:
            self.structure.open(name, attributes, self._rows)
        elif self._token is None:
            self._learn(attributes)
            self._parser.CharacterDataHandler = self._characters
            self._token, self._text, self._length = attributes | {LINE: self._parser.CurrentLineNumber}, [], 0
        else:
            self._refuse_nesting()

    def _end(self, name: str) -> None:
        self._depth -= 1
        if self._token is None or name not in self._elements:
            self.structure.close(name, self._rows)
            return
        self._token["word"] = "".join(self._text).strip(" \t\n") or self._token.get("word")
        self._order.append((len(self._plain) + len(self._parsed), 1))
        self._parsed.append(self._token)
        self._token, self._rows = None, self._rows + 1

    def _characters(self, text: str) -> None:
        if self._token is not None:
            self._text.append(text)
            self._length += len(text)
            if self._length > MAX_LINE_BYTES:
                self._fail(f"the token is longer than {MAX_LINE_BYTES:,} characters", "Is its end tag missing?")
        elif not self._has_words:
            self._has_words = not text.isspace()

    def _run(self, target: str, text: str) -> None:
        if target == _RUN:
            if not self._depth:
                self._fail("not well-formed XML: a token outside the root element", _REPAIR)
            self._add_plain(*map(int, text.split()))

    def _add_plain(self, first: int, count: int) -> None:
        """Take a run of the piece's plain lines as the next tokens."""
        if self._token is not None:
            self._refuse_nesting()
        self._order.append((first, count))
        self._rows += count
        self._parser.CharacterDataHandler = None

    def _refuse_nesting(self) -> NoReturn:
        self._fail("a token starts inside another", "Is an end tag missing? Else set sparv_gramprof.token_element.")

    def _table(self, plain: pl.Series, numbers: pl.Series) -> pl.DataFrame:
        """Return the plain and the parsed tokens of a piece, in the order of the file."""
        needed = sorted({*self._attributes.needed(self._names), *self._names.intersection(self.renamed)})
        table = plain_tokens.values(plain, self._plain_names, [name for name in needed if name in self._plain_names])
        table = table.with_columns(numbers.alias(LINE))
        if self._parsed:
            parsed = {name: [token.get(name) for token in self._parsed] for name in [*needed, LINE]}
            schema = dict.fromkeys(needed, pl.String) | {LINE: pl.Int64}
            table = pl.concat([table, pl.DataFrame(parsed, schema)], how="diagonal")
        order, self._order, self._parsed = np.array(self._order).T, [], []
        rows = spans(*order)
        return table if np.array_equal(rows, np.arange(len(table))) else table[rows]


def _with_runs(lines: pl.Series, is_plain: pl.Series) -> bytes:
    """Return the lines with an instruction for each run of plain tokens, which keeps the line numbers."""
    mask = is_plain.to_numpy()
    starts = run_starts(mask)
    counts = np.diff(starts, append=len(mask))[mask[starts]]
    runs = pl.DataFrame({"first": np.cumsum(counts) - counts, "count": counts})
    text = pl.format(f"<?{_RUN} {{}} {{}}", "first", "count")
    text = text + pl.lit("?>").str.pad_start(pl.col("count") + 1, "\n")
    lines = lines.clone().scatter(starts[mask[starts]], runs.select(text).to_series())
    kept = ~mask
    kept[starts] = True
    return lines.filter(kept).str.join("\n").item().encode()
