"""Calling words changed by their place in a ranking, as the paper does."""

import numpy as np

from sparv_gramprof.arrays import Bools, Floats
from sparv_gramprof.options import Options

FEWEST_FOR_BREAK = 4
"""A break needs two scores on each side."""
_MOST_POINTS = 1500


def rank_labels(scores: Floats, options: Options) -> Bools:
    """Label the top of the descending ranking. Ties keep the order of the words."""
    order = np.argsort(-scores, kind="stable")
    top = int(options.top_share * len(scores) + 1e-9) if options.labels == "top" else ranking_break(scores[order]) + 1
    labels = np.zeros(len(scores), bool)
    labels[order[:top]] = True
    return labels


def ranking_break(ranking: Floats) -> int:
    """Return the single break that `ruptures.Dynp(model="rbf", jump=1)` finds.

    All cuts are costed at once from ruptures' kernel matrix. A long ranking is represented by evenly spaced points,
    so that the matrix stays small.
    """
    from ruptures.costs import CostRbf

    places = np.unique(np.linspace(0, len(ranking) - 1, min(len(ranking), _MOST_POINTS)).round().astype(int))
    gram = CostRbf().fit(ranking[places].reshape(-1, 1)).gram
    size, diagonal = len(places), np.diagonal(gram)
    head = np.cumsum(2 * np.tril(gram).sum(axis=1) - diagonal)
    tail = np.cumsum((2 * np.triu(gram).sum(axis=1) - diagonal)[::-1])[::-1]
    cuts = np.arange(2, size - 1)
    return int(places[cuts[np.argmax(head[cuts - 1] / cuts + tail[cuts] / (size - cuts))]])
