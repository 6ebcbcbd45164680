"""The time series of the report: profiles cut down to what a chart can show, and the small trend lines."""

import numpy as np
import polars as pl

from sparv_gramprof.arrays import ratio

WORD = ["lemma", "pos"]
_MOST_VALUES, _LEAST_CARRIED, _TREND_STEPS = 6, 0.05, 24


def numbered(table: pl.DataFrame, words: pl.DataFrame) -> pl.DataFrame:
    """Keep the rows about some words, with the word's `id` in place of its name."""
    # A word's rows are neighbours, so only the first of them is looked up.
    starts = pl.any_horizontal(pl.col(WORD).ne_missing(pl.col(WORD).shift())).arg_true()
    first = table.select(starts).to_series()
    ids = table.select(WORD)[first].join(words, on=WORD, how="left", nulls_equal=True, maintain_order="left")["id"]
    lengths = np.diff(first.to_numpy(), append=len(table))
    found = pl.Series("id", np.repeat(ids.fill_null(-1).to_numpy(), lengths))
    return table.drop(WORD).with_columns(found).filter(found >= 0)


def step(periods: pl.Series) -> pl.Expr:
    """Return the column `period` as a number."""
    return pl.col("period").cast(pl.Enum(periods)).to_physical().cast(pl.Int32)


def profile_series(profiles: pl.DataFrame, words: pl.DataFrame, periods: pl.Series) -> pl.DataFrame:
    """Return a row per word, category and value, with lists over the periods. Intervals are in thousandths.

    A category keeps its commonest values and the one in the word's finding; the rest are summed under a null value.
    Categories that hardly any of the word's tokens carry are left out.
    """
    interval = (pl.col("low", "high") * 1000).round().cast(pl.Int16)
    series = profiles.lazy().select("id", "category", "value", step(periods), "count", interval)
    series = series.group_by("id", "category", "value").agg(pl.all(), total=pl.col("count").sum())
    series = series.join(words.lazy().select("id", "tokens", in_category="category", in_value="value"), on="id")
    leads = pl.col("category").eq_missing(pl.col("in_category"))
    series = series.filter(leads | (pl.col("total").sum().over("id", "category") >= _LEAST_CARRIED * pl.col("tokens")))
    is_lead = leads & pl.col("value").eq_missing(pl.col("in_value"))
    series = series.with_columns(lead=is_lead).sort("id", "category", ~pl.col("lead"), -pl.col("total"), "value")
    marked = series.with_columns(kept=pl.int_range(pl.len()).over("id", "category") < _MOST_VALUES).collect()
    rest = marked.lazy().filter(~pl.col("kept")).select("id", "category", "period", "count").explode("period", "count")
    rest = rest.group_by("id", "category", "period").sum().sort("id", "category", "period")
    rest = rest.group_by("id", "category", maintain_order=True).agg(pl.all())
    kept = marked.filter("kept").select("id", "category", "value", "period", "count", "low", "high", "lead")
    return pl.concat([kept, rest.collect()], how="diagonal_relaxed")


def trends(series: pl.DataFrame, frequencies: pl.DataFrame, words: pl.DataFrame, tokens: pl.Series) -> pl.Series:
    """Return each word's trend in percent, -1 where unknown: its leading share, or else its relative frequency."""
    steps = min(len(tokens), _TREND_STEPS)
    bins = np.arange(len(tokens)) * steps // len(tokens)

    def binned(rows: pl.DataFrame) -> np.ndarray[tuple[int, ...], np.dtype[np.float64]]:
        rows = rows.select("id", "period", "count").explode("period", "count")
        cell = rows["id"].to_numpy() * steps + bins[rows["period"].to_numpy()]
        return np.bincount(cell, rows["count"].to_numpy(), len(words) * steps).astype(float).reshape(-1, steps)

    has_finding = words["category"].is_not_null() & words["status"].ne_missing("too_rare")
    category = series.join(words.select("id", "category"), on=["id", "category"], how="semi")
    totals, sizes = binned(category), np.bincount(bins, tokens.to_numpy()).astype(float)
    share = np.where(totals > 0, ratio(binned(category.filter("lead")), totals), -0.01)
    rate = binned(frequencies) / sizes.clip(min=1)
    rate = np.where(sizes > 0, rate / rate.max(axis=1, keepdims=True).clip(min=1e-30), -0.01)
    trend = np.where(has_finding.to_numpy()[:, None], share, rate)
    return pl.Series("trend", (trend * 100).round().astype(np.int8)).arr.to_list()
