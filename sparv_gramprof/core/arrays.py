"""Integer codes and grouped sums, the two operations on which counting and scoring are built."""

from typing import Any, NamedTuple, TypeAlias

import numpy as np
import polars as pl
from numpy.typing import NDArray

Ints: TypeAlias = NDArray[np.integer[Any]]
Floats: TypeAlias = NDArray[np.floating[Any]]
Bools: TypeAlias = NDArray[np.bool_]


class Coded(NamedTuple):
    """A column as codes into its distinct values. Null is a value too."""

    codes: Ints
    values: pl.Series

    def is_known(self) -> Bools:
        """Tell which rows are not null."""
        return self.values.is_not_null().to_numpy()[self.codes]

    def decoded(self) -> pl.Series:
        """Return the value of each row."""
        return self.values.gather(self.codes)


def encode(column: pl.Series) -> Coded:
    """Encode a column of strings, so that further work is done once per distinct value.

    The values are sorted. In the order in which they first occur, the words in exported counts would spell out
    sentences, and in that of their hashes, files would differ between versions of polars.
    """
    column = column.cast(pl.String)
    first = _first_equal(column.hash().to_numpy())
    distinct = np.flatnonzero(first == np.arange(len(first)))
    values = column.gather(distinct)
    order = values.arg_sort()
    return Coded(_numbered(first, distinct[order.to_numpy()]), values.gather(order))


def recode(column: Coded, values: pl.Series) -> Coded:
    """Give a column new values, one for each old one, and merge those that became equal."""
    if values is column.values or values.equals(column.values):
        return column
    merged = encode(values)
    return Coded(merged.codes[column.codes], merged.values)


def hashed(frame: pl.DataFrame, first: str, second: str) -> Ints:
    """Return 64 bits for each pair of strings. Ten million pairs collide with a chance of 3 in a million."""
    return scrambled(frame[first].hash(1).to_numpy()) + frame[second].hash(2).to_numpy()


def scrambled(keys: Ints) -> Ints:
    """Return other unsigned 64-bit keys, one to one, whose high bits depend on all of the old ones."""
    return keys * np.uint64(0x9E3779B97F4A7C15)


def slots(keys: Ints, bits: int) -> Ints:
    """Spread unsigned 64-bit keys evenly over a table of `2**bits` places."""
    return (scrambled(keys) >> np.uint64(64 - bits)).view(np.int64)


def factorise(keys: Ints) -> tuple[Ints, Ints]:
    """Number unsigned 64-bit keys by their size. Return each key's number, and each number's first row."""
    first = _first_equal(keys)
    distinct = np.flatnonzero(first == np.arange(len(first)))
    distinct = distinct[np.argsort(keys[distinct])]
    return _numbered(first, distinct), distinct


def _numbered(first: Ints, distinct: Ints) -> Ints:
    """Return the place among the distinct rows of each row's first equal."""
    code = np.empty(len(first), np.int64)
    code[distinct] = np.arange(len(distinct))
    return code[first]


def _first_equal(keys: Ints) -> Ints:
    """Return the first row with the same key as each row.

    Rows claim a slot by their scrambled key, and the few that find another key there try again among themselves.
    This is four times faster than sorting or a categorical cast.
    """
    bits = max(len(keys).bit_length(), 1)
    slot = slots(keys, bits)
    claims = np.empty(2**bits, np.int32)
    claims[slot[::-1]] = np.arange(len(keys), dtype=np.int32)[::-1]
    first = claims[slot].astype(np.int64)
    if len(others := np.flatnonzero(keys[first] != keys)):
        first[others] = others[_first_equal(scrambled(keys[others]))]
    return first


def pairs(first: Ints, second: Ints) -> tuple[Ints, Ints, Ints]:
    """Encode pairs of codes. Return each pair's code, and the first and second half of each distinct pair, sorted."""
    width = int(second.max(initial=0)) + 1
    keys = first.astype(np.int64) * width + second
    size = int(keys.max(initial=0)) + 1
    if size > 32 * len(keys):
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
