"""Joining the tokens and the structure of VRT and XML into batches of whole sentences."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

import numpy as np
import polars as pl

from sparv_gramprof.config import Options
from sparv_gramprof.config.reading import ReadingOptions
from sparv_gramprof.errors import ConfigError, InputError
from sparv_gramprof.model.tokens import MAX_SENTENCE_TOKENS, SENTENCES, TOKENS, Batch
from sparv_gramprof.readers.continuation import continue_texts
from sparv_gramprof.readers.file_positions import FilePositions
from sparv_gramprof.readers.heads import numbered
from sparv_gramprof.readers.markup.structure import Start, Structure, watched_attributes
from sparv_gramprof.readers.token_attributes import LINE, TokenAttributes

BATCH_TOKENS = 400_000

_STARTS = {"row": pl.Int64, "text": pl.UInt32, "id": pl.String, "marked": pl.Boolean}


def settings(options: Options) -> dict[str, Any]:
    """Return what reading takes from the options."""
    attributes = TokenAttributes(options)
    wanted = [attributes.roles, attributes.unread]
    return {**options.as_dict(ReadingOptions), "watched": watched_attributes(options), "wanted": wanted}


def assemble(frames: Iterable[pl.DataFrame], structure: Structure, path: Path, options: Options) -> Iterator[Batch]:
    """Yield batches, given tokens from `TokenAttributes.convert` whose tags `structure` has already met."""
    return continue_texts(_batches(frames, structure, path, options))


def _batches(frames: Iterable[pl.DataFrame], structure: Structure, path: Path, options: Options) -> Iterator[Batch]:
    assembler = _Assembler(structure, path)
    waiting: list[pl.DataFrame] = []
    for frame in frames:
        waiting.append(frame)
        if sum(map(len, waiting)) >= BATCH_TOKENS:
            batch, rest = assembler.cut(pl.concat(waiting, how="diagonal"), last=False)
            waiting = [rest]
            if len(batch.tokens):
                yield batch
    if sum(map(len, waiting)):
        for key in ("text_element", "sentence_element"):
            if (name := getattr(options, key)) and name not in structure.seen:
                raise ConfigError(f"{path} has no <{name}> element.", hint=f"Check sparv_gramprof.{key}.")
        yield assembler.cut(pl.concat(waiting, how="diagonal"), last=True)[0]


class _Assembler:
    """Remembers how many tokens and texts have been handed on."""

    def __init__(self, structure: Structure, path: Path) -> None:
        self._structure, self._path = structure, path
        self._positions = FilePositions()
        self._rows = self._texts = 0

    def cut(self, tokens: pl.DataFrame, *, last: bool) -> tuple[Batch, pl.DataFrame]:
        """Return the whole sentences, and the tokens of the last one if more may follow."""
        self._structure.reach(self._rows + len(tokens))
        ref = tokens["ref"].cast(pl.UInt32, strict=False)
        sentences = self._sentences(tokens, ref)
        starts = sentences["row"].to_numpy()
        lengths = np.diff(starts, append=len(tokens))
        if lengths.max() > MAX_SENTENCE_TOKENS:
            raise InputError(
                f"{self._path}:{tokens[LINE][int(starts[lengths.argmax()])]}: the sentence has more than "
                f"{MAX_SENTENCE_TOKENS:,} words.",
                hint="Split the text into sentences, or name their element in sparv_gramprof.sentence_element.",
            )
        end = len(tokens) if last else int(starts[-1])
        self._rows += end
        self._structure.starts = [] if last else [Start(self._rows, *sentences.row(-1)[1:])]
        if not last:
            sentences, lengths = sentences.head(-1), lengths[:-1]
        whole = numbered(
            tokens.head(end), ref.head(end), lengths, lambda row: f"{self._path}:{tokens[LINE][row]}", self._positions
        )
        whole = whole.select(*TOKENS, pl.exclude(*TOKENS, LINE))
        return Batch(whole, sentences.select(*SENTENCES), self._new_texts(sentences)), tokens.slice(end).rechunk()

    def _sentences(self, tokens: pl.DataFrame, ref: pl.Series) -> pl.DataFrame:
        """Return the starts. Unmarked runs are split where `ref` starts again, or else after a full stop."""
        runs = pl.DataFrame(dict(zip(_STARTS, zip(*self._structure.starts, strict=True), strict=True)), _STARTS)
        runs = runs.with_columns(pl.col("row") - self._rows)
        if runs["marked"].all():
            return runs
        stop = tokens["form"].is_in([".", "!", "?"])
        new = (ref <= ref.shift()).fill_null((stop & tokens["deprel"].is_null()).shift(fill_value=False) & ~stop)
        rows = new.arg_true().cast(pl.Int64)
        more = runs[runs["row"].search_sorted(rows, side="right") - 1].with_columns(row=rows).filter(~pl.col("marked"))
        return pl.concat([runs, more]).unique("row", keep="first").sort("row")

    def _new_texts(self, sentences: pl.DataFrame) -> pl.DataFrame:
        count = sentences["text"][-1] + 1 - self._texts if len(sentences) else 0
        texts, self._structure.texts = self._structure.texts[:count], self._structure.texts[count:]
        self._texts += count
        names = dict.fromkeys(["name", *(key for text in texts for key in text)], pl.String)
        return pl.DataFrame({name: [text.get(name) for text in texts] for name in names}, names)
