"""Profiles as vectors: one per word and category, with a cell per value."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

import numpy as np
import polars as pl
from scipy.sparse import csr_array

from sparv_gramprof.config.stages import ProfileSettings
from sparv_gramprof.core.arrays import Floats, Ints, run_starts, spans
from sparv_gramprof.core.matrices import grouping, summing
from sparv_gramprof.model.counts import FILLER
from sparv_gramprof.profiles.categories import derive_labels
from sparv_gramprof.profiles.pooling import OPEN_FAMILIES, pooled_labels, with_other
from sparv_gramprof.profiles.table import Table


@dataclass(frozen=True, eq=False)
class Vectors:
    """Cells, ordered by word, category and value.

    Attributes:
        table: The counts behind them.
        derived: The `family`, `category` and `value` that each `label` of the table adds to.
        families: The scored families that the corpus has, whichever words are scored.
        labels: `family`, `category` and `value`.
        word: Each cell's word, or word class.
        label: Each cell's row in `labels`.
        vector: Each cell's vector.
        gather: The matrix that sums the table's rows to cells.
        by_period: Cells by periods.
    """

    table: Table
    derived: pl.DataFrame
    families: list[str]
    labels: pl.DataFrame
    word: Ints
    label: Ints
    vector: Ints
    gather: csr_array
    by_period: csr_array

    @cached_property
    def starts(self) -> Ints:
        """Each vector's first cell."""
        return run_starts(self.vector)

    @cached_property
    def sum(self) -> csr_array:
        """The matrix that sums cells to vectors."""
        return grouping(self.vector, len(self.starts))

    @cached_property
    def frame(self) -> pl.DataFrame:
        """`word`, `family` and `category` of each vector."""
        return self.labels[self.label[self.starts]].select("family", "category", word=self.word[self.starts])

    @cached_property
    def scorable(self) -> Self:
        """The vectors of the word classes, and of the words that can be scored."""
        cells = np.flatnonzero(self.table.with_classes(self.table.scorable, True)[self.word])
        rows = {name: getattr(self, name)[cells] for name in ("word", "label", "gather", "by_period")}
        return replace(self, vector=_run_numbers(self.vector[cells]), **rows)

    def by_unit(self, cells: Ints, columns: Ints) -> csr_array:
        """Return some cells by some columns of the table."""
        counts = self.gather[cells] @ self.table.matrix
        counts = counts[:, columns] if len(columns) < counts.shape[1] else counts
        return csr_array((counts.data.astype(np.float32), counts.indices, counts.indptr), counts.shape)

    def across(self, periods: Ints, split: Ints) -> Floats:
        """Return before and after by cells, given each cell's split of some periods."""
        cells, size = self.by_period[:, periods].tocoo(), len(self.word)
        side = cells.col >= split[cells.row]
        return np.bincount(side * size + cells.row, cells.data, 2 * size).astype(float).reshape(2, size)

    def cells_of(self, words: Ints) -> Ints:
        """Return the cells of some words."""
        first, end = np.searchsorted(self.word, words), np.searchsorted(self.word, words, side="right")
        return spans(first, end - first)

    def class_cells(self, cells: Ints) -> Ints:
        """Return the cells with the same labels in the words' classes; a cell itself if its class lacks the label."""
        found = self.find(self.table.class_of[self.word[cells]], self.label[cells])
        return np.where(found < 0, cells, found)

    def find(self, word: Ints, label: Ints) -> Ints:
        """Return the cells with these words and labels, or -1."""
        wanted = word * len(self.labels) + label
        found = np.searchsorted(self._keys, wanted).clip(max=len(self.word) - 1)
        return np.where(self._keys[found] == wanted, found, -1)

    @cached_property
    def _keys(self) -> Ints:
        return self.word * len(self.labels) + self.label


def make_vectors(table: Table, settings: ProfileSettings) -> Vectors:
    """Return the vectors of all words and word classes."""
    derived = derive_labels(table.labels, settings)
    labels = with_other(derived.drop("label")).unique().sort("category", "value", "family")
    derived = derived.join(labels.with_row_index("to"), on=labels.columns).sort("label", "to")
    per_label = np.bincount(derived["label"].to_numpy(), minlength=len(table.labels))
    is_open = np.zeros(len(table.labels), bool)
    is_open[derived.filter(pl.col("family").is_in(OPEN_FAMILIES))["label"].to_numpy()] = True
    used = (np.diff(table.by_period.indptr) > 0) & ~(is_open[table.label] & (table.word >= len(table.words)))
    rows = np.flatnonzero(used)
    lengths = per_label[table.label[rows]]
    label = derived["to"].to_numpy()[spans((np.cumsum(per_label) - per_label)[table.label[rows]], lengths)]
    rows = np.repeat(rows, lengths)
    keys, cell = np.unique(table.word[rows] << 32 | label, return_inverse=True)
    if is_open.any():
        total = np.bincount(cell, table.by_period.sum(axis=1)[rows]).astype(np.int64)
        label = pooled_labels(labels, keys >> 32, keys & 0xFFFFFFFF, total, table.tokens.sum(axis=1), settings)[cell]
        rows, label = rows[label >= 0], label[label >= 0]
        keys, cell = np.unique(table.word[rows] << 32 | label, return_inverse=True)
    word, label = keys >> 32, keys & 0xFFFFFFFF
    vector = _run_numbers(word, labels["category"].rle_id().to_numpy()[label])
    gather = summing(cell, rows, (len(keys), len(table.word)))
    families = {*labels["family"].gather(label[word >= len(table.words)]), *_open_families(table, settings)}
    return Vectors(table, derived, sorted(families), labels, word, label, vector, gather, gather @ table.by_period)


def _open_families(table: Table, settings: ProfileSettings) -> list[str]:
    """Return the scored families that the corpus has, among those in which word classes have no profile."""
    has_sentences, parsed = table.counts.settings["has_sentences"], table.counts.texts["with_parse"].sum()
    return [
        family
        for family in OPEN_FAMILIES
        if family in settings.scored_families
        and has_sentences
        and (parsed or family != FILLER)
        and (not settings.categories or any(name.startswith(f"{family}:") for name in settings.categories))
    ]


def _run_numbers(*columns: Ints) -> Ints:
    """Number the runs of rows that are equal in all columns."""
    starts = run_starts(*columns)
    return np.repeat(np.arange(len(starts)), np.diff(starts, append=len(columns[0])))
