"""Every form of `periods`: ranges, steps, the automatic choice, and the values of an attribute."""

import re
from collections.abc import Iterable
from itertools import pairwise
from typing import Any

import numpy as np

from sparv_gramprof.core.arrays import Ints
from sparv_gramprof.design.dates import MONTH, YEAR, Span, parse_date, short_range, years
from sparv_gramprof.errors import ConfigError

Ends = list[str] | None
"""The first and the last date of a period, like 1893, 1893-04 or 1893-04-12, if it has dates."""

MAX_PERIODS = 2000
_STEPS = {"month": MONTH, "year": YEAR, "decade": 10 * YEAR, "century": 100 * YEAR}
_ROUND_STEPS = [MONTH, *(YEAR * n for n in (1, 2, 5, 10, 20, 25, 50, 100, 200, 250, 500, 1000))]
_TEXTS_PER_PERIOD, _MOST_AUTOMATIC = 8, 12
_FORMS = 'Write a step (month, year, decade, century, "25 years") or ranges, such as ["1800-1899", "1900-1940"].'


def dated_periods(setting: Any, days: Ints) -> dict[str, Span]:
    """Return the periods in order, by label, for texts dated to these days."""
    if setting is None:
        return _automatic(days)
    if isinstance(setting, str) and (step := _step(setting)):
        return _steps(step, days)
    if isinstance(setting, str):
        setting = setting.split(",")
    entries = list(setting.items()) if isinstance(setting, dict) else [_labelled(entry) for entry in setting]
    if not entries:
        raise ConfigError("sparv_gramprof.periods is empty.", hint=_FORMS)
    check_number(len(entries))
    spans = _spans([written for _, written in entries])
    periods = sorted(zip((str(label) for label, _ in entries), spans, strict=True), key=lambda period: period[1])
    for (label, span), (next_label, next_span) in pairwise(periods):
        if span.end >= next_span.start:
            raise ConfigError(
                f"sparv_gramprof.periods: {label} and {next_label} overlap.",
                hint="Ranges include both ends: write 1800-1899 and 1900-1999, not 1800-1900.",
            )
    if len(dict(periods)) < len(periods):
        raise ConfigError("sparv_gramprof.periods uses a label twice.", hint="Give each period its own label.")
    return dict(periods)


def named_periods(setting: Any, values: list[str]) -> dict[str, list[str]]:
    """Return the periods in order, each with the values of `period_attribute` that belong to it."""
    if setting is None:
        ordered = sorted(values, key=_natural)
        periods = {value: [value] for value in ordered}
    elif isinstance(setting, dict):
        periods = {str(key): list(map(str, v if isinstance(v, list) else [v])) for key, v in setting.items()}
    else:
        listed = setting.split(",") if isinstance(setting, str) else setting
        periods = {str(value).strip(): [str(value).strip()] for value in listed}
    check_number(len(periods))
    named = [value for members in periods.values() for value in members]
    if len(set(named)) < len(named):
        raise ConfigError("sparv_gramprof.periods puts a value in two periods.", hint="Name each value once.")
    return periods


