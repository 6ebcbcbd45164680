"""Whether a word's absence at the start or at the end is more than chance."""

from math import lgamma

import numpy as np
from scipy.sparse import csr_array

from sparv_gramprof.core.arrays import Bools, Floats, Ints, ratio
from sparv_gramprof.core.matrices import grouping

_log_gamma = np.vectorize(lgamma, otypes=[float])


def absence(present: csr_array, step: Ints, stratum: Ints, cluster: Ints, tokens: Floats) -> tuple[Floats, Ints, Ints]:
    """Return each word's p, the split at which it appears or disappears, and 1 if it is new or 0 if it is lost.

    p is twice the chance that the word falls wholly on its side of the split, under the two levels of `Shuffles`: in
    each stratum the clusters with the word all reach that side, and in each cluster its columns all lie there.

    Args:
        present: Words by columns: 1 where the column has the word. Every word occurs somewhere.
        step: Each column's period, numbered from 0, in order.
        stratum: Each column's stratum, numbered from 0.
        cluster: Each column's cluster, numbered from 0.
        tokens: Each column's size.
    """
    steps = step[present.indices]
    first, last = (extreme.reduceat(steps, present.indptr[:-1]) for extreme in (np.minimum, np.maximum))
    splits = np.stack([last + 1, first])
    to_clusters = grouping(cluster, cluster.max() + 1)
    cluster_stratum = stratum[to_clusters.indices[to_clusters.indptr[:-1]]]
    cluster_in_stratum = np.unique(cluster * (stratum.max() + 1) + stratum, return_inverse=True)[1]
    log_chance = np.zeros(splits.shape)
    for is_new, word_splits in enumerate(splits):
        for split in np.unique(word_splits[(word_splits > 0) & (word_splits <= step.max())]):
            words, inside = np.flatnonzero(word_splits == split), (step >= split) == bool(is_new)
            columns = present[words]
            clusters = (columns @ to_clusters.T).sign()
            between = _log_all_inside(clusters, cluster_stratum, to_clusters @ inside > 0, to_clusters @ tokens)
            log_chance[is_new, words] = between + _log_all_inside(columns, cluster_in_stratum, inside, tokens)
    is_new, each = log_chance.argmin(axis=0), np.arange(present.shape[0])
    return np.minimum(2 * np.exp(log_chance[is_new, each]), 1), splits[is_new, each], is_new


def _log_all_inside(present: csr_array, block: Ints, inside: Bools, tokens: Floats) -> Floats:
    """Return ln Π C(n, k) / C(n + m, k) for each word, over the blocks within which items are exchangeable.

    A block has n items inside and m outside, and k have the word: this is the hypergeometric distribution. Short items
    are less likely to have any given word, so m is at most the number of inside items that would be as long.
    """
    n, m = (np.bincount(block, side) for side in (inside, ~inside))
    m = np.minimum(m, n * ratio(np.bincount(block, tokens * ~inside), np.bincount(block, tokens * inside)))
    having = (present @ grouping(np.where(m[block] > 0, block, -1), len(n)).T).tocoo()
    distinct, case = np.unique(having.col.astype(np.int64) << 32 | having.data, return_inverse=True)
    if not len(distinct):
        return np.zeros(present.shape[0])
    k, n, m = distinct & 0xFFFFFFFF, n[distinct >> 32], m[distinct >> 32]
    terms = _log_gamma(n + 1) - _log_gamma(n - k + 1) - _log_gamma(n + m + 1) + _log_gamma(n + m - k + 1)
    return np.bincount(having.row, terms[case], present.shape[0]).astype(float)
