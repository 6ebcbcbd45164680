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
    """Return each old `form`, with its `new` form and `rule`, once for each `lemma` and `pos` that either counts for.

    `tokens` is what the two give that word. `doubt` is 1 - sum(min(a, b)) / max(sum(a), sum(b)), where a and b are the
    shares of the old form's and the new form's tokens that have the word and one bundle of features. It is 0 if the
    two are tagged alike, and 1 if they never are, or if the counts do not say.
    """
    pairs = pairs.select("new", "rule", form="old")
    analyses = analyses.filter(pl.col("form").is_in(pl.concat([pairs["form"], pairs["new"]]).implode()))
    mended = analyses.with_columns(mends.of_analyses(analyses)).group_by("form", *_WORD, "feats").sum()
    mended = mended.with_columns(share=pl.col("tokens") / pl.col("tokens").sum().over("form"))
    old = pairs.join(mended, on="form").with_columns(a="share", b=0.0)
    new = pairs.join(mended, left_on="new", right_on="form").with_columns(a=0.0, b="share")
    both = pl.concat([old, new]).group_by(*pairs.columns, *_WORD, "feats").agg(pl.col("tokens", "a", "b").sum())
    overlap = (pl.min_horizontal("a", "b") * pl.col("feats").is_not_null()).sum()
    doubt = 1 - overlap / pl.max_horizontal(pl.col("a").sum(), pl.col("b").sum())
    return both.group_by(*pairs.columns, *_WORD).agg(pl.col("tokens").sum(), doubt=doubt.round(6))
