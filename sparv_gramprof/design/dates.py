"""Dates and ranges as people write them."""

import re
from collections.abc import Iterable
from datetime import datetime
from typing import NamedTuple

import polars as pl

MONTH = 31
YEAR = 12 * MONTH
"""Dates are only ordered and grouped, so a calendar with equal months will do."""

_BCE = r"(?:b\.? ?c\.?(?: ?e\.?)?|f\. ?kr\.?|fkr|f\.v\.t\.?|v\. ?chr\.?|av\. ?j\.?-?c\.?|a\. ?c\.)"
_CE = r"(?:a\.? ?d\.?|c\.? ?e\.?|e\. ?kr\.?|ekr|n\. ?chr\.?|apr?\. ?j\.?-?c\.?|d\. ?c\.)"
_CENTURY = r"(?:centur(?:y|ies)|cent\.?|c\.?|jh\.?|jahrhundert|siècle|siglo|saec\.?|sec\.?|s\.|årh\.?)"
_ORDINAL = r"([0-9]{1,2}|[ivx]{1,5})(?:st|nd|rd|th|e|ème|\.)?"
_DOUBT = r"^[\[(]|\??[\])]?\??$|(?<![\w.])(?:circa|ca?\.?|about|around|~) ?(?=-?[0-9](?![0-9]*(?:st|nd|rd|th)))"
"""Brackets, question marks and words for "about", none of which moves a date."""
_ROMAN = "i ii iii iv v vi vii viii ix x xi xii xiii xiv xv xvi xvii xviii xix xx xxi".split()  # noqa: SIM905
_MONTHS = ["jan", "feb", "mar", "apr", "ma[yj]", "jun", "jul", "aug", "sep", "o[ck]t", "nov", "dec"]
_PARTS = {
    "early|beginning": (1, 3),
    "mid|middle": (2, 3),
    "late|end": (3, 3),
    **{f"(?:{word}) half": (place, 2) for place, word in enumerate(["first|1st", "second|2nd"], 1)},
    **{
        f"(?:{word}) quarter": (place, 4)
        for place, word in enumerate(["first|1st", "second|2nd", "third|3rd", "fourth|4th|last"], 1)
    },
}
"""Which of how many equal parts a phrase means."""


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
    if span := _in_digits(text):
        return span
    text = re.sub(r"^C(?=[0-9]{1,2}$)", "century ", re.sub("[–—−]", "-", " ".join(text.split()))).lower()
    text = re.sub(_DOUBT, "", text)
    text = re.sub(r"^between (.*) and ", r"\1..", text.strip())
    return _bound(text) or _single(text) or _range(text)


def looks_dated(values: pl.Series) -> pl.Series:
    """Say which values are meant as dates. `None` and `unknown` are not, as they have no number."""
    return values.str.contains(r"[1-9]|(?i)\b[ivx]{2,}e?\b").fill_null(False)


def settled_format(dates: Iterable[str]) -> str | None:
    """Return the format of dates like `03/04/1893`, if others beside them, such as `25/11/1853`, show their order."""
    matches = [match for date in dates if (match := re.fullmatch(r"([0-9]{1,2})([-/])([0-9]{1,2})\2[0-9]{4}", date))]
    day_is_first, day_is_second = (any(int(match[group]) > 12 for match in matches) for group in (1, 3))
    if day_is_first == day_is_second:
        return None
    return matches[0][2].join(["%d", "%m", "%Y"] if day_is_first else ["%m", "%d", "%Y"])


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


def _bound(text: str) -> Span | None:
    """Read a date with an open end as the nearest year that it allows: `after 1400` is 1401."""
    match = re.fullmatch(r"(not )?(?:(after|post|efter|>)|before|ante|pre|före|<)[ -]?(.*)", text)
    if not match or not (span := _single(match[3])):
        return None
    first, last = span.start // YEAR, span.end // YEAR
    year = (last if match[2] else first) if match[1] else (last + 1 if match[2] else first - 1)
    return years(year, year)


