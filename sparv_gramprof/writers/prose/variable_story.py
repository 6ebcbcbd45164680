"""A variable's result in words. The report, the command and the notebook all tell it from here."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate

import polars as pl

from sparv_gramprof.model.changes import Changes
from sparv_gramprof.model.variables import NO_VARIANT, SEVERAL
from sparv_gramprof.writers.prose.glossary import units
from sparv_gramprof.writers.prose.grammar import Row
from sparv_gramprof.writers.prose.numbers import counted, percent
from sparv_gramprof.writers.prose.periods import during

_DIFFERS = 0.05
_NO_CURVE = {
    "too_few": "There are too few independent texts, or too few dates, for a curve.",
    "constant": "There is no curve, since the share is the same in every text.",
    "undated": "There is no curve, since the periods are not dates.",
}


@dataclass(frozen=True)
class VariableStory:
    """What happened to one variant of a variable. Printing it gives one paragraph.

    Attributes:
        variable: The variable.
        variant: The variant.
        is_frequency: Whether it is counted against all tokens.
        headline: One sentence on what changed.
        evidence: Sentences on the curve, the test and the groups.
        cautions: Sentences on what limits the result.
    """

    variable: str
    variant: str
    is_frequency: bool
    headline: str
    evidence: list[str]
    cautions: list[str]

    def __str__(self) -> str:
        return " ".join([self.headline, *self.evidence, *self.cautions])


def tell_variable(changes: Changes, name: str) -> list[VariableStory]:
    """Tell the story of each variant, with the one that rises fastest first."""
    rows, about = changes["variables"].filter(variable=name), changes.run["variables"][name]
    whole = rows.filter(pl.col("group").is_null())
    unclear = dict(whole.filter(pl.col("total").is_null()).select("variant", "count").rows())
    stories = []
    for row in whole.drop_nulls("total").sort(-pl.col("rate").fill_null(0), maintain_order=True).to_dicts():
        periods = changes["variable_periods"].filter(pl.col("group").is_null(), variable=name, variant=row["variant"])
        groups = rows.filter(variant=row["variant"]).drop_nulls("group").to_dicts()
        evidence = [
            *_curve(row, about["is_frequency"]),
            *_test(row, about["unit"]),
            *group_sentences(groups, about["by"]),
        ]
        cautions = [*_cautions(row), *_unclear(unclear, len(about["variants"]))]
        headline = _headline(row, periods.drop_nulls("share").to_dicts(), about["is_frequency"], changes.run)
        evidence = evidence if row["count"] else []
        stories.append(VariableStory(name, row["variant"], about["is_frequency"], headline, evidence, cautions))
    return stories


def amount(share: float, is_frequency: bool) -> str:
    """Write a share as a percentage, or a frequency per million tokens."""
    return f"{share * 1e6:,.{0 if share >= 1e-5 or not share else 1}f} per million" if is_frequency else percent(share)


def interval(row: Row, name: str) -> str:
    """Write a row's `midpoint`, `rate` or `lead` with its interval, or nothing if it has none."""
    if row[name] is None:
        return ""
    value, low, high = (
        f"{row[name + end]:z.{2 * (name == 'rate')}f}".replace("-", "−") for end in ("", "_low", "_high")
    )
    return f"{value} ({low} to {high})"


def chance(p: float) -> str:
    """Write a p value."""
    return "p < 0.001" if p < 0.001 else f"p = {p:.2g}"


def _headline(row: Row, periods: Sequence[Row], is_frequency: bool, run: Row) -> str:
    variant = f"“{row['variant']}”"
    if not row["count"]:
        return f"{variant} does not occur in the periods that were compared."
    overall = f"{amount(row['count'] / row['total'], is_frequency)} ({row['count']:,} of {row['total']:,})"
    measure = f"{'frequency' if is_frequency else 'share'} of {variant}"
    if row["p"] is None:
        return f"The {measure} is {overall}, and cannot be tested for change."
    if row["p"] > run["settings"]["alpha"]:
        return f"There is no evidence that the {measure} changed. It is {overall}."
    early = _end(periods[:-1], row["total"])
    late = _end(periods[len(early) :][::-1], row["total"])[::-1]
    before, after = (
        sum(each["count"] for each in side) / sum(each["total"] for each in side) for side in (early, late)
    )
    verb = "went" if row["fit"] == "poor" or before == after else "rose" if after > before else "fell"
    start, end = (during((side[0]["period"], side[-1]["period"]), run) for side in (early, late))
    movement = f"from {amount(before, is_frequency)} {start} to {amount(after, is_frequency)} {end}"
    dated = f", with its midpoint in {row['midpoint']:.0f}" if row["fit"] == "fits" and row["midpoint_in_data"] else ""
    return f"The {measure} {verb} {movement}{dated}."


