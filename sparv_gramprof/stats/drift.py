"""What a word's profile would be if it only followed the rest of its word class."""

import numpy as np

from sparv_gramprof.core.arrays import Floats
from sparv_gramprof.stats.unit_counts import UnitCounts

_PRIOR_TOKENS = 5
_ROUNDS = 3


def drifting_shares(words: UnitCounts, class_counts: Floats) -> Floats:
    """Return the shares to expect, cells by units, if each word keeps its own odds relative to its class.

    The share of value v in unit u is a(v) * c(v, u) / sum over v of the same. c is the count in the rest of the class,
    plus five tokens with the class's overall shares. The odds a are fitted in each stratum, by three rounds of
    iterative proportional fitting, so that the expected weighted counts add up to the observed ones.

    Args:
        words: The counts of the words.
        class_counts: Cells by units: the counts of the same values in each word's class, the word included.
    """
    vector, observed = words.vector, words.by_stratum(words.weighted)
    rest = np.maximum(class_counts - words.counts, 0)
    overall = rest.sum(axis=1) + np.float32(1)
    rest += (_PRIOR_TOKENS * overall / (words.sum @ overall)[vector])[:, None]
    odds = observed / words.by_stratum(rest)
    for _ in range(_ROUNDS):
        unit_scale = words.weighted_totals / (words.sum @ (rest * words.by_unit(odds)) + 1e-20)
        odds = observed / (words.by_stratum(rest * unit_scale[vector]) + 1e-20)
    fitted = rest * words.by_unit(odds)
    return fitted / (words.sum @ fitted + 1e-20)[vector]
