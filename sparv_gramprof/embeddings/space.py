"""The usages of some words as points in one space, in which distance stands for difference in meaning."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial

import numpy as np
import polars as pl

from sparv_gramprof.config.groups.embeddings import EmbeddingSettings
from sparv_gramprof.core.arrays import Floats, Ints, ratio
from sparv_gramprof.core.parallel import Progress
from sparv_gramprof.embeddings.cache import VectorCache
from sparv_gramprof.embeddings.usages import BACKGROUND, Usages, sample_usages
from sparv_gramprof.profiles.table import Table

_DRIFT_DIRECTIONS = 3
_FEWEST_IN_BACKGROUND = 200
_IS_BACKGROUND = pl.col("word") == BACKGROUND


@dataclass(frozen=True)
class Space:
    """Usages and their vectors.

    Attributes:
        usages: The sample, with the background.
        vectors: A vector of length 1 for each of its rows.
        version: What identifies the model's weights.
        masked: Given some rows, returns the vectors of a model that reads them with the target hidden.
    """

    usages: Usages
    vectors: Floats
    version: str
    masked: Callable[[pl.DataFrame], Floats]

    def by_word(self) -> Iterator[tuple[int, pl.DataFrame, Floats]]:
        """Yield each word, with the rows and the vectors of its usages."""
        of_words = self.usages.rows.filter(~_IS_BACKGROUND)
        for (word,), rows in of_words.group_by("word", maintain_order=True):
            yield word, rows, self.vectors[rows["usage"].to_numpy()]


def embed(table: Table, words: Ints, settings: EmbeddingSettings, progress: Progress | None) -> Space:
    """Sample the usages of some words, and place them."""
    assert table.counts.tokens is not None
    folder = table.counts.tokens.cache
    plain, masking = VectorCache(settings, folder), VectorCache(settings.when_masked, folder, masked=True)
    usages = sample_usages(table, words, settings.usages)
    background = usages.rows.filter(_IS_BACKGROUND)

    def placed(cache: VectorCache, rows: pl.DataFrame) -> Floats:
        vectors = cache.vectors(pl.concat([rows, background]), progress)
        return comparable(vectors[: len(rows)], vectors[len(rows) :], background["period"].to_numpy())

    return Space(usages, placed(plain, usages.rows), plain.version, partial(placed, masking))


def comparable(vectors: Floats, background: Floats, period: Ints) -> Floats:
    """Standardise vectors, take out what changes over time in all words, and scale them to length 1.

    A few dimensions of a language model are so large that they would decide every cosine, unless each is standardised
    (Timkey and van Schijndel 2021). Spelling, style and OCR move all words of a period alike. So the directions in
    which the periods of the background differ most are projected out. Both steps use the background alone, so the
    score of a word does not depend on the other targets.

    Args:
        vectors: What the model gave.
        background: The same for a sample of all content words.
        period: The period of each of those.
    """
    if len(background) >= _FEWEST_IN_BACKGROUND:
        mean, deviation = background.mean(axis=0), background.std(axis=0)
        vectors, background = (ratio(each - mean, deviation) for each in (vectors, background))
        periods, sizes = np.unique(period, return_counts=True)
        between = (period == periods[:, None]) @ background / np.sqrt(sizes)[:, None]
        drift = np.linalg.svd(between, full_matrices=False)[2][: min(len(periods) - 1, _DRIFT_DIRECTIONS)]
        vectors = vectors - vectors @ drift.T @ drift
    return ratio(vectors, np.linalg.norm(vectors, axis=1, keepdims=True)).astype(np.float32)
