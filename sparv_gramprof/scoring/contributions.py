"""From the scores of a word's categories to those of its families, and to its own."""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np
import polars as pl

from sparv_gramprof.arrays import Floats, ratio
from sparv_gramprof.counts import FILLER
from sparv_gramprof.options import Options

DIVERSITY = "diversity"
_HIGH = 0.5


@dataclass(frozen=True)
class FamilyScores:
    """Each family's score for each word.

    Attributes:
        names: The families, in alphabetical order.
        values: Words by families. A word that lacks a family has 0 there.
        diversity: The part of each word's filler score that is not due to change, where that is known.
    """

    names: list[str]
    values: Floats
    diversity: Floats | None = None

    @classmethod
    def of(cls, scores: pl.DataFrame, column: str, words: int, options: Options) -> Self:
        """Combine a column of `Contrast.scores` within each family."""
        names = scores["family"].unique().sort().to_list()
        shape = (words, max(len(names), 1))
        family = scores["family"].cast(pl.Enum(names)).to_physical().to_numpy()
        cell, values = scores["word"].to_numpy() * shape[1] + family, scores[column].to_numpy()
        if options.combine_categories == "max":
            result = np.zeros(shape)
            np.maximum.at(result.reshape(-1), cell, np.nan_to_num(values))
            return cls(names, result)
        if options.combine_categories == "high_mean":
            high = values.round(9) > _HIGH
            cell, values = cell[high], values[high]
        return cls(names, ratio(*(np.bincount(cell, w, shape[0] * shape[1]) for w in (values, None))).reshape(shape))

    def with_fillers(self, distance: Floats, diversity: Floats) -> Self:
        """Replace the filler family's score by one that was measured over all slots together."""
        values = self.values.copy()
        values[:, self.names.index(FILLER)] = distance
        return replace(self, values=values, diversity=diversity)

    def total(self, options: Options) -> Floats:
        """Return each word's score."""
        if options.combine == "max":
            return self.values.max(axis=1)
        return np.average(self.values, axis=1, weights=self._weights(options))

    def contributions(self, options: Options) -> pl.DataFrame:
        """Return `word`, `family` and `score`, the parts that add up to each word's score."""
        words, weights = len(self.values), self._weights(options)
        shares = (
            np.eye(len(weights))[self.values.argmax(axis=1)] if options.combine == "max" else weights / sum(weights)
        )
        names, parts = self.names, self.values * shares
        if self.diversity is not None:
            filler = self.names.index(FILLER)
            diversity = self.diversity * shares[..., filler]
            parts[:, filler] -= diversity
            names, parts = [*names, DIVERSITY], np.column_stack([parts, diversity])
        word, family = np.divmod(np.arange(words * len(names)), max(len(names), 1))
        return pl.DataFrame(
            {"word": word, "family": pl.Series(names, dtype=pl.String)[family], "score": parts[word, family]}
        )

    def _weights(self, options: Options) -> Floats:
        return np.array([options.filler_weight if name == FILLER else 1.0 for name in self.names] or [1.0])
