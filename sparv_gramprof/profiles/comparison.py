"""Which periods are compared, and which words there is enough of."""

from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

import numpy as np
from scipy.sparse import csr_array

from sparv_gramprof.core.arrays import Bools, Ints
from sparv_gramprof.core.matrices import grouping
from sparv_gramprof.errors import ConfigError, suggest
from sparv_gramprof.profiles.table import Table


@dataclass(frozen=True, eq=False)
class Comparison:
    """Two or more periods with texts. A *split* `k` puts the first `k` of them before, and the rest after."""

    table: Table
    periods: Ints

    @cached_property
    def columns(self) -> Ints:
        """The columns of the table that lie in these periods."""
        return np.flatnonzero(np.isin(self.table.design.period, self.periods))

    @cached_property
    def step(self) -> Ints:
        """Each column's place among these periods."""
        return np.searchsorted(self.periods, self.table.design.period[self.columns])

    @cached_property
    def stratum(self) -> Ints:
        """Each column's stratum, numbered from 0."""
        return np.unique(self.table.design.stratum[self.columns], return_inverse=True)[1]

    @cached_property
    def cluster(self) -> Ints:
        """Each column's cluster, numbered from 0."""
        return np.unique(self.table.design.cluster[self.columns], return_inverse=True)[1]

    @cached_property
    def present(self) -> csr_array:
        """Words by columns: 1 where the column has the word."""
        return (self.table.token_sum[: len(self.table.words)] @ self.table.matrix)[:, self.columns].sign()

    @cached_property
    def tokens(self) -> Ints:
        """Words by these periods."""
        return self.table.tokens[: len(self.table.words), self.periods]

    @cached_property
    def units(self) -> Ints:
        """Words by these periods: the number of columns that have the word."""
        return (self.present @ grouping(self.step, len(self.periods)).T).toarray()

    @cached_property
    def scorable(self) -> Bools:
        """Which words can be scored in these periods."""
        return self.table.is_scorable(self.tokens)

    def testable(self, min_units: int) -> Bools:
        """Tell which words have enough tokens, and enough units on both sides of some split."""
        before = np.cumsum(self.units, axis=1)
        balanced = np.minimum(before, before[:, -1:] - before).max(axis=1) >= min_units
        return balanced & (self.tokens.sum(axis=1) >= self.table.settings.min_count)

    def is_dateable(self, min_units: int) -> Bools:
        """Tell which of these periods have enough units to date a change: `min_units`, or as many as is usual here."""
        units = self.table.design.units[self.periods]
        usual = np.quantile(units, 0.5, weights=units, method="inverted_cdf")
        return units >= min(min_units, usual)

    def names(self) -> list[str]:
        """Return the names of these periods."""
        return [self.table.periods[period] for period in self.periods]


def filled_periods(table: Table) -> Ints:
    """Return the periods that have texts."""
    return np.unique(table.design.period)


def all_periods(table: Table) -> Comparison:
    """Return the comparison of all periods that have texts."""
    return Comparison(table, filled_periods(table))


def comparisons(table: Table, many_periods: bool) -> list[Comparison]:
    """Return the comparisons that `compare` asks for. `many_periods` tells whether one may have more than two."""
    filled, options = filled_periods(table), table.settings
    if options.compare == "consecutive":
        chosen = [np.array(pair) for pair in pairwise(filled)]
    elif options.compare == "reference":
        names = [table.periods[period] for period in filled]
        if options.reference is not None and options.reference not in names:
            raise ConfigError(
                f"sparv_gramprof.reference: '{options.reference}' is not a period with texts.",
                hint=suggest(options.reference, names),
            )
        reference = filled[names.index(options.reference or names[0])]
        chosen = [np.sort([reference, period]) for period in filled if period != reference]
    else:
        chosen = [filled if options.compare == "all" and many_periods else filled[[0, -1]]]
    return [Comparison(table, periods) for periods in chosen]
