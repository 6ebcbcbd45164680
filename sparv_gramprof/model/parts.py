"""The counts of one shard of tokens, on disk and in memory."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import polars as pl
from scipy.sparse import csr_array

from sparv_gramprof.core.arrays import Bools, Ints, spans
from sparv_gramprof.core.matrices import relabelled
from sparv_gramprof.core.parquet import read_table

TABLES = {
    "words": pl.Schema({"lemma": pl.String, "pos": pl.String, "tokens": pl.UInt64}),
    "labels": pl.Schema({"category": pl.String, "value": pl.String}),
    "cells": pl.Schema({"word": pl.UInt32, "label": pl.UInt32, "entries": pl.UInt32}),
    "entries": pl.Schema({"text": pl.UInt32, "block": pl.UInt8, "count": pl.UInt32}),
}
"""A cell names a row of `words` and one of `labels`, and has the next so many rows of `entries`. A null lemma stands
for all words that were not asked for. A word has a row for each of its forms, or one row for them all in the counts of
release 1.0."""


@dataclass(frozen=True)
class Part:
    """The files with one shard's counts, each named by the digest of its content.

    Attributes:
        files: A Parquet file for each of `TABLES`.
        first_text: The `number` in `Counts.texts` to which the part's text 0 refers.
        entries: The length of the table of entries.
    """

    files: dict[str, Path]
    first_text: int
    entries: int

    def read(self, table: str) -> pl.DataFrame:
        """Read one of `TABLES`."""
        return read_table(self.files[table])


@dataclass(frozen=True)
class Entries:
    """Counts as the rows of a sparse matrix: cell `i` has the entries `offsets[i]:offsets[i + 1]`.

    Attributes:
        words: `lemma` and `pos`. The same word may have several rows.
        labels: `category` and `value`, likewise.
        word: Each cell's row in `words`.
        label: Each cell's row in `labels`.
        text: Each entry's row in `Counts.texts`.
    """

    words: pl.DataFrame
    labels: pl.DataFrame
    word: Ints
    label: Ints
    offsets: Ints
    text: Ints
    block: Ints
    count: Ints

    def in_category(self, category: str) -> Bools:
        """Tell which cells have a category."""
        return (self.labels["category"] == category).to_numpy()[self.label]

    def by_group(self, cells: Ints, group: Ints, groups: int) -> csr_array:
        """Return some cells by groups of texts, given each text's group or -1."""
        lengths = self.offsets[cells + 1] - self.offsets[cells]
        rows = spans(self.offsets[cells], lengths)
        matrix = relabelled(self.count[rows], group[self.text[rows]], np.append(0, np.cumsum(lengths)), groups)
        matrix.sum_duplicates()
        matrix.eliminate_zeros()
        return matrix

    def in_family(self, family: str) -> Bools:
        """Tell which cells have a category of the form `family:part`."""
        return self.labels["category"].str.starts_with(f"{family}:").to_numpy()[self.label]


def read_entries(parts: Sequence[Part], text_rows: Ints) -> Entries:
    """Read some parts as one, given the row of each text's number."""
    tables = {name: [part.read(name) for part in parts] for name in TABLES}

    def joined(table: str, column: str, shifts: Sequence[int] | Ints | None = None) -> Ints:
        columns = [each[column].to_numpy() for each in tables[table]]
        if shifts is not None:
            columns = [np.add(values, shift, dtype=np.int64) for values, shift in zip(columns, shifts, strict=False)]
        return np.concatenate(columns)

    words, labels = (pl.concat(tables[name], rechunk=True) for name in ("words", "labels"))
    word, label = (joined("cells", name, np.cumsum([0, *map(len, tables[f"{name}s"])])) for name in ("word", "label"))
    offsets = np.append(0, np.cumsum(joined("cells", "entries"), dtype=np.int64))
    numbers = (each["text"].to_numpy() for each in tables["entries"])
    text = np.concatenate([text_rows[part.first_text :].take(own) for part, own in zip(parts, numbers, strict=True)])
    block, count = joined("entries", "block"), joined("entries", "count")
    return Entries(words.drop("tokens"), labels, word, label, offsets, text, block, count)
