"""Dispersion: how each word is spread over texts: in how many per period, and how much of it the largest one holds."""

import numpy as np
from scipy.sparse import csr_array

from sparv_gramprof.core.arrays import Ints


class Dispersion:
    """Takes the counts piece by piece. The last text of a piece is held back, since it may go on in the next.

    Attributes:
        texts: For each word and period, the number of texts.
        top: For each word and period, the largest text's tokens in the high half, and that text in the low half.
    """

    def __init__(self, period: Ints, words: int, periods: int) -> None:
        self.texts = np.zeros((words, periods), np.int32)
        self.top = np.zeros((words, periods), np.int64)
        self._period = period
        self._last: csr_array | None = None

    def add(self, by_text: csr_array, last: int) -> None:
        """Take the tokens of each word in each text of the next piece, and that piece's last text."""
        if self._last is not None:
            by_text = by_text + self._last
        cells = by_text.tocoo()
        unfinished = cells.col == last
        self._record(cells.row[~unfinished], cells.col[~unfinished], cells.data[~unfinished])
        self._last = csr_array((cells.data[unfinished], (cells.row[unfinished], cells.col[unfinished])), by_text.shape)

    def finish(self) -> None:
        """Take the last text."""
        if self._last is not None:
            cells = self._last.tocoo()
            self._record(cells.row, cells.col, cells.data)
            self._last = None

    def _record(self, word: Ints, text: Ints, tokens: Ints) -> None:
        cell = word.astype(np.int64) * self.texts.shape[1] + self._period[text]
        np.add.at(self.texts.reshape(-1), cell, np.int32(1))
        np.maximum.at(self.top.reshape(-1), cell, tokens.astype(np.int64) << 32 | text)