def _single(text: str) -> Span | None:
    """Read one date, which may be as long as a century, with its era."""
    for phrase, (place, parts) in _PARTS.items():
        if (match := re.fullmatch(rf"(?:{phrase})(?: of)?(?: the)?[ -](.*)", text)) and (span := _single(match[1])):
            length = (span.end + 1 - span.start) // parts
            return Span(span.start + (place - 1) * length, span.start + place * length - 1)
    if match := re.fullmatch(rf"{_BCE} ?(.+)|(.+?) ?{_BCE}", text):
        rest = match[1] or match[2]
        if century := _century(rest):
            return years(-100 * century, -100 * century + 99)
        return years(-int(rest), -int(rest)) if re.fullmatch("[0-9]{1,4}", rest) else None
    if century := _century(text) or _century(text := re.sub(rf"^{_CE} ?| ?{_CE}$", "", text)):
        return years(100 * century - 100, 100 * century - 1)
    return _in_digits(text) or _with_month_name(text)


def _century(text: str) -> int | None:
    """Return the number of a century such as `12th c.` or `saec. XII`."""
    if not (match := re.fullmatch(rf"{_ORDINAL}[ -]?{_CENTURY}|{_CENTURY} ?{_ORDINAL}", text)):
        return None
    number = match[1] or match[2]
    return _ROMAN.index(number) + 1 if number in _ROMAN else int(number) if number.isdecimal() else None


def _with_month_name(text: str) -> Span | None:
    """Read `12 April 1893`, `April 12, 1893` or `Apr. 1893`, in English or Swedish."""
    day = r"(?:([0-9]{1,2})(?:st|nd|rd|th|\.)?,?[ -])?"
    if not (match := re.fullmatch(rf"{day}([a-z]{{3,9}})\.?,?[ -]{day}([0-9]{{3,4}})", text)):
        return None
    month = next((number for number, name in enumerate(_MONTHS, 1) if re.match(name, match[2])), None)
    return _day(int(match[4]), month, int(match[1] or match[3] or 0)) if month else None


def _in_digits(text: str) -> Span | None:
    time = r"(?:[t ][0-9]{1,2}[:.][0-9:.,]+ ?(?:z|[+-][0-9:]+)?)?"
    if match := re.fullmatch(r"([-+]?[0-9]{1,4})(?:\.0)?", text):
        return _day(int(match[1]), 0, 0)
    if match := re.fullmatch(r"([0-9]{1,2})\. ?([0-9]{1,2})\. ?([0-9]{4})", text):  # With dots, the day comes first.
        return _day(int(match[3]), int(match[2]), int(match[1]))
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
    for mark in re.finditer(r"\s*(?:\.\.|/|\s(?:to|x|or)\s|(?<=[^\s-])\s*-)\s*", text):
        first, last = text[: mark.start()], text[mark.end() :]
        # In `200-100 BC` and `12th-13th century`, the words at the end go with both numbers.
        if (words := re.fullmatch(rf"(?:[0-9]+|{_ORDINAL}) ?((?:{_CENTURY} ?)?(?:{_BCE}|{_CE})?)", last)) and words[2]:
            first += f" {words[2]}" * bool(re.fullmatch(rf"[0-9]+|{_ORDINAL}", first))
        elif words := re.match(rf"{_CENTURY} ?(?={_ORDINAL}$)", first):
            last = words[0] + last
        if mark[0].strip() == "/" and min(len(first), len(last)) < 4:
            continue
        if mark[0] != ".." and re.fullmatch(r"0?[0-9]|1[0-2]", first) and len(last) == 4:  # 04-1893 may be a month.
            continue
        start, end = _single(first), _single(last)
        if start and end and start.start <= end.start:
            readings.add(Span(start.start, end.end))
    return readings.pop() if len(readings) == 1 else None
