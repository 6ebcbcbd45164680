"""Finding the tokens behind counts."""

from typing import NamedTuple

import numpy as np
import polars as pl

from sparv_gramprof.core.arrays import Floats, Ints, pairs, run_starts, spans
from sparv_gramprof.counting.families import family_of, observe
from sparv_gramprof.counting.observed import Observed
from sparv_gramprof.counting.view import View
from sparv_gramprof.model.counts import CELL, Counts
from sparv_gramprof.model.shards import Shard


class Occurrences(NamedTuple):
    """The times that a shard adds to some cells, in no particular order.

    Attributes:
        row: The cell's row in the table that was searched for.
        token: The token's row in the shard.
        partner: As in `Observed`, or -1.
    """

    row: Ints
    token: Ints
    partner: Ints


class CellSearch:
    """Finds the tokens behind some cells. These are numbered once, so that no shard has to compare all their names.

    Args:
        counts: Counts that have their tokens.
        cells: `lemma`, `pos`, `category` and `value` as they were counted. A cell may have several rows.
    """

    def __init__(self, counts: Counts, cells: pl.DataFrame) -> None:
        self._counts = counts
        self._words, self._labels = (cells.select(names).unique() for names in (CELL[:2], CELL[2:]))
        keys = _places(cells, self._words) * len(self._labels) + _places(cells, self._labels)
        self._rows = np.argsort(keys)
        self._firsts = run_starts(keys[self._rows])
        self._keys = keys[self._rows[self._firsts]]
        self._lengths = np.diff(self._firsts, append=len(keys))
        categories = set(self._labels["category"])
        self._families = [name for name in counts.settings["families"] if name in map(family_of, categories)]
        self._attributes = [name for name in counts.settings["attributes"] if name in categories]

    def find(self, shard: Shard, lots: Floats, highest: Floats) -> Occurrences:
        """Search a sample of a shard: the tokens whose number in `lots` is at most the `highest` of a row."""
        if not len(self._keys):
            return Occurrences(*np.zeros((3, 0), np.int64))
        assert self._counts.tokens is not None
        view = View(self._counts.tokens.as_counted(shard), self._words["lemma"].unique())
        word = _places(view.words.table, self._words)[view.words.codes]
        of_cell = np.maximum.reduceat(highest[self._rows], self._firsts)
        of_word = np.maximum.reduceat(of_cell, run_starts(self._keys // len(self._labels)))
        is_sampled = (word >= 0) & (lots <= of_word[word])
        found = []
        for observed in observe(view, self._families, self._attributes):
            kept, cell = self._in_cells(observed, np.flatnonzero(is_sampled[observed.rows]), word)
            fits = lots[observed.rows[kept]] <= of_cell[cell]
            kept, cell = kept[fits], cell[fits]
            row = self._rows[spans(self._firsts[cell], self._lengths[cell])]
            kept = np.repeat(kept, self._lengths[cell])
            fits = lots[observed.rows[kept]] <= highest[row]
            row, kept = row[fits], kept[fits]
            partner = np.full(len(kept), -1) if observed.partners is None else observed.partners[kept]
            found.append((row, observed.rows[kept], partner))
        return Occurrences(*map(np.concatenate, zip(*found, strict=True)))

    def _in_cells(self, observed: Observed, some: Ints, word: Ints) -> tuple[Ints, Ints]:
        """Return those of some observations that add to a cell, and each one's cell, given each token's word."""
        label = _places(observed.labels, self._labels)[observed.codes[some]]
        some, label = some[label >= 0], label[label >= 0]
        pair, words, labels = pairs(word[observed.rows[some]], label)
        keys = words * len(self._labels) + labels
        cell = np.minimum(np.searchsorted(self._keys, keys), len(self._keys) - 1)
        is_found = (self._keys[cell] == keys)[pair]
        return some[is_found], cell[pair[is_found]]


def _places(rows: pl.DataFrame, distinct: pl.DataFrame) -> Ints:
    """Return the place of each row in a table of distinct rows, or -1."""
    numbered, names = distinct.with_row_index("#place"), distinct.columns
    joined = rows.select(names).join(numbered, on=names, how="left", nulls_equal=True, maintain_order="left")
    return joined["#place"].cast(pl.Int64).fill_null(-1).to_numpy()
