"""How differently the tagger treats each old form and its new form, even after mending."""

from typing import NamedTuple

import polars as pl

from sparv_gramprof.spelling.mending import Mends
from sparv_gramprof.spelling.usage import Usage

_WORD = ["lemma", "pos"]


class OldForms(NamedTuple):
    """What is needed to tell the effects of spelling from those of time.

    Attributes:
        usage: The forms by texts.
        words: The result of `doubts`.
    """

    usage: Usage
    words: pl.DataFrame


def doubts(pairs: pl.DataFrame, analyses: pl.DataFrame, mends: Mends) -> pl.DataFrame:
    """Return each old `form`, with its `new` form and `rule`, for each `lemma`, `pos` and `feats` that either has.

    `tokens` is what the two give that word in all. `excess` is (a - b) / max(A, B), where a and b are the shares of
    the old form's and the new form's tokens that have the word and the features, and A and B those that have the word.
    It is 0 if the two forms are tagged alike. `feats` is null if the counts do not say.
    """
    pairs = pairs.select("new", "rule", form="old")
    analyses = analyses.filter(pl.col("form").is_in(pl.concat([pairs["form"], pairs["new"]]).implode()))
    mended = analyses.with_columns(mends.of_analyses(analyses)).group_by("form", *_WORD, "feats").sum()
    mended = mended.with_columns(share=pl.col("tokens") / pl.col("tokens").sum().over("form"))
    old = pairs.join(mended, on="form").with_columns(a="share", b=0.0)
    new = pairs.join(mended, left_on="new", right_on="form").with_columns(a=0.0, b="share")
    both = pl.concat([old, new]).group_by(*pairs.columns, *_WORD, "feats").agg(pl.col("tokens", "a", "b").sum())
    word, a, b = ["form", *_WORD], pl.col("a"), pl.col("b")
    excess = (a - b) / pl.max_horizontal(a.sum(), b.sum()).over(word)
    return both.select(*pairs.columns, *_WORD, "feats", pl.col("tokens").sum().over(word), excess=excess.round(6))
