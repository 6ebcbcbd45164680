"""The common values of the findings and of the commonest words, before and after: what replaced what."""

import numpy as np
import polars as pl

from sparv_gramprof.core.arrays import ratio
from sparv_gramprof.findings.analysis import Analysis
from sparv_gramprof.methods.method import Assessment
from sparv_gramprof.model.changes import COMMON_VALUES, IS_NOTABLE, LEAST_CARRIED, SIDES
from sparv_gramprof.profiles.pooling import OTHER
from sparv_gramprof.profiles.vectors import Vectors

MOST_VALUES = 15_000
"""Past this many rows, a finding keeps only its own value and the one that moved most the other way."""


def values(scores: pl.DataFrame, analysis: Analysis) -> pl.DataFrame:
    """Return the commonest values of each category, counted on the two sides of each word's `split`.

    The words are the findings, by rank, and then as many of the commonest judged words as there is room for.
    """
    scores = scores.drop_nulls(["category", "split"]).with_columns(is_notable=IS_NOTABLE.fill_null(False))
    common = scores.filter(~pl.col("is_notable"), pl.col("status").ne_missing("too_rare"))
    common = common.sort("tokens", descending=True, maintain_order=True).head(MOST_VALUES // COMMON_VALUES)
    findings = pl.concat([scores.filter("is_notable"), common]).with_row_index("rank")
    cells = pl.concat(_cells(rows, analysis.all_vectors, each) for rows, each in analysis.by_pair(findings))
    cells = cells.join(
        findings.select("word", "rank", "tokens", "pair", "split", "category", "value", "is_notable"), on="word"
    )
    count, in_finding = pl.col("count_before") + pl.col("count_after"), pl.col("category") == pl.col("category_right")
    is_carried = pl.col("total_before") + pl.col("total_after") >= LEAST_CARRIED * pl.col("tokens")
    cells = cells.filter(count > 0, pl.col("value") != OTHER, is_carried | in_finding)
    is_finding, vector = in_finding & (pl.col("value") == pl.col("value_right")), ["word", "category"]
    shift = (pl.col("share_after") - pl.col("share_before")).fill_nan(0)
    against = -shift * shift.filter(is_finding).first().over(vector).sign()
    cells = cells.sort("rank", ~in_finding, "category", ~is_finding, -count, "value").with_columns(
        is_finding=is_finding, against=against, place=pl.int_range(pl.len()).over(vector)
    )
    is_needed = pl.col("is_finding") | (in_finding & (pl.col("place") == pl.col("against").arg_max().over(vector)))
    is_common = pl.col("place") < COMMON_VALUES
    cells = cells.with_columns(is_needed=is_needed, last=is_common.cum_sum())
    fits = pl.col("last").max().over("word") <= MOST_VALUES
    is_needed = pl.col("is_needed").fill_null(False)
    return cells.filter((is_needed & pl.col("is_notable")) | (fits & (is_needed | is_common)))


def _cells(findings: pl.DataFrame, vectors: Vectors, assessment: Assessment) -> pl.DataFrame:
    """Return the counts and shares of all values of some words, before and after each word's `split`."""
    findings = findings.sort("word")
    words = findings["word"].to_numpy()
    cell = vectors.cells_of(words)
    periods = assessment.comparison.periods
    split = findings["split"].to_numpy()[np.searchsorted(words, vectors.word[cell])]
    entries = vectors.by_period[cell][:, periods].tocoo()
    place = (entries.col >= split[entries.row]) * len(cell) + entries.row
    counts = np.bincount(place, entries.data, 2 * len(cell)).astype(np.int64).reshape(2, len(cell))
    vector = np.unique(vectors.vector[cell], return_inverse=True)[1]
    cells = vectors.labels.select("category", "value")[vectors.label[cell]]
    cells = cells.with_columns(word=pl.Series(vectors.word[cell]).cast(findings["word"].dtype))
    for side, count in zip(SIDES, counts, strict=True):
        total = np.bincount(vector, count)[vector].astype(np.int64)
        share = np.where(total > 0, ratio(count, total), np.nan)
        cells = cells.with_columns(**{f"count_{side}": count, f"total_{side}": total, f"share_{side}": share})
    return cells
