"""Sparse matrices that sum rows or columns by group."""

from typing import Any

import numpy as np
from scipy.sparse import csr_array

from sparv_gramprof.core.arrays import Floats, Ints

_MOST_DENSE_GROUPS = 128
_FEWEST_SPARSE_COLUMNS, _SPARSE_SHARE = 500, 0.15


def summing(groups: Ints, members: Ints, shape: tuple[int, int], dtype: Any = np.int32) -> csr_array:
    """Return the matrix that, multiplied from the left, adds each member's row to its group's."""
    return csr_array((np.ones(len(groups), dtype), (groups.astype(np.int32), members.astype(np.int32))), shape=shape)


def grouping(group: Ints, size: int, dtype: Any = np.int32) -> csr_array:
    """Return `summing` for members that each have one group, or none (-1)."""
    members = np.flatnonzero(group >= 0)
    groups = group[members]
    if (groups[1:] >= groups[:-1]).all():
        offsets = np.searchsorted(groups, np.arange(size + 1)).astype(np.int32)
        return csr_array((np.ones(len(members), dtype), members.astype(np.int32), offsets), shape=(size, len(group)))
    return summing(groups, members, (size, len(group)), dtype)


def membership(group: Ints) -> Floats | csr_array:
    """Return members by groups, to sum the columns of a dense array from the right. It is sparse for many groups."""
    matrix = grouping(group, int(group.max()) + 1, np.float32).T
    return matrix.tocsr() if matrix.shape[1] > _MOST_DENSE_GROUPS else matrix.toarray(order="C")


class MixedRows:
    """A dense matrix that is to be multiplied several times. Rows that are nearly empty are multiplied as sparse."""

    def __init__(self, matrix: Floats) -> None:
        self._dense, self._sparse = matrix, None
        if matrix.shape[1] >= _FEWEST_SPARSE_COLUMNS:
            is_filled = matrix != 0
            self._is_sparse = is_filled.sum(axis=1, dtype=np.int32) < _SPARSE_SHARE * matrix.shape[1]
            is_filled[~self._is_sparse] = False
            row, column = np.divmod(np.flatnonzero(is_filled), matrix.shape[1])
            offsets = np.searchsorted(row, np.append(np.flatnonzero(self._is_sparse), len(matrix)))
            self._sparse = csr_array((matrix[row, column], column, offsets), (len(offsets) - 1, matrix.shape[1]))
            self._dense = matrix[~self._is_sparse]

    def multiply(self, other: Floats, out: Floats) -> None:
        """Put the product with another matrix in `out`."""
        if self._sparse is None:
            np.matmul(self._dense, other, out=out)
        else:
            out[self._is_sparse], out[~self._is_sparse] = self._sparse @ other, self._dense @ other


def relabelled(data: Ints, columns: Ints, offsets: Ints, width: int) -> csr_array:
    """Return a matrix from its rows' entries. A column may occur twice in a row; -1 drops the entry."""
    data, index = data.astype(np.int32), columns.astype(np.int32)
    if index.min(initial=0) < 0:
        data *= index >= 0
        np.maximum(index, 0, out=index)
    return csr_array((data, index, offsets.astype(np.int32)), shape=(len(offsets) - 1, width))


def moved(matrix: csr_array, rows: Ints, height: int) -> csr_array:
    """Return a taller matrix that has each row at its own new place."""
    offsets = np.zeros(height + 1, np.int32)
    offsets[rows + 1] = np.diff(matrix.indptr)
    matrix = matrix[np.argsort(rows)]
    return csr_array((matrix.data, matrix.indices, np.cumsum(offsets, out=offsets)), shape=(height, matrix.shape[1]))


class Accumulator:
    """A sum of many sparse matrices with a growing number of rows, in time that is close to linear."""

    def __init__(self, width: int) -> None:
        self._sums = [csr_array((0, width), dtype=np.int32)]

    def add(self, matrix: csr_array) -> None:
        """Add a matrix that has at least as many rows as those before."""
        self._sums.append(matrix)
        while len(self._sums) > 1 and 3 * self._sums[-1].nnz >= self._sums[-2].nnz:
            self._merge()

    def total(self) -> csr_array:
        """Return the sum."""
        while len(self._sums) > 1:
            self._merge()
        return self._sums[0]

    def _merge(self) -> None:
        later, earlier = self._sums.pop(), self._sums.pop()
        earlier.resize(later.shape)
        self._sums.append(earlier + later)
