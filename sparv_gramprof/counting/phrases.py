"""Targets of several words. Wherever one stands in the text, its head is counted for it."""

import re
from collections.abc import Sequence

import numpy as np
import polars as pl

from sparv_gramprof.core.arrays import Coded, recode, spans
from sparv_gramprof.core.strings import folded
from sparv_gramprof.model.shards import COUNTED_LEMMA, Shard

_PHRASE = re.compile(r"[^ _]+( [^ _]+)+")


def phrases_among(lemmas: set[str]) -> list[str]:
    """Return the lemmas that consist of several words."""
    return sorted(filter(_PHRASE.fullmatch, lemmas))


def with_phrases(shard: Shard, phrases: Sequence[str]) -> Shard:
    """Return a shard in which the head of each phrase has the phrase as its `COUNTED_LEMMA`.

    The head is the first of its words that depends on none of the others. Where phrases share a head, the longest wins.
    """
    found = _occurrences(shard, phrases).sort("length", "phrase", "start")
    start, length = found["start"].to_numpy(), found["length"].to_numpy()
    rows, occurrence = spans(start, length), np.repeat(np.arange(len(found)), length)
    head = shard.head[rows] - start[occurrence]
    is_inner = (head >= 0) & (head < length[occurrence])
    heads = rows[np.lexsort((is_inner, occurrence))[np.cumsum(length) - length]]
    lemmas = shard.column(COUNTED_LEMMA)
    codes = lemmas.codes.copy()
    codes[heads] = len(lemmas.values) + found["phrase"].to_numpy()
    values = pl.concat([lemmas.values, pl.Series(phrases)])
    return shard.with_columns({COUNTED_LEMMA: recode(Coded(codes, lemmas.values), values)})


def _occurrences(shard: Shard, phrases: Sequence[str]) -> pl.DataFrame:
    """Return the `start`, `length` and `phrase` of each run of tokens whose lemmas or forms spell one, in any case."""
    words = pl.DataFrame({"word": folded(pl.Series(phrases)).str.split(" ")}).with_row_index("phrase")
    words = words.with_columns(length=pl.col("word").list.len().cast(pl.Int64))
    words = words.with_columns(offset=pl.int_ranges("length")).explode("word", "offset")
    lemmas = shard.column(COUNTED_LEMMA)
    # A later word of a multiword lemma has no lemma of its own. Its first word has counted for the whole already.
    is_free, hits = (lemmas.values != "").to_numpy()[lemmas.codes], []
    for codes, values in (lemmas, shard.column("form")):
        values = folded(values)
        rows = np.flatnonzero(values.is_in(words["word"].implode()).fill_null(False).to_numpy()[codes] & is_free)
        hits.append(pl.DataFrame({"row": rows, "sentence": shard.sentence[rows], "word": values.gather(codes[rows])}))
    places = pl.concat(hits).join(words, on="word").with_columns(start=pl.col("row") - pl.col("offset"))
    runs = places.group_by("phrase", "length", "sentence", "start").agg(pl.col("offset").n_unique())
    return runs.filter(pl.col("offset") == pl.col("length"))
