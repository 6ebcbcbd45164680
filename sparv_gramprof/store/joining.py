"""Joining the batches of a group of sources into batches that are large enough for a shard."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

import numpy as np
import polars as pl

from sparv_gramprof.core.arrays import Ints
from sparv_gramprof.model.tokens import VARIES, Batch, Source, Tally, TinyFile

FEWEST_TOKENS = 400_000


class Member(NamedTuple):
    """What a joined batch has from one batch of a source, which is given by its place in the group."""

    source: int
    tokens: int
    sentences: int


class Joined(NamedTuple):
    """Tokens and sentences as in a `Batch`, with the texts numbered through the group.

    Attributes:
        sentences: These also have their `position` in their text, which may have started in an earlier batch.
        members: The batches that were joined.
    """

    tokens: pl.DataFrame
    sentences: pl.DataFrame
    members: list[Member]


class Joiner:
    """Reads a group of sources, and collects its texts."""

    def __init__(self, sources: Sequence[Source]) -> None:
        self._sources = sources
        self._texts: list[pl.DataFrame] = []
        self._varying: dict[str, set[int]] = defaultdict(set)
        self.first_texts = [0]
        """The number of each source's first text, and then the number of texts."""
        self._seen = np.zeros(0, np.int64)

    def batches(self) -> Iterator[Joined | Tally]:
        """Yield the joined batches. A tally is its group's only batch."""
        held: list[tuple[int, Batch]] = []
        tokens = 0
        for number, batches in enumerate(_read(self._sources)):
            self.first_texts.append(self.first_texts[-1])
            for batch in batches:
                if len(batch.texts):
                    self._texts.append(batch.texts)
                    self.first_texts[-1] += len(batch.texts)
                if isinstance(batch, Tally):
                    yield batch
                elif len(batch.sentences):
                    for column in batch.varying:
                        self._varying[column].add(number)
                    if held and batch.sentences.columns != held[0][1].sentences.columns:
                        yield self._join(held)
                        held, tokens = [], 0
                    held.append((number, batch))
                    if (tokens := tokens + len(batch.tokens)) >= FEWEST_TOKENS:
                        yield self._join(held)
                        held, tokens = [], 0
        if held:
            yield self._join(held)

    def _join(self, held: list[tuple[int, Batch]]) -> Joined:
        members = [Member(source, len(batch.tokens), len(batch.sentences)) for source, batch in held]
        source, lengths, sizes = np.array(members).T
        tokens = pl.concat((batch.tokens for _, batch in held), how="diagonal")
        sentences = pl.concat(batch.sentences for _, batch in held)
        sentence = tokens["sentence"].to_numpy() + np.repeat((np.cumsum(sizes) - sizes).astype(np.uint32), lengths)
        text = sentences["text"].to_numpy() + np.repeat(np.array(self.first_texts)[source], sizes)
        sentences = sentences.with_columns(text=text, position=self._positions(text))
        return Joined(tokens.with_columns(sentence=sentence), sentences, members)

    def _positions(self, text: Ints) -> Ints:
        """Return how many earlier sentences each one's text has. In a scrambled corpus, texts take turns."""
        order = np.argsort(text, kind="stable")
        ordered, position = text[order], np.empty(len(text), np.int64)
        seen = np.pad(self._seen, (0, self.first_texts[-1] - len(self._seen)))
        position[order] = np.arange(len(text)) - np.searchsorted(ordered, ordered) + seen[ordered]
        self._seen = seen + np.bincount(text, minlength=len(seen))
        return position

    def texts(self) -> pl.DataFrame:
        """Return the table of the texts, once all are read."""
        texts, lengths = pl.concat(self._texts, how="diagonal"), np.diff(self.first_texts)
        source = np.repeat(np.arange(len(lengths)), lengths)
        for column in self._varying.keys() & texts.columns:
            varies = pl.Series(np.isin(source, list(self._varying[column]))) & texts[column].is_not_null()
            texts = texts.with_columns(texts[column].set(varies, VARIES))
        sources = pl.DataFrame(
            {
                "source": [source.name for source in self._sources],
                "stem": [source.stem for source in self._sources],
                "first": self.first_texts[:-1],
                "texts": lengths,
            }
        )[source]
        numbered = pl.format("{}#{}", "stem", pl.int_range(1, pl.len() + 1) - pl.col("first"))
        unnamed = pl.when(pl.col("texts") > 1).then(numbered).otherwise("stem")
        names = sources.select("source", name=pl.lit(texts["name"]).cast(pl.String).fill_null(unnamed))
        attributes = [texts[name] for name in sorted(texts.columns) if name != "name" and texts[name].count()]
        return pl.DataFrame([*names, *attributes])


def _read(sources: Sequence[Source]) -> Iterator[Iterator[Batch | Tally]]:
    """Yield the batches of each source. Runs of tiny files are read together."""
    readings = (source.read for source in sources)
    for together, run in groupby(readings, lambda read: read.read_together if isinstance(read, TinyFile) else None):
        if together:
            yield from together([read.path for read in run if isinstance(read, TinyFile)])
        else:
            yield from (read() for read in run)
