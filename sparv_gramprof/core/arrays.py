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
        if not self.values.has_nulls():
            return np.ones(len(self.codes), bool)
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
    keys = column.hash().to_numpy()
    if len(keys) and keys.min() == keys.max():
        return Coded(np.zeros(len(keys), np.int64), column.gather([0]))
    bucket, buckets_used, rows = _hash_table(keys)
    values = column.gather(rows)
    order = values.arg_sort()
    return Coded(_numbered(bucket, buckets_used[order.to_numpy()]), values.gather(order))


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


def buckets(keys: Ints, bits: int) -> Ints:
    """Spread unsigned 64-bit keys evenly over a table of `2**bits` buckets."""
    places = scrambled(keys)
    places >>= np.uint64(64 - bits)
    return places.view(np.int64)


def factorise(keys: Ints) -> tuple[Ints, Ints]:
    """Number unsigned 64-bit keys by their size. Return each key's number, and a row that has each number."""
    bucket, buckets_used, rows = _hash_table(keys)
    order = np.argsort(keys[rows])
    return _numbered(bucket, buckets_used[order]), rows[order]


def _numbered(bucket: Ints, in_order: Ints) -> Ints:
    """Return the place of each row's bucket among the buckets that are used."""
    number = np.empty(int(in_order.max(initial=0)) + 1, np.int64)
    number[in_order] = np.arange(len(in_order))
    return number.take(bucket)


def _hash_table(keys: Ints) -> tuple[Ints, Ints, Ints]:
    """Give each distinct key a bucket. Return each row's bucket, the buckets that are used, and a row of each of those.

    Rows claim a bucket by their scrambled key, and those that find another key there go on to a further table. This is
    several times faster than sorting or a categorical cast.
    """
    if not len(keys):
        return (np.zeros(0, np.int64),) * 3
    bits = max(len(keys).bit_length() - 1, 1)
    bucket = buckets(keys, bits)
    claims = np.full(2**bits, -1, np.int32)
    claims[bucket] = np.arange(len(keys), dtype=np.int32)
    used = np.flatnonzero(claims >= 0)
    rows = claims[used].astype(np.int64)
    owner = np.empty(2**bits, keys.dtype)
    owner[used] = keys[rows]
    others = np.flatnonzero(owner.take(bucket) != keys)
    other_bucket, other_used, other_rows = _hash_table(scrambled(keys[others]))
    bucket[others] = other_bucket + 2**bits
    return bucket, np.append(used, other_used + 2**bits), np.append(rows, others[other_rows])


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
