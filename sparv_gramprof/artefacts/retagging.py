"""Trends that come from the annotation: the same forms are used as often as ever, but are filed under another word."""

import polars as pl

from sparv_gramprof.artefacts.cases import ACCOUNTS_FOR, Cases
from sparv_gramprof.core.arrays import ratio

_SMALLEST_PART = 0.2
"""The part of a form that a word must have on one side. With less, the form's frequency is another word's story."""


def retagged(trends: Cases) -> pl.DataFrame:
    """Return the `case` and `reason` of each trend that mostly goes when its forms are counted, whatever their word."""
    is_own = pl.any_horizontal(pl.col(f"own_{side}") > _SMALLEST_PART * pl.col(f"all_{side}") for side in (0, 1))
    whole = (pl.when(is_own).then(f"all_{side}").otherwise(f"own_{side}").alias(f"all_{side}") for side in (0, 1))
    rows = trends.own_forms.with_columns(whole).group_by("case").agg(pl.sum("own_0", "own_1", "all_0", "all_1"))
    own, every = (trends.rates(rows["case"], rows[f"{name}_0", f"{name}_1"].to_numpy().T) for name in ("own", "all"))
    rows = rows.with_columns(before=1e6 * every[0], after=1e6 * every[1])
    remains = ratio(every[1] - every[0], own[1] - own[0])
    reason = pl.format(
        "annotation: its forms have {} tokens per million before and {} after, if all lemmas and word classes count",
        *(pl.col(side).round(1) for side in ("before", "after")),
    )
    return rows.filter(remains < ACCOUNTS_FOR).select("case", reason=reason)
