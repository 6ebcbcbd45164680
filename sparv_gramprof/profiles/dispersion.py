"""Dispersion: how each word is spread over texts: in how many per period, and how much of it the largest one holds."""

import numpy as np
import polars as pl
from scipy.sparse import csr_array

from sparv_gramprof.core.arrays import Ints


class Dispersion:
    """Takes the counts piece by piece. A text is held back until all its tokens have come, which may take many pieces.

    Attributes:
        texts: For each word and period, the number of texts.
        top: For each word and period, the largest text's tokens in the high half, and that text in the low half.
            Of equally large texts, it is the last by name, however the files are ordered.
    """

    def __init__(self, period: Ints, texts: pl.DataFrame, words: int, periods: int) -> None:
        self.texts = np.zeros((words, periods), np.int32)
        self.top = np.zeros((words, periods), np.int64)
        self._period = period
        self._by_name = texts["name"].arg_sort().to_numpy().astype(np.int64)
        self._name_rank = np.argsort(self._by_name)
        self._awaited = texts["tokens"].to_numpy().copy()
        if texts["skipped"].sum():  # Skimmed counts are partly estimates, and have few words. All texts can wait.
            self._awaited[:] = np.iinfo(np.int64).max
        self._held: csr_array | None = None

    def add(self, by_text: csr_array, text_tokens: Ints) -> None:
        """Take the tokens of each word in each text of the next piece, and those of all words together."""
        self._awaited -= text_tokens
        if self._held is not None:
            by_text = by_text + self._held
        cells = by_text.tocoo()
        unfinished = self._awaited[cells.col] > 0
        self._record(cells.row[~unfinished], cells.col[~unfinished], cells.data[~unfinished])
        self._held = csr_array((cells.data[unfinished], (cells.row[unfinished], cells.col[unfinished])), by_text.shape)

    def finish(self) -> None:
        """Take the texts that are still held back."""
        if self._held is not None:
            cells = self._held.tocoo()
            self._record(cells.row, cells.col, cells.data)
            self._held = None
        self.top = self.top >> 32 << 32 | self._by_name[self.top & 0xFFFFFFFF]

    def _record(self, word: Ints, text: Ints, tokens: Ints) -> None:
        cell = word.astype(np.int64) * self.texts.shape[1] + self._period[text]
        np.add.at(self.texts.reshape(-1), cell, np.int32(1))
        np.maximum.at(self.top.reshape(-1), cell, tokens.astype(np.int64) << 32 | self._name_rank[text])
