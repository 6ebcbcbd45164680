"""Calling words changed by their place in a ranking, as the paper does."""

from bisect import bisect_left

import numpy as np

from sparv_gramprof.config import Options
from sparv_gramprof.core.arrays import Bools, Floats

FEWEST_FOR_BREAK = 4
"""A break needs two scores on each side."""
_NEAR, _FAR = 0.1, 6.0
"""In bandwidths. ruptures clips its kernel, so it is constant up to `_NEAR`. Beyond `_FAR` it is below 1e-15."""
_TERMS = 24


def rank_labels(scores: Floats, options: Options) -> Bools:
    """Label the top of the descending ranking. Ties keep the order of the words."""
    order = np.argsort(-scores, kind="stable")
    top = int(options.top_share * len(scores) + 1e-9) if options.labels == "top" else ranking_break(scores[order]) + 1
    labels = np.zeros(len(scores), bool)
    labels[order[:top]] = True
    return labels


def ranking_break(ranking: Floats) -> int:
    """Return the single break that `ruptures.Dynp(model="rbf", jump=1)` finds in a descending ranking.

    ruptures needs a matrix of all pairs, and cubic time. Sorted scores allow the same costs in linear memory.
    """
    size = len(ranking)
    points = -ranking / (_median_gap(-ranking) or 1)
    head = np.cumsum(1 + 2 * _kernel_sums(points))
    tail = np.cumsum(1 + 2 * _kernel_sums(-points[::-1]))[::-1]
    cuts = np.arange(2, size - 1)
    merit = head[cuts - 1] / cuts + tail[cuts] / (size - cuts)
    return int(cuts[np.argmax(merit >= merit.max() * (1 - 1e-12))])


def _median_gap(points: Floats) -> float:
    """Return the root of the median squared gap between two of some ascending points: the kernel's bandwidth."""
    size = len(points)
    pairs = size * (size - 1) // 2

    def within(bits: int) -> int:
        return int(np.searchsorted(points, points + np.int64(bits).view(float), side="right").sum()) - pairs - size

    # Positive floats are ordered like their bits, so bisection finds a gap of any magnitude.
    gaps = range(np.float64(np.inf).view(np.int64))
    middle = np.array([bisect_left(gaps, rank, key=within) for rank in {(pairs + 1) // 2, pairs // 2 + 1}])
    return float(np.sqrt(np.mean(middle.view(float) ** 2)))


def _kernel_sums(points: Floats) -> Floats:
    """Return, for each of some ascending points, the sum of exp(-gap²) over the points before it.

    The Gaussian is written as a Fourier series, each term of which can be summed over a window from running totals.
    """
    first, near = np.searchsorted(points, points - _FAR), np.searchsorted(points, points - _NEAR)
    sums = (np.arange(len(points)) - near) * np.exp(-(_NEAR**2))
    step = np.exp(1j * np.pi / _FAR * (points % (2 * _FAR)))
    wave = np.ones(len(points), complex)
    for term in range(_TERMS):
        totals = np.concatenate([[0], np.cumsum(wave)])
        weight = np.sqrt(np.pi) / _FAR * np.exp(-((term * np.pi / _FAR / 2) ** 2)) * (1 if term else 0.5)
        sums += weight * (wave.conj() * (totals[near] - totals[first])).real
        wave *= step
    return sums
