"""Runs of periods in words. `run` is the record of the run, which has each period's first and last date."""

from collections.abc import Mapping
from typing import Any

Run = Mapping[str, Any]
Stretch = tuple[str, str]
"""The names of the first and the last of some consecutive periods."""

_MOST_LISTED = 3
_MONTHS = "January February March April May June July August September October November December"


def side(row: Mapping[str, Any], name: str) -> Stretch:
    """Return the periods `before` or `after` in a row of `scores`."""
    return row[f"{name}_from"], row[f"{name}_to"]


def around(period: str, run: Run) -> tuple[Stretch, Stretch]:
    """Return the compared periods before a period, and those from it on."""
    names = run["compared"]
    return (names[0], names[names.index(period) - 1]), (period, names[-1])


def span(stretch: Stretch, run: Run) -> str:
    """Write "1880–1940" or "March 2020–June 2020", or where periods have no dates, "“a”, “b” or “c”"."""
    first, last = (run["periods"][name] for name in stretch)
    if first and last:
        return "–".join(map(_date, dict.fromkeys([first[0], last[1]])))
    names = list(run["periods"])
    *others, final = (f"“{name}”" for name in names[names.index(stretch[0]) : names.index(stretch[1]) + 1])
    if not others:
        return final
    if run["axis_is_time"] or len(others) >= _MOST_LISTED:
        return f"{others[0]} through {final}"
    return f"{', '.join(others)} or {final}"


def heading(period: str, run: Run) -> str:
    """Name one period in a table."""
    return span((period, period), run) if run["periods"][period] else period


def during(stretch: Stretch, run: Run) -> str:
    """Write "in 1880–1940", or on an axis that is not time, "where gender is “f”"."""
    return f"in {span(stretch, run)}" if run["axis_is_time"] else f"where {run['axis']} is {span(stretch, run)}"


def _date(date: str) -> str:
    """Write a year, a month or a day that is given like 1893, 1893-04 or 1893-04-12."""
    year, *rest = date.removeprefix("-").split("-")
    parts = [*(str(int(day)) for day in rest[1:]), *(_MONTHS.split()[int(month) - 1] for month in rest[:1]), year]
    return " ".join(parts) + " BC" * date.startswith("-")
