"""Pooling rare fillers while the counts are read, so that memory follows the vocabulary and not the corpus."""

from dataclasses import replace

import numpy as np
import polars as pl

from sparv_gramprof.core.arrays import Bools, Ints, buckets
from sparv_gramprof.model.counts import FEATS, FILLER, FUNCTION, Counts
from sparv_gramprof.model.parts import Entries
from sparv_gramprof.profiles.numbering import Members
from sparv_gramprof.profiles.pooling import OTHER, fewest_fillers

_BITS = 25


class RareFillers:
    """Adds up each word's fillers in a fixed number of counters, in a pass of its own.

    Fillers that share a counter seem commoner than they are, never rarer. The exact rule is applied later, so the
    results are the same as if every filler had been kept until then.
    """

    def __init__(self, counts: Counts, members: Members, words: int, is_placed: Bools, min_count: int) -> None:
        """Read the counts of the texts that are placed. Words with fewer than `min_count` tokens keep no fillers."""
        self._counters, tokens = np.zeros(2**_BITS, np.uint32), np.zeros(words, np.int64)
        for entries in counts.scan():
            cell, word = members.of(entries)
            total = np.add.reduceat(entries.count * is_placed[entries.text], entries.offsets[:-1])[cell]
            is_bundle = entries.in_category(FEATS)[cell]
            is_filler = (entries.in_family(FILLER) | entries.in_family(FUNCTION))[cell]
            np.add.at(tokens, word[is_bundle], total[is_bundle].astype(np.int64))
            counter = _counter(entries, cell[is_filler], word[is_filler])
            np.add.at(self._counters, counter, total[is_filler].astype(np.uint32))
        self._fewest, self._is_wanted = fewest_fillers(tokens), tokens >= min_count

    def pool(self, entries: Entries, cell: Ints, word: Ints) -> tuple[Entries, Ints, Ints]:
        """Rename the rare fillers to `OTHER`, and drop the pairs of a cell and a word that are not wanted."""
        is_rare = entries.in_family(FILLER)
        kept = ~is_rare[cell] | self._is_wanted[word]
        cell, word = cell[kept], word[kept]
        filler, owner = cell[is_rare[cell]], word[is_rare[cell]]
        is_rare[filler[self._counters[_counter(entries, filler, owner)] >= self._fewest[owner]]] = False
        labels = pl.concat([entries.labels, entries.labels.with_columns(value=pl.lit(OTHER))])
        return replace(entries, labels=labels, label=entries.label + is_rare * len(entries.labels)), cell, word


def _counter(entries: Entries, cell: Ints, word: Ints) -> Ints:
    filler = entries.labels["value"].str.to_lowercase().hash().to_numpy()[entries.label[cell]]
    return buckets(filler + word.astype(np.uint64), _BITS)
