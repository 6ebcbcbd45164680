"""The findings that are to be checked, and the counts behind them."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import polars as pl
from scipy.sparse import csr_array

from sparv_gramprof.core.arrays import Bools, Floats, Ints, ratio
from sparv_gramprof.core.matrices import grouping

ACCOUNTS_FOR = 0.5
"""A cause accounts for a finding if less than this part of the finding remains without it."""
VERDICTS = pl.Schema({"case": pl.UInt32, "reason": pl.String})
"""What a check returns: a row for each case that it accounts for, with the cause and the evidence."""


@dataclass(frozen=True)
class Attested:
    """Every `lemma`, `pos` and `form` of the corpus, whether it `is_capitalised`, and those rows by periods.

    The form is in lower case, and in its new spelling if it has one.
    """

    rows: pl.DataFrame
    by_period: csr_array

    @cached_property
    def forms(self) -> pl.DataFrame:
        """Every `form` in order, with its `tokens` and its commonest `lemma` and `pos`."""
        rows = self.rows.with_columns(tokens=self.by_period.sum(axis=1))
        words = rows.group_by("form", "lemma", "pos").agg(pl.sum("tokens"))
        is_shared = words["form"].is_duplicated()
        shared = words.filter(is_shared).sort("tokens", "lemma", "pos")
        shared = shared.group_by("form").agg(pl.last("lemma", "pos"), pl.sum("tokens"))
        return pl.concat([words.filter(~is_shared), shared]).sort("form")

    @cached_property
    def forms_by_period(self) -> csr_array:
        """The rows of `forms` by periods."""
        form = self.forms["form"].search_sorted(self.rows["form"]).to_numpy().astype(np.int64)
        return grouping(form, len(self.forms)) @ self.by_period


@dataclass(frozen=True)
class Cases:
    """Findings, numbered by their row.

    Attributes:
        words: `case`, `lemma`, `pos`, `word_class`, `status`, `category`, `value`, and `is_morphology`.
        members: The `lemma` and `pos`, as they were counted, of each `case`.
        sides: Before and after, by cases, by periods: whether the period is on that side.
        period_tokens: The size of each period.
        attested: The forms of all words.
        observed: For each `case`, `form` and `side` (0 or 1), and `genre` and `author`: the word's `tokens`, the
            `total` of its category and the `count` of its value. Rows with a `relative` are those of that other lemma.
        strata: The `tokens` of each `period` and `genre`, if texts have a genre that the test has not held still.
        names: What the attributes behind `genre` and `author` are called.
    """

    words: pl.DataFrame
    members: pl.DataFrame
    sides: Bools
    period_tokens: Floats
    attested: Attested
    observed: pl.DataFrame
    strata: pl.DataFrame
    names: dict[str, str]

    @cached_property
    def own(self) -> pl.DataFrame:
        """The rows of `observed` that are about the cases' own words."""
        return self.observed.filter(pl.col("relative").is_null())

    @cached_property
    def sizes(self) -> Floats:
        """Before and after, by cases: the size of the corpus."""
        return self.sides @ self.period_tokens

    def usage(self, case: pl.Series, forms: pl.Series) -> Floats:
        """Return before and after, by pairs of a case and a form: the form's tokens, whatever word they are of."""
        known = self.attested.forms["form"]
        row = known.search_sorted(forms).clip(upper_bound=len(known) - 1)
        is_known = (known.gather(row) == forms).to_numpy()
        return self.on_sides(case.to_numpy(), self.attested.forms_by_period[row.to_numpy()]) * is_known

    def on_sides(self, case: Ints, by_period: csr_array) -> Floats:
        """Sum each row of a matrix to the two sides of its case."""
        cells = by_period.tocoo()
        weights = self.sides[:, case[cells.row], cells.col] * cells.data
        return np.stack([np.bincount(cells.row, side, len(case)) for side in weights]).astype(float)

    def rates(self, case: pl.Series, tokens: Floats) -> Floats:
        """Return tokens before and after as a part of all tokens there."""
        return ratio(tokens, self.sizes[:, case.to_numpy()])

    def here_and_there(self, rows: pl.DataFrame, column: str) -> Floats:
        """Return the frequency of some forms on the side that each row calls `here`, and on the other."""
        rates = self.rates(rows["case"], self.usage(rows["case"], rows[column]))
        return np.where(rows["here"].to_numpy() == 0, rates, rates[::-1])

    @cached_property
    def own_forms(self) -> pl.DataFrame:
        """Each `case` and `form`, with its tokens `own_0` and `own_1`, and `all_0` and `all_1` over all words."""
        rows = self.attested.rows.with_row_index("row").join(self.members, on=["lemma", "pos"], nulls_equal=True)
        own = self.on_sides(rows["case"].to_numpy(), self.attested.by_period[rows["row"].to_numpy()])
        rows = rows.with_columns(own_0=own[0], own_1=own[1])
        capitalised = ((pl.col("own_0") + pl.col("own_1")) * pl.col("is_capitalised")).sum()
        forms = (
            rows.group_by("case", "form").agg(pl.sum("own_0", "own_1"), capitalised=capitalised).sort("case", "form")
        )
        every = self.usage(forms["case"], forms["form"])
        return forms.with_columns(all_0=every[0], all_1=every[1]).filter(pl.col("own_0") + pl.col("own_1") > 0)

    @cached_property
    def absent_forms(self) -> pl.DataFrame:
        """The forms of the new and lost words.

        `own` is the word's tokens on the side `here` that has it. `all_here` and `all_there` are the form's tokens
        over all words on that side and on the other, and `scale` is the size of the other side relative to this one.
        """
        absent = self.words.filter(pl.col("status") != "changed").select("case", here=pl.col("status") == "new")
        forms = self.own_forms.join(absent.cast({"here": pl.Int64}), on="case", maintain_order="left")
        case, here, every = forms["case"].to_numpy(), forms["here"].to_numpy(), forms["all_0", "all_1"].to_numpy()
        rows = np.arange(len(forms))
        return forms.select("case", "form", "here", own=pl.col("own_0") + pl.col("own_1")).with_columns(
            all_here=every[rows, here],
            all_there=every[rows, 1 - here],
            scale=ratio(self.sizes[1 - here, case], self.sizes[here, case]),
        )

    @cached_property
    def main_forms(self) -> pl.DataFrame:
        """The row of `absent_forms` with each word's commonest form."""
        return self.absent_forms.sort("case", -pl.col("own"), "form").unique("case", keep="first", maintain_order=True)

    @cached_property
    def shifts(self) -> pl.DataFrame:
        """The `shift` in the share of the value, for each `case` that is changed."""
        return shares(self.own).select("case", "shift")