def date_ends(periods: dict[str, Span], setting: Any, days: Ints) -> dict[str, Ends]:
    """Return each period's first and last date.

    The last of a series of steps ends in the year of the last text, if over a fifth of it lies beyond that.
    """
    name, (start, end) = list(periods.items())[-1]
    limit = (int(days.max()) // YEAR + 1) * YEAR - 1
    if isinstance(setting, str) and _step(setting) and start < limit < end - (end - start) / 5:
        periods = periods | {name: Span(start, limit)}
    return {name: _ends(span) for name, span in periods.items()}


def name_ends(name: str) -> Ends:
    """Return the first and the last year of a period whose name is a year or a range of years."""
    match = re.fullmatch(r"([0-9]{3,4})(?: ?[-–] ?([0-9]{3,4}))?", name)
    return [match[1], match[2] or match[1]] if match else None


def _ends(span: Span) -> Ends:
    parts = (
        1
        + any(day % YEAR for day in (span.start, span.end + 1))
        + any(day % MONTH for day in (span.start, span.end + 1))
    )
    dates = ([str(day // YEAR), f"{day % YEAR // MONTH + 1:02}", f"{day % MONTH + 1:02}"] for day in span)
    return ["-".join(date[:parts]) for date in dates]


def check_number(periods: int) -> None:
    """Refuse more periods than can be meant."""
    if periods > MAX_PERIODS:
        raise ConfigError(
            f"sparv_gramprof.periods gives {periods:,} periods; the limit is {MAX_PERIODS:,}.",
            hint="Choose longer periods, and check for a text with a wrong date.",
        )


def _natural(value: str) -> list[tuple[int, str]]:
    pieces = re.findall(r"^-[0-9]{1,18}|[0-9]{1,18}|[^0-9]+", value)
    return [(int(piece), "") if piece[-1] in "0123456789" else (0, piece) for piece in pieces] + [(0, value)]


def _labelled(entry: Any) -> tuple[Any, Any]:
    if isinstance(entry, dict) and len(entry) == 1:
        return next(iter(entry.items()))
    return ("-".join(map(str, entry)) if isinstance(entry, list) else str(entry).strip(), entry)


def _spans(entries: list[Any]) -> list[Span]:
    """Read the periods together: `2000-09` is a decade beside `2010-19`, but a month beside `2000-10`."""
    texts = ["..".join(map(str, each)) if isinstance(each, list | tuple) else str(each).strip() for each in entries]
    spans = list(map(_span, texts))
    as_years = {row: span for row, text in enumerate(texts) if (span := short_range(text)) and span != spans[row]}
    plain = [span for row, span in enumerate(spans) if row not in as_years]
    either = [as_years.get(row, span) for row, span in enumerate(spans)]
    overlap = any(first.end >= second.start for first, second in pairwise(sorted(either)))
    if not as_years or any(span.end - span.start + 1 < YEAR for span in plain):
        return spans
    if plain:
        return either
    if overlap:
        return spans
    # Ranges such as 2000-04 and 2005-09 follow each other without a gap. Months that far apart are unlikely.
    if all(first.end + 1 == second.start for first, second in pairwise(sorted(either))):
        return either
    raise ConfigError(
        f"sparv_gramprof.periods: '{texts[min(as_years)]}' may be a month or a range of years.",
        hint="Write years in full, like 2000-2009, and a month like 2000-09..2000-09.",
    )


def _span(text: str) -> Span:
    # Among periods, 1-1000 is a range of years, though as a text's date it could be a month.
    if (span := parse_date(re.sub(r"^([0-9]{1,2})-(?=[0-9]{4}$)", r"\1..", text))) is None:
        raise ConfigError(f"sparv_gramprof.periods: '{text}' is neither a step nor a range of dates.", hint=_FORMS)
    return span


def _step(setting: str) -> int | None:
    text = setting.strip().lower().replace("centuries", "century")
    match = re.fullmatch(r"([1-9][0-9]{0,3})?[ -]*(month|year|decade|century)s?", text)
    return int(match[1] or 1) * _STEPS[match[2]] if match else None


def _steps(step: int, days: Ints) -> dict[str, Span]:
    first, last = int(days.min()) // step, int(days.max()) // step
    check_number(last - first + 1)
    return _by_label(_nth_step(step, index) for index in range(first, last + 1))


def _nth_step(step: int, index: int) -> Span:
    return Span(index * step, (index + 1) * step - 1)


def _by_label(spans: Iterable[Span]) -> dict[str, Span]:
    return {_label(span): span for span in spans}


def _label(span: Span) -> str:
    first, last = span.start // YEAR, span.end // YEAR
    if span == years(first, last):
        return str(first) if first == last else f"{first}-{last}"
    months = dict.fromkeys(f"{day // YEAR}-{day % YEAR // MONTH + 1:02}" for day in span)
    return "..".join(months)


def _automatic(days: Ints) -> dict[str, Span]:
    """Return the periods of the shortest round step that gives about eight texts to each, in 2 to 12 periods.

    Where no such step has enough texts on both sides of some boundary for a test, the texts are split in two.
    """
    most = min(max(len(days) // _TEXTS_PER_PERIOD, 2), _MOST_AUTOMATIC)
    steps = _ROUND_STEPS if len(np.unique(days // YEAR)) <= 2 and len(np.unique(days % YEAR)) > 1 else _ROUND_STEPS[1:]
    evenest, cut = _evenest_cut(days // steps[0])
    enough = min(max(len(days) // 3, 1), _TEXTS_PER_PERIOD, evenest)
    for step in steps:
        filled = np.unique(days // step).tolist()
        if len(filled) <= most and _evenest_cut(days // step)[0] >= enough:
            has_room = filled[-1] - filled[0] < min(2 * len(filled), _MOST_AUTOMATIC)
            spans = (_nth_step(step, index) for index in (range(filled[0], filled[-1] + 1) if has_room else filled))
            extent = years(int(days.min()) // YEAR, int(days.max()) // YEAR)
            return _by_label(Span(max(start, extent.start), min(end, extent.end)) for start, end in spans)
    first, middle, end = (int(index) * steps[0] for index in (days.min() // steps[0], cut, days.max() // steps[0] + 1))
    return _by_label([Span(first, middle - 1), Span(middle, end - 1)])


def _evenest_cut(periods: Ints) -> tuple[int, int]:
    """Return the most texts that a boundary between periods can leave on its smaller side, and the period after it."""
    filled, sizes = np.unique(periods, return_counts=True)
    before = np.cumsum(sizes) - sizes
    smaller = np.minimum(before, len(periods) - before)
    return int(smaller.max()), int(filled[smaller.argmax()])
