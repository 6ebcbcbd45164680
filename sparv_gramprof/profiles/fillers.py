"""Each word's fillers over all of its slots, in lower case."""

import numpy as np
import polars as pl

from sparv_gramprof.core.arrays import Floats, Ints, encode, pairs
from sparv_gramprof.model.counts import FILLER
from sparv_gramprof.profiles.comparison import Comparison
from sparv_gramprof.profiles.pooling import OTHER, fewest_fillers


def filler_counts(comparison: Comparison, derived: pl.DataFrame, split: Ints) -> tuple[Ints, Floats, Floats]:
    """Return the arguments of `mismatch`, given `Vectors.derived` and each word's split."""
    table = comparison.table
    derived = derived.filter(pl.col("family") == FILLER)
    filler = np.full(len(table.labels), -1)
    codes, fillers = encode(derived["value"].str.to_lowercase())
    filler[derived["label"].to_numpy()] = codes
    is_scored = table.with_classes(comparison.scorable, False)
    rows = np.flatnonzero((filler[table.label] >= 0) & is_scored[table.word])
    cell, word, value = pairs(table.word[rows], filler[table.label[rows]])
    entries = table.by_period[rows][:, comparison.periods].tocoo()
    cell = cell[entries.row]
    side = entries.col >= split[word[cell]]
    counts = np.bincount(side * len(word) + cell, entries.data, 2 * len(word)).astype(float).reshape(2, -1)
    totals = np.stack([np.bincount(word, side, len(split)) for side in counts]).astype(float)
    is_common = counts.sum(axis=0) >= fewest_fillers(table.tokens.sum(axis=1))[word]
    kept = is_common & (fillers != OTHER).to_numpy()[value]
    return word[kept], counts[:, kept], totals
