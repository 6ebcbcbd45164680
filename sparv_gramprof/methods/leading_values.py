"""The value that tells the story of each category of each word."""

import numpy as np
import polars as pl

from sparv_gramprof.core.arrays import Bools, Floats, Ints, best_in_group, ratio
from sparv_gramprof.profiles.pooling import OTHER
from sparv_gramprof.profiles.vectors import Vectors
from sparv_gramprof.stats.effects import Effects, least_distance, shift_interval

_ROUNDING = 1e-6
"""An interval must leave out zero as it is exported, too."""


def leading_values(
    vectors: Vectors, vector: Ints, counts: Floats, effects: Effects | None, is_significant: Bools
) -> pl.DataFrame:
    """Return the value that moved most in each of some vectors, with its columns of `scores.tsv`.

    A shift `is_clear` if its word passes the test and its interval leaves out zero. Clear shifts are preferred, and
    `least_distance` is the distance that one vouches for.

    Args:
        vectors: The profiles.
        vector: The vectors in question, in ascending order.
        counts: Before and after, by cells.
        effects: How tokens cluster in units, if that was measured.
        is_significant: Which words have a p value that is small enough for a change.
    """
    cells = np.flatnonzero(np.isin(vectors.vector, vector))
    of_cell = vectors.vector[cells]
    totals = (vectors.sum @ counts.T).T[:, of_cell]
    shares = ratio(counts[:, cells], totals)
    low, high, class_shift = np.full((3, len(cells)), np.nan)
    if effects:
        low, high = shift_interval(shares, totals, of_cell, cells, effects.split[of_cell], effects)
        class_shift = effects.class_shift[cells]
    is_clear = (
        is_significant[vectors.word[cells]] & (totals.min(axis=0) > 0) & ((low > _ROUNDING) | (high < -_ROUNDING))
    )
    # Of two values that move equally, such as singular and plural, the one that is rarer in the word class is told.
    moved = np.abs(shares[1] - shares[0]).round(9)
    in_class = counts[:, vectors.class_cells(cells)].sum(axis=0)
    is_value = (vectors.labels["value"] != OTHER).to_numpy()[vectors.label[cells]]
    best = best_in_group(of_cell, is_clear.astype(int), is_value.astype(int), moved, -in_class)
    return pl.DataFrame(
        {
            "cell": cells[best],
            "value": vectors.labels["value"].gather(vectors.label[cells[best]]),
            "share_before": shares[0, best],
            "share_after": shares[1, best],
            "count_before": counts[0, cells[best]],
            "total_before": totals[0, best],
            "count_after": counts[1, cells[best]],
            "total_after": totals[1, best],
            "shift_low": low[best],
            "shift_high": high[best],
            "class_shift": class_shift[best],
            "is_clear": is_clear[best],
            "least_distance": np.where(is_clear[best], least_distance(shares[:, best], low[best], high[best]), 0),
        }
    )
