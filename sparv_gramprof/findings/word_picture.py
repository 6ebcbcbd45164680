"""The word picture over time: the commonest fillers of each slot, and whether they rise or fall."""

import numpy as np
import polars as pl

from sparv_gramprof.core.arrays import Ints, ratio
from sparv_gramprof.model.counts import FILLER
from sparv_gramprof.profiles.comparison import Comparison
from sparv_gramprof.profiles.pooling import OTHER
from sparv_gramprof.profiles.vectors import Vectors
from sparv_gramprof.stats.effects import Effects, shift_interval

_SIDES = ("before", "after")


def word_picture(vectors: Vectors, comparison: Comparison, split: Ints, effects: Effects | None) -> pl.DataFrame:
    """Return a row for each `word`, slot and filler.

    Args:
        vectors: The profiles.
        comparison: The periods.
        split: Each word's split, or 0 if it is to have no picture.
        effects: How tokens cluster in texts, if that was measured.
    """
    split = np.append(split, np.zeros(len(vectors.table.vocabulary.classes), int))[vectors.word]
    cell = np.flatnonzero((vectors.labels["family"] == FILLER).to_numpy()[vectors.label] & (split > 0))
    counts = vectors.across(comparison.periods, split)
    counts, totals = counts[:, cell], (vectors.sum @ counts.T).T[:, vectors.vector[cell]]
    shares = ratio(counts, totals)
    low, high = shift_interval(shares, totals, vectors.vector[cell], cell, split[cell], effects)
    picture = vectors.labels[vectors.label[cell]].select(
        word=vectors.word[cell],
        slot=pl.col("category").str.strip_prefix(f"{FILLER}:"),
        filler="value",
        **{f"count_{side}": values for side, values in zip(_SIDES, counts, strict=True)},
        **{f"total_{side}": values for side, values in zip(_SIDES, totals, strict=True)},
        **{f"share_{side}": values for side, values in zip(_SIDES, np.where(totals > 0, shares, np.nan), strict=True)},
        trend=pl.Series(["falling", "steady", "rising"]).gather(1 + (low > 0) - (high < 0)),
    )
    return picture.filter(pl.col("filler") != OTHER, pl.col("count_before") + pl.col("count_after") > 0)
