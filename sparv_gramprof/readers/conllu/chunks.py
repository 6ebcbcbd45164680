"""Splitting a piece of CoNLL-U into tokens and comments, and checking it.

Each call to polars has a fixed cost that adds up over many small files, so there are few, and NumPy does the rest.
"""

import re
from pathlib import Path
from typing import Final, NamedTuple, NoReturn

import numpy as np
import polars as pl

from sparv_gramprof.core.arrays import Ints
from sparv_gramprof.errors import InputError
from sparv_gramprof.model.tokens import MAX_SENTENCE_TOKENS
from sparv_gramprof.readers.conllu.comments import OF_SENTENCES
from sparv_gramprof.readers.stream import require_utf8
from sparv_gramprof.readers.tagsets import fill_from_msd, looks_standard, restore_relations

_COLUMNS = ["id", "form", "lemma", "pos", "xpos", "feats", "head", "deprel", "deps", "misc"]
_ENGINE: Final = "in-memory"  # The streaming engine takes longer to start, and a chunk is in memory anyway.
_OFFSETS = r"(?:start_char=[0-9]+\|end_char=[0-9]+|TokenRange=[0-9]+:[0-9]+)\|?"
_NOT_PARSED = ["_", "-1"]  # ParlaMint writes -1.
_STANDARD_ORDER = "ID FORM LEMMA UPOS XPOS FEATS HEAD DEPREL DEPS MISC"


class Parsed(NamedTuple):
    """The `tokens` with UD's tags, the `sentence_ids` and the `comments` of a `Chunk`, or of one file within it."""

    tokens: pl.DataFrame
    sentence_ids: pl.Series
    comments: pl.DataFrame


