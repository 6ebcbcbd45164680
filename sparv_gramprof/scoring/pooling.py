"""Keeping the categories whose values are words to a size that can be tested. No rule here looks at periods."""

import numpy as np
import polars as pl

from sparv_gramprof.arrays import Ints, run_starts
from sparv_gramprof.counts import FILLER, FORM
from sparv_gramprof.options import Options

OPEN_FAMILIES = (FILLER, FORM)
"""Their values belong to the single word, so word classes have no profile in them."""
OTHER = "(other)"
"""The value that stands for the rare ones of its category."""


def with_other(labels: pl.DataFrame) -> pl.DataFrame:
    """Add the label `OTHER` to each open category."""
    categories = labels.filter(pl.col("family").is_in(OPEN_FAMILIES)).unique(["family", "category"])
    return pl.concat([labels, categories.with_columns(value=pl.lit(OTHER))])


def pooled_labels(labels: pl.DataFrame, word: Ints, label: Ints, total: Ints, options: Options) -> Ints:
    """Return the label under which each cell is scored: its own, `OTHER`, or none (-1).

    Args:
        labels: `family`, `category` and `value`, sorted.
        word: Each cell's word. Cells are sorted by word and label.
        label: Each cell's label.
        total: Each cell's count over all periods.
        options: How many values are kept, and what becomes of the rest.
    """
    is_filler, is_form = ((labels["family"] == name).to_numpy()[label] for name in OPEN_FAMILIES)
    category = labels["category"].rle_id().to_numpy()
    starts = run_starts(word, category[label])
    lengths = np.diff(starts, append=len(word))
    order = np.lexsort((-total, np.repeat(starts, lengths)))
    rank = np.empty(len(word), np.int64)
    rank[order] = np.arange(len(word)) - np.repeat(starts, lengths)
    rare = (is_filler | is_form) & (rank >= options.max_values) | is_filler & (total < options.min_filler_count)
    other = np.full(len(labels), -1)
    if options.rare_values == "pool":
        rows = np.flatnonzero((labels["value"] == OTHER).to_numpy())
        other[category[rows]] = rows
    unopposed = is_form & (np.repeat(lengths, lengths) == 1)
    return np.where(unopposed, -1, np.where(rare, other[category[label]], label))
