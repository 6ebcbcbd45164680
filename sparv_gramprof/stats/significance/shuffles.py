"""Dealing the periods out anew among the units."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from math import exp, lgamma

import numpy as np

from sparv_gramprof.core.arrays import Floats, Ints, run_starts

MAX_SPLITS = 7


class Shuffles:
    """The true order of the columns of a table in time, and random ones.

    A *cluster*, such as an author, has a column for each period and stratum that it has texts in. Its columns depend on
    each other, so it swaps all of its periods at once, with a cluster that has as many columns in the same strata. The
    periods are then shuffled among its own columns, within strata. These are the whole-block and within-block
    permutations of Winkler et al. (2015), *Multi-level block permutation*. Where each cluster has one column, they come
    to a plain permutation within strata.

    Args:
        step: Each column's period, numbered from 0.
        stratum: Each column's stratum.
        cluster: Each column's cluster.
        seed: The seed of the random orders.
    """

    def __init__(self, step: Ints, stratum: Ints, cluster: Ints, seed: int) -> None:
        self._step = step.astype(np.int16)
        self._random = np.random.default_rng(seed)
        self._splits = _tested_splits(step)
        order = np.lexsort((stratum, cluster))
        alike: dict[tuple[int, ...], list[Ints]] = defaultdict(list)
        for columns in np.split(order, run_starts(cluster[order])[1:]):
            alike[tuple(stratum[columns].tolist())].append(columns)
        # For each set of clusters that can swap: their columns as rows, and where a new stratum starts in a row.
        self._blocks = [(np.array(alike[strata]), run_starts(np.array(strata))[1:]) for strata in sorted(alike)]

    def observed(self) -> Floats:
        """Return the true order, as `draw` does."""
        return self._sides(self._step[:, None])

    def draw(self, number: int) -> Floats:
        """Return splits by columns by shuffles: 1 where a column comes before the split."""
        return self._sides(self.draw_steps(number))

    def draw_steps(self, number: int) -> Ints:
        """Return columns by shuffles: the period that each column is dealt."""
        steps = np.empty((len(self._step), number), np.int16)
        for columns, strata in self._blocks:
            donors = self._random.permuted(np.tile(np.arange(len(columns)), (number, 1)), axis=1)
            dealt = self._step[columns][donors]
            for within in np.split(dealt, strata, axis=2):
                if within.shape[2] > 1:
                    self._random.permuted(within, axis=2, out=within)
            steps[columns.reshape(-1)] = dealt.reshape(number, -1).T
        return steps

    def _sides(self, steps: Ints) -> Floats:
        return (steps < self._splits[:, None, None]).astype(np.float32)

    @property
    def smallest_p(self) -> float:
        """The share of the shuffles that the statistic cannot tell from the true order, or from its mirror image."""
        segment = np.searchsorted(self._splits, self._step, side="right")
        log_ways, has_mirror = 0.0, True
        for columns, strata in self._blocks:
            true, mirrored = (
                [tuple(tuple(sorted(part.tolist())) for part in np.split(row, strata)) for row in segments[columns]]
                for segments in (segment, len(self._splits) - segment)
            )
            log_ways += _log_orders(true) + sum(_log_orders(part) for row in true for part in row)
            has_mirror &= Counter(true) == Counter(mirrored)
        return min(exp(-log_ways) * (2 if has_mirror else 1), 1)


def _log_orders(items: Iterable[object]) -> float:
    """Return ln(n! / (n_1! n_2! …)), for n items of which n_1, n_2… are alike."""
    sizes = Counter(items).values()
    return lgamma(sum(sizes) + 1) - sum(lgamma(size + 1) for size in sizes)


def _tested_splits(step: Ints) -> Ints:
    """Return all splits, or a few that lie closer together towards both ends, where a change is easily diluted."""
    before = np.cumsum(np.bincount(step))[:-1] / len(step)
    if len(before) <= MAX_SPLITS:
        return np.arange(len(before)) + 1
    wanted = np.sin(np.linspace(0, np.pi / 2, MAX_SPLITS + 2)[1:-1]) ** 2
    return np.unique(np.abs(before[:, None] - wanted).argmin(axis=0)) + 1
