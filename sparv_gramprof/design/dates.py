"""Dates and ranges as people write them."""

import re
from datetime import datetime
from typing import NamedTuple

MONTH = 31
YEAR = 12 * MONTH
"""Dates are only ordered and grouped, so a calendar with equal months will do."""

_BCE = r"\s*B\.?C\.?(?:E\.?)?"


class Span(NamedTuple):
    """The first and the last day that a date may mean."""

    start: int
    end: int


def years(first: int, last: int) -> Span:
    """Return the span of some whole years."""
    return Span(first * YEAR, (last + 1) * YEAR - 1)


def parse_date(text: str, date_format: str | None = None) -> Span | None:
    """Return the span of a date or a range, or None if it is unreadable or ambiguous."""
    text = text.strip()
    if len(text) > 60:
        return None
    if date_format and (span := _formatted(text, date_format)):
        return span
    text = re.sub(r"^\[?(?:ca?\.?|circa|~)?\s*|\??\]?\??$", "", re.sub("[–—−]", "-", text), flags=re.IGNORECASE)
    return _single(text) or _range(text)


def short_range(text: str) -> Span | None:
    """Return the years that a text like `2000-09` means if it is not a month, or None if it cannot be a range."""
    match = re.fullmatch(r"([0-9]{2})([0-9]{2})\s*[-–—]\s*([0-9]{2})", text)
    return years(int(match[1] + match[2]), int(match[1] + match[3])) if match and match[3] > match[2] else None


def _formatted(text: str, date_format: str) -> Span | None:
    try:
        date = datetime.strptime(text, date_format)
    except (ValueError, re.error):
        return None
    has_day, has_month = re.search("%[djcxF]", date_format), re.search("%[mbBdjcxF]", date_format)
    return _day(date.year, date.month if has_month else 0, date.day if has_day else 0)


def _day(year: int, month: int, day: int) -> Span | None:
    """Return the span of a day. A month or day of 0 is unknown."""
    if month > 12 or day > MONTH or (day and not month):
        return None
    if not month:
        return years(year, year)
    start = year * YEAR + (month - 1) * MONTH
    return Span(start + day - 1, start + day - 1) if day else Span(start, start + MONTH - 1)


def _single(text: str) -> Span | None:
    time = r"(?:[T ][0-9]{1,2}[:.][0-9:.,]+ ?(?:Z|[+-][0-9:]+)?)?"
    if match := re.fullmatch(r"(?:AD )?(-?[0-9]{1,4})(?:\.0)?(?: ?(?:AD|CE))?", text):
        return _day(int(match[1]), 0, 0)
    if match := re.fullmatch(rf"([0-9]{{1,4}}){_BCE}", text):
        return _day(-int(match[1]), 0, 0)
    if match := re.fullmatch(r"([0-9]{2,3}0)(?:'?s|-talet)", text):
        year = int(match[1])
        return years(year, year + (99 if year % 100 == 0 and year < 2000 else 9))
    if match := re.fullmatch(r"([0-9]{2,3})([xX?]{1,2})", text):
        size = 10 ** len(match[2])
        return years(int(match[1]) * size, (int(match[1]) + 1) * size - 1)
    if match := re.fullmatch(rf"(-?[0-9]{{3,4}})([0-9]{{2}})([0-9]{{2}})(?:[0-9]{{6}}|{time})", text):
        return _day(*map(int, match.groups()))
    if match := re.fullmatch(rf"(-?[0-9]{{3,4}})([-/.])([0-9]{{1,2}})\2([0-9]{{1,2}}){time}", text):
        return _day(int(match[1]), int(match[3]), int(match[4]))
    if match := re.fullmatch(r"([0-9]{4})([-/]?)([0-9]{2})", text):
        year, rest = int(match[1]), int(match[3])
        last = year + (rest - year) % 100
        # 1978/79 and 197879 are sessions, and 1850-99 is a range, but 1901-02 is a month.
        if last == year + 1 and (match[2] == "/" or not 1 <= rest <= 12):
            return years(year, last)
        if rest <= 12:
            return _day(year, rest, 0)
        return years(year, last) if match[2] and rest > year % 100 else None
    return None


def _range(text: str) -> Span | None:
    readings = set()
    for mark in re.finditer(r"\s*(?:\.\.|/|\sto\s|(?<=[^\s-])\s*-)\s*", text):
        first, last = text[: mark.start()], text[mark.end() :]
        if re.search(f"{_BCE}$", last) and first.isdecimal():
            first += " BC"
        if mark[0].strip() == "/" and min(len(first), len(last)) < 4:
            continue
        if mark[0] != ".." and re.fullmatch(r"0?[0-9]|1[0-2]", first) and len(last) == 4:  # 04-1893 may be a month.
            continue
        start, end = _single(first), _single(last)
        if start and end and start.start <= end.start:
            readings.add(Span(start.start, end.end))
    return readings.pop() if len(readings) == 1 else None
