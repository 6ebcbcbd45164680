"""Texts that are marked more than once in a file.

Sparv's scrambled exports shuffle the sentences, and open a text's element again for each of them. A marker with the
identity of an earlier one therefore continues that text. The identity is the name together with the attributes, so two
texts with one title and different dates stay apart. Files are independent of each other, since ids often restart.
"""

from array import array
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from itertools import pairwise

import numpy as np
import polars as pl

from sparv_gramprof.model.tokens import ATTRIBUTE, Batch

Marker = frozenset[tuple[str, str]]
"""The columns of a row of `Batch.texts` that have a value."""

_NAMING = {"name", *(ATTRIBUTE + key for key in ("id", "_id", "doc_id", "text_id", "title", "url", "filename"))}
_FEWEST_SCRAMBLED_MARKERS, _MOST_SCRAMBLED_SENTENCES = 50, 5


def continue_texts(batches: Iterable[Batch], identifies: Callable[[str], bool] = lambda _: True) -> Iterator[Batch]:
    """Give all markers of one text the same number.

    Args:
        batches: The batches of one file, in which each marker starts a text.
        identifies: Says whether a column of `Batch.texts` is part of the identity. The others may describe a sentence.
    """
    yield from map(_Register(identifies).renumber, batches)


class _Register:
    """The texts of one file so far."""

    def __init__(self, identifies: Callable[[str], bool]) -> None:
        self._identifies = identifies
        self._by_identity: dict[Marker, tuple[int, Marker]] = {}
        self._by_name: dict[str, tuple[int, Marker]] = {}
        self._varying: set[str] = set()
        self._numbers = array("I")  # The text of each marker.
        self._texts = 0
        self._is_scrambled = False

    def renumber(self, batch: Batch) -> Batch:
        """Return the next batch with its markers turned into texts."""
        rows = batch.texts.iter_rows(named=True)
        markers = [frozenset(item for item in row.items() if item[1] is not None) for row in rows]
        self._is_scrambled = self._is_scrambled or _looks_scrambled(markers, len(batch.sentences))
        new_rows = []
        for row, marker in enumerate(markers):
            self._numbers.append(self._number(marker))
            if self._numbers[-1] == self._texts:
                self._texts += 1
                new_rows.append(row)
        if len(self._numbers) == self._texts:
            return batch
        text = pl.Series("text", np.asarray(self._numbers)[batch.sentences["text"].to_numpy()], pl.UInt32)
        return replace(
            batch,
            sentences=batch.sentences.with_columns(text),
            texts=batch.texts[new_rows] if new_rows else batch.texts.clear(),
            varying=batch.varying | self._varying,
        )

    def _number(self, marker: Marker) -> int:
        """Return the number of the text that a marker continues, or else the next free number."""
        values = dict(marker)
        if not self._is_scrambled and _NAMING.isdisjoint(values):
            return self._texts
        identity = frozenset(item for item in marker if item[0] == "name" or self._identifies(item[0]))
        earlier = self._by_identity.get(identity)
        # A text's attributes need only stand on its first marker.
        if earlier is None and (namesake := self._by_name.get(values.get("name", ""))) and identity <= namesake[1]:
            earlier = namesake
        if earlier is not None:
            self._varying.update(column for column, _ in marker - earlier[1])
            return earlier[0]
        self._by_identity[identity] = self._texts, marker
        if values.get("name"):
            self._by_name[values["name"]] = self._texts, marker
        return self._texts


def _looks_scrambled(markers: list[Marker], sentences: int) -> bool:
    """Say whether markers without a name can be taken as identities.

    Two articles may well have the same date and nothing else. But a scrambled file has a marker for every few
    sentences, repeats them often, and never has the same one twice in a row.
    """
    return (
        len(markers) >= _FEWEST_SCRAMBLED_MARKERS
        and sentences <= _MOST_SCRAMBLED_SENTENCES * len(markers)
        and 2 * len(set(markers)) <= len(markers)
        and all(first != second for first, second in pairwise(markers))
    )
