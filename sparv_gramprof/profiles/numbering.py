"""Giving the words and labels in the pieces of the counts the same numbers throughout."""

import numpy as np
import polars as pl

from sparv_gramprof.core.arrays import Bools, Ints, hashed, run_starts, spans
from sparv_gramprof.model.parts import Entries


class Members:
    """Finds the words that counted cells belong to."""

    def __init__(self, members: pl.DataFrame) -> None:
        key = hashed(members, "lemma", "pos")
        order = np.argsort(key, kind="stable")
        self._word, self._first = members["word"].to_numpy().astype(np.int64)[order], run_starts(key[order])
        self._key = key[order][self._first]
        self._first = np.append(self._first, len(key))

    def of(self, entries: Entries) -> tuple[Ints, Ints]:
        """Return pairs of a cell and a word. A cell may belong to no word, or to several targets."""
        place, known = _find(self._key, hashed(entries.words, "lemma", "pos"))
        first, matches = self._first[place], self._first[place + known] - self._first[place]
        cells = np.flatnonzero(known[entries.word])
        row = entries.word[cells]
        if matches.max(initial=0) <= 1:
            return cells, self._word[first[row]]
        return np.repeat(cells, matches[row]), self._word[spans(first[row], matches[row])]


def _find(keys: Ints, wanted: Ints) -> tuple[Ints, Bools]:
    """Return where each wanted key belongs among sorted ones, and whether it is there."""
    order = np.argsort(wanted)  # Searching in order keeps to the processor's cache.
    place = np.empty(len(wanted), np.int64)
    place[order] = np.searchsorted(keys, wanted[order])
    return place, keys.take(place, mode="clip") == wanted if len(keys) else place < 0


class Numbering:
    """Numbers keys as they turn up."""

    def __init__(self) -> None:
        self._sorted, self._numbers = np.zeros(0, np.uint64), np.zeros(0, np.int64)

    def __len__(self) -> int:
        return len(self._sorted)

    def number(self, keys: Ints) -> Ints:
        """Return each key's number."""
        distinct, codes = np.unique(keys, return_inverse=True)
        place, known = _find(self._sorted, distinct)
        numbers = len(self) + np.cumsum(~known) - 1
        numbers[known] = self._numbers[place[known]]
        self._sorted = np.insert(self._sorted, place[~known], distinct[~known])
        self._numbers = np.insert(self._numbers, place[~known], numbers[~known])
        return numbers[codes]

    def keys(self) -> Ints:
        """Return the keys by their number."""
        keys = np.empty_like(self._sorted)
        keys[self._numbers] = self._sorted
        return keys


class Labels:
    """Numbers pairs of category and value as they turn up."""

    def __init__(self) -> None:
        self._numbering = Numbering()
        self._tables = [pl.DataFrame(schema={"category": pl.String, "value": pl.String})]

    def number(self, cells: pl.DataFrame) -> Ints:
        """Return the number of each cell's label."""
        known = len(self._numbering)
        numbers = self._numbering.number(hashed(cells, "category", "value"))
        new = np.flatnonzero(numbers >= known)
        rows = np.empty(len(self._numbering) - known, np.int64)
        rows[numbers[new] - known] = new
        # Copy the strings, which would otherwise keep the whole piece in memory.
        self._tables.append(cells[rows].select(pl.col("category", "value") + ""))
        return numbers

    def table(self) -> pl.DataFrame:
        """Return the labels by their number."""
        return pl.concat(self._tables, rechunk=True)
