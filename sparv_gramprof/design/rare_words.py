"""How many rare words texts share, against what texts of their time share anyway.

The parts of one work share names and topics, and so, to a lesser degree, do the works of one author. A form is *rare*
if it occurs in at least 2 and at most 20 texts, and in at most a quarter of all. It links the texts i and j by

    r_i r_j / (d - 1),

where r is its count in a text, capped at 8, and d is the number of texts that have it. A text's *degree* n is the sum
of its links. Without dependence, two texts are expected to have the links

    λ n_i n_j / Σn,

as in a degree-corrected block model (Karrer and Newman 2011). λ is fitted for each pair of eras, so that a spelling or
a topic of its time does not make all texts of that time look related.
"""

from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array, diags_array

from sparv_gramprof.core.arrays import Floats, Ints, ratio
from sparv_gramprof.core.matrices import grouping

MANY_DATES = 12
"""From this many different dates on, texts of the same date are suspected of being related, and set no baseline."""
_MOST_TEXTS, _MOST_REPEATS, _ERAS = 20, 8, 4
_MOST_FORMS = 100_000


class Links(NamedTuple):
    """Links within groups or between them: those `observed`, and those `expected` without dependence."""

    observed: Floats
    expected: Floats

    @property
    def lift(self) -> Floats:
        """The ratio of the observed links to the expected."""
        return ratio(self.observed, self.expected)

    @property
    def z(self) -> Floats:
        """The excess, in rough standard deviations. A link weighs about a third, and a single one proves nothing."""
        return (self.observed - self.expected) / np.sqrt((self.expected + 1) / 3)


class RareWords:
    """The rare words of some texts.

    Args:
        forms: Texts by forms.
        time: Each text's date, or any number that orders the texts.
    """

    def __init__(self, forms: csr_array, time: Ints) -> None:
        spread = np.zeros(forms.shape[1], np.int64)
        np.add.at(spread, forms.indices, 1)  # Unlike bincount, this makes no 64-bit copy of the indices.
        rare = np.flatnonzero((spread >= 2) & (spread <= min(_MOST_TEXTS, max(len(time) // 4, 2))))
        rare = rare[:: len(rare) // _MOST_FORMS + 1]
        # Each text carries the root of the form's weight, so that the product of two rows is their links.
        self._rows = forms[:, rare].minimum(_MOST_REPEATS) @ diags_array((spread[rare] - 1.0) ** -0.5)
        self._own = _squared_norms(self._rows)
        self.degree: Floats = self._rows @ self._rows.sum(axis=0) - self._own
        era = np.searchsorted(np.sort(time), time) * _ERAS // len(time)
        self._by_era = np.eye(_ERAS)[era] * self.degree[:, None]
        self._rates = self._fit_rates(era, np.unique(time, return_inverse=True)[1])

    def _fit_rates(self, era: Ints, date: Ints) -> Floats:
        """Return eras by eras: λ / Σn."""
        rows, degrees = grouping(era, _ERAS) @ self._rows, self._by_era.sum(axis=0)
        same = date if date.max() + 1 >= MANY_DATES else np.arange(len(date))
        sums = grouping(same, same.max() + 1)
        era_of_same = np.zeros(sums.shape[0], np.int64)
        era_of_same[same] = era
        observed = (rows @ rows.T).toarray() - np.diag(
            np.bincount(era_of_same, _squared_norms(sums @ self._rows), _ERAS)
        )
        products = np.outer(degrees, degrees) - np.diag(((sums @ self._by_era) ** 2).sum(axis=0))
        total = max(self.degree.sum(), 1)
        return (observed + 1) / (products / total + 1) / total

    def within(self, group: Ints) -> Links:
        """Return the links among the texts of each group, counted from both ends. -1 is no group."""
        sums = grouping(group, group.max() + 1)
        observed = _squared_norms(sums @ self._rows) - sums @ self._own
        return Links(observed, self._expected(sums @ self._by_era) - sums @ self._expected(self._by_era))

    def shared_forms(self, group: Ints) -> Ints:
        """Return how many rare forms occur in at least two texts of each group."""
        return np.diff((grouping(group, group.max() + 1) @ self._rows.sign() > 1).indptr)

    def between(self, group: Ints) -> tuple[Ints, Ints, Links]:
        """Return the pairs of groups that have links, in both orders, and those links."""
        sums = grouping(group, group.max() + 1)
        rows, by_era = sums @ self._rows, sums @ self._by_era
        pairs = (rows @ rows.T).tocoo()
        first, second, observed = (each[pairs.row != pairs.col] for each in (pairs.row, pairs.col, pairs.data))
        return first, second, Links(observed, np.einsum("ij,ij->i", (by_era @ self._rates)[first], by_era[second]))

    def _expected(self, by_era: Floats) -> Floats:
        return ((by_era @ self._rates) * by_era).sum(axis=1)


def _squared_norms(rows: csr_array) -> Floats:
    return rows.power(2).sum(axis=1)