def _end(periods: Sequence[Row], total: int) -> Sequence[Row]:
    """Return the first few periods. One alone may hold a single short text, so they have a twentieth of the cases."""
    sizes = accumulate(period["total"] for period in periods)
    return periods[: 1 + sum(size < total / 20 for size in sizes)]


def _curve(row: Row, is_frequency: bool) -> Iterator[str]:
    total = counted(row["total"], "token" if is_frequency else "case")
    yield f"It accounts for {row['count']:,} of {total} in {counted(row['texts'], 'text')}."
    if row["rate"] is not None:
        midpoint = f"Its midpoint is {interval(row, 'midpoint')}, and its" if row["midpoint"] is not None else "Its"
        yield f"{midpoint} rate is {interval(row, 'rate')} log-odds per century. The brackets hold 95% intervals."
    elif row["fit"] == "abrupt":
        when = f", between {row['midpoint_low']:.0f} and {row['midpoint_high']:.0f}" if row["midpoint"] else ""
        yield f"The texts switch all at once{when}, so no rate can be measured."
    else:
        yield _NO_CURVE[row["fit"]]


def _test(row: Row, unit: str) -> Iterator[str]:
    if row["p"] is not None:
        yield f"Shuffling {units(unit)} between periods gives {chance(row['p'])}."


def group_sentences(groups: Sequence[Row], by: str | None) -> Iterator[str]:
    """Say who leads, and whether the rates differ, given the rows of the groups."""
    levels, rates = ([row for row in groups if row[test] is not None] for test in ("lead_p", "rate_p"))
    if groups and not (levels or rates):
        yield f"Fewer than two groups by {by} have a curve, so they cannot be compared."
    differing = sorted((row for row in levels if row["lead_p"] < _DIFFERS), key=lambda row: -(row["lead"] or 0))
    others = f"“{differing[-1]['group']}”" if differing and len(levels) == 2 else "the other groups"
    for row in differing[: 1 if len(levels) == 2 else None]:
        if row["lead"] is None:
            yield f"“{row['group']}” has another level than {others} ({chance(row['lead_p'])})."
        else:
            low, high = sorted(abs(row[end]) for end in ("lead_low", "lead_high"))
            years = f"{abs(row['lead']):.0f} years ({low:.0f} to {high:.0f}; {chance(row['lead_p'])})"
            yield f"“{row['group']}” {'leads' if row['lead'] > 0 else 'lags behind'} {others} by {years}."
    if levels and not differing:
        yield f"There is no evidence that any group by {by} leads ({chance(min(row['lead_p'] for row in levels))})."
    if rates and (odd := min(rates, key=lambda row: row["rate_p"]))["rate_p"] < _DIFFERS:
        which = f", most clearly that of “{odd['group']}”" if len(rates) > 2 else ""
        effect = ", so any lead varies over time" if levels else ""
        yield f"The groups' rates differ{which} ({chance(odd['rate_p'])}){effect}."
    elif rates:
        yield f"The groups' rates may be equal, as the constant rate hypothesis predicts ({chance(odd['rate_p'])})."


def _cautions(row: Row) -> Iterator[str]:
    if row["fit"] == "poor":
        yield (
            f"An S-curve does not fit: the texts bend away from it ({chance(row['fit_p'])}). Trust the shares by "
            "period more than the curve."
        )
    if row["fit"] == "flat":
        yield "The rate may be 0, so the curve dates nothing."
    if row["midpoint_in_data"] is False:
        years = f"{row['first_year']:.0f}–{row['last_year']:.0f}"
        yield f"The midpoint lies outside the data, which cover {years}. It is an extrapolation."


def _unclear(unclear: dict[str, int], variants: int) -> Iterator[str]:
    for name, what in ((NO_VARIANT, "no variant"), (SEVERAL, "several variants")):
        if name in unclear and variants > 1:
            yield f"Left out of the shares: {counted(unclear[name], 'case')} that fit {what}."
