"""How far apart two sets of vectors lie, and a permutation test of that over units."""

from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

import numpy as np
from scipy.special import entr

from sparv_gramprof.core.arrays import Bools, Floats, Ints, ratio, run_starts
from sparv_gramprof.stats.significance.permutation import ENOUGH
from sparv_gramprof.stats.significance.shuffles import Shuffles

_FIRST_ROUND, _BATCH = 200, 1000
_TIE, _TINY = 1e-4, 1e-6


class Distance(NamedTuple):
    """How far apart two sets of vectors lie, and the part of that which each set has within itself."""

    total: float
    within: float


class Separation(NamedTuple):
    """The first period after the split that separates some vectors best, and its p, which is NaN without a test."""

    period: int
    p: float


def distance(before: Floats, after: Floats) -> Distance:
    """Compare two sets of vectors of length 1, whose means are a and b.

    The total is the sum of two usual measures: the average cosine distance of a vector from each set, 1 - a·b, and the
    cosine distance of the means, 1 - a·b / (|a| |b|). For |a|² the second takes `mean_similarity`, so that it does not
    grow as a sample gets smaller. `within` is the average cosine distance of two vectors from the same set.
    """
    across = float(before.mean(axis=0) @ after.mean(axis=0))
    alike = np.array([mean_similarity(side) for side in (before, after) if len(side) > 1] or [across])
    lengths = np.prod(alike.clip(min=_TINY)) ** (1 / len(alike))
    total = 1 - across + float(np.clip(1 - across / lengths, 0, 2))
    return Distance(total, min(1 - float(alike.mean()), total))


def mean_similarity(vectors: Floats) -> float:
    """Return the mean cosine over all pairs of n vectors of length 1: (|sum|² - n) / (n (n - 1))."""
    total, size = vectors.sum(axis=0), len(vectors)
    return float(total @ total - size) / (size * (size - 1))


class Units:
    """The units that some vectors come from. Each unit counts once, by the mean of its vectors.

    Args:
        column: Each vector's column of the design, in ascending order. They lie in two periods or more.
        layout: Each column's period, stratum and cluster.
        fewest: The units that a split must have on both sides to be tested.
        seed: The seed of the shuffles.
        dates: The periods that are large enough to date a change by. By default all are.
    """

    def __init__(
        self, column: Ints, layout: tuple[Ints, Ints, Ints], fewest: int, seed: int, dates: Ints | None = None
    ) -> None:
        self._starts, self._seed, self._fewest = run_starts(column), seed, max(fewest, 2)
        self._sizes = np.diff(self._starts, append=len(column))
        period, self._stratum, self._cluster = (each[column[self._starts]] for each in layout)
        self._periods, self._step = np.unique(period, return_inverse=True)
        self._is_date = np.isin(self._periods[1:], self._periods if dates is None else dates)

    def means(self, vectors: Floats) -> Floats:
        """Return the mean vector of each unit."""
        return np.add.reduceat(vectors, self._starts) / self._sizes[:, None]

    def separation(self, vectors: Floats, most_shuffles: int) -> Separation:
        """Date and test a shift in the mean of some vectors."""
        means = self.means(vectors)
        means -= means.mean(axis=0)
        products = (means @ means.T).astype(np.float32)
        np.fill_diagonal(products, 0)
        return self._best_split(partial(shifts, products, fewest=self._fewest), most_shuffles)

    def change_in_share(self, is_in: Bools, most_shuffles: int) -> Separation:
        """Date and test a change in the share of the vectors that belong to a group."""
        shares = self.means(is_in[:, None].astype(float))[:, 0]
        return self._best_split(partial(deviances, shares, fewest=self._fewest), most_shuffles)

    def _best_split(self, statistic: Callable[[Floats], Floats], most_shuffles: int) -> Separation:
        """Find the best split, and test it against the best split of each shuffle of the periods.

        p = (b + 1) / (n + 1), where b of n shuffles do as well. n grows until b is large enough.
        """
        sides = self._step < np.arange(1, len(self._periods))[:, None]
        by_split = statistic(sides[..., None].astype(np.float32))[:, 0]
        shuffles = Shuffles(self._step, self._stratum, self._cluster, self._seed)
        observed = statistic(shuffles.observed()).max()
        if np.isinf(observed):
            return Separation(int(self._periods[1 + np.abs(sides.mean(axis=1) - 0.5).argmin()]), np.nan)
        matched = drawn = 0
        while matched < ENOUGH and drawn < most_shuffles:
            number = min(_BATCH if drawn else _FIRST_ROUND, most_shuffles - drawn)
            largest = statistic(shuffles.draw(number)).max(axis=0)
            matched += int(np.count_nonzero(largest >= observed - _TIE * (abs(observed) + 0.01)))
            drawn += number
        p = max((matched + 1) / (drawn + 1), shuffles.smallest_p)
        best = np.lexsort((-by_split, ~(self._is_date & np.isfinite(by_split))))[0]
        return Separation(int(self._periods[1 + best]), p)


def shifts(products: Floats, is_before: Floats, fewest: int) -> Floats:
    """Return, for splits by shuffles, the squared distance between the two sides' means in its standard deviations.

    With m units before and n after, the distance is estimated without bias as the mean product of two units before,
    plus that of two units after, less twice that of one from each side. Its variance is proportional to
    2 / (m (m - 1)) + 2 / (n (n - 1)) + 4 / (m n) (Chen and Qin 2010). It is -inf where m or n is below `fewest`.

    Args:
        products: The dot products of all pairs of units, with zeros on the diagonal.
        is_before: Splits by units by shuffles.
        fewest: At least 2.
    """
    before = is_before.sum(axis=1)
    after = len(products) - before
    is_large = np.minimum(before, after) >= fewest
    before, after = np.maximum(before, 2), np.maximum(after, 2)
    sum_before = (is_before * (products @ is_before)).sum(axis=1)
    sum_across = products.sum(axis=0) @ is_before - sum_before
    sum_after = products.sum() - sum_before - 2 * sum_across
    pairs_before, pairs_after, pairs_across = before * (before - 1), after * (after - 1), before * after
    squared = sum_before / pairs_before + sum_after / pairs_after - 2 * sum_across / pairs_across
    return np.where(is_large, squared / np.sqrt(2 / pairs_before + 2 / pairs_after + 4 / pairs_across), -np.inf)


def deviances(shares: Floats, is_before: Floats, fewest: int) -> Floats:
    """Return, for splits by shuffles, how much better a share for each side fits the units than one share for all.

    With k the sum of the shares of n units, the deviance is -2 (k ln(k / n) + (n - k) ln(1 - k / n)). Unlike a
    difference in means, its fall gives weight to a side on which the share is 0. The arguments are as for `shifts`.
    """

    def deviance(total: Any, units: Any) -> Floats:
        share = ratio(total, units).clip(0, 1)
        return 2 * units * (entr(share) + entr(1 - share))

    before, sum_before = is_before.sum(axis=1), shares @ is_before
    after, sum_after = len(shares) - before, shares.sum() - sum_before
    gain = deviance(sum_before + sum_after, before + after) - deviance(sum_before, before) - deviance(sum_after, after)
    return np.where(np.minimum(before, after) >= fewest, gain, -np.inf)
