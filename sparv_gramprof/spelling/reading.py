"""Choosing the word forms that respellings are learned from."""

import numpy as np
import polars as pl

from sparv_gramprof.core.arrays import Ints
from sparv_gramprof.core.matrices import grouping
from sparv_gramprof.design.timeline import Timeline
from sparv_gramprof.model.word_forms import ANALYSIS, WordForms
from sparv_gramprof.spelling.usage import Usage, pool_by_date

_IS_WORD = r"^\p{L}[\p{L}\p{M}'’-]{0,29}$"


def read_usage(found: WordForms, timeline: Timeline, text_tokens: Ints) -> Usage:
    """Return the forms of the texts that have a period."""
    forms, by_text, analyses = found
    column, time = pool_by_date(timeline.period, timeline.time, text_tokens)
    matrix = (grouping(column, len(time)) @ by_text).T.tocsr()
    kept = np.flatnonzero(forms.str.contains(_IS_WORD).fill_null(False).to_numpy() & (np.diff(matrix.indptr) > 0))
    commonest = analyses.filter(pl.col("tokens") == pl.col("tokens").max().over("form"))
    tied = commonest["form"].is_duplicated()
    commonest = pl.concat([commonest.filter(~tied), commonest.filter(tied).sort(ANALYSIS).unique("form", keep="last")])
    words = forms.gather(kept).to_frame("form").join(commonest, on="form", how="left", maintain_order="left")
    return Usage(words.select(ANALYSIS), matrix[kept], time, column)
