"""Integer codes and grouped sums, the two operations on which counting and scoring are built."""

from typing import Any, NamedTuple, TypeAlias

import numpy as np
import polars as pl
from numpy.typing import NDArray

Ints: TypeAlias = NDArray[np.integer[Any]]
Floats: TypeAlias = NDArray[np.floating[Any]]
Bools: TypeAlias = NDArray[np.bool_]


class Coded(NamedTuple):
    """A column as codes into its sorted distinct values. A missing value is a value like any other."""

    codes: Ints
    values: pl.Series


def encode(column: pl.Series) -> Coded:
    """Encode a column of strings, so that further work is done once per distinct value."""
    physical = column.cast(pl.String).cast(pl.Categorical(pl.Categories.random())).to_physical()
    codes = ((physical + 1).fill_null(0)).to_numpy()
    row = np.full(int(codes.max(initial=0)) + 1, -1)
    row[codes] = np.arange(len(codes))
    used = np.flatnonzero(row >= 0)
    values = column.gather(row[used]).cast(pl.String)
    order = values.arg_sort().to_numpy()
    row[used[order]] = np.arange(len(used))
    return Coded(row[codes], values.gather(order))


def pairs(first: Ints, second: Ints) -> tuple[Ints, Ints, Ints]:
    """Encode pairs of codes. Return each pair's code, and the first and second half of each distinct pair, sorted."""
    width = int(second.max(initial=0)) + 1
    keys = first.astype(np.int64) * width + second
    size = int(keys.max(initial=0)) + 1
    if size > 8 * len(keys):
        distinct, codes = np.unique(keys, return_inverse=True)
    else:
        seen = np.zeros(size, bool)
        seen[keys] = True
        distinct = np.flatnonzero(seen)
        rank = np.empty(size, np.int64)
        rank[distinct] = np.arange(len(distinct))
        codes = rank[keys]
    return codes, distinct // width, distinct % width


def run_starts(*columns: NDArray[Any]) -> Ints:
    """Return the rows at which any of the columns takes a new value."""
    new = np.zeros(len(columns[0]), bool)
    new[:1] = True
    for column in columns:
        new[1:] |= column[1:] != column[:-1]
    return np.flatnonzero(new)


def spans(starts: Ints, lengths: Ints) -> Ints:
    """Return the ranges with these starts and lengths, one after the other."""
    lengths = lengths.astype(np.int64)
    return np.repeat(starts - (np.cumsum(lengths) - lengths), lengths) + np.arange(lengths.sum())


def ratio(top: Any, bottom: Any) -> Floats:
    """Divide, with 0 where the divisor is 0."""
    return top / np.where(bottom == 0, 1, bottom)


def best_in_group(group: Ints, *merits: NDArray[Any]) -> Ints:
    """Return the row with the highest merit in each group. Later merits break ties, and then the earlier row wins."""
    order = np.lexsort((*(-merit for merit in reversed(merits)), group))
    return order[run_starts(group[order])]