class Chunk:
    """Whole sentences.

    Attributes:
        lines: The number of lines.
        sentences: The number of sentences.
        tokens: As in a `Batch`, but with the tags as they are written.
        word_lines: Each token's line, from 0.
        sentence_ids: Each sentence's `sent_id`, or null.
        comments: `sentence`, `key` and `value` of the comments that may be about a text.
    """

    def __init__(self, data: bytes, path: Path, first_line: int) -> None:
        self._data, self._path, self._first_line = data, path, first_line
        rows = self._read_rows()
        self.lines = len(rows)
        self.word_lines = np.flatnonzero(rows["is_word"].to_numpy())
        tokens = rows.lazy().filter("is_word").select(_TOKENS).collect(engine=_ENGINE)
        ids = tokens["id"].to_numpy()
        self._sentence_lines = self.word_lines[ids == 1]
        self.sentences = len(self._sentence_lines)
        self.sentence_ids, self.comments = self._comments(rows)
        self._check_columns(rows)
        self._check_numbers(rows, tokens, ids)
        tokens.replace_column(tokens.get_column_index("misc"), _without_offsets(tokens["misc"]))
        self.tokens = tokens.insert_column(0, pl.Series("sentence", np.cumsum(ids == 1, dtype=np.uint32) - 1))

    def _read_rows(self) -> pl.DataFrame:
        """Return a row for every line."""
        try:
            rows = pl.scan_csv(
                self._data,
                separator="\t",
                quote_char=None,
                has_header=False,
                schema=_SCHEMA,
                truncate_ragged_lines=True,
                missing_columns="insert",
                extra_columns="ignore",
                raise_if_empty=False,
            )
            return rows.with_columns(_KINDS).collect(engine=_ENGINE)
        except pl.exceptions.PolarsError as error:
            require_utf8(self._data, self._path, self._first_line)
            raise InputError(f"{self._path}: cannot be read as CoNLL-U: {error}") from None

    def _fail(self, line: int, problem: str, hint: str) -> NoReturn:
        require_utf8(self._data, self._path, self._first_line)
        raise InputError(f"{self._path}:{self._first_line + line}: {problem}.", hint=hint)

    def _fail_columns(self, line: int) -> NoReturn:
        text = self._data.split(b"\n", line + 1)[line]
        found = text.count(b"\t") + 1
        if found == len(_COLUMNS):
            self._fail(line, "the first column is not a word number", "Each sentence counts its words from 1.")
        if start := self._broken_token(line):
            self._fail(
                start[0],
                "this word is a line break, which has split its line",
                "Taggers such as spaCy make words of white space. Leave those out, or join the lines before tagging.",
            )
        hint = "If this is a VRT file, use the importer sparv_gramprof:vrt."
        hint = hint if text.startswith(b"<") else "Put one tab between columns, and _ in those that are empty."
        self._fail(line, f"expected 10 tab-separated columns, found {found}", hint)

    def _broken_token(self, line: int) -> list[int]:
        """Return the line, at most a few before this one, that holds a word number and then only white space."""
        lines = self._data.split(b"\n", line + 1)
        near = range(max(line - 8, 0), line + 1)
        return [number for number in near if re.fullmatch(rb"[0-9]+\t\s*", lines[number])][:1]

    def _comments(self, rows: pl.DataFrame) -> tuple[pl.Series, pl.DataFrame]:
        """Return the sentences' ids and the texts' comments, and refuse lines that are nothing known."""
        others = rows.lazy().with_row_index("line").filter(_IS_OTHER & ~_IS_TEXT if self.sentences else _IS_OTHER)
        comments = others.with_columns(_TRIMMED).select(_COMMENTS).with_columns(_KEYS).collect(engine=_ENGINE)
        line, known, broken, declares, is_id, of_text = (comments[name].to_numpy() for name in _FLAGS)
        if not self.sentences and broken.any():
            self._fail(0, "lines end in a lone carriage return", "Save the file with LF line ends.")
        if not known.all():
            self._fail_columns(int(line[known.argmin()]))
        for row in np.flatnonzero(declares).tolist():
            if (comments["value"][row] or "").split() != _STANDARD_ORDER.split():
                problem = "this is CoNLL-U Plus with other columns"
                self._fail(int(line[row]), problem, f"Rewrite it as {_STANDARD_ORDER}.")
        sentence = np.searchsorted(self._sentence_lines, line)
        named = np.full(self.sentences + 1, len(comments))
        named[sentence[is_id]] = np.flatnonzero(is_id)
        values = pl.concat([comments["value"], _NO_VALUE])
        about = np.flatnonzero(of_text & (sentence < self.sentences))
        return values[named[:-1]], pl.DataFrame(
            [pl.Series("sentence", sentence[about]), comments["key"][about], values[about]]
        )

    def _check_columns(self, rows: pl.DataFrame) -> None:
        # An empty last column looks like a missing one.
        if len(suspect := np.flatnonzero(rows["is_suspect"].to_numpy())):
            tabs = pl.read_lines(self._data).to_series().gather(suspect).str.count_matches("\t", literal=True)
            if len(wrong := suspect[((tabs < 9) | rows["surplus"].gather(suspect).is_not_null()).to_numpy()]):
                self._fail_columns(int(wrong[0]))

    def _check_numbers(self, rows: pl.DataFrame, tokens: pl.DataFrame, ids: Ints) -> None:
        in_order = (ids == 1) | (np.diff(ids.astype(np.int64), prepend=0) == 1)
        if not in_order.all():
            row = in_order.argmin()
            hint = "Each sentence counts its words 1, 2, 3. Is a line missing or doubled?"
            self._fail(int(self.word_lines[row]), f"word number {ids[row]} is out of order", hint)
        if ids.max(initial=0) > MAX_SENTENCE_TOKENS:
            problem = f"the sentence has more than {MAX_SENTENCE_TOKENS:,} words"
            self._fail(int(self.word_lines[ids.argmax()]), problem, "Split the text into sentences.")
        if tokens["head"].has_nulls():
            written = rows["head"].gather(self.word_lines)
            if len(wrong := (tokens["head"].is_null() & ~written.is_in(_NOT_PARSED)).arg_true()):
                problem = f"the head {written[wrong[0]]!r} is not a word number"
                self._fail(int(self.word_lines[wrong[0]]), problem, f"The columns must be {_STANDARD_ORDER}.")


