"""CoNLL-U, as specified at universaldependencies.org/format.html."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NoReturn

import numpy as np
import polars as pl

from sparv_gramprof.errors import InputError
from sparv_gramprof.options import Options
from sparv_gramprof.readers.comments import Texts, watched_keys
from sparv_gramprof.readers.stream import chunks, require_utf8
from sparv_gramprof.tokens import MAX_SENTENCE_TOKENS, TOKENS, Batch

_COLUMNS = ["id", "form", "lemma", "pos", "xpos", "feats", "head", "deprel", "deps", "misc"]
_STANDARD_ORDER = "ID FORM LEMMA UPOS XPOS FEATS HEAD DEPREL DEPS MISC"


def settings(options: Options) -> dict[str, Any]:
    """Return what reading takes from the options."""
    extra = sorted({options.lemma_attribute, *options.attributes}.difference(TOKENS))
    return {"watched": watched_keys(options), "extra": extra}


def read(path: Path, options: Options) -> Iterator[Batch]:
    """Yield the words of a file. Multiword ranges and empty nodes are not words."""
    reading = settings(options)
    texts = Texts(reading["watched"])
    first_line = 1
    for data in chunks(path, _last_sentence):
        chunk = _Chunk(data, path, first_line, reading["extra"])
        first_line += chunk.lines
        if chunk.sentences:
            text, started = texts.split(chunk.comments, chunk.sentences)
            yield Batch(chunk.tokens, pl.DataFrame([text, chunk.sentence_ids()]), started)


def _last_sentence(data: bytes) -> int:
    """Return the offset of the first comment or range before the last word number 1."""
    cut = data.rfind(b"\n1\t") + 1
    while cut > 1:
        previous = data.rfind(b"\n", 0, cut - 1) + 1
        if previous and re.match(rb"[0-9]+\t", data[previous:cut]):
            return cut
        cut = previous
    return 0


class _Chunk:
    """Whole sentences, checked and split into tokens and comments."""

    def __init__(self, data: bytes, path: Path, first_line: int, extra: list[str]) -> None:
        self._data, self._path, self._first_line = data, path, first_line
        rows = self._read_rows(extra)
        self.lines = len(rows)
        number = rows["id"].cast(pl.UInt32, strict=False)
        is_word = number.is_not_null()
        self._word_lines = is_word.arg_true().to_numpy()
        ids = number.drop_nulls().to_numpy()
        self._sentence_lines = self._word_lines[ids == 1]
        self.sentences = len(self._sentence_lines)
        self.comments = self._comments(rows.select("id", "form").with_row_index("line").filter(~is_word))
        self._check_words(rows, is_word, ids)
        self.tokens = self._tokens(rows.drop("id", "surplus", *([] if extra else ["misc"])).filter(is_word), ids, extra)

    def _read_rows(self, extra: list[str]) -> pl.DataFrame:
        # The first line fixes the number of columns, and keeps polars from passing over leading blank lines.
        try:
            rows = pl.scan_csv(
                b"\t" * len(_COLUMNS) + b"#\n" + self._data,
                separator="\t",
                quote_char=None,
                has_header=False,
                schema=dict.fromkeys([*_COLUMNS, "surplus"], pl.String),
                truncate_ragged_lines=True,
            )
            return rows.drop([] if extra else ["xpos", "deps"]).collect().slice(1)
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
        hint = "If this is a VRT file, use the importer sparv_gramprof:vrt."
        hint = hint if text.startswith(b"<") else "Put one tab between columns, and _ in those that are empty."
        self._fail(line, f"expected 10 tab-separated columns, found {found}", hint)

    def _comments(self, others: pl.DataFrame) -> pl.DataFrame:
        """Return `sentence`, `key` and `value` of the comments, and refuse lines that are nothing known."""
        others = others.with_columns(pl.col("id").str.strip_chars("\ufeff \r").fill_null(""))
        is_comment = others["id"].str.starts_with("#")
        blank = (pl.col("id") == "") & pl.col("form").str.strip_chars().fill_null("").eq("")
        unknown = others.filter(~is_comment, ~blank, ~pl.col("id").str.contains(r"^[0-9]+[-.][0-9]+$"))
        if len(unknown):
            self._fail_columns(unknown["line"][0])
        comments = others.filter(is_comment)
        if len(broken := comments.filter(pl.col("id").str.contains("\r", literal=True))) and not self.sentences:
            self._fail(broken["line"][0], "lines end in a lone carriage return", "Save the file with LF line ends.")
        sentence = np.searchsorted(self._sentence_lines, comments["line"].to_numpy())
        halves = pl.col("id").str.strip_chars_start("# ").str.splitn("=", 2).struct.rename_fields(["key", "value"])
        comments = comments.select("line", pl.Series("sentence", sentence, pl.UInt32), halves.struct.unnest())
        comments = comments.with_columns(pl.col("key").str.strip_chars()).filter(pl.col("key") != "text")
        comments = comments.with_columns(pl.col("value").str.strip_chars())
        for line, order in comments.filter(pl.col("key") == "global.columns").select("line", "value").rows():
            if (order or "").split() != _STANDARD_ORDER.split():
                self._fail(line, "this is CoNLL-U Plus with other columns", f"Rewrite it as {_STANDARD_ORDER}.")
        return comments.drop("line").filter(pl.col("sentence") < self.sentences)

    def _check_words(self, rows: pl.DataFrame, is_word: pl.Series, ids: np.ndarray[Any, Any]) -> None:
        suspect = (is_word & (rows["misc"].is_null() | rows["surplus"].is_not_null())).arg_true()
        if len(suspect):  # An empty last column looks like a missing one.
            tabs = pl.read_lines(self._data).to_series().gather(suspect).str.count_matches("\t", literal=True)
            if len(wrong := suspect.filter((tabs < 9) | rows["surplus"].gather(suspect).is_not_null())):
                self._fail_columns(wrong[0])
        in_order = (ids == 1) | (np.diff(ids.astype(np.int64), prepend=0) == 1)
        if not in_order.all():
            row = in_order.argmin()
            hint = "Each sentence counts its words 1, 2, 3. Is a line missing or doubled?"
            self._fail(int(self._word_lines[row]), f"word number {ids[row]} is out of order", hint)
        if ids.max(initial=0) > MAX_SENTENCE_TOKENS:
            problem = f"the sentence has more than {MAX_SENTENCE_TOKENS:,} words"
            self._fail(int(self._word_lines[ids.argmax()]), problem, "Split the text into sentences.")

    def _tokens(self, words: pl.DataFrame, ids: np.ndarray[Any, Any], extra: list[str]) -> pl.DataFrame:
        head = words["head"].cast(pl.UInt32, strict=False)
        if head.has_nulls() and len(wrong := (head.is_null() & (words["head"] != "_")).arg_true()):
            problem = f"the head {words['head'][wrong[0]]!r} is not a word number"
            self._fail(int(self._word_lines[wrong[0]]), problem, f"The columns must be {_STANDARD_ORDER}.")
        return words.select(
            pl.Series("sentence", np.cumsum(ids == 1, dtype=np.uint32) - 1),
            pl.Series("id", ids),
            pl.col("form").fill_null("_"),
            pl.when((pl.col("lemma") != "_") | (pl.col("form") == "_")).then("lemma"),
            _known("pos"),
            "feats",
            head,
            _known("deprel"),
            *(_known(name) if name in _COLUMNS else _from_misc(name) for name in extra),
        )

    def sentence_ids(self) -> pl.Series:
        """Return each sentence's `sent_id`, or null."""
        named = self.comments.filter(pl.col("key") == "sent_id").unique("sentence", keep="last").sort("sentence")
        ids = pl.repeat(None, self.sentences, dtype=pl.String, eager=True).alias("id")
        return ids.scatter(named["sentence"], named["value"])


def _known(name: str) -> pl.Expr:
    return pl.when(pl.col(name) != "_").then(name)


def _from_misc(name: str) -> pl.Expr:
    return pl.col("misc").str.extract(rf"(?:^|\|){pl.escape_regex(name)}=([^|]*)").alias(name)
