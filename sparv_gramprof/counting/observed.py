"""What a feature family yields."""

from typing import NamedTuple

import numpy as np
import polars as pl

from sparv_gramprof.core.arrays import Coded, Ints, pairs


class Observed(NamedTuple):
    """Observations about tokens.

    Attributes:
        rows: The token that each observation is about. A token may have none, or several.
        codes: Each observation's row in `labels`.
        labels: Distinct pairs of `category` and `value`. Those with a null value are not counted.
        partners: The token that gave each value, such as a dependent, or -1. None if each token gave its own.
    """

    rows: Ints
    codes: Ints
    labels: pl.DataFrame
    partners: Ints | None = None


def observed(category: str, column: Coded, rows: Ints | None = None, about: Ints | None = None) -> Observed:
    """Observe a column at some rows (all by default), as facts about those tokens or about others."""
    labels = pl.DataFrame(
        {"category": pl.Series([category]).new_from_index(0, len(column.values)), "value": column.values}
    )
    if rows is None:
        return Observed(np.arange(len(column.codes)), column.codes, labels)
    return Observed(rows if about is None else about, column.codes[rows], labels)


def observed_within(family: str, parts: Coded, values: Coded, about: Ints) -> Observed:
    """Observe one value for each of `about`, in the category `family:part`. Where the part is null, observe nothing."""
    codes, part, value = pairs(parts.codes, values.codes)
    labels = pl.DataFrame({"category": (f"{family}:" + parts.values).gather(part), "value": values.values[value]})
    return Observed(about, codes, labels.with_columns(pl.when(pl.col("category").is_not_null()).then("value")))
