"""Distances between the two sides of many vectors at once."""

import numpy as np
from scipy.sparse import csr_array

from sparv_gramprof.core.arrays import Floats, Ints, ratio


def divergence_terms(before: Floats, after: Floats) -> Floats:
    """Return each value's part of the Jensen-Shannon divergence in bits, from its two shares.

    The part is (p * log2(p / m) + q * log2(q / m)) / 2, where m = (p + q) / 2 (Lin 1991).
    """
    middle = (before + after) / 2
    return sum(shares * np.log2(np.where(shares > 0, ratio(shares, middle), 1)) for shares in (before, after)) / 2  # type: ignore[return-value]


def cosine(counts: Floats, total: csr_array, vector: Ints) -> Floats:
    """Return the cosine distance, 1 - a·b / (|a| * |b|)."""
    before, after = counts
    return 1 - ratio(total @ (before * after), np.sqrt((total @ before**2) * (total @ after**2)))


def jensen_shannon(counts: Floats, total: csr_array, vector: Ints) -> Floats:
    """Return the Jensen-Shannon distance as SciPy defines it: natural logarithm, square root."""
    before, after = (ratio(side, (total @ side)[vector]) for side in counts)
    return np.sqrt(np.maximum(total @ divergence_terms(before, after), 0) * np.log(2))


def divergence(counts: Floats, total: csr_array, vector: Ints) -> Floats:
    """Return the Jensen-Shannon divergence in bits."""
    return jensen_shannon(counts, total, vector) ** 2 / np.log(2)


DISTANCES = {"cosine": cosine, "jsd": jensen_shannon, "divergence": divergence}


def distances(name: str, counts: Floats, total: csr_array, vector: Ints, percent: float) -> Floats:
    """Return each vector's distance, which is 0 if a side is empty.

    Args:
        name: A key of `DISTANCES`.
        counts: Before and after, by cells.
        total: The matrix that sums cells to vectors.
        vector: Each cell's vector.
        percent: Values with no more than this percentage of their vector, over both sides, are dropped first.
    """
    pooled = counts.sum(axis=0)
    counts = counts * (100 * pooled > percent * (total @ pooled)[vector])
    both = (total @ counts.T).min(axis=1) > 0
    return np.where(both, np.maximum(DISTANCES[name](counts, total, vector), 0), 0)
