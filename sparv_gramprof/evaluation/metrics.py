"""Metrics for many bootstrap samples at once.

A sample is a row of weights: how often each word was drawn. A metric that is undefined for a sample is NaN.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from sparv_gramprof.core.arrays import Floats, run_starts

Metric = Callable[[Floats, Floats, Floats], Floats]
_CELLS_AT_ONCE = 1_000_000


class Estimate(NamedTuple):
    """A metric with its 95% percentile interval, and the number of words behind it."""

    value: float
    low: float
    high: float
    n: int


def spearman(predicted: Floats, gold: Floats, weights: Floats) -> Floats:
    """Return the rank correlation. Ties get their mean rank."""
    first, second = _centred_ranks(predicted, weights), _centred_ranks(gold, weights)
    spread = np.sqrt((weights * first**2).sum(axis=1) * (weights * second**2).sum(axis=1))
    return _share((weights * first * second).sum(axis=1), spread)


def accuracy(predicted: Floats, gold: Floats, weights: Floats) -> Floats:
    """Return the share of right labels."""
    return _share(weights @ (predicted == gold), weights.sum(axis=1))


def macro_f1(predicted: Floats, gold: Floats, weights: Floats) -> Floats:
    """Return the mean F1 of the labels that occur in the gold or in the predictions."""
    errors = weights @ (predicted != gold)
    hits = np.stack([2 * (weights @ ((predicted == label) & (gold == label))) for label in (0, 1)])
    return np.nanmean(_share(hits, hits + errors), axis=0)


METRICS: dict[str, dict[str, Metric]] = {
    "graded": {"spearman": spearman},
    "binary": {"accuracy": accuracy, "f1": macro_f1},
}


def estimate(metric: Metric, predicted: Floats, gold: Floats, resamples: int, seed: int) -> Estimate:
    """Compute a metric, and its interval by drawing words with replacement."""
    size = len(gold)
    if not size:
        return Estimate(np.nan, np.nan, np.nan, 0)
    random, step, parts = np.random.default_rng(seed), max(_CELLS_AT_ONCE // size, 1), []
    for done in range(0, resamples, step):
        rows = min(step, resamples - done)
        drawn = random.integers(size, size=(rows, size)) + size * np.arange(rows)[:, None]
        parts.append(metric(predicted, gold, np.bincount(drawn.ravel(), minlength=rows * size).reshape(rows, size) / 1))
    samples = np.concatenate(parts)
    samples = samples[~np.isnan(samples)]
    low, high = np.quantile(samples, [0.025, 0.975]) if len(samples) else (np.nan, np.nan)
    return Estimate(float(metric(predicted, gold, np.ones((1, size)))[0]), float(low), float(high), size)


def _centred_ranks(values: Floats, weights: Floats) -> Floats:
    order = np.argsort(values, kind="stable")
    starts = run_starts(values[order])
    tied = np.add.reduceat(weights[:, order], starts, axis=1)
    below = np.cumsum(tied, axis=1)
    return (below - tied / 2 - below[:, -1:] / 2)[:, np.searchsorted(values[order][starts], values)]


def _share(top: Floats, bottom: Floats) -> Floats:
    return top / np.where(bottom > 0, bottom, np.nan)
