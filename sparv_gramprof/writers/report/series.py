"""The time series of the report: profiles cut down to what a chart can show, and the small trend lines."""

import numpy as np
import polars as pl

from sparv_gramprof.core.arrays import Floats, Ints, encode, ratio, run_starts, spans
from sparv_gramprof.model.changes import COMMON_VALUES, IS_TREND_ONLY, LEAST_CARRIED
from sparv_gramprof.writers.prose.glossary import POOLED

WORD = ["lemma", "pos"]
_MOST_VALUES, _TREND_STEPS, _WIDE = 40, 24, 0.2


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


def profile_series(profiles: pl.DataFrame, words: pl.DataFrame, periods: pl.Series, in_full: pl.Series) -> pl.DataFrame:
    """Return a row per word, category and value, with lists over the periods. Intervals are in thousandths.

    A category keeps its commonest values and the one in the word's finding, which are marked `is_common`. The ids
    `in_full` also keep rarer ones, which a comparison with another word may ask for. The rest are summed under null.
    Categories that hardly any of the word's tokens carry are left out.
    """
    series, order = _ranked_series(profiles, words)
    # Rounding the wide intervals of the less interesting words to whole percents saves a tenth of a large report.
    is_rough = ~pl.col("id").is_in(in_full.implode()) & (pl.col("high") - pl.col("low") > _WIDE)
    precision = pl.when(is_rough).then(10).otherwise(1)
    ends = (pl.col("low", "high") * 1000 / precision).round() * precision
    points = profiles.select(step(periods), "count", ends.cast(pl.Int16))

    def points_of(chosen: pl.DataFrame, key: str) -> pl.DataFrame:
        sizes = chosen["size"].to_numpy()
        taken = points[order[spans(chosen["start"].to_numpy(), sizes)]]
        return taken.with_columns(key=np.repeat(chosen[key].to_numpy(), sizes))

    is_in_full = profiles["id"].gather(series["row"]).is_in(in_full.implode())
    series = series.with_columns(
        is_kept=pl.col("place") < pl.when(is_in_full).then(_MOST_VALUES).otherwise(COMMON_VALUES)
    )
    kept = series.filter("is_kept").with_row_index()
    names = profiles.select("id", "category", "value")[kept["row"]].with_columns(
        kept["lead"], is_common=kept["place"] < COMMON_VALUES
    )
    rest = points_of(series.filter(~pl.col("is_kept")), "vector")
    rest = _as_lists(rest.group_by("key", "period").agg(pl.col("count").sum()).sort("key", "period"))
    rest = rest.hstack(profiles.select("id", "category")[rest["key"]])
    return pl.concat([names.hstack(_as_lists(points_of(kept, "index"))), rest], how="diagonal_relaxed").drop("key")


def _ranked_series(profiles: pl.DataFrame, words: pl.DataFrame) -> tuple[pl.DataFrame, Ints]:
    """Return each series' `place` in its category, and an order of the rows in which it has a `start` and a `size`.

    `row` is one of its rows, and `vector` one of its category's. Codes sort three times faster than names.
    """
    codes = [_alphabetical_codes(pl.concat([words[name], profiles[name]])) for name in ("category", "value")]
    category, value = (code[len(words) :] for code in codes)
    word = profiles["id"].to_numpy()
    vector = word * (category.max(initial=0) + 1) + category
    order = np.argsort(vector * (value.max(initial=0) + 1) + value, kind="stable")
    start = run_starts(vector[order], value[order])
    row, edges = order[start], np.append(start, len(order))
    count = np.diff(np.append(0, profiles["count"].to_numpy()[order].cumsum())[edges])
    firsts = run_starts(vector[row])
    group = np.repeat(np.arange(len(firsts)), np.diff(firsts, append=len(row)))
    in_lead = category[row] == codes[0][word[row]]
    lead = in_lead & (value[row] == codes[1][word[row]])
    carried = np.bincount(group, count)[group] >= LEAST_CARRIED * words["tokens"].to_numpy()[word[row]]
    series = pl.DataFrame({"row": row, "start": start, "size": np.diff(edges), "lead": lead})
    pooled = (profiles["value"].gather(row) == POOLED).to_numpy() & ~lead
    series = series.with_columns(pooled=pooled)[np.lexsort((-count, pooled, ~lead, group))]
    place = pl.when("pooled").then(_MOST_VALUES).otherwise(pl.Series(np.arange(len(row)) - firsts[group]))
    series = series.with_columns(place=place, vector=row[firsts[group]])
    return series.filter(in_lead | carried), order


def _alphabetical_codes(column: pl.Series) -> Ints:
    codes, values = encode(column)
    return np.argsort(values.arg_sort().to_numpy())[codes]


def _as_lists(rows: pl.DataFrame) -> pl.DataFrame:
    return rows.set_sorted("key").group_by("key", maintain_order=True).agg(pl.all())


def sparklines(series: pl.DataFrame, frequencies: pl.DataFrame, words: pl.DataFrame, tokens: pl.Series) -> pl.Series:
    """Return each word's small line in percent, -1 where unknown: its leading share, or else its relative frequency."""
    steps = min(len(tokens), _TREND_STEPS)
    bins = np.arange(len(tokens)) * steps // len(tokens)

    def binned(rows: pl.DataFrame) -> Floats:
        rows = rows.select("id", "period", "count").explode("period", "count")
        cell = rows["id"].to_numpy() * steps + bins[rows["period"].to_numpy()]
        return np.bincount(cell, rows["count"].to_numpy(), len(words) * steps).astype(float).reshape(-1, steps)

    is_judged = pl.col("category").is_not_null() & pl.col("status").ne_missing("too_rare")
    has_finding = words.select(is_judged & ~IS_TREND_ONLY).to_series()
    category = series.join(words.select("id", "category"), on=["id", "category"], how="semi")
    totals, sizes = binned(category), np.bincount(bins, tokens.to_numpy()).astype(float)
    share = np.where(totals > 0, ratio(binned(category.filter("lead")), totals), -0.01)
    rate = binned(frequencies) / sizes.clip(min=1)
    rate = np.where(sizes > 0, rate / rate.max(axis=1, keepdims=True).clip(min=1e-30), -0.01)
    trend = np.where(has_finding.to_numpy()[:, None], share, rate)
    return pl.Series("sparkline", (trend * 100).round().astype(np.int8)).arr.to_list()
