"""Keeping the categories whose values are words to a size that can be tested. No rule here looks at periods."""

import numpy as np
import polars as pl

from sparv_gramprof.config.groups.families import FamilyOptions
from sparv_gramprof.core.arrays import Ints, run_starts
from sparv_gramprof.model.counts import FILLER, FORM

OPEN_FAMILIES = (FILLER, FORM)
"""Their values belong to the single word, so word classes have no profile in them."""
OTHER = "(other)"
"""The value that stands for the rare ones of its category."""
_TOKENS_PER_FILLER = 2000


def fewest_fillers(tokens: Ints) -> Ints:
    """Return how often a filler must occur with a word of so many tokens to be told apart."""
    return np.maximum(tokens // _TOKENS_PER_FILLER, 2)


def with_other(labels: pl.DataFrame) -> pl.DataFrame:
    """Add the label `OTHER` to each open category."""
    categories = labels.filter(pl.col("family").is_in(OPEN_FAMILIES)).unique(["family", "category"])
    return pl.concat([labels, categories.with_columns(value=pl.lit(OTHER))])


def pooled_labels(
    labels: pl.DataFrame, word: Ints, label: Ints, total: Ints, tokens: Ints, options: FamilyOptions
) -> Ints:
    """Return the label under which each cell is scored: its own, `OTHER`, or none (-1).

    Args:
        labels: `family`, `category` and `value`, sorted.
        word: Each cell's word. Cells are sorted by word and label.
        label: Each cell's label.
        total: Each cell's count over all periods.
        tokens: Each word's tokens over all periods.
        options: How many values are kept, and what becomes of the rest.
    """
    is_filler, is_form = ((labels["family"] == name).to_numpy()[label] for name in OPEN_FAMILIES)
    category = labels["category"].rle_id().to_numpy()
    starts = run_starts(word, category[label])
    lengths = np.diff(starts, append=len(word))
    is_other = (labels["value"] == OTHER).to_numpy()
    rare = is_filler & (is_other[label] | (total < fewest_fillers(tokens)[word]))
    order = np.lexsort((-total * ~rare, np.repeat(starts, lengths)))
    rare[order] |= (is_filler | is_form) & (np.arange(len(word)) - np.repeat(starts, lengths) >= options.max_values)
    other = np.full(len(labels), -1)
    if options.rare_values == "pool":
        other[category[is_other]] = np.flatnonzero(is_other)
    # A slot with only rare fillers says nothing, and neither does a cell of the paradigm with only one form.
    idle = np.repeat(np.logical_and.reduceat(rare, starts) | (is_form[starts] & (lengths == 1)), lengths)
    return np.where(idle, -1, np.where(rare, other[category[label]], label))
