"""The word classes in the report: their trends, and the largest shifts among them."""

from typing import Any

import numpy as np
import polars as pl

from sparv_gramprof.model.changes import Changes
from sparv_gramprof.writers.prose.glossary import members
from sparv_gramprof.writers.prose.grammar import movement
from sparv_gramprof.writers.report.series import step

_KEY = ["pos", "category", "value"]
_MOST_POINTS, _MOST_SHIFTS = 150_000, 6
_LEAST_SHIFT, _LEAST_CLASS = 0.02, 0.02


def class_series(changes: Changes, shown: pl.DataFrame) -> pl.DataFrame:
    """Return the word classes' shares by period for the `pos`, `category` and `value` shown, the commonest first."""
    classes = changes["word_classes"].join(shown, on=_KEY, how="semi", maintain_order="left")
    series = classes.group_by(_KEY).agg(
        step(changes["periods"]["period"]), "count", pl.col("share").round(4), total=pl.col("count").sum()
    )
    series = series.sort(-pl.col("total"), *_KEY).drop("total")
    return series.filter(pl.col("period").list.len().cum_sum() <= _MOST_POINTS)


def largest_shifts(changes: Changes) -> list[dict[str, Any]]:
    """Compare the large word classes across the boundary that comes nearest to halving the corpus."""
    periods = changes["periods"].with_row_index("step").filter(pl.col("tokens") > 0)
    sizes, names = periods["tokens"].to_numpy().cumsum(), periods["period"].to_list()
    split = int(np.abs(sizes[:-1] - sizes[-1] / 2).argmin()) + 1
    early, count = pl.col("period").is_in(names[:split]), pl.col("count")
    classes = changes["word_classes"].filter(pl.col("pos").is_not_null(), ~pl.col("pos").is_in(["PUNCT", "SYM", "X"]))
    sums = classes.group_by(_KEY).agg(early=count.filter(early).sum(), late=count.filter(~early).sum())
    totals = [pl.col(side).sum().over("pos", "category") for side in ("early", "late")]
    sums = sums.with_columns(share_before=pl.col("early") / totals[0], share_after=pl.col("late") / totals[1]).filter(
        totals[0] >= _LEAST_CLASS * sizes[split - 1], totals[1] >= _LEAST_CLASS * (sizes[-1] - sizes[split - 1])
    )
    shift = (pl.col("share_after") - pl.col("share_before")).abs().round(9)
    sums = sums.filter(shift >= _LEAST_SHIFT).sort(-shift, pl.col("early") + pl.col("late"), *_KEY)
    sides = {"before_from": names[0], "before_to": names[split - 1], "after_from": names[split], "after_to": names[-1]}
    rows = sums.unique(["pos", "category"], keep="first", maintain_order=True).head(_MOST_SHIFTS).to_dicts()
    return [
        row | sides | {"headline": f"The {movement(members(row['pos']), row | sides, changes.run)}"} for row in rows
    ]
