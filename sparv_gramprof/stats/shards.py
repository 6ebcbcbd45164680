"""The counts of a few words at a time, as dense arrays by unit."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import pairwise

import numpy as np
from scipy.sparse import csr_array

from sparv_gramprof.core.arrays import Floats, Ints, run_starts
from sparv_gramprof.core.matrices import grouping
from sparv_gramprof.profiles.comparison import Comparison
from sparv_gramprof.profiles.vectors import Vectors

TOKENS_PER_UNIT = 20
"""As evidence, no unit weighs more than this many independent tokens of a word, however often it repeats it."""
RARE = 1.0
"""Added to a value's weight where it divides, so that a stray value is weak evidence."""

_CLASS_PRIOR = 5
_ENTRIES = 500_000


class Slab:
    """Some whole words. The arrays with two axes have a column per unit.

    Attributes:
        cells: Their cells.
        vectors: Their vectors.
        vector: Each cell's place in `vectors`.
        sum: The matrix that sums cells to vectors.
        counts: By cell.
        totals: By vector.
        weighted: By cell, with the tokens of a unit weighing less the more there are.
        weighted_totals: The same by vector.
        steady_shares: By cell: the shares to expect if nothing changes within a stratum.
        drifting_shares: By cell: the shares to expect if the word only follows the rest of its class.
    """

    def __init__(self, vectors: Vectors, comparison: Comparison, cells: Ints, class_counts: Floats) -> None:
        self.cells, self.comparison = cells, comparison
        self.vectors, self.vector = np.unique(vectors.vector[cells], return_inverse=True)
        self.sum = grouping(self.vector, len(self.vectors), np.float32)
        self._steps = np.eye(len(comparison.periods), dtype=np.float32)[comparison.step]
        self._strata = np.eye(comparison.stratum.max() + 1, dtype=np.float32)[comparison.stratum]
        self.counts = _by_unit(vectors, comparison, cells).toarray()
        self.totals = self.sum @ self.counts
        weights = TOKENS_PER_UNIT / (TOKENS_PER_UNIT + self.totals)
        self.weighted, self.weighted_totals = self.counts * weights[self.vector], self.totals * weights
        observed = self._by_stratum(self.weighted)
        self.steady_shares = self._to_units(observed / (self._by_stratum(self.weighted_totals)[self.vector] + 1e-9))
        self.drifting_shares = self._drifting(class_counts, observed)

    def _drifting(self, class_counts: Floats, observed: Floats) -> Floats:
        """Fit the shares that follow the class.

        The word has its own odds for each value, and these are multiplied by the class's in each unit.
        """
        rest = np.maximum(class_counts - self.counts, 0)
        overall = rest.sum(axis=1) + np.float32(1)
        rest += (_CLASS_PRIOR * overall / (self.sum @ overall)[self.vector])[:, None]
        odds = observed / self._by_stratum(rest)
        for _ in range(3):
            scale = self.weighted_totals / (self.sum @ (rest * self._to_units(odds)) + 1e-20)
            odds = observed / (self._by_stratum(rest * scale[self.vector]) + 1e-20)
        rest *= self._to_units(odds)
        return rest / (self.sum @ rest + 1e-20)[self.vector]

    def by_step(self, values: Floats) -> Floats:
        """Sum units to the periods of the comparison."""
        return (values @ self._steps).astype(np.float64)

    def _by_stratum(self, values: Floats) -> Floats:
        return values @ self._strata

    def _to_units(self, values: Floats) -> Floats:
        return values if values.shape[1] == 1 else values[:, self.comparison.stratum]


def slabs(vectors: Vectors, comparison: Comparison, words: Ints) -> Iterator[Callable[[], Slab]]:
    """Yield a function that makes each slab, so that the work can be spread over threads."""
    cells = vectors.cells_of(words)
    if not len(cells):
        return
    distinct, class_row = np.unique(vectors.class_cells(cells), return_inverse=True)
    classes = _by_unit(vectors, comparison, distinct)

    def make(start: int, end: int) -> Slab:
        return Slab(vectors, comparison, cells[start:end], classes[class_row[start:end]].toarray())

    starts = run_starts(vectors.word[cells])
    starts = starts[run_starts(starts * len(comparison.columns) // _ENTRIES)]
    yield from (partial(make, start, end) for start, end in pairwise([*starts, len(cells)]))


def _by_unit(vectors: Vectors, comparison: Comparison, cells: Ints) -> csr_array:
    counts = vectors.gather[cells] @ vectors.table.matrix
    counts = counts[:, comparison.columns] if len(comparison.columns) < counts.shape[1] else counts
    return csr_array((counts.data.astype(np.float32), counts.indices, counts.indptr), counts.shape)
