"""The counts of a few words at a time, as dense arrays by unit."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy.sparse import csr_array

from sparv_gramprof.arrays import Floats, Ints, run_starts
from sparv_gramprof.scoring.comparison import Comparison
from sparv_gramprof.scoring.matrices import grouping
from sparv_gramprof.scoring.vectors import Vectors

TOKENS_PER_UNIT = 20
"""As evidence, no unit weighs more than this many independent tokens of a word, however often it repeats it."""
RARE = 1.0
"""Added to a value's weight where it divides, so that a stray value is weak evidence."""

_CLASS_PRIOR = 5
_ENTRIES = 500_000


@dataclass(frozen=True)
class Slab:
    """Some whole words.

    Attributes:
        cells: Their cells.
        vectors: Their vectors.
        vector: Each cell's place in `vectors`.
        counts: Cells by units.
        class_counts: The same for the words' classes.
        comparison: The units.
    """

    cells: Ints
    vectors: Ints
    vector: Ints
    counts: Floats
    class_counts: Floats
    comparison: Comparison

    @cached_property
    def sum(self) -> csr_array:
        """The matrix that sums cells to vectors."""
        return grouping(self.vector, len(self.vectors), np.float32)

    @cached_property
    def totals(self) -> Floats:
        """Vectors by units."""
        return self.sum @ self.counts

    @cached_property
    def weights(self) -> Floats:
        """Vectors by units: the weight of one token."""
        return 1 / (1 + self.totals / TOKENS_PER_UNIT)

    @cached_property
    def weighted(self) -> Floats:
        """Cells by units, weighted."""
        return self.counts * self.weights[self.vector]

    @cached_property
    def weighted_totals(self) -> Floats:
        """Vectors by units, weighted."""
        return self.totals * self.weights

    @cached_property
    def steady_shares(self) -> Floats:
        """Cells by units: the shares to expect if nothing changes within a stratum."""
        shares = self._by_stratum(self.weighted) / (self._by_stratum(self.weighted_totals)[self.vector] + 1e-9)
        return self._to_units(shares)

    @cached_property
    def drifting_shares(self) -> Floats:
        """Cells by units: the shares to expect if the word only follows the rest of its class, unit by unit.

        The word has its own odds for each value, and these are multiplied by the class's in each unit.
        """
        rest = np.maximum(self.class_counts - self.counts, 0)
        overall = rest.sum(axis=1) + np.float32(1)
        rest += (_CLASS_PRIOR * overall / (self.sum @ overall)[self.vector])[:, None]
        observed, totals = self._by_stratum(self.weighted), self.weighted_totals
        odds = observed / self._by_stratum(rest)
        for _ in range(3):
            scale = totals / (self.sum @ (rest * self._to_units(odds)) + 1e-20)
            odds = observed / (self._by_stratum(rest * scale[self.vector]) + 1e-20)
        rest *= self._to_units(odds)
        return rest / (self.sum @ rest + 1e-20)[self.vector]

    def by_step(self, values: Floats) -> Floats:
        """Sum units to the periods of the comparison."""
        return np.add.reduceat(values, run_starts(self.comparison.step), axis=1, dtype=np.float64)

    def _by_stratum(self, values: Floats) -> Floats:
        stratum = self.comparison.stratum
        return values @ np.eye(stratum.max() + 1, dtype=np.float32)[stratum]

    def _to_units(self, values: Floats) -> Floats:
        return values if values.shape[1] == 1 else values[:, self.comparison.stratum]


def slabs(vectors: Vectors, comparison: Comparison, words: Ints) -> Iterator[Slab]:
    """Yield the words in slabs that fit the processor's cache."""
    cells, table = vectors.cells_of(words), vectors.table
    if not len(cells):
        return
    class_cells = vectors.class_cells(cells)
    distinct, class_row = np.unique(class_cells, return_inverse=True)
    classes = (vectors.gather[distinct] @ table.matrix)[:, comparison.columns].astype(np.float32)
    starts = run_starts(vectors.word[cells])
    starts = starts[run_starts(starts * len(comparison.columns) // _ENTRIES)]
    for start, end in zip(starts, [*starts[1:], len(cells)], strict=True):
        counts = (vectors.gather[cells[start:end]] @ table.matrix).astype(np.float32).toarray()
        if len(comparison.columns) < counts.shape[1]:
            counts = counts.take(comparison.columns, axis=1)
        own, vector = np.unique(vectors.vector[cells[start:end]], return_inverse=True)
        yield Slab(cells[start:end], own, vector, counts, classes[class_row[start:end]].toarray(), comparison)
