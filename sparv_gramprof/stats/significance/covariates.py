"""Testing for change while holding something else still, such as the spelling that a unit uses."""

import numpy as np

from sparv_gramprof.core.arrays import Floats, Ints, ratio
from sparv_gramprof.stats.unit_counts import UnitCounts

_RIDGE = 1e-3
_FLIPS = 499
_SMALLEST_WEIGHT = 2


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
    residuals = words.weighted - words.weighted_totals[words.vector] * expected
    centred, inverse = _regression(words, covariates)
    of_cell, lowest, highest = centred[words.vector], *(limit[:, :, None] for limit in limits)
    slopes = (inverse[words.vector] @ (of_cell @ residuals[:, :, None])).clip(lowest, highest)
    return expected + (slopes * of_cell).sum(axis=1)


def partial_scores(words: UnitCounts, covariates: Floats, before: Floats, cluster: Ints, seed: int) -> Floats:
    """Return how far each value's share differs across a split beyond what covariates explain, and the same by chance.

    This is the score test. The residuals r and the indicator t of the units before the split are both freed of the
    covariates and the strata, and z = |sum(r * t)| / sqrt(v). The variance v is sum((r * t) ** 2), or what it would
    be if r ** 2 were in proportion to the unit's weight, if that is more. Chance gives each cluster of units a random
    sign (the wild bootstrap).

    Args:
        words: The counts.
        covariates: Vectors by covariates by units.
        before: Splits by units: 1 where a unit comes before the split.
        cluster: Each unit's cluster, numbered from 0.
        seed: For the signs.

    Returns:
        Cells by draws: the largest z over the splits. The first draw is the observed one.
    """
    weights = words.weighted_totals
    centred, inverse = _regression(words, covariates)
    times = _centred(words, np.broadcast_to(before, (len(weights), *before.shape)))
    times -= (times * weights[:, None]) @ centred.mT @ inverse @ centred
    unlimited = np.full((len(words.vector), covariates.shape[1]), np.inf)
    expected = adjusted_shares(words, words.steady_shares(), covariates, (-unlimited, unlimited))
    residuals = words.weighted - weights[words.vector] * expected
    residuals[words.weighted.sum(axis=1) < _SMALLEST_WEIGHT] = 0
    terms = residuals[:, None] * times[words.vector]
    spread = ratio((times**2 * weights[:, None]).sum(axis=2), weights.sum(axis=1, keepdims=True))
    variance = np.maximum((terms**2).sum(axis=2), spread[words.vector] * (residuals**2).sum(axis=1, keepdims=True))
    signs = np.random.default_rng(seed).choice(np.array([-1, 1], np.float32), (cluster.max() + 1, 1 + _FLIPS))
    signs[:, 0] = 1
    scaled = (terms / np.sqrt(variance + _RIDGE)[:, :, None]).astype(np.float32)
    return np.max([np.abs(scaled[:, split] @ signs[cluster]) for split in range(len(before))], axis=0)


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
