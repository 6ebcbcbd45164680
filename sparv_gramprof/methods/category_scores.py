"""The score of each category of each word, between the periods before its split and those after."""

from dataclasses import dataclass
from typing import ClassVar, Protocol

import numpy as np
import polars as pl

from sparv_gramprof.core.arrays import Bools, Floats, Ints, best_in_group, ratio
from sparv_gramprof.methods.leading_values import leading_values
from sparv_gramprof.methods.measuring import Measured
from sparv_gramprof.profiles.comparison import Comparison
from sparv_gramprof.profiles.vectors import Vectors
from sparv_gramprof.stats.distances import distances
from sparv_gramprof.stats.effects import before_and_after

_CONVINCING = 2 / 3
"""A category can explain a word if it has at least this share of the evidence of the word's best one."""
_SOME = 1.0
"""The z that another category needs to stand in, where none of those has a clear shift."""
_LEAST_SCORE = 0.01
"""The leading category of a word that passes the test has at least this distance, however unclear its shift is."""


class Distance(Protocol):
    """A way to compare two profiles."""

    needs_units: ClassVar[bool]
    """Whether it needs the counts of single units, and not only the totals of the periods."""
    is_cautious: ClassVar[bool]
    """Whether it is a lower bound, which a clear shift may raise."""

    def scores(self, vectors: Vectors, counts: Floats, carried: Floats, measured: Measured | None) -> dict[str, Floats]:
        """Return each vector's `score`, and the `weight` that it has been multiplied by.

        Args:
            vectors: The profiles.
            counts: Before and after, by cells.
            carried: The share of its word's tokens that carry each vector.
            measured: The effect sizes, which are there if it `needs_units`.
        """


@dataclass(frozen=True)
class CorrectedDistance:
    """The Jensen-Shannon distance less what sampling gives, weighted by the share of the tokens that it rests on."""

    needs_units: ClassVar[bool] = True
    is_cautious: ClassVar[bool] = True

    def scores(self, vectors: Vectors, counts: Floats, carried: Floats, measured: Measured | None) -> dict[str, Floats]:
        """See `Distance`."""
        assert measured
        return {"score": carried * measured.effects.score, "weight": carried}


@dataclass(frozen=True)
class PlainDistance:
    """One of `stats.distances.DISTANCES`, over the values with more than `filter` percent of their vector."""

    name: str
    filter: float
    needs_units: ClassVar[bool] = False
    is_cautious: ClassVar[bool] = False

    def scores(self, vectors: Vectors, counts: Floats, carried: Floats, measured: Measured | None) -> dict[str, Floats]:
        """See `Distance`."""
        score = distances(self.name, counts, vectors.sum, vectors.vector, self.filter)
        return {"score": score, "weight": np.ones(len(score))}


@dataclass(frozen=True)
class CategoryScores:
    """The vectors across their splits.

    Attributes:
        frame: A row for each vector of a scorable word: `vector`, `word`, `family`, `category`, `split`, `score`,
            `weight`, `own_score`, `z` and `own_z`.
        leading: A row for each word: the `category` and `split` that explain it, and the columns of `leading_values`.
        own_leading: A row for each word: the `category` that explains its change beyond its class.
    """

    frame: pl.DataFrame
    leading: pl.DataFrame
    own_leading: pl.DataFrame


def score_categories(
    vectors: Vectors, comparison: Comparison, measured: Measured | None, distance: Distance, is_significant: Bools
) -> CategoryScores:
    """Score each vector, and choose the category and value that explain each word.

    Args:
        vectors: The profiles.
        comparison: The periods.
        measured: The effect sizes and tests, if the method has them.
        distance: How two profiles are compared.
        is_significant: Which words have a p value that is small enough for a change.
    """
    effects = measured.effects if measured else None
    split = effects.split if effects else np.ones(len(vectors.starts), np.int64)
    counts = vectors.across(comparison.periods, split[vectors.vector])
    totals = (vectors.sum @ counts.T).T
    shifts = np.diff(ratio(counts, totals[:, vectors.vector]), axis=0)[0]
    word = vectors.word[vectors.starts]
    # A category that few of a word's tokens carry, such as the mood of a noun, is a tagging error.
    tokens = before_and_after(vectors.table.tokens[:, comparison.periods][word], split)
    carried = ratio(totals, tokens).min(axis=0).clip(max=1)
    unknown = np.full(len(split), np.nan)
    frame = vectors.frame.with_row_index("vector").with_columns(
        **distance.scores(vectors, counts, carried, measured),
        split=split,
        own_score=carried * effects.own_score if effects else unknown,
        z=measured.change.z if measured else unknown,
        own_z=measured.own.z if measured else unknown,
        moved=carried * (vectors.sum @ np.abs(shifts)),
        has_both_sides=totals.min(axis=0) > 0,
    )
    frame = frame.filter(vectors.table.with_classes(comparison.scorable, False)[word] & (totals.sum(axis=0) > 0))

    # A word that may have changed is explained by a clear shift, so the values of all its categories are looked at.
    candidates = frame.filter("has_both_sides")
    is_candidate = is_significant[candidates["word"].to_numpy()]
    is_candidate[_leading(candidates, "score", "z")] = True
    candidates = candidates.filter(is_candidate)
    candidates = candidates.hstack(
        leading_values(vectors, candidates["vector"].to_numpy(), counts, effects, is_significant)
    )
    leading = candidates[_leading(candidates, "score", "z", candidates["is_clear"].to_numpy())]
    if distance.is_cautious:
        least = np.zeros(len(split))
        least[leading["vector"].to_numpy()] = np.where(
            is_significant[leading["word"].to_numpy()], leading["least_distance"].clip(_LEAST_SCORE).to_numpy(), 0
        )
        frame = frame.with_columns(score=pl.max_horizontal("score", (carried * least)[frame["vector"].to_numpy()]))
    own = frame.filter(pl.col("own_score").is_not_nan())
    leading = leading.drop("vector", "family", "score", "weight", "own_score", "own_z", "moved", "has_both_sides")
    return CategoryScores(frame, leading, own[_leading(own, "own_score", "own_z")].select("word", "category"))


def _leading(frame: pl.DataFrame, score: str, z: str, is_clear: Bools | None = None) -> Ints:
    """Return the row of each word's vector with the highest score, among those with convincing evidence.

    A vector with a clear shift goes before the others, if the test finds something in it.
    """
    evidence = np.nan_to_num(frame[z].to_numpy(), nan=-np.inf)
    top = frame.select(pl.col(z).fill_nan(None).max().over("word").fill_null(-np.inf)).to_series().to_numpy()
    is_convincing = evidence >= np.minimum(top, top * _CONVINCING)
    can_explain = np.zeros(len(frame), bool) if is_clear is None else is_clear & (is_convincing | (evidence >= _SOME))
    tiers = [each.astype(int) for each in (frame["has_both_sides"].to_numpy(), can_explain, is_convincing)]
    merits = frame[score].to_numpy().round(9), evidence, frame["moved"].to_numpy()
    return best_in_group(frame["word"].to_numpy(), *tiers, *merits)
