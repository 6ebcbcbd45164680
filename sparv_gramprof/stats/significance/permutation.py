"""An adaptive permutation test of all words at once.

A word's statistic is the largest over its categories. p = (b + 1) / (n + 1), where b of n shuffles match or exceed it.
n doubles until b is large enough, as in the sequential test of Besag and Clifford (1991). Where no shuffle
matches, `beyond_largest` tells how far below 1 / (n + 1) p lies.
"""

from copy import deepcopy
from functools import partial

import numpy as np

from sparv_gramprof.core.arrays import Floats, ratio
from sparv_gramprof.core.parallel import ordered_map
from sparv_gramprof.stats.significance.residuals import Residuals
from sparv_gramprof.stats.significance.shuffles import Shuffles

ENOUGH = 15
"""A word is settled once this many permutations have matched it: its p is then known to about a quarter."""
_PILOT, _FIRST_ROUND, _BATCH = 96, 96, 512
_TIE = 1e-3
_TAIL, _FEWEST_FOR_TAIL = 32, 500
"""So many of the largest statistics describe the tail, once so many shuffles have been drawn."""
_FEWEST_GAPS = 4
_CELLS_PER_PART = 600


class PermutationTest:
    """Takes a few words at a time, and then goes on with those whose p is still unresolved.

    Attributes:
        z: Each vector's statistic, in standard deviations above its mean under permutation. NaN if not tested.
    """

    def __init__(self, shuffles: Shuffles, words: int, vectors: int, alpha: float, most_shuffles: int) -> None:
        self._shuffles, self._alpha, self._most_shuffles = shuffles, alpha, most_shuffles
        self._pilot, self._first = self._shuffles.draw(_PILOT), self._shuffles.draw(_FIRST_ROUND)
        self._observed = np.full(words, np.nan, np.float32)
        self._matched, self._drawn = np.zeros(words, np.int64), np.zeros(words, np.int64)
        self._tail = np.zeros((words, _TAIL + 1), np.float32)
        self.z = np.full(vectors, np.nan)

    def start(self, residuals: Residuals) -> Residuals:
        """Run the first round for some words, which settles most of them. Return the others."""
        if not len(residuals.vectors):
            return residuals
        residuals = residuals.standardised(self._pilot)
        z = residuals.statistics(self._shuffles.observed())
        self.z[residuals.vectors], self._observed[residuals.words] = z[:, 0], residuals.largest(z)[:, 0]
        self._count(self._first, residuals)
        return residuals.only(self._matched < ENOUGH)

    def settle(self, unsettled: list[Residuals], tests: int, part: float) -> None:
        """Draw further shuffles for the words that `start` has returned, and empty their list.

        Args:
            unsettled: Their residuals.
            tests: The number of tests that share the false discovery rate.
            part: The share of the words of this test that have been started since the last call.
        """
        # Every word meets the same shuffles, whichever others are settled with it.
        drawn, source = _FIRST_ROUND, deepcopy(self._shuffles)
        while (still_open := self._regroup(unsettled)) and not self._resolved(still_open, drawn, tests, part):
            goal = min(2 * drawn, self._most_shuffles)
            while drawn < goal:
                shuffles = source.draw(min(_BATCH, goal - drawn))
                drawn += shuffles.shape[2]
                mapping = ordered_map if len(unsettled) > 1 else map
                list(mapping(partial(self._count, shuffles), unsettled))
        unsettled.clear()

    def p_values(self) -> Floats:
        """Return each word's p, or NaN if it was not tested."""
        p = (self._matched + 1) / (self._drawn + 1)
        unmatched = (self._matched == 0) & (self._drawn >= _FEWEST_FOR_TAIL)
        p[unmatched] *= beyond_largest(self._observed[unmatched], self._tail[unmatched])
        return np.where(self._drawn > 0, np.maximum(p, self._shuffles.smallest_p), np.nan)

    def _resolved(self, still_open: int, drawn: int, tests: int, part: float) -> bool:
        """Tell whether the smallest q that the open words can have is far enough below alpha."""
        # Those in hand are some of all the words. The others may hold as many open ones in proportion, or none.
        worst = tests / (still_open * (drawn + 1)) / self._alpha
        cheap = still_open * drawn < 300_000 and drawn < 10_000
        return drawn >= self._most_shuffles or (not cheap and worst <= 0.5 and (worst * part <= 0.2 or drawn > 20_000))

    def _count(self, shuffles: Floats, residuals: Residuals) -> None:
        words = residuals.words
        largest = residuals.largest(residuals.statistics(shuffles))
        self._matched[words] += np.count_nonzero(largest >= self._observed[words, None] - _TIE, axis=1)
        self._drawn[words] += shuffles.shape[2]
        unmatched = self._matched[words] == 0
        seen = np.hstack([self._tail[words[unmatched]], largest[unmatched]])
        self._tail[words[unmatched]] = np.sort(seen, axis=1)[:, -_TAIL - 1 :]

    def _regroup(self, unsettled: list[Residuals]) -> int:
        """Drop the settled words, pack the rest into parts of an efficient size, and return their number."""
        is_open, parts = self._matched < ENOUGH, unsettled[::-1]
        unsettled.clear()
        group: list[Residuals] = []
        while parts:
            if len((part := parts.pop().only(is_open)).vectors):
                group.append(part)
            if group and (not parts or sum(len(part.cells) for part in group) >= _CELLS_PER_PART):
                unsettled.append(group[0].joined(group) if len(group) > 1 else group[0])
                group = []
        return sum(len(part.words) for part in unsettled)


def beyond_largest(observed: Floats, tail: Floats) -> Floats:
    """Return the chance of exceeding the largest shuffled statistic by as much as observed, given that it is exceeded.

    If the tail is exponential, i times the gap between the i-th largest statistic and the next is exponential too, with
    the same mean for every i (Rényi 1953). The observed statistic leaves the first gap, d, and the next k sum to S.
    The chance is then exactly (1 + d / S)^-k. Our statistic has a lighter tail, so this errs towards caution.

    Args:
        observed: Each word's statistic.
        tail: Words by k + 1: the largest statistics of the shuffles, in ascending order.
    """
    gaps = np.diff(tail.astype(float), axis=1)[:, ::-1]
    total = gaps @ np.arange(2, gaps.shape[1] + 2)
    # A tail of a few tied values says nothing about what lies beyond it.
    is_smooth = np.count_nonzero(gaps > _TIE, axis=1) >= _FEWEST_GAPS
    return (1 + is_smooth * ratio(observed - tail[:, -1], total)) ** -gaps.shape[1]
