"""Following one share through time, as a whole or in groups: its test, its curve, and how its groups differ."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
import polars as pl

from sparv_gramprof.config import Options
from sparv_gramprof.core.arrays import Floats, Ints, ratio
from sparv_gramprof.model.variables import OTHER_GROUPS
from sparv_gramprof.stats.beta_binomial import Estimate
from sparv_gramprof.stats.curves import Curve, Difference, Shares, compare_groups, fit_curve
from sparv_gramprof.stats.significance.permutation import PermutationTest
from sparv_gramprof.stats.significance.residuals import Residuals
from sparv_gramprof.stats.significance.shuffles import Shuffles
from sparv_gramprof.stats.unit_counts import UnitCounts
from sparv_gramprof.variables.texts import Texts

_BAND_POINTS = 25


@dataclass(frozen=True)
class Series:
    """One share in some texts.

    Attributes:
        labels: The columns that name it in the tables, among them `group`.
        cells: `text` (a row of the texts), `block`, `count` and `total`.
        is_frequency: Whether the total is all tokens. Half of those is no midpoint of anything.
    """

    labels: Mapping[str, str | None]
    cells: pl.DataFrame
    texts: Texts
    is_frequency: bool = False

    @cached_property
    def _by_text(self) -> tuple[Ints, Ints, Ints]:
        text, place = np.unique(self.cells["text"].to_numpy().astype(np.int64), return_inverse=True)
        count, total = (np.bincount(place, self.cells[name], len(text)).astype(np.int64) for name in ("count", "total"))
        return text[total > 0], count[total > 0], total[total > 0]

    @cached_property
    def shares(self) -> Shares:
        """Its texts, as a curve is fitted to them."""
        text, count, total = self._by_text
        return Shares(self.texts.year[text], count, total, self.texts.cluster[text])

    @cached_property
    def curve(self) -> Curve:
        """Its S-curve."""
        return fit_curve(self.shares) if self.texts.is_dated else Curve("undated")

    def by_column(self) -> Floats:
        """Return the counts of the variant and of the rest, in each column of the design."""
        design = self.texts.design
        column = design.column[self.cells["text"].to_numpy(), self.cells["block"].to_numpy()]
        count, total = (np.bincount(column, self.cells[name], len(design.period)) for name in ("count", "total"))
        return np.array([count, np.maximum(total - count, 0)])

    def text_table(self) -> pl.DataFrame:
        """Return its counts in each text."""
        text, count, total = self._by_text
        return self._labelled(self.texts.places[text].with_columns(count=count, total=total))

    def period_table(self) -> pl.DataFrame:
        """Return its counts in each period that has texts."""
        (text, *counts), timeline = self._by_text, self.texts.design.timeline
        count, total = (np.bincount(timeline.period[text], each, len(timeline.labels)) for each in counts)
        table = pl.DataFrame({"period": timeline.labels, "count": count, "total": total})
        table = table[np.unique(self.texts.design.period)].with_columns(share=pl.col("count") / pl.col("total"))
        return self._labelled(table)

    def band_table(self) -> pl.DataFrame:
        """Return points on its curve, with their intervals. There are none without a curve."""
        if self.curve.regression is None:
            return pl.DataFrame()
        years = np.linspace(self.shares.year.min(), self.shares.year.max(), _BAND_POINTS)
        band = pl.DataFrame(self.curve.band(years), ["share", "low", "high"], orient="row")
        return self._labelled(band.with_columns(year=years))

    def summary(self) -> dict[str, Any]:
        """Return its totals and its curve, as a row."""
        curve, (year, count, total, _) = self.curve, self.shares
        ends = np.array([year.min(), year.max()] if len(year) else [np.nan, np.nan])
        midpoint = Estimate() if self.is_frequency else curve.midpoint
        return {
            **self.labels,
            **_interval("midpoint", midpoint),
            **_interval("rate", curve.rate),
            **dict(zip(("first_year", "last_year"), ends, strict=True)),
            **dict(
                zip(("first_share", "last_share"), curve.band(ends)[:, 0] if curve.regression else (), strict=False)
            ),
            "count": int(count.sum()),
            "total": int(total.sum()),
            "texts": len(year),
            "fit": curve.fit,
            "fit_p": curve.bend_p,
            "midpoint_in_data": None if np.isnan(midpoint.value) else bool(ends[0] <= midpoint.value <= ends[1]),
        }

    def _labelled(self, table: pl.DataFrame) -> pl.DataFrame:
        return table.with_columns(pl.lit(value, pl.String).alias(name) for name, value in self.labels.items())


def summaries(shares: Sequence[Sequence[Series]], options: Options) -> pl.DataFrame:
    """Return a row for each series, given the series of each share: one for the whole, or for each group, or both."""
    rows = [row for series in shares for row in _compared(series)]
    p = permutation_p([each for series in shares for each in series], options)
    return pl.DataFrame(rows, infer_schema_length=None).with_columns(p=p) if rows else pl.DataFrame()


def _compared(series: Sequence[Series]) -> Iterator[dict[str, Any]]:
    is_group = [each.labels["group"] not in (None, OTHER_GROUPS) for each in series]
    places = [place for place, each in enumerate(series) if is_group[place] and each.curve.regression]
    differences: dict[int, Difference] = {}
    if len(places) > 1:
        differences = dict(zip(places, compare_groups([series[place].shares for place in places]), strict=True))
    for place, each in enumerate(series):
        lead, level, rate = differences.get(place, Difference(Estimate(), Estimate(), Estimate()))
        yield each.summary() | _interval("lead", lead) | {"lead_p": float(level.p), "rate_p": float(rate.p)}


def _interval(name: str, estimate: Estimate) -> dict[str, float]:
    return {name: float(estimate.value), f"{name}_low": float(estimate.low), f"{name}_high": float(estimate.high)}


def permutation_p(series: Sequence[Series], options: Options) -> Floats:
    """Test each series for change over the periods as a word is tested, or return NaN if it has too few units."""
    if not series:
        return np.zeros(0)
    design, numbers = series[0].texts.design, np.arange(len(series))
    step, stratum = (np.unique(each, return_inverse=True)[1] for each in (design.period, design.stratum))
    counts = np.array([each.by_column() for each in series])
    units_before = np.cumsum(counts.any(axis=1) @ np.eye(step.max() + 1)[step], axis=1)
    is_testable = np.minimum(units_before, units_before[:, -1:] - units_before).max(axis=1) >= options.min_texts
    # The test limits each unit's weight, which would leave none to a rare variant. So the commoner side is scaled down.
    sums = counts.sum(axis=2, keepdims=True)
    counts = (counts * ratio(sums.min(axis=1, keepdims=True), sums)).astype(np.float32)
    table = UnitCounts(counts.reshape(-1, len(step)), np.repeat(numbers, 2), step, stratum)
    residuals = Residuals.of(table, table.steady_shares(), numbers, numbers, is_testable.astype(np.int64))
    shuffles = Shuffles(step, stratum, design.cluster, options.seed)
    test = PermutationTest(shuffles, len(series), len(series), options.alpha, options.max_permutations)
    test.settle([test.start(residuals)], len(series), 1)
    return test.p_values()