def with_standard_tags(tokens: pl.DataFrame) -> pl.DataFrame:
    """Convert other tagsets than UD's. XPOS gives the features only where FEATS is never used."""
    if not looks_standard(tokens):
        has_feats = (tokens["feats"] != "_").any()
        tags = tokens.select("pos", pl.when(has_feats).then("feats"), msd="xpos")
        tags = fill_from_msd(tags, whole_tags=False)
        tokens = tokens.with_columns(tags["pos"], tags["feats"].fill_null("_"))
    return tokens.replace_column(tokens.get_column_index("deprel"), restore_relations(tokens["deprel"]))


def _without_offsets(misc: pl.Series) -> pl.Series:
    """Drop the character offsets that Stanza and UDPipe write. They would give every token a value of its own."""
    if not (misc.str.len_bytes() >= len("TokenRange=0:1")).any() or not misc.str.contains(_OFFSETS).any():
        return misc
    return misc.str.replace(_OFFSETS, "").str.strip_chars("|\r").replace("", "_")


def _known(name: str) -> pl.Expr:
    return pl.when(pl.col(name) != "_").then(name)


_SCHEMA = pl.Schema(dict.fromkeys([*_COLUMNS, "surplus"], pl.String))
_FIRST, _FORM = pl.col("id"), pl.col("form")
_NUMBER = _FIRST.cast(pl.UInt32, strict=False)
_KINDS = [
    _NUMBER.alias("number"),
    _NUMBER.is_not_null().alias("is_word"),
    (_NUMBER.is_not_null() & (pl.col("misc").is_null() | pl.col("surplus").is_not_null())).alias("is_suspect"),
]
_TOKENS = [
    pl.col("number").alias("id"),
    _FORM.fill_null("_"),
    pl.when((pl.col("lemma") != "_") | (_FORM == "_")).then("lemma"),
    _known("pos"),
    pl.col("feats"),
    pl.col("head").cast(pl.UInt32, strict=False),
    pl.when(pl.col("deprel") != "-").then(_known("deprel")),
    pl.col("xpos", "deps", "misc"),
]
_IS_OTHER = ~pl.col("is_word") & (_FIRST.is_not_null() | _FORM.is_not_null())
_IS_TEXT, _IS_COMMENT = (_FIRST.str.starts_with(start).fill_null(False) for start in ("# text =", "#"))
_WITH_TABS = pl.when(_IS_COMMENT).then(pl.concat_str(_COLUMNS[:4], separator=" ", ignore_nulls=True))
_TRIMMED = _WITH_TABS.otherwise(_FIRST).str.strip_chars("\ufeff \r").fill_null("")
_HALVES = _FIRST.str.strip_chars_start("# ").str.splitn("=", 2)
_IS_BLANK = (_FIRST == "") & _FORM.str.strip_chars().fill_null("").eq("")
_COMMENTS = [
    pl.col("line"),
    pl.when(_IS_COMMENT).then(_HALVES.struct[0].str.strip_chars()).alias("key"),
    _HALVES.struct[1].str.strip_chars().alias("value"),
    (_IS_COMMENT | _IS_BLANK | _FIRST.str.contains(r"^[0-9]+[-.][0-9]+$")).alias("known"),
    _FIRST.str.contains("\r", literal=True).alias("broken"),
]
_KEYS = [
    pl.col("key").eq_missing("global.columns").alias("declares"),
    pl.col("key").eq_missing("sent_id").alias("is_id"),
    (~pl.col("key").is_in(OF_SENTENCES)).fill_null(False).alias("of_text"),
]
_FLAGS = ("line", "known", "broken", "declares", "is_id", "of_text")
_NO_VALUE = pl.Series("value", [None], pl.String)
