"""How a word's frequency lines up with time: the residuals to test, the best split, and the ratio across it."""

from typing import NamedTuple, Self

import numpy as np
from scipy.special import xlogy

from sparv_gramprof.core.arrays import Bools, Floats, Ints, ratio
from sparv_gramprof.core.matrices import membership
from sparv_gramprof.stats.significance.residuals import Residuals

DISPERSION = 0.5
"""How much the true rate of a word is taken to vary between units: its variance over its squared mean.

It only sets the weights of long and short units, so the test is valid whatever the true value is.
"""
_SMALLEST_SIDE = 0.1
"""The share of the units that each side of a split should have. Nearer the ends, chance gives large ratios."""
_EMPTY_SIDE = 0.5
"""The tokens that a side without any is given, so that a ratio is finite (Haldane's correction)."""


class FrequencyShift(NamedTuple):
    """Each word's `split`, and its rate after that divided by its rate before: as counted, and with weighted units."""

    split: Ints
    ratio: Floats
    weighted_ratio: Floats


class FrequencyResiduals(Residuals):
    """Residuals with one cell for each word, which are tested for a steady direction and not for any difference."""

    def standardised(self, pilot: Floats) -> Self:
        """Return them as they are: with one statistic for each word, its scale does not matter."""
        return self

    def statistics(self, shuffles: Floats) -> Floats:
        """Return T = |Σ r * (t - m)| / sqrt(Σ r² * (t - m)²), words by shuffles.

        A unit's time t is the number of splits that it comes before, and m is the mean of t, weighted by the expected
        counts. This is the score test of a log-linear trend with a sandwich variance: one odd unit gives T near 1,
        however often it has the word.
        """
        time = shuffles.sum(axis=0)
        mean, squares = self.weight @ time, self.squares.sum(axis=1, keepdims=True)
        variance = self.squares @ time**2 + mean * (mean * squares - 2 * (self.squares @ time))
        # The residuals sum to 0, so m drops out of the numerator.
        return np.abs(self.cells @ time) / np.sqrt(variance + (squares / 1000 + np.float32(1e-6)))


class UnitFrequencies:
    """The tokens of some words in each unit, and what to expect if their rates never change.

    A unit of n tokens is expected to have e = n * p of a word, where p is the word's rate in the unit's stratum. If the
    count x is negative binomial, its variance is e * (1 + `DISPERSION` * e), and the efficient weight of the unit is
    w = 1 / (1 + `DISPERSION` * e). So a rare word is counted by tokens, and a frequent one by units.

    Args:
        counts: Words by units.
        sizes: Each unit's tokens.
        step: Each unit's period, numbered from 0.
        stratum: Each unit's stratum, numbered from 0.
    """

    def __init__(self, counts: Floats, sizes: Floats, step: Ints, stratum: Ints) -> None:
        self._counts, self._sizes, self._step, self._stratum = counts, sizes.astype(np.float32), step, stratum
        self._in_period = np.eye(step.max() + 1, dtype=np.float32)[step]
        self._in_stratum = membership(stratum)
        weights = 1 / (1 + DISPERSION * self._spread(counts, self._sizes[None]))
        self._observed = weights * counts
        self._expected = self._spread(self._observed, weights * self._sizes)

    def _spread(self, counts: Floats, sizes: Floats) -> Floats:
        """Share out each stratum's counts over its units, in proportion to their sizes."""
        return ratio(counts @ self._in_stratum, sizes @ self._in_stratum)[:, self._stratum] * sizes

    def residuals(self, words: Ints) -> FrequencyResiduals:
        """Return w * (x - e) as the one cell of each word, given the words' numbers.

        Its mean is 0 in a unit of any size, so a corpus whose texts grow longer has no trends for that reason.
        """
        total = self._expected.sum(axis=1, keepdims=True)
        cells = (self._observed - self._expected) / np.sqrt(total)
        zeros = np.zeros_like(total)
        return FrequencyResiduals(
            cells, np.arange(len(words)), words, words, self._expected / total, cells**2, centre=zeros, scale=zeros + 1
        )

    def shift(self, min_units: int, is_dateable: Bools) -> FrequencyShift:
        """Measure each word across the split with the largest Poisson likelihood ratio of its weighted counts.

        Its logarithm is the sum of O * ln(O / E) over both sides. The splits to choose from go the way of the whole
        series, and if that can be had they leave `min_units` units, and `_SMALLEST_SIDE` of all, on each side. They
        come just before one of the periods that are marked as `is_dateable`.
        """
        observed, expected = (across_splits(each @ self._in_period) for each in (self._observed, self._expected))
        rates = ratio(observed, expected)
        units = across_splits(self._in_period.sum(axis=0, keepdims=True)).min(axis=0)
        support = np.minimum(units, max(min_units, _SMALLEST_SIDE * len(self._step)))
        support = support + (support == support.max()) * is_dateable[1:]
        excess = observed[1] - expected[1]
        merit = xlogy(observed, rates).sum(axis=0) * np.sign(excess * excess.sum(axis=1, keepdims=True))
        best = np.where(support == support.max(), merit, -np.inf).argmax(axis=1)
        before, after = rates[:, np.arange(len(best)), best]
        return FrequencyShift(best + 1, self._rate_ratio(best + 1), after / np.maximum(before, 1e-9))

    def _rate_ratio(self, split: Ints) -> Floats:
        """Return the rate ratio of Mantel and Haenszel, which with one stratum is the plain ratio of the rates.

        It is Σ x2 * n1 / n over Σ x1 * n2 / n, where a stratum has x1 tokens of the word among the n1 before the split,
        x2 among the n2 after it, and n = n1 + n2.
        """
        is_before = self._step < split[:, None]
        x1, x2, n1, n2 = (
            ((values * side) @ self._in_stratum).astype(float)
            for values in (self._counts, self._sizes)
            for side in (is_before, ~is_before)
        )
        share_before = n1.sum(axis=1) / self._sizes.sum()
        after, before = ratio(x2 * n1, n1 + n2).sum(axis=1), ratio(x1 * n2, n1 + n2).sum(axis=1)
        after = np.where(after > 0, after, _EMPTY_SIDE * share_before)
        return ratio(after, np.where(before > 0, before, _EMPTY_SIDE * (1 - share_before)))


def across_splits(by_period: Floats) -> Floats:
    """Return each row's sums on both sides of every split: before and after, by rows, by splits."""
    before = np.cumsum(by_period, axis=1, dtype=np.float64)
    return np.stack([before[:, :-1], before[:, -1:] - before[:, :-1]])
