"""Joining the tokens and the structure of VRT and XML into batches of whole sentences."""

from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import Any

import numpy as np
import polars as pl

from sparv_gramprof.config import Options
from sparv_gramprof.config.groups.reading import ReadingOptions
from sparv_gramprof.core.arrays import Bools, Ints
from sparv_gramprof.errors import ConfigError, InputError
from sparv_gramprof.model.tokens import MAX_SENTENCE_TOKENS, SENTENCES, TOKENS, Batch
from sparv_gramprof.readers.continuation import continue_texts
from sparv_gramprof.readers.file_positions import FilePositions
from sparv_gramprof.readers.heads import numbered
from sparv_gramprof.readers.markup.structure import Start, Structure, watched_attributes
from sparv_gramprof.readers.markup.words import as_words, with_numbered_heads
from sparv_gramprof.readers.token_attributes import LINE, TokenAttributes, with_standard_tags

BATCH_TOKENS = 400_000

Completion = Callable[[pl.DataFrame], pl.DataFrame]
_STARTS = {"row": pl.Int64, "text": pl.UInt32, "id": pl.String, "marked": pl.Boolean}


def settings(options: Options) -> dict[str, Any]:
    """Return what reading takes from the options."""
    attributes = TokenAttributes(options)
    wanted = [attributes.roles, attributes.unread]
    return {**options.as_dict(ReadingOptions), "watched": watched_attributes(options), "wanted": wanted}


def assemble(
    frames: Iterable[pl.DataFrame],
    structure: Structure,
    path: Path,
    options: Options,
    complete: Completion | None = None,
) -> Iterator[Batch]:
    """Yield the batches of a file.

    Args:
        frames: Tokens from `TokenAttributes.named`, whose tags `structure` has already met.
        structure: The elements around the tokens.
        path: The file.
        options: The options.
        complete: Adds to the words of whole sentences what stands outside their tokens, such as TEI's links.
    """
    return continue_texts(_batches(frames, structure, path, options, _Assembler(structure, path, complete)))


def _batches(
    frames: Iterable[pl.DataFrame], structure: Structure, path: Path, options: Options, assembler: "_Assembler"
) -> Iterator[Batch]:
    waiting: list[pl.DataFrame] = []
    for frame in frames:
        waiting.append(frame)
        if sum(map(len, waiting)) >= BATCH_TOKENS:
            batch, rest = assembler.cut(pl.concat(waiting, how="diagonal"), last=False)
            waiting = [rest]
            if len(batch.tokens) or len(batch.texts):
                yield batch
    if sum(map(len, waiting)):
        for key in ("text_element", "sentence_element"):
            if (name := getattr(options, key)) and name not in structure.seen:
                raise ConfigError(f"{path} has no <{name}> element.", hint=f"Check sparv_gramprof.{key}.")
        yield assembler.cut(pl.concat(waiting, how="diagonal"), last=True)[0]


class _Assembler:
    """Remembers how many tokens and texts have been handed on."""

    def __init__(self, structure: Structure, path: Path, complete: Completion | None) -> None:
        self._structure, self._path, self._complete = structure, path, complete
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
        texts = self._new_texts(sentences)
        words, kept = self._words(tokens.head(end), lengths)
        return Batch(words, sentences.filter(kept).select(*SENTENCES), texts), tokens.slice(end).rechunk()

    def _words(self, tokens: pl.DataFrame, lengths: Ints) -> tuple[pl.DataFrame, Bools]:
        """Return the words of whole sentences, and which of those have any."""
        words = as_words(tokens.with_columns(sentence=np.repeat(np.arange(len(lengths)), lengths)))
        words = with_numbered_heads(with_standard_tags(self._complete(words) if self._complete else words))
        lengths, lines = np.bincount(words["sentence"].to_numpy(), minlength=len(lengths)), words[LINE]
        ref = words["ref"].cast(pl.UInt32, strict=False)
        words = numbered(words, ref, lengths[lengths > 0], lambda row: f"{self._path}:{lines[row]}", self._positions)
        return words.select(*TOKENS, pl.exclude(*TOKENS, LINE)), lengths > 0

    def _sentences(self, tokens: pl.DataFrame, ref: pl.Series) -> pl.DataFrame:
        """Return the starts. Unmarked runs are split where `ref` starts again, or else after a full stop."""
        runs = pl.DataFrame(dict(zip(_STARTS, zip(*self._structure.starts, strict=True), strict=True)), _STARTS)
        runs = runs.with_columns(pl.col("row") - self._rows)
        if runs["marked"].all():
            return runs
        stop = tokens["form"].is_in([".", "!", "?"]).fill_null(False)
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
