"""How much less clustered tokens tell than independent ones."""

import numpy as np

from sparv_gramprof.core.arrays import Floats, ratio

_USUAL_ICC, _PRIOR_WEIGHT = 0.05, 20


def intraclass_correlation(pearson: Floats, freedom: Floats, capacity: Floats) -> Floats:
    """Return how much two tokens of one unit resemble each other, from 0 to 1.

    Pearson's statistic between units has the mean df + icc * capacity, which gives the moment estimate
    icc = (X² - df) / capacity. That is poorly known where few units repeat a word, so it is drawn towards .05:
    icc = (X² - df + 20 * .05) / (capacity + 20).

    Args:
        pearson: X², for the differences between units that should have the same share.
        freedom: Its degrees of freedom, df.
        capacity: How far X² would exceed df if all tokens of a unit were alike.
    """
    return ((pearson - freedom + _USUAL_ICC * _PRIOR_WEIGHT) / (capacity + _PRIOR_WEIGHT)).clip(0, 1)


def effective_size(tokens: Floats, squared_sizes: Floats, icc: Floats) -> Floats:
    """Return how many independent tokens some clustered ones are worth: their number over the design effect.

    deff = 1 + (m - 1) * icc, where m = sum(n²) / sum(n) is the size-weighted mean unit size (Kish 1965).

    Args:
        tokens: sum(n), over the units.
        squared_sizes: sum(n²).
        icc: The intraclass correlation.
    """
    mean_size = ratio(squared_sizes, tokens)
    design_effect = 1 + np.maximum(mean_size - 1, 0) * icc
    return tokens / design_effect
