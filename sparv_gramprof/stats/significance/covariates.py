"""Testing for change while holding something else still, such as the spelling that a unit uses."""

import numpy as np

from sparv_gramprof.core.arrays import Bools, Floats, Ints, ratio, run_starts
from sparv_gramprof.stats.unit_counts import UnitCounts

_RIDGE = 1e-3
_FLIPS = 999
_SMALLEST_WEIGHT = 2


def adjusted_shares(words: UnitCounts, expected: Floats, covariates: Floats, limits: tuple[Floats, Floats]) -> Floats:
    """Return the expected shares with all that some covariates can explain added to them.

    Each value's share in unit u becomes e[u] + b · x[u], where x holds the covariates less their weighted means and b
    is the weighted least-squares fit to the residuals.

    Args:
        words: The counts.
        expected: The shares e, cells by units.
        covariates: Vectors by covariates by units, each between 0 and 1.
        limits: Cells by covariates, twice: the least and the greatest b that is possible.
    """
    residuals = words.weighted - words.weighted_totals[words.vector] * expected
    centred, inverse = _regression(words, covariates)
    of_cell, lowest, highest = centred[words.vector], *(limit[:, :, None] for limit in limits)
    slopes = (inverse[words.vector] @ (of_cell @ residuals[:, :, None])).clip(lowest, highest)
    return expected + (slopes * of_cell).sum(axis=1)


def unexplained(words: UnitCounts, expected: Floats, before: Bools) -> Floats:
    """Return the part of each vector's shift that some expected shares do not predict.

    With d the shifts in the values' weighted shares, and e the same less those expected, this is sum(d * e) / sum(d²).

    Args:
        words: The counts.
        expected: Cells by units.
        before: Vectors by units: whether a unit comes before the vector's split.
    """
    sides = [ratio(side, (words.weighted_totals * side).sum(axis=1, keepdims=True)) for side in (~before, before)]
    contrast = (sides[0] - sides[1])[words.vector]
    shift = (words.weighted * contrast).sum(axis=1)
    predicted = (words.weighted_totals[words.vector] * expected * contrast).sum(axis=1)
    return ratio(words.sum @ (shift * (shift - predicted)), words.sum @ shift**2)


def partial_p(words: UnitCounts, covariates: Floats, before: Bools, cluster: Ints, seed: int) -> Floats:
    """Return each vector's p for a shift across its split, beyond any that the covariates can explain.

    This is the score test. The residuals r and the indicator t of the units before the split are both freed of the
    covariates and the strata, and a value has z = |sum(r * t)| / sqrt(v). The variance v is sum((r * t)²), or what it
    would be if r² were in proportion to the unit's weight, if that is more. The largest z of the vector is compared
    with those that it has when each cluster of units gets a random sign (the wild bootstrap).

    Args:
        words: The counts.
        covariates: Vectors by covariates by units.
        before: Vectors by units: whether a unit comes before the vector's split.
        cluster: Each unit's cluster, numbered from 0.
        seed: For the signs.
    """
    weights = words.weighted_totals
    centred, inverse = _regression(words, covariates)
    times = _centred(words, before[:, None].astype(np.float32))
    times = (times - (times * weights[:, None]) @ centred.mT @ inverse @ centred)[:, 0]
    unlimited = np.full((len(words.vector), covariates.shape[1]), np.inf)
    expected = adjusted_shares(words, words.steady_shares(), covariates, (-unlimited, unlimited))
    residuals = words.weighted - weights[words.vector] * expected
    residuals[words.weighted.sum(axis=1) < _SMALLEST_WEIGHT] = 0
    terms = residuals * times[words.vector]
    spread = ratio((times**2 * weights).sum(axis=1), weights.sum(axis=1))
    variance = np.maximum((terms**2).sum(axis=1), spread[words.vector] * (residuals**2).sum(axis=1))
    signs = np.random.default_rng(seed).choice(np.array([-1, 1], np.float32), (cluster.max() + 1, 1 + _FLIPS))
    signs[:, 0] = 1
    z = np.abs((terms / np.sqrt(variance + _RIDGE)[:, None]).astype(np.float32) @ signs[cluster])
    largest = np.maximum.reduceat(z, run_starts(words.vector))
    return (largest >= largest[:, :1]).mean(axis=1)


def _regression(words: UnitCounts, covariates: Floats) -> tuple[Floats, Floats]:
    """Return the centred covariates x, and for each vector the inverse of sum(w * x * x')."""
    centred = _centred(words, covariates)
    products = (centred * words.weighted_totals[:, None]) @ centred.mT
    return centred, np.linalg.inv(products + _RIDGE * np.eye(centred.shape[1], dtype=np.float32))


def _centred(words: UnitCounts, values: Floats) -> Floats:
    """Subtract the weighted mean of each stratum from values that are vectors by anything by units."""
    weights, rows = np.repeat(words.weighted_totals, values.shape[1], axis=0), values.reshape(-1, values.shape[2])
    means = ratio(words.by_stratum(rows * weights), words.by_stratum(weights))
    return (rows - words.by_unit(means)).reshape(values.shape)
