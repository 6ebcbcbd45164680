"""Whether a word's absence at the start or at the end is more than chance."""

from math import lgamma

import numpy as np

from sparv_gramprof.core.arrays import Floats, Ints, ratio
from sparv_gramprof.profiles.comparison import Comparison

_log_gamma = np.vectorize(lgamma, otypes=[float])


def absence(comparison: Comparison, words: Ints) -> tuple[Floats, Ints, Ints]:
    """Return each word's p, the split at which it appears or disappears, and 1 if it is new or 0 if it is lost.

    p is the chance that the units that have the word all fall on one side. Short units are less likely to have any
    given word, so those on the empty side count for no more than their tokens.
    """
    units = comparison.units[words]
    present, having = units > 0, units.sum(axis=1)
    all_units = np.cumsum([0, *np.bincount(comparison.step)])
    all_tokens = np.cumsum([0, *np.bincount(comparison.step, comparison.table.design.tokens[comparison.columns])])
    splits = np.stack([units.shape[1] - present[:, ::-1].argmax(axis=1), present.argmax(axis=1)])
    count, size = all_units[splits], all_tokens[splits]
    inside, inside_size = (
        np.stack([part[0], whole - part[1]]) for part, whole in ((count, all_units[-1]), (size, all_tokens[-1]))
    )
    outside = np.minimum(all_units[-1] - inside, inside * ratio(all_tokens[-1] - inside_size, inside_size))
    chance = np.ones(splits.shape)
    gap = outside > 0
    k, n, m = np.broadcast_to(having, splits.shape)[gap], inside[gap], (inside + outside)[gap]
    chance[gap] = np.exp(_log_gamma(n + 1) - _log_gamma(n - k + 1) - _log_gamma(m + 1) + _log_gamma(m - k + 1))
    is_new, each = chance.argmin(axis=0), np.arange(len(words))
    return np.minimum(2 * chance[is_new, each], 1), splits[is_new, each], is_new
