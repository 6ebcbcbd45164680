"""Endings that replace one another within a cell of a paradigm, such as Swedish *voro* and *var*."""

import numpy as np
import polars as pl
from scipy.special import ndtr

from sparv_gramprof.core.arrays import ratio
from sparv_gramprof.model.counts import NO_FEATS
from sparv_gramprof.spelling.substitutions import shared_start
from sparv_gramprof.spelling.usage import Usage

_FEWEST_TOKENS, _FEWEST_TEXTS = 20, 5
_CELL = ["lemma", "pos", "feats"]


def find_alternations(usage: Usage, pairs: pl.DataFrame, alpha: float) -> pl.DataFrame:
    """Return the `old` and `new` forms of a cell between which usage shifts over time, and the `change` of ending.

    The commonest form of each cell is set against each of the others. The test is z = r * sqrt(n - 1), for the
    correlation r between a text's date and its share of one form, with Bonferroni's correction.

    Args:
        usage: The forms, with the counts of old spellings moved to the new.
        pairs: The `old` forms that rules have explained already.
        alpha: The chance of any false alarm.
    """
    forms = usage.words.with_row_index("row").with_columns(tokens=usage.counts.sum(axis=1))
    forms = forms.filter(pl.col("tokens") >= _FEWEST_TOKENS, usage.texts >= _FEWEST_TEXTS, pl.col("feats") != NO_FEATS)
    forms = forms.join(pairs, left_on="form", right_on="old", how="anti").sort(-pl.col("tokens"), "form")
    rivals = forms.with_columns(pl.col("row", "form").first().over(_CELL).name.prefix("main_"))
    form, main = pl.col("form"), pl.col("main_form")
    rivals = rivals.filter(form.str.head(1) == main.str.head(1), form.str.tail(1) != main.str.tail(1))
    counts = usage.counts[rivals["row"].to_numpy()].toarray()
    both = counts + usage.counts[rivals["main_row"].to_numpy()].toarray()
    share, has = ratio(counts, both), both > 0
    texts = has.sum(axis=1, keepdims=True)
    time = (usage.time - (has @ usage.time)[:, None] / texts) * has
    excess = (share - share.sum(axis=1, keepdims=True) / texts) * has
    correlation = ratio((excess * time).sum(axis=1), np.sqrt((excess**2).sum(axis=1) * (time**2).sum(axis=1)))
    z = correlation * np.sqrt(texts[:, 0] - 1)
    is_shift = 2 * ndtr(-np.abs(z)) * len(z) <= alpha
    falls = pl.Series(z < 0)
    found = rivals.select(old=pl.when(falls).then(form).otherwise(main), new=pl.when(falls).then(main).otherwise(form))
    found = found.filter(is_shift)
    return found.with_columns(change=pl.Series([_endings(*pair) for pair in found.rows()], dtype=pl.String))


def _endings(old: str, new: str) -> str:
    stem = shared_start(old, new)
    return " → ".join(f"-{form[stem:] or '∅'}" for form in (old, new))
