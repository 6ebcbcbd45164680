"""A shard with the words that its tokens are counted for, which is what the feature families look at."""

from typing import NamedTuple

import numpy as np
import polars as pl

from sparv_gramprof.core.arrays import Ints, factorise, pairs, recode
from sparv_gramprof.core.strings import folded
from sparv_gramprof.model.shards import COUNTED_LEMMA, Shard


class Words(NamedTuple):
    """Each token's row in a table of `lemma` and `pos`."""

    codes: Ints
    table: pl.DataFrame


class View:
    """The tokens of one shard.

    Args:
        shard: The result of `as_counted`.
        wanted: The lemmas to count by name, or None for all.

    Attributes:
        lemmas: Each token's `COUNTED_LEMMA`.
        words: The words that tokens are counted for. Those that were not asked for share a null lemma.
        named: The rows of the tokens that are counted under their own lemma.
    """

    def __init__(self, shard: Shard, wanted: pl.Series | None) -> None:
        self.shard = shard
        self.lemmas = shard.column(COUNTED_LEMMA)
        self.words = self._words(wanted)
        self._is_named = self.words.table["lemma"].is_not_null().to_numpy()[self.words.codes]
        self.named = np.flatnonzero(self._is_named)

    def words_by_form(self) -> Words:
        """Return `words` with a row of its own for each form of a named word, whatever its case.

        Counts are kept in such rows, so that the tokens of an old spelling can later be moved to another word.
        """
        forms = self.shard.column("form")
        # The first of the forms that differ only in case stands for them all.
        lower, rows = factorise(folded(forms.values).hash().to_numpy())
        np.minimum.at(rows, lower, np.arange(len(lower)))
        keys = self.words.codes * len(forms.values)
        keys += rows[lower].take(forms.codes) * self._is_named
        codes, first = factorise(keys.view(np.uint64))
        return Words(codes, self.words.table[self.words.codes[first]])

    def _words(self, wanted: pl.Series | None) -> Words:
        lemmas = self.lemmas
        kept = lemmas.values != "" if wanted is None else lemmas.values.is_in(wanted.implode())
        if not kept.all():
            lemmas = recode(lemmas, pl.select(pl.when(kept).then(lemmas.values)).to_series())
        pos = self.shard.column("pos")
        codes, lemma_codes, pos_codes = pairs(lemmas.codes, pos.codes)
        return Words(
            codes, pl.DataFrame({"lemma": lemmas.values.gather(lemma_codes), "pos": pos.values.gather(pos_codes)})
        )