def shares(rows: pl.DataFrame, *keys: str) -> pl.DataFrame:
    """Sum `count` and `total` on each `side`. Return `share_0`, `share_1`, `total_0`, `total_1` and their `shift`."""
    sums = {
        f"{name}_{side}": pl.col(name).filter(pl.col("side") == side).sum()
        for name in ("count", "total")
        for side in (0, 1)
    }
    found = rows.group_by("case", *keys).agg(**sums).filter(pl.col("total_0") > 0, pl.col("total_1") > 0)
    found = found.with_columns(
        **{f"share_{side}": pl.col(f"count_{side}") / pl.col(f"total_{side}") for side in (0, 1)}
    )
    return found.with_columns(shift=pl.col("share_1") - pl.col("share_0")).sort("case", *keys)


def accounted_for(cases: Cases, adjusted: pl.DataFrame, most: float = ACCOUNTS_FOR) -> pl.DataFrame:
    """Keep the rows whose adjusted `shift` is under the part `most` of their case's, and for each case the smallest."""
    rows = adjusted.join(cases.shifts.rename({"shift": "raw"}), on="case", maintain_order="left")
    rows = rows.with_columns(remains=(pl.col("shift") / pl.col("raw")).round(9)).filter(pl.col("remains") < most)
    return rows.sort("case", "remains", maintain_order=True).unique("case", keep="first", maintain_order=True)


def verdicts(rows: pl.DataFrame, reason: str, *values: pl.Expr | str) -> pl.DataFrame:
    """Return `VERDICTS` for some rows, with the values put into the reason."""
    return rows.select("case", reason=pl.format(reason, *values)).cast(VERDICTS)


def percent(share: pl.Expr | str) -> pl.Expr:
    """Write a share in a reason."""
    return pl.format("{}%", ((pl.col(share) if isinstance(share, str) else share) * 100).round().cast(pl.Int64))


def points(shift: str) -> pl.Expr:
    """Write a shift in a reason."""
    size = (pl.col(shift) * 100).round().cast(pl.Int64)
    unit = pl.when(size.abs() == 1).then(pl.lit("point")).otherwise(pl.lit("points"))
    return pl.format("{}{} {}", size.sign().replace_strict({1: "+", 0: "", -1: "−"}), size.abs(), unit)
