"""Each word's fillers over all of its slots, with none pooled and in lower case."""

import numpy as np
import polars as pl

from sparv_gramprof.arrays import Floats, Ints, encode, pairs
from sparv_gramprof.counts import FILLER
from sparv_gramprof.options import Options
from sparv_gramprof.scoring.categories import derive_labels
from sparv_gramprof.scoring.comparison import Comparison


def filler_counts(comparison: Comparison, split: Ints, options: Options) -> tuple[Ints, Floats]:
    """Return the word of each pair of a word and a filler, and its counts before and after the word's split."""
    table = comparison.table
    derived = derive_labels(table.labels, options).filter(pl.col("family") == FILLER)
    filler = np.full(len(table.labels), -1)
    filler[derived["label"].to_numpy()] = encode(derived["value"].str.to_lowercase()).codes
    is_scored = np.append(comparison.scorable(options), np.zeros(len(table.vocabulary.classes), bool))
    rows = np.flatnonzero((filler[table.label] >= 0) & is_scored[table.word])
    cell, word, _ = pairs(table.word[rows], filler[table.label[rows]])
    entries = table.by_period[rows][:, comparison.periods].tocoo()
    cell = cell[entries.row]
    side = entries.col >= split[word[cell]]
    return word, np.bincount(side * len(word) + cell, entries.data, 2 * len(word)).astype(float).reshape(2, -1)
