"""Dated breaks in the trajectory of the value that moved most."""

from functools import cache
from itertools import accumulate, pairwise
from typing import Any

import numpy as np
import polars as pl

from sparv_gramprof.core.arrays import Floats, ratio
from sparv_gramprof.profiles.comparison import Comparison
from sparv_gramprof.profiles.vectors import Vectors
from sparv_gramprof.stats.effects import Effects, effective_size


def change_points(
    changed: pl.DataFrame, vectors: Vectors, comparison: Comparison, effects: Effects | None
) -> pl.DataFrame:
    """Return the breaks of the changed words: the main one, and any others that are worth a penalty.

    Each period weighs as much as the independent tokens that it is worth, so one thin period makes no break.
    """
    cell = changed["cell"].to_numpy().astype(np.int64)
    vector, names = vectors.vector[cell], comparison.names()
    counts = vectors.by_period[cell][:, comparison.periods].toarray()
    totals = (vectors.sum[vector] @ vectors.by_period)[:, comparison.periods].toarray()
    if len(names) == 2:
        sides = ratio(counts, totals)
        return changed.select("word", change_at=pl.lit(names[1]), category="category", value="value").with_columns(
            share_before=sides[:, 0], share_after=sides[:, 1], main=True
        )
    weights = totals.astype(float)
    if effects:
        weights = effective_size(weights, ratio(effects.squares[vector], totals), effects.correlation[cell, None])
    rows = []
    for row, (word, category, value, main) in enumerate(changed.select("word", "category", "value", "split").rows()):
        steps = np.flatnonzero(totals[row])
        breaks = _breaks(
            counts[row, steps] / totals[row, steps], weights[row, steps], int(np.searchsorted(steps, main))
        )
        edges = [0, *steps[breaks], len(names)]
        shares = [counts[row, a:b].sum() / totals[row, a:b].sum() for a, b in pairwise(edges)]
        for step, (before, after) in zip(edges[1:-1], pairwise(shares), strict=True):
            rows.append((word, names[step], category, value, before, after, bool(step == main)))
    columns = {"word": pl.Int64, "change_at": str, "category": str, "value": str, "share_before": float}
    return pl.DataFrame(rows, columns | {"share_after": float, "main": bool}, orient="row")


def _breaks(shares: Floats, weights: Floats, main: int) -> list[int]:
    breaks, penalty = [main], 8 + 2 * np.log(len(shares))
    # On this scale a share of n independent tokens has the variance 1/n, whatever the share.
    signal = 2 * np.arcsin(np.sqrt(shares))
    for start, end in ((0, main), (main, len(shares))):
        values, sizes = signal[start:end], weights[start:end]
        if end - start > 1 and sizes @ (values - sizes @ values / sizes.sum()) ** 2 > penalty:
            breaks += [
                start + step for step in _segmenter().fit(np.column_stack([values, sizes])).predict(pen=penalty)[:-1]
            ]
    return sorted(breaks)


def _segmenter() -> Any:
    import ruptures

    return ruptures.Binseg(custom_cost=_cost_class()(), min_size=1, jump=1)


@cache
def _cost_class() -> type:
    """Define the cost on first use, since importing ruptures takes most of a second."""
    from ruptures.base import BaseCost

    class WeightedSquares(BaseCost):
        """Squared deviation from the weighted mean, for a signal of values and their weights."""

        model, min_size = "weighted_l2", 1

        def fit(self, signal: Floats) -> "WeightedSquares":
            self.signal = signal
            values, weights = signal.T
            self._sums = [list(accumulate((weights * values**power).tolist(), initial=0)) for power in range(3)]
            return self

        def error(self, start: int, end: int) -> float:
            weight, first, second = (sums[end] - sums[start] for sums in self._sums)
            return second - first**2 / weight

    return WeightedSquares
