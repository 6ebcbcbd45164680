"""Grouping the usages of a word by their vectors."""

import numpy as np
from scipy.cluster.hierarchy import fcluster, linkage

from sparv_gramprof.core.arrays import Floats, Ints

_MOST_SENSES = 8
_FEWEST_USAGES, _SMALLEST_SHARE, _FEWEST_UNITS = 8, 0.05, 3
_SAME_SENSE = 0.85
"""The cosine between the centres of two groups above which they are one sense."""
_ROUNDS = 10


def senses(vectors: Floats, unit: Ints) -> Ints:
    """Return each usage's sense. Senses are numbered from 0, the commonest first.

    Ward's method cuts the usages into more groups than there are senses. Groups then merge, one pair at a time, until
    all are distinct, large enough, and found in several units. After each step, usages move to their nearest centre.

    Args:
        vectors: A vector of length 1 for each usage.
        unit: The unit that each usage comes from.
    """
    fewest = max(_FEWEST_USAGES, _SMALLEST_SHARE * len(vectors))
    if len(vectors) < 2 * fewest:
        return np.zeros(len(vectors), np.int64)
    group = fcluster(linkage(vectors, "ward"), _MOST_SENSES, "maxclust")
    while (group := _settled(vectors, group)).max() > 0:
        sizes, alike = np.bincount(group), _similarities(vectors, group)
        units = np.array([len(np.unique(unit[group == each])) for each in range(len(sizes))])
        is_small = (sizes < fewest) | (units < _FEWEST_UNITS)
        if alike.max() > _SAME_SENSE:
            merged = int(alike.max(axis=1).argmax())
        elif is_small.any():
            merged = int(np.where(is_small, sizes, len(vectors)).argmin())
        else:
            break
        group[group == merged] = alike[merged].argmax()
    return _by_size(group)


def joined(vectors: Floats, group: Ints, kind: Ints) -> Ints:
    """Join the groups that are one sense by these vectors, but only with groups of their own kind.

    Args:
        vectors: A vector of length 1 for each usage.
        group: Each usage's group.
        kind: Each usage's kind, which is the same throughout a group.
    """
    while True:
        _, first, group = np.unique(group, return_index=True, return_inverse=True)
        alike = np.where(kind[first] == kind[first, None], _similarities(vectors, group), -np.inf)
        if alike.max() <= _SAME_SENSE:
            return _by_size(group)
        kept, merged = np.unravel_index(alike.argmax(), alike.shape)
        group[group == merged] = kept


def _by_size(group: Ints) -> Ints:
    return np.argsort(np.argsort(-np.bincount(group), kind="stable"))[group]


def _sums(vectors: Floats, group: Ints) -> Floats:
    return (group == np.unique(group)[:, None]).astype(vectors.dtype) @ vectors


def _settled(vectors: Floats, group: Ints) -> Ints:
    """Run k-means from some groups, and number those that remain from 0."""
    for _ in range(_ROUNDS):
        centres = _sums(vectors, group) / np.unique(group, return_counts=True)[1][:, None]
        group = (vectors @ centres.T - (centres**2).sum(axis=1) / 2).argmax(axis=1)
    return np.unique(group, return_inverse=True)[1]


def _similarities(vectors: Floats, group: Ints) -> Floats:
    """Return the cosine between the centres of each pair of groups, and -inf for a group with itself.

    The squared length of a centre is taken as the mean product of two of its usages, which does not grow as the group
    gets smaller.
    """
    sums, sizes = _sums(vectors, group), np.bincount(group)
    products = sums @ sums.T
    lengths = np.sqrt(
        np.where(sizes > 1, (products.diagonal() - sizes) / np.maximum(sizes**2 - sizes, 1), 1).clip(1e-6)
    )
    cosines = products / np.outer(sizes * lengths, sizes * lengths)
    np.fill_diagonal(cosines, -np.inf)
    return cosines
