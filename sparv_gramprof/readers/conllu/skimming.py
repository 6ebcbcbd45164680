"""Passing over the CoNLL-U sentences that hold no target, without splitting their lines."""

import unicodedata
from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import NamedTuple

import numpy as np
import polars as pl

from sparv_gramprof.core.arrays import Bools, Ints, buckets, run_starts
from sparv_gramprof.core.parallel import grouped, ordered_map
from sparv_gramprof.lexicon.rules import Lexicon
from sparv_gramprof.readers.conllu.comments import OF_SENTENCES

SAMPLE = 32
"""One sentence in this many is read whatever it holds, and stands for the word classes of the others."""

PIECE_BYTES = 2**20
"""Small enough to stay in the processor's cache."""

_JOINED = 8 * 2**20
_TAB, _NEWLINE = 9, 10
_BITS = 20
_MASKS = np.array([256**length - 1 for length in range(9)], np.uint64)


class Skimmed(NamedTuple):
    """What is left of some CoNLL-U.

    Attributes:
        data: The lines that matter. A sentence that is passed over keeps its first word if its comments matter.
        skipped: Each sentence's length if it is passed over, or else 0. None if all lines are there.
        weight: How many sentences each one stands for in the sample, which may be none.
        is_kept: Whether each sentence is in `data`. The first always is.
    """

    data: bytes
    skipped: Ints | None = None
    weight: Ints | None = None
    is_kept: Bools | None = None


class Skimmer:
    """Finds the sentences that may hold a target, by the first eight bytes of each lemma."""

    def __init__(self, lemmas: list[str], lexicon: Lexicon, watched: list[str]) -> None:
        spellings = {*lemmas, *(variant for variant, lemma in lexicon.aliases.items() if lemma in lemmas)}
        spellings |= {unicodedata.normalize("NFD", spelling) for spelling in spellings}
        # An unknown lemma falls back to the form, so its sentence is read too.
        keys = np.array([spelling.encode()[:8] for spelling in (*spellings, "_", "")], "S8").view("<u8")
        # The first eight bytes of the comments that say nothing about a text. `translit` looks like `translator`.
        idle, needed = (
            {f"# {key} =".encode()[:8] for key in each} for each in (OF_SENTENCES, [*watched, "translator"])
        )
        self._idle = np.array(sorted(idle - needed), "S8").view("<u8")
        self._column = 1 if lexicon.attribute == "form" else 2
        self._wanted = np.zeros(2**_BITS, bool)
        self._wanted[buckets(keys, _BITS)] = True

    def skim(self, pieces: Iterable[bytes]) -> Iterator[Skimmed]:
        """Skim pieces of whole sentences, and join what is left into enough for a batch."""
        for _, alike in groupby(ordered_map(self._skim, pieces), lambda piece: piece.skipped is None):
            yield from map(_joined, grouped(alike, lambda piece: len(piece.data), _JOINED + 1))

    def _skim(self, data: bytes) -> Skimmed:
        """Skim a piece, unless it is not plainly well formed and so needs a closer look."""
        if not data.endswith(b"\n") or len(data) < 8 or pl.Series([data]).cast(pl.String, strict=False).has_nulls():
            return Skimmed(data)
        raw = np.frombuffer(data, np.uint8)
        marks = np.flatnonzero(raw <= _NEWLINE)
        last_marks = np.flatnonzero(raw.take(marks) == _NEWLINE)
        starts = np.concatenate([[0], marks[last_marks[:-1]] + 1])
        windows = np.ndarray(len(data) - 7, "<u8", data, strides=(1,))  # Eight bytes from each offset, as a number.
        late = starts[np.searchsorted(starts, len(windows)) :]
        opening = windows[np.minimum(starts, len(windows) - 1)]
        opening[len(starts) - len(late) :] >>= (8 * (late - len(windows) + 1)).astype(np.uint64)
        first, second, third, fourth = opening.view(np.uint8).reshape(-1, 8).T[:4].copy()
        is_row, is_comment = _is_digit(first) & (np.diff(last_marks, prepend=-1) == 10), first == ord("#")
        is_blank = (first == _NEWLINE) | ((first == ord("\r")) & (second == _NEWLINE))
        is_word = is_row & ((second == _TAB) | (_is_digit(second) & (third == _TAB)))
        is_long = is_row & _is_digit(second) & _is_digit(third)
        is_word |= is_long
        for line in np.flatnonzero(is_long & (fourth != _TAB)):
            is_word[line] = data[starts[line] : marks[last_marks[line] - 9]].isdigit()
        opens = is_word & (first == ord("1")) & (second == _TAB)
        if not (is_row | is_comment | is_blank).all() or not opens.any() or is_word[: opens.argmax()].any():
            return Skimmed(data)
        words = np.flatnonzero(is_word)
        before = last_marks[words] - 10 + self._column
        start = marks[before] + 1
        lemmas = windows[start] & _MASKS[np.minimum(marks[before + 1] - start, 8)]
        is_set = (lemmas.view(np.uint8) == ord("|")).view(np.uint64) > 0
        hits = words[self._wanted[buckets(lemmas, _BITS)] | is_set]
        comments = np.flatnonzero(is_comment)
        is_idle = (opening[comments] == self._idle[:, None]).any(axis=0)
        return _reduced(data, starts, is_word, opens, hits, comments[~is_idle])


def _joined(pieces: list[Skimmed]) -> Skimmed:
    data, *by_sentence = zip(*pieces, strict=True)
    return Skimmed(b"".join(data), *(None if each[0] is None else np.concatenate(each) for each in by_sentence))


def _reduced(data: bytes, starts: Ints, is_word: Bools, opens: Bools, hits: Ints, comments: Ints) -> Skimmed:
    """Keep the sentences of the lines that are hits, the sample, and the lines that are comments about a text."""
    # A comment belongs to the sentence after it.
    first_lines = np.flatnonzero(opens)
    size = len(first_lines)
    sentence = np.repeat(np.arange(size + 1), np.diff(first_lines, prepend=0, append=len(opens))) - is_word
    weight = np.where(np.arange(size + 1) % SAMPLE == 0, np.minimum(size - np.arange(size + 1), SAMPLE), 0)
    read = weight > 0
    read[sentence[hits]] = True
    is_kept = read.copy()
    is_kept[sentence[comments]] = True
    kept = read[sentence]
    kept[first_lines] = is_kept[:-1]
    kept[comments] = True
    edges = np.append(starts[run_starts(kept)], len(data))[int(not kept[0]) :].tolist()
    lengths = np.add.reduceat(is_word, first_lines, dtype=np.int64)
    pieces = map(memoryview(data).__getitem__, map(slice, edges[::2], edges[1::2]))
    return Skimmed(b"".join(pieces), np.where(read[:-1], 0, lengths), weight[:-1], is_kept[:-1])


def _is_digit(characters: Ints) -> Bools:
    return (characters >= ord("0")) & (characters <= ord("9"))
