"""Expected shares that allow for something other than time, such as the spelling that a unit uses."""

import numpy as np

from sparv_gramprof.core.arrays import Floats
from sparv_gramprof.stats.unit_counts import UnitCounts

_RIDGE = 1e-3


def adjusted_shares(words: UnitCounts, expected: Floats, covariates: Floats, limits: tuple[Floats, Floats]) -> Floats:
    """Return the expected shares with all that some covariates can explain added to them.

    Each value's share in unit u becomes e[u] + b · x[u], where x holds the covariates less their weighted means and b
    is the weighted least-squares fit to the residuals. Permuting what remains tests time with the covariates held
    still (Kennedy 1995). That errs towards caution where they follow time closely.

    Args:
        words: The counts.
        expected: The shares e, cells by units.
        covariates: Vectors by covariates by units, each between 0 and 1.
        limits: Cells by covariates, twice: the least and the greatest b that is possible.
    """
    weights = words.weighted_totals[:, None, :]
    means = (covariates * weights).sum(axis=2, keepdims=True) / (weights.sum(axis=2, keepdims=True) + 1e-9)
    centred = covariates - means
    inverse = np.linalg.inv((centred * weights) @ centred.mT + _RIDGE * np.eye(centred.shape[1], dtype=np.float32))
    residuals = words.weighted - words.weighted_totals[words.vector] * expected
    of_cell, lowest, highest = centred[words.vector], *(limit[:, :, None] for limit in limits)
    slopes = (inverse[words.vector] @ (of_cell @ residuals[:, :, None])).clip(lowest, highest)
    return expected + (slopes * of_cell).sum(axis=1)
