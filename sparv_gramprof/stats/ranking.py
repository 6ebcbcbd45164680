"""Cutting a descending ranking in two, as the paper does to label words."""

from bisect import bisect_left

import numpy as np

from sparv_gramprof.core.arrays import Floats

FEWEST_FOR_BREAK = 4
"""A break needs two scores on each side."""
_NEAR, _FAR = 0.1, 6.0
"""In bandwidths. ruptures clips its kernel, so it is constant up to `_NEAR`. Beyond `_FAR` it is below 1e-15."""
_MOST_EXACT, _DECIMALS = 10_000, 3


def ranking_break(ranking: Floats) -> int:
    """Return the single break that `ruptures.Dynp(model="rbf", jump=1)` finds in a descending ranking.

    The break k maximises S(first k) / k + S(the rest) / (n - k), where S sums the kernel exp(-(gap / bandwidth)²) over
    all pairs of scores. ruptures needs a matrix of all pairs, but sorted scores allow the same sums in linear memory.
    More than 10,000 distinct scores are rounded to a thousandth of the bandwidth, which bounds the time.
    """
    size = len(ranking)
    points = -ranking / (_bandwidth(-ranking) or 1)
    if len(np.unique(points)) > _MOST_EXACT:
        points = points.round(_DECIMALS)
    head = np.cumsum(1 + 2 * _kernel_sums(points))
    tail = np.cumsum(1 + 2 * _kernel_sums(-points[::-1]))[::-1]
    cuts = np.arange(2, size - 1)
    merit = head[cuts - 1] / cuts + tail[cuts] / (size - cuts)
    return int(cuts[np.argmax(merit >= merit.max() * (1 - 1e-12))])


def _bandwidth(points: Floats) -> float:
    """Return the root of the median squared gap between two of some ascending points."""
    size, steps = len(points), 2**62
    pairs, step = size * (size - 1) // 2, (points[-1] - points[0]) / steps

    def pairs_within(number: int) -> int:
        reach = np.searchsorted(points, points + number * step, side="right")
        return int((reach - np.arange(1, size + 1)).sum())

    middle_ranks = {(pairs + 1) // 2, pairs // 2 + 1}
    gaps = [step * bisect_left(range(steps), rank, key=pairs_within) for rank in middle_ranks]
    return float(np.sqrt(np.mean(np.square(gaps))))


def _kernel_sums(points: Floats) -> Floats:
    """Return, for each of some ascending points, the sum of the kernel over the points before it."""
    distinct, first, which, times = np.unique(points, return_index=True, return_inverse=True, return_counts=True)
    sums = np.zeros(len(distinct))
    for offset in range(1, len(distinct)):
        gaps = distinct[offset:] - distinct[:-offset]
        if gaps.min() > _FAR:
            break
        sums[offset:] += times[:-offset] * _kernel(gaps)
    equal_before = np.arange(len(points)) - first[which]
    return sums[which] + equal_before * _kernel(np.zeros(1))


def _kernel(gaps: Floats) -> Floats:
    return np.exp(-(gaps.clip(_NEAR, _FAR) ** 2))
