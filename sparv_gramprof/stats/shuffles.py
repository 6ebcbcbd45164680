"""Dealing the periods out anew among the units."""

from math import exp, lgamma

import numpy as np

from sparv_gramprof.core.arrays import Floats, Ints
from sparv_gramprof.profiles.comparison import Comparison

MAX_SPLITS = 7


class Arrangements:
    """The true order of the units in time, and random ones within strata."""

    def __init__(self, comparison: Comparison, seed: int) -> None:
        self._step = comparison.step.astype(np.int16)
        self._strata = [np.flatnonzero(comparison.stratum == stratum) for stratum in np.unique(comparison.stratum)]
        self._random = np.random.default_rng(seed)
        self._splits = _tested_splits(comparison.step)

    def observed(self) -> Floats:
        """Return the true arrangement, as `draw` does."""
        return self._sides(self._step[:, None])

    def draw(self, number: int) -> Floats:
        """Return splits by units by arrangements: 1 where a unit comes before the split."""
        steps = np.empty((len(self._step), number), np.int16)
        for units in self._strata:
            steps[units] = self._random.permuted(np.tile(self._step[units], (number, 1)), axis=1).T
        return self._sides(steps)

    def _sides(self, steps: Ints) -> Floats:
        return (steps < self._splits[:, None, None]).astype(np.float32)

    @property
    def smallest_p(self) -> float:
        """The share of arrangements that the statistic cannot tell from the true one."""
        group = np.searchsorted(self._splits, self._step, side="right")
        sizes = [np.bincount(group[units], minlength=len(self._splits) + 1) for units in self._strata]
        log_ways = sum(lgamma(size.sum() + 1) - sum(lgamma(n + 1) for n in size) for size in sizes)
        mirrored = all((size == size[::-1]).all() for size in sizes)
        return min(exp(-log_ways) * (2 if mirrored else 1), 1)


def _tested_splits(step: Ints) -> Ints:
    """Return all splits, or a few that lie closer together towards both ends, where a change is easily diluted."""
    before = np.cumsum(np.bincount(step))[:-1] / len(step)
    if len(before) <= MAX_SPLITS:
        return np.arange(len(before)) + 1
    wanted = np.sin(np.linspace(0, np.pi / 2, MAX_SPLITS + 2)[1:-1]) ** 2
    return np.unique(np.abs(before[:, None] - wanted).argmin(axis=0)) + 1
