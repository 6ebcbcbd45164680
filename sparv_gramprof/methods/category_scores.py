"""The score of each category of each word, between the periods before its split and those after."""

from dataclasses import dataclass
from functools import cached_property
from typing import ClassVar, Protocol

import numpy as np
import polars as pl

from sparv_gramprof.core.arrays import Floats, Ints, best_in_group, ratio
from sparv_gramprof.methods.measuring import Measured
from sparv_gramprof.profiles.comparison import Comparison
from sparv_gramprof.profiles.vectors import Vectors
from sparv_gramprof.stats.distances import distances
from sparv_gramprof.stats.effects import before_and_after

_CONVINCING = 2 / 3
"""A category can explain a word if it has at least this share of the evidence of the word's best one."""


class Distance(Protocol):
    """A way to compare two profiles."""

    needs_units: ClassVar[bool]
    """Whether it needs the counts of single units, and not only the totals of the periods."""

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

    def scores(self, vectors: Vectors, counts: Floats, carried: Floats, measured: Measured | None) -> dict[str, Floats]:
        """See `Distance`."""
        score = distances(self.name, counts, vectors.sum, vectors.vector, self.filter)
        return {"score": score, "weight": np.ones(len(score))}


@dataclass(frozen=True)
class CategoryScores:
    """The vectors across their splits.

    Attributes:
        split: Each vector's split.
        counts: Before and after, by cells.
        frame: A row for each vector of a scorable word: `vector`, `word`, `family`, `category`, `score`, `weight`,
            `own_score`, `z`, `own_z`, `has_both_sides`, and `moved`, the plain change in its shares.
    """

    split: Ints
    counts: Floats
    frame: pl.DataFrame

    @cached_property
    def leading(self) -> pl.DataFrame:
        """The row of `frame` that explains each word."""
        return _leading(self.frame.filter("has_both_sides"), "score", "z")

    @property
    def own_leading(self) -> pl.DataFrame:
        """The row of `frame` that explains each word's change beyond its class."""
        return _leading(self.frame.filter(pl.col("own_score").is_not_nan()), "own_score", "own_z")


def score_categories(
    vectors: Vectors, comparison: Comparison, measured: Measured | None, distance: Distance
) -> CategoryScores:
    """Score each vector."""
    split = measured.effects.split if measured else np.ones(len(vectors.starts), np.int64)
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
        own_score=carried * measured.effects.own_score if measured else unknown,
        z=measured.change.z if measured else unknown,
        own_z=measured.own.z if measured else unknown,
        moved=carried * (vectors.sum @ np.abs(shifts)),
        has_both_sides=totals.min(axis=0) > 0,
    )
    is_scored = vectors.table.with_classes(comparison.scorable, False)[word] & (totals.sum(axis=0) > 0)
    return CategoryScores(split, counts, frame.filter(is_scored))


def _leading(frame: pl.DataFrame, score: str, z: str) -> pl.DataFrame:
    """Return each word's vector with the highest score, among those with convincing evidence."""
    evidence = np.nan_to_num(frame[z].to_numpy(), nan=-np.inf)
    top = frame.select(pl.col(z).fill_nan(None).max().over("word").fill_null(-np.inf)).to_series().to_numpy()
    is_convincing = evidence >= np.minimum(top, top * _CONVINCING)
    merits = (is_convincing.astype(int), frame[score].to_numpy().round(9), evidence, frame["moved"].to_numpy())
    return frame[best_in_group(frame["word"].to_numpy(), frame["has_both_sides"].to_numpy().astype(int), *merits)]
