"""Giving the words and labels in the pieces of the counts the same numbers throughout."""

import numpy as np
import polars as pl

from sparv_gramprof.arrays import Ints, run_starts, spans


class Members:
    """Finds the words that counted cells belong to."""

    def __init__(self, members: pl.DataFrame) -> None:
        key = hashed(members, "lemma", "pos")
        order = np.argsort(key, kind="stable")
        self._key, self._word = key[order], members["word"].to_numpy().astype(np.int64)[order]

    def of(self, cells: pl.DataFrame) -> tuple[Ints, Ints]:
        """Return pairs of a row of `cells` and a word. A cell may belong to no word, or to several targets."""
        key = hashed(cells, "lemma", "pos")
        starts = run_starts(key)
        first, end = (np.searchsorted(self._key, key[starts], side=side) for side in ("left", "right"))
        lengths = np.diff(starts, append=len(key))
        first, matches = np.repeat(first, lengths), np.repeat(end - first, lengths)
        return np.repeat(np.arange(len(key)), matches), self._word[spans(first, matches)]


def hashed(frame: pl.DataFrame, first: str, second: str) -> Ints:
    """Return 64 bits for each pair of strings. Ten million pairs collide with a chance of 3 in a million."""
    return (frame[first].hash(1) * 0x9E3779B97F4A7C15 + frame[second].hash(2)).to_numpy()


class Numbering:
    """Numbers keys as they turn up."""

    def __init__(self) -> None:
        self._sorted, self._numbers = np.zeros(0, np.uint64), np.zeros(0, np.int64)

    def __len__(self) -> int:
        return len(self._sorted)

    def number(self, keys: Ints) -> Ints:
        """Return each key's number."""
        distinct, codes = np.unique(keys, return_inverse=True)
        place = np.searchsorted(self._sorted, distinct)
        known = place < len(self)
        known[known] = self._sorted[place[known]] == distinct[known]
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
