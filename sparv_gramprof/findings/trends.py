"""The trend in each word's frequency, as columns of `scores`, and the sentences to draw for it."""

from dataclasses import replace

import numpy as np
import polars as pl

from sparv_gramprof.artefacts.cases import Cases
from sparv_gramprof.artefacts.retagging import retagged
from sparv_gramprof.findings.analysis import Analysis
from sparv_gramprof.findings.explanation import split_periods
from sparv_gramprof.model.changes import IS_TREND_ONLY


def add_trends(scores: pl.DataFrame, analysis: Analysis) -> pl.DataFrame:
    """Add `trend` and the columns that go with it."""
    if analysis.trends is None:
        return scores.with_columns(trend=pl.lit(None, pl.String))
    sides = split_periods(analysis.span).select(
        trend_split="split", trend_at="after_from", trend_before="before", trend_after="after"
    )
    trends = analysis.trends.join(sides, on="trend_split")
    trends = trends.with_columns(trend_at=pl.when(pl.col("trend").is_not_null()).then("trend_at"))
    return scores.join(trends, on="word", how="left", maintain_order="left")


def withdraw_retagged(scores: pl.DataFrame, findings: Cases, analysis: Analysis) -> pl.DataFrame:
    """Empty the `trend` of the words that only gain or lose tokens by their annotation, and give a `trend_reason`.

    The forms of the whole corpus are taken from the cases of the other `findings`.
    """
    words = scores.filter(pl.col("trend").is_not_null()).unique("word", maintain_order=True).with_row_index("case")
    if words.is_empty():
        return scores
    periods, table = analysis.span.periods, analysis.table
    sides = np.zeros((2, len(words), len(table.periods)), bool)
    is_before = np.arange(len(periods)) < words["trend_split"].to_numpy()[:, None]
    sides[:, :, periods] = is_before, ~is_before
    members = table.vocabulary.members.join(words.select("case", pl.col("word").cast(pl.UInt32)), on="word")
    found = retagged(replace(findings, words=words, members=members.drop("word"), sides=sides))
    reasons = found.select(word=words["word"].gather(found["case"]), trend_reason="reason")
    scores = scores.join(reasons, on="word", how="left", maintain_order="left")
    return scores.with_columns(pl.when(pl.col("trend_reason").is_null()).then(pl.col("trend", "trend_at")))


def trend_sides(scores: pl.DataFrame, analysis: Analysis) -> list[pl.DataFrame]:
    """Return what to draw for the words whose only finding is a trend: any token, on each side of the trend's split."""
    rows, periods = scores.filter(IS_TREND_ONLY), analysis.span.periods
    if rows.is_empty():
        return []
    split, any_token = rows["trend_split"].to_numpy(), pl.lit(None, pl.String)
    rows = rows.select("rank", "word", category=any_token, value=any_token)
    return [
        rows.with_columns(side=pl.lit("before"), first=int(periods[0]), last=periods[split - 1]),
        rows.with_columns(side=pl.lit("after"), first=periods[split], last=int(periods[-1])),
    ]
