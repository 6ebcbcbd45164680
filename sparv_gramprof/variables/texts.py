"""The texts of a run, as curves need them: with a date in years, a unit and a group."""

from collections.abc import Container
from functools import cached_property

import numpy as np
import polars as pl

from sparv_gramprof.config import Options
from sparv_gramprof.core.arrays import Floats, Ints
from sparv_gramprof.design.attributes import Attributes
from sparv_gramprof.design.dates import YEAR
from sparv_gramprof.design.units import Design
from sparv_gramprof.errors import ConfigError
from sparv_gramprof.model.counts import Counts
from sparv_gramprof.model.tokens import VARIES
from sparv_gramprof.model.variables import OTHER_GROUPS

MAX_GROUPS = 20


class Texts:
    """The texts, by their rows in `Counts.texts`.

    Attributes:
        is_dated: Whether the periods come from dates. There are no curves on other axes.
        is_compared: Whether each text is in a period.
    """

    def __init__(self, counts: Counts, design: Design, options: Options) -> None:
        self.counts, self.design = counts, design
        self.attributes = Attributes(counts.texts, options)
        self.is_dated = not options.period_attribute and design.timeline.axis != "period"
        self.is_compared = design.timeline.period >= 0

    @cached_property
    def year(self) -> Floats:
        """Each text's date. Where most are whole years, the number 1893 is the middle of that year, else its start."""
        if not self.is_dated:
            return np.full(len(self.is_compared), np.nan)
        years = (self.design.timeline.time + 1) / YEAR
        return years - 0.5 if np.mean(years[self.is_compared] % 0.5 == 0) > 0.5 else years

    @cached_property
    def cluster(self) -> Ints:
        """What each text is resampled with. A text has one date, so its blocks are one observation for a curve."""
        design = self.design
        return design.unit if design.kind in ("block", "token") else design.cluster[design.column[:, 0]]

    @cached_property
    def places(self) -> pl.DataFrame:
        """Each text's `file`, `text`, `year`, `period` and `unit`."""
        period = pl.Series(self.design.timeline.labels).gather(np.maximum(self.design.timeline.period, 0))
        return self.counts.texts.select(
            file="source", text="name", year=pl.Series(self.year), period=period, unit=pl.Series(self.design.unit + 1)
        )

    def described(self, but: Container[str]) -> list[pl.Series]:
        """Return the attributes that hold for whole texts, but for some."""
        named = {name: self.attributes.find(name) for name in self.attributes.names if name not in but}
        return [values.alias(name) for name, values in named.items() if values is not None and VARIES not in values]

    def rows(self, numbers: pl.Series) -> Ints:
        """Return the rows of the texts with some numbers."""
        return np.argsort(self.counts.texts["number"].to_numpy())[numbers.to_numpy()]

    def attribute(self, name: str, key: str) -> pl.Series:
        """Return the text attribute that the option `key` names."""
        try:
            return self.attributes.get(name, key)
        except ConfigError as error:
            if key == "by":
                raise
            hint = "A property of the match is written like `V.lemma`. An attribute of sentences, or one that is "
            raise ConfigError(str(error), hint=f"{hint}not read by default, must be the top-level `by` too.") from None


def largest_groups(sizes: pl.DataFrame) -> list[str]:
    """Return the groups that are told apart, largest first, given rows of `group` and `count`."""
    summed = sizes.drop_nulls("group").group_by("group").agg(pl.col("count").sum())
    groups = summed.sort("count", "group", descending=[True, False])["group"].to_list()
    return groups if len(groups) <= MAX_GROUPS else [*groups[: MAX_GROUPS - 1], OTHER_GROUPS]


def pooled(groups: list[str]) -> pl.Expr:
    """Return the column `group`, with all but some groups as one."""
    group = pl.col("group")
    return pl.when(group.is_null() | group.is_in(groups)).then(group).otherwise(pl.lit(OTHER_GROUPS)).alias("group")
