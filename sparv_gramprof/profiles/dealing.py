"""Dealing tokens out to artificial units, where imported counts have no texts."""

import zlib
from itertools import pairwise

import numpy as np
import polars as pl
from scipy.sparse import csr_array

from sparv_gramprof.core.arrays import Ints, run_starts


def deal(matrix: csr_array, word: Ints, labels: pl.DataFrame, names: pl.Series, pools: int, seed: int) -> csr_array:
    """Deal each count at random over the pools of its period.

    Each word has random numbers of its own, which go to its labels in alphabetical order. So its result does not depend
    on the other words, or on the order of the rows.

    Args:
        matrix: Rows by pools, with all of a period's counts in the first of its pools.
        word: Each row's word, or word class.
        labels: Each row's `category` and `value`.
        names: The name of each word and word class.
        pools: The number of pools in a period.
        seed: The seed of the run.
    """
    order = labels.select(pl.arg_sort_by(pl.Series(word), "category", "value")).to_series().to_numpy()
    cells = matrix[order].sorted_indices().tocoo()
    row, chances = order[cells.row].astype(np.int64), np.full(pools, 1 / pools)
    entries = [np.zeros((3, 0), np.int64)]
    for start, end in pairwise([*run_starts(word[row]), len(row)]):
        name = names[int(word[row[start]])] or ""
        dealt = np.random.default_rng([seed, zlib.crc32(name.encode())]).multinomial(cells.data[start:end], chances)
        entry, pool = np.nonzero(dealt)
        entries.append(np.stack([dealt[entry, pool], row[start + entry], cells.col[start + entry] + pool]))
    counts, rows, columns = np.concatenate(entries, axis=1)
    return csr_array((counts, (rows, columns)), shape=matrix.shape)
