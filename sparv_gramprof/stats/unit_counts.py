"""The counts of a few words in each unit, and the weights that they have as evidence."""

import numpy as np

from sparv_gramprof.core.arrays import Floats, Ints
from sparv_gramprof.core.matrices import grouping, membership

TOKENS_PER_UNIT = 20
"""As evidence, no unit weighs more than this many independent tokens of a word, however often it repeats it."""
PSEUDO_COUNT = 1.0
"""Added to a value's weight where that is a divisor, so that a stray value is weak evidence."""


class UnitCounts:
    """Dense counts with a column per unit. A vector is one category of one word, and a cell is one of its values.

    Each token in a unit with n tokens of the vector has the weight 1 / (1 + n / `TOKENS_PER_UNIT`).

    Attributes:
        counts: Cells by units.
        vector: Each cell's vector, in ascending order from 0.
        sum: The matrix that sums cells to vectors.
        totals: Vectors by units.
        weighted: The weighted counts, cells by units.
        weighted_totals: The same, vectors by units.
    """

    def __init__(self, counts: Floats, vector: Ints, period: Ints, stratum: Ints) -> None:
        """Take the counts, and each unit's period and stratum, both numbered from 0."""
        self.counts, self.vector, self._stratum = counts, vector, stratum
        self.sum = grouping(vector, int(vector[-1]) + 1, np.float32)
        self.totals = self.sum @ counts
        token_weights = TOKENS_PER_UNIT / (TOKENS_PER_UNIT + self.totals)
        self.weighted, self.weighted_totals = counts * token_weights[vector], self.totals * token_weights
        self._in_period = membership(period)
        self._in_stratum = membership(stratum)

    def by_period(self, by_unit: Floats) -> Floats:
        """Sum the columns of each period."""
        return (by_unit @ self._in_period).astype(np.float64)

    def by_stratum(self, by_unit: Floats) -> Floats:
        """Sum the columns of each stratum."""
        return np.ascontiguousarray(by_unit @ self._in_stratum)

    def by_unit(self, by_stratum: Floats) -> Floats:
        """Give each unit the column of its stratum. A single column is left to broadcast."""
        return by_stratum if by_stratum.shape[1] == 1 else by_stratum.take(self._stratum, axis=1)

    def steady_shares(self) -> Floats:
        """Return the shares to expect in each unit if nothing changes: the weighted shares of its stratum."""
        totals = self.by_stratum(self.weighted_totals)[self.vector]
        return self.by_unit(self.by_stratum(self.weighted) / (totals + 1e-9))
