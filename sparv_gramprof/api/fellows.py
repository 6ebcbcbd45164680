"""The words that changed as a given word did."""

import polars as pl

from sparv_gramprof.api.lookup import find_words
from sparv_gramprof.model.changes import Changes


def similar(changes: Changes, lemma: str, pos: str | None = None) -> pl.DataFrame:
    """Return the rows of `scores` for the other words in a word's group, those with the most similar shift first.

    There are none if it is in no group. Without `pos`, the lemma's commonest part of speech is taken.

    Raises:
        GramprofError: If there is no such word. The message names near matches.
    """
    word = find_words(changes, lemma, pos).row(0, named=True)
    if word["group"] is None:
        return changes["scores"].clear()
    is_other = pl.col("lemma").ne_missing(word["lemma"]) | pl.col("pos").ne_missing(word["pos"])
    shift = pl.col("group_share_after") - pl.col("group_share_before")
    gap = (shift - (word["group_share_after"] - word["group_share_before"])).abs()
    return changes["scores"].filter(is_other, group=word["group"]).sort(gap, maintain_order=True)
