"""CoNLL-U, as specified at universaldependencies.org/format.html."""

import re
from collections import deque
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NoReturn

import numpy as np
import polars as pl

from sparv_gramprof.errors import InputError
from sparv_gramprof.lexicon import Lexicon
from sparv_gramprof.options import Options
from sparv_gramprof.readers.comments import Texts, watched_keys
from sparv_gramprof.readers.skimming import PIECE_BYTES, Skimmed, Skimmer
from sparv_gramprof.readers.stream import chunks, require_utf8
from sparv_gramprof.tokens import MAX_SENTENCE_TOKENS, TOKENS, Batch

_COLUMNS = ["id", "form", "lemma", "pos", "xpos", "feats", "head", "deprel", "deps", "misc"]
_STANDARD_ORDER = "ID FORM LEMMA UPOS XPOS FEATS HEAD DEPREL DEPS MISC"


def settings(options: Options) -> dict[str, Any]:
    """Return what reading takes from the options."""
    extra = sorted({options.lemma_attribute, *options.attributes}.difference(TOKENS))
    return {"watched": watched_keys(options), "extra": extra, "all_comments": options.sentences}


def read(path: Path, options: Options, targets: list[str] | None = None) -> Iterator[Batch]:
    """Yield the words of a file, or with `targets` skim it. Multiword ranges and empty nodes are not words."""
    reading = settings(options)
    texts = Texts(reading["watched"], keep_all=reading["all_comments"])
    if targets:
        pieces = Skimmer(targets, Lexicon.of(options)).skim(chunks(path, _last_sentence, PIECE_BYTES))
    else:
        pieces = map(Skimmed, chunks(path, _last_sentence))
    first_line = 1
    for piece in pieces:
        try:
            chunk = _Chunk(piece.data, path, first_line, reading["extra"])
        except InputError:
            # Skimming drops lines, so only reading all of them can name the right one.
            deque(read(path, options) if targets else (), maxlen=0)
            raise
        first_line += chunk.lines
        if chunk.sentences:
            text, started = texts.split(chunk.comments, chunk.sentences)
            tokens, sentences = chunk.tokens, pl.DataFrame([text, chunk.sentence_ids()])
            if piece.skipped is not None and piece.is_kept is not None:
                sentence = np.flatnonzero(piece.is_kept).astype(np.uint32)[tokens["sentence"].to_numpy()]
                tokens = tokens.with_columns(sentence=sentence).filter(piece.skipped[sentence] == 0)
                sentences = sentences[np.cumsum(piece.is_kept) - 1]
                sentences = sentences.with_columns(skipped=piece.skipped, weight=piece.weight)
            yield Batch(tokens, sentences, started)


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
        is_word = rows["number"].is_not_null()
        self._word_lines = is_word.arg_true().to_numpy()
        ids = rows["number"].drop_nulls().to_numpy()
        self._sentence_lines = self._word_lines[ids == 1]
        self.sentences = len(self._sentence_lines)
        self.comments = self._comments(rows)
        self._check_words(rows, is_word, ids)
        self.tokens = self._tokens(rows, ids, extra)

    def _read_rows(self, extra: list[str]) -> pl.DataFrame:
        """Return a row for every line."""
        try:
            rows = pl.scan_csv(
                self._data,
                separator="\t",
                quote_char=None,
                has_header=False,
                schema=dict.fromkeys([*_COLUMNS, "surplus"], pl.String),
                truncate_ragged_lines=True,
                missing_columns="insert",
                extra_columns="ignore",
                raise_if_empty=False,
            )
            rows = rows.drop([] if extra else ["xpos", "deps"])
            return rows.with_columns(number=pl.col("id").cast(pl.UInt32, strict=False)).collect()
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

    def _comments(self, rows: pl.DataFrame) -> pl.DataFrame:
        """Return `sentence`, `key` and `value` of the comments, and refuse lines that are nothing known."""
        line, filled = pl.col("id"), pl.col("id").is_not_null() | pl.col("form").is_not_null()
        is_text = line.str.starts_with("# text =").fill_null(False) & pl.lit(self.sentences > 0)
        others = rows.lazy().with_row_index("line").filter(pl.col("number").is_null() & filled & ~is_text)
        with_tabs = pl.when(line.str.starts_with("#")).then(
            pl.concat_str(_COLUMNS[:4], separator=" ", ignore_nulls=True)
        )
        others = others.with_columns(with_tabs.otherwise(line).str.strip_chars("\ufeff \r").fill_null(""))
        halves = line.str.strip_chars_start("# ").str.splitn("=", 2)
        blank = (line == "") & pl.col("form").str.strip_chars().fill_null("").eq("")
        comments = others.select(
            "line",
            key=pl.when(line.str.starts_with("#")).then(halves.struct[0].str.strip_chars()),
            value=halves.struct[1].str.strip_chars(),
            known=line.str.starts_with("#") | blank | line.str.contains(r"^[0-9]+[-.][0-9]+$"),
            broken=line.str.contains("\r", literal=True),
        ).collect()
        if not self.sentences and comments["broken"].any():
            self._fail(0, "lines end in a lone carriage return", "Save the file with LF line ends.")
        if not comments["known"].all():
            self._fail_columns(comments.filter(~pl.col("known"))["line"][0])
        if len(declared := (comments["key"] == "global.columns").arg_true()):
            for number, order in comments[declared].select("line", "value").rows():
                if (order or "").split() != _STANDARD_ORDER.split():
                    self._fail(number, "this is CoNLL-U Plus with other columns", f"Rewrite it as {_STANDARD_ORDER}.")
        sentence = pl.Series("sentence", np.searchsorted(self._sentence_lines, comments["line"].to_numpy()), pl.UInt32)
        is_comment = (sentence < self.sentences) & comments["key"].is_not_null()
        return pl.DataFrame([sentence, comments["key"], comments["value"]]).filter(is_comment)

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

    def _tokens(self, rows: pl.DataFrame, ids: np.ndarray[Any, Any], extra: list[str]) -> pl.DataFrame:
        head = pl.col("head").cast(pl.UInt32, strict=False)
        words = rows.lazy().filter(pl.col("number").is_not_null())
        tokens = words.select(
            pl.col("number").alias("id"),
            pl.col("form").fill_null("_"),
            pl.when((pl.col("lemma") != "_") | (pl.col("form") == "_")).then("lemma"),
            _known("pos"),
            "feats",
            head,
            _known("deprel"),
            *(_known(name) if name in _COLUMNS else _from_misc(name) for name in extra),
        ).collect()
        if tokens["head"].has_nulls():
            wrong = words.select((head.is_null() & (pl.col("head") != "_")).arg_true()).collect().to_series()
            if len(wrong):
                line = int(self._word_lines[wrong[0]])
                problem = f"the head {rows['head'][line]!r} is not a word number"
                self._fail(line, problem, f"The columns must be {_STANDARD_ORDER}.")
        return tokens.insert_column(0, pl.Series("sentence", np.cumsum(ids == 1, dtype=np.uint32) - 1))

    def sentence_ids(self) -> pl.Series:
        """Return each sentence's `sent_id`, or null."""
        rows = (self.comments["key"] == "sent_id").arg_true().to_numpy()
        row = np.full(self.sentences, len(self.comments))
        row[self.comments["sentence"].to_numpy()[rows]] = rows
        return self.comments["value"].extend_constant(None, 1).gather(row).alias("id")


def _known(name: str) -> pl.Expr:
    return pl.when(pl.col(name) != "_").then(name)


def _from_misc(name: str) -> pl.Expr:
    return pl.col("misc").str.extract(rf"(?:^|\|){pl.escape_regex(name)}=([^|]*)").alias(name)
