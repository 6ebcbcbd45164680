"""From the scores of a word's categories to those of its families, and to its own."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import NamedTuple, Self

import numpy as np
import polars as pl

from sparv_gramprof.core.arrays import Floats, Ints, ratio
from sparv_gramprof.model.counts import FILLER

DIVERSITY = "diversity"
_HIGH = 0.5


def _largest(group: Ints, scores: Floats, groups: int) -> Floats:
    result = np.zeros(groups)
    np.maximum.at(result, group, np.nan_to_num(scores))
    return result


def _mean(group: Ints, scores: Floats, groups: int) -> Floats:
    return ratio(np.bincount(group, scores, groups), np.bincount(group, minlength=groups))


def _mean_of_high(group: Ints, scores: Floats, groups: int) -> Floats:
    is_high = scores.round(9) > _HIGH
    return _mean(group[is_high], scores[is_high], groups)


def _parts_of_average(scores: Floats) -> Floats:
    return scores / scores.shape[1]


def _parts_of_largest(scores: Floats) -> Floats:
    return scores * np.eye(scores.shape[1])[scores.argmax(axis=1)]


class Combination(NamedTuple):
    """How scores are combined.

    Attributes:
        within_family: Takes each score's group, the scores and the number of groups, and gives a score per group.
        parts: Takes scores, words by families, and gives the parts that add up to each word's score.
    """

    within_family: Callable[[Ints, Floats, int], Floats]
    parts: Callable[[Floats], Floats]


WITHIN_FAMILY = {"max": _largest, "mean": _mean, "high_mean": _mean_of_high}
"""By the option `combine_categories`."""
PARTS: dict[str, Callable[[Floats], Floats]] = {
    "average": _parts_of_average,
    "max": _parts_of_largest,
    "squares": np.square,
}
"""By the option `combine`."""


@dataclass(frozen=True)
class FamilyScores:
    """Each family's score for each word.

    Attributes:
        names: The families.
        values: Words by families. A word that lacks a family has 0 there.
        combination: How they make a word's score.
        diversity: The part of each word's filler score that is not due to change, where that is known.
    """

    names: list[str]
    values: Floats
    combination: Combination
    diversity: Floats | None = None

    @classmethod
    def of(cls, categories: pl.DataFrame, column: str, words: int, names: list[str], combination: Combination) -> Self:
        """Combine a column of `CategoryScores.frame` within each of the families named."""
        width = max(len(names), 1)
        family = categories["family"].cast(pl.Enum(names)).to_physical().to_numpy()
        group = categories["word"].to_numpy() * width + family
        values = combination.within_family(group, categories[column].to_numpy(), words * width)
        return cls(names, values.reshape(words, width), combination)

    def with_fillers(self, distance: Floats, diversity: Floats) -> Self:
        """Replace the filler family's score by one that was measured over all slots together."""
        columns = dict(zip(self.names, self.values.T, strict=False)) | {FILLER: distance}
        return replace(self, names=list(columns), values=np.column_stack(list(columns.values())), diversity=diversity)

    @property
    def total(self) -> Floats:
        """Each word's score."""
        return self.combination.parts(self.values).sum(axis=1)

    def contributions(self) -> pl.DataFrame:
        """Return `word`, `family` and `score`, the parts that add up to each word's score."""
        words = len(self.values)
        parts = dict(zip(self.names, self.combination.parts(self.values).T, strict=False))
        if self.diversity is not None:
            # A part grows with its score, or with the square of it, whatever the other families score.
            fraction = ratio(self.diversity, self.values[:, self.names.index(FILLER)])
            parts[DIVERSITY] = parts[FILLER] * self.combination.parts(fraction[:, None])[:, 0]
            parts[FILLER] = parts[FILLER] - parts[DIVERSITY]
        family, word = np.divmod(np.arange(words * len(parts)), max(words, 1))
        names = pl.Series(list(parts), dtype=pl.String)
        return pl.DataFrame({"word": word, "family": names[family], "score": np.concatenate([[], *parts.values()])})
