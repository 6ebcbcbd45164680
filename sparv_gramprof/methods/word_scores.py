"""From the scores of a word's categories to those of its families, and to its own."""

from dataclasses import dataclass
from typing import Self

import numpy as np
import polars as pl

from sparv_gramprof.config import Options
from sparv_gramprof.core.arrays import Floats, ratio
from sparv_gramprof.model.counts import FILLER

DIVERSITY = "diversity"
_HIGH = 0.5


@dataclass(frozen=True)
class FamilyScores:
    """Each family's score for each word.

    Attributes:
        names: The families.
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
        columns = dict(zip(self.names, self.values.T, strict=False)) | {FILLER: distance}
        return type(self)(list(columns), np.column_stack(list(columns.values())), diversity)

    def total(self, options: Options) -> Floats:
        """Return each word's score."""
        if options.combine == "squares":
            return (self.values**2).sum(axis=1)
        return self.values.max(axis=1) if options.combine == "max" else self.values.mean(axis=1)

    def contributions(self, options: Options) -> pl.DataFrame:
        """Return `word`, `family` and `score`, the parts that add up to each word's score."""
        words, families = self.values.shape
        power = 2 if options.combine == "squares" else 1
        weights = np.full((words, families), 1 if options.combine == "squares" else 1 / families)
        if options.combine == "max":
            weights = np.eye(families)[self.values.argmax(axis=1)]
        parts = dict(zip(self.names, (self.values**power * weights).T, strict=False))
        if self.diversity is not None:
            parts[DIVERSITY] = self.diversity**power * weights[:, self.names.index(FILLER)]
            parts[FILLER] = parts[FILLER] - parts[DIVERSITY]
        family, word = np.divmod(np.arange(words * len(parts)), max(words, 1))
        names = pl.Series(list(parts), dtype=pl.String)
        return pl.DataFrame({"word": word, "family": names[family], "score": np.concatenate([[], *parts.values()])})
