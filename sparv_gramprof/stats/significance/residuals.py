"""The test statistic: how well the residuals of a word's units line up with time.

For one category of a word, let x(v, u) be the weighted count of value v in unit u, n(u) the sum over the values, and
e(v, u) the share that is expected without change. The residual is

    r(v, u) = (x(v, u) - n(u) * e(v, u)) / sqrt(1 + sum over u of x(v, u)).

At a split of the units into before and after, let f be the share of sum(n) that lies before, R(v) the sum of the
residuals before, and Q, Q1 and Q2 the sums of the squared residuals in all, before and after. Then

    T = sqrt(sum over splits of (sum over v of R(v)²) / ((1 - f)² * Q1 + f² * Q2 + Q / 1000)).

The divisor is the variance that the units on each side imply. As in Welch's t test, this keeps the test fair when a
word is much commoner on one side, or when one text is odd. Q / 1000 keeps it from vanishing.
"""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from sparv_gramprof.core.arrays import Bools, Floats, Ints, run_starts
from sparv_gramprof.core.matrices import MixedRows, grouping
from sparv_gramprof.stats.unit_counts import PSEUDO_COUNT, UnitCounts

_FEWEST_TOKENS, _SMALLEST_WEIGHT = 3, 2
"""What a value needs to be tested."""
_SMALLEST_CARRY = 0.1
"""The share of a word's tokens that must carry a category for it to be tested."""


@dataclass(frozen=True)
class Residuals:
    """For some words, how far each unit is from what is expected without change. None of it depends on dates.

    Attributes:
        cells: The residuals r, cells by units.
        vector: Each cell's place in `vectors`.
        vectors: The numbers of the vectors that are tested.
        word: Each vector's word.
        weight: Vectors by units: each unit's share of the vector's weight.
        squares: Vectors by units: the sum of the squared residuals.
        centre: Each vector's mean statistic under permutation.
        scale: Its standard deviation.
    """

    cells: Floats
    vector: Ints
    vectors: Ints
    word: Ints
    weight: Floats
    squares: Floats
    centre: Floats
    scale: Floats

    @classmethod
    def of(cls, words: UnitCounts, expected: Floats, vectors: Ints, word: Ints, tokens: Ints) -> Self:
        """Take the residuals from the expected shares.

        Args:
            words: The counts.
            expected: The shares e, cells by units.
            vectors: Each vector's number.
            word: Each vector's word.
            tokens: The tokens of each vector's word, or 0 if it is not to be tested.
        """
        kept = (words.counts.sum(axis=1) >= _FEWEST_TOKENS) & (words.weighted.sum(axis=1) >= _SMALLEST_WEIGHT)
        tested = (words.sum @ kept >= 2) & (tokens > 0) & (words.totals.sum(axis=1) >= _SMALLEST_CARRY * tokens)
        kept &= tested[words.vector]
        # Of two values, one mirrors the other.
        kept[run_starts(words.vector)[np.bincount(words.vector) == 2]] = False
        weighted, of_cell = words.weighted[kept], words.vector[kept]
        cells = weighted - words.weighted_totals[of_cell] * expected[kept]
        cells /= np.sqrt(weighted.sum(axis=1, keepdims=True) + np.float32(PSEUDO_COUNT))
        vector = (np.cumsum(tested) - 1)[of_cell]
        totals = words.weighted_totals[tested]
        squares = grouping(vector, len(totals), np.float32) @ cells**2
        zeros = np.zeros((len(totals), 1), np.float32)
        weight = totals / totals.sum(axis=1, keepdims=True)
        return cls(cells, vector, vectors[tested], word[tested], weight, squares, centre=zeros, scale=zeros + 1)

    def standardised(self, pilot: Floats) -> Self:
        """Return residuals whose statistic has mean 0 and spread 1 in every category, going by some permutations."""
        statistics = self.statistics(pilot)
        centre = statistics.mean(axis=1, keepdims=True)
        return replace(self, centre=centre, scale=np.maximum(statistics.std(axis=1, keepdims=True), centre / 10 + 1e-3))

    def statistics(self, shuffles: Floats) -> Floats:
        """Return (T - `centre`) / `scale`, vectors by shuffles.

        Args:
            shuffles: Splits by units by shuffles: 1 where a unit comes before the split.
        """
        over_values = grouping(self.vector, len(self.vectors), np.float32)
        squares = self.squares.sum(axis=1, keepdims=True)
        least_variance = squares / 1000 + np.float32(1e-6)
        total = np.zeros((len(self.vectors), shuffles.shape[2]), np.float32)
        parts = self.cells, self.weight, self.squares
        factors = [MixedRows(part) for part in parts]
        products = [np.empty((len(part), total.shape[1]), np.float32) for part in parts]
        sums, fraction, squares_before = products
        # Most of a run's time is spent here, so the arrays are reused.
        for is_before in shuffles:
            for factor, product in zip(factors, products, strict=True):
                factor.multiply(is_before, out=product)
            # The variance is (1 - f)² * Q1 + f² * Q2 = (1 - 2 f) * Q1 + f² * Q, since Q2 = Q - Q1.
            variance = squares_before
            variance *= 1 - 2 * fraction
            variance += np.multiply(np.square(fraction, out=fraction), squares, out=fraction)
            variance += least_variance
            total += np.divide(over_values @ np.square(sums, out=sums), variance, out=variance)
        return (np.sqrt(total) - self.centre) / self.scale

    @property
    def words(self) -> Ints:
        """The words, each once."""
        return self.word[run_starts(self.word)]

    def largest(self, statistics: Floats) -> Floats:
        """Return each word's largest statistic over its categories."""
        starts = run_starts(self.word)
        lengths = np.diff(starts, append=len(self.word))
        result = statistics[starts]
        for offset in range(1, int(lengths.max(initial=0))):
            longer = np.flatnonzero(lengths > offset)
            result[longer] = np.maximum(result[longer], statistics[starts[longer] + offset])
        return result

    def only(self, words: Bools) -> Self:
        """Return the residuals of the words that are marked."""
        kept = words[self.word]
        if kept.all():
            return self
        cells = kept[self.vector]
        rest = {name: part[kept] for name, part in vars(self).items() if name not in ("cells", "vector")}
        return type(self)(self.cells[cells], (np.cumsum(kept) - 1)[self.vector[cells]], **rest)

    @classmethod
    def joined(cls, parts: list[Self]) -> Self:
        """Return several as one."""
        offsets = np.cumsum([0, *(len(part.vectors) for part in parts)])
        parts = [replace(part, vector=part.vector + offset) for part, offset in zip(parts, offsets, strict=False)]
        return cls(*(np.concatenate([vars(part)[name] for part in parts]) for name in vars(parts[0])))
