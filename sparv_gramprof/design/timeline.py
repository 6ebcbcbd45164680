"""Placing each text in a period, or leaving it out for a stated reason."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any
from unicodedata import normalize

import numpy as np
import polars as pl

from sparv_gramprof.config.groups.texts import TextOptions
from sparv_gramprof.core.arrays import Bools, Floats, Ints, encode
from sparv_gramprof.core.files import digest
from sparv_gramprof.design.attributes import Attributes
from sparv_gramprof.design.dates import MONTH, YEAR, looks_dated, parse_date, settled_format
from sparv_gramprof.design.periods import Ends, date_ends, dated_periods, name_ends, named_periods
from sparv_gramprof.errors import ConfigError, InputError

NOT_SELECTED, UNDATED, VAGUE, OUTSIDE = "not selected by where", "no date", "date too vague", "outside the periods"
COPY, UNREADABLE = "copy of another text", "date unreadable"
_MOST_UNREADABLE, _FUTURE = 1 / 3, 2200 * YEAR
_DATES = ("dateformat.datefrom", "datefrom", "date", "year")
_HOW_TO_DATE = """Give dates in one of these ways:
  in file names:      path_pattern: '(?P<date>\\d{4})'
  in the sources:     `# date = 1893` in CoNLL-U, or <text date="1893">; for another attribute, set `date`
  in an id:           attribute_patterns: {doc_id: '_(?P<date>\\d{4})_'}, or the same with sent_id
  in a table:         text_metadata: metadata.csv, with columns such as file and date
  for other axes:     period_attribute: <an attribute>"""


@dataclass(frozen=True)
class Timeline:
    """The periods, and the one that each text belongs to.

    Attributes:
        labels: The periods, in order.
        period: Each text's period, or -1.
        reason: Why a text has no period.
        axis: The attribute that gave the periods.
        time: The middle of each text's date, or on other axes its period. NaN if it has none, or is not selected.
        original: The text that each text is a copy of, or -1.
        ends: The dates of each period.
    """

    labels: list[str]
    period: Ints
    reason: pl.Series
    axis: str
    time: Floats
    original: Ints
    ends: dict[str, Ends]

    @property
    def is_time(self) -> bool:
        """Whether the periods follow each other in time, unlike genres or genders."""
        return self.axis == "period" or all(ends or name[:3].isdecimal() for name, ends in self.ends.items())

    @cached_property
    def key(self) -> str:
        """A digest of the periods, and of each text's period and date."""
        return digest([self.labels, digest(self.period.tobytes() + self.time.tobytes())])


def place(attributes: Attributes, options: TextOptions, original: Ints | None = None) -> Timeline:
    """Place texts by their date, or by `period_attribute`. Those that have an `original` are left out as copies."""
    original = np.full(len(attributes), -1) if original is None else original
    selected = _selected(attributes, options) & (original < 0)
    dated = [options.date] if options.date else date_attributes(attributes)
    if options.period_attribute or (not dated and attributes.find("period") is not None):
        axis = options.period_attribute or "period"
        ends, period, reason, time = _by_value(attributes.get(axis, "period_attribute"), selected, options)
    elif dated:
        axis = " or ".join(dated)
        ends, period, reason, time = _by_date(attributes, dated, selected, options)
    else:
        have = f"The texts have the attributes: {', '.join(attributes.names)}."
        raise ConfigError(f"No text has a date. {have}", hint=_HOW_TO_DATE)
    reason[~selected] = NOT_SELECTED
    reason[original >= 0] = COPY
    period = np.where(reason == "", period, -1)
    labels = list(ends)
    filled = [labels[index] for index in np.unique(period[period >= 0])]
    if len(filled) < 2:
        left_out = ", ".join(
            f"{n:,} ({why})" for why, n in zip(*np.unique(reason, return_counts=True), strict=True) if why
        )
        which = f"only one period, {filled[0]}, has" if filled else "none has"
        raise ConfigError(
            f"Change needs two periods with texts, but {which} any. Texts left out: {left_out or 'none'}.",
            hint=f"Check sparv_gramprof.periods against the texts' {axis}.",
        )
    reasons = pl.Series(reason, dtype=pl.String).replace("", None)
    return Timeline(labels, period, reasons, axis, np.where(selected, time, np.nan), original, ends)


_Assignment = tuple[dict[str, Ends], Ints, np.ndarray[tuple[int, ...], np.dtype[np.object_]], Floats]


def date_attributes(attributes: Attributes) -> list[str]:
    """Return the attributes that date texts without being named, the preferred one first. Tables go before sources."""
    found = [name for name in _DATES if (values := attributes.find(name)) is not None and looks_dated(values).any()]
    from_tables = {name.lower() for name in attributes.from_tables}
    return sorted(found, key=lambda name: name not in from_tables)


def wanted_values(setting: Any) -> list[str]:
    """Return the values that `where` gives for an attribute."""
    return [normalize("NFC", str(value)) for value in (setting if isinstance(setting, list) else [setting])]


def _selected(attributes: Attributes, options: TextOptions) -> Bools:
    selected = np.ones(len(attributes), bool)
    for name, wanted in (options.where or {}).items():
        values = attributes.get(str(name), "where")
        listed = pl.Series(wanted_values(wanted), dtype=pl.String)
        # A set such as |fiction|drama| matches each of its members.
        members = values.str.split("|").list.eval(pl.element().is_in(listed.implode())).list.any()
        selected &= (members | values.is_in(listed.implode())).fill_null(False).to_numpy()
        if not selected.any():
            raise ConfigError(
                f"sparv_gramprof.where leaves no text at '{name}: {wanted}'.",
                hint=f"Its values include: {', '.join(values.drop_nulls().unique().sort().head(20))}.",
            )
    return selected


def _by_value(column: pl.Series, selected: Bools, options: TextOptions) -> _Assignment:
    periods = named_periods(options.periods, column.filter(selected).drop_nulls().unique().to_list())
    index = {value: number for number, values in enumerate(periods.values()) for value in values}
    period = column.replace_strict(index, default=-1, return_dtype=pl.Int64).fill_null(-1).to_numpy()
    reason = np.where(column.is_null().to_numpy(), "no period", np.where(period < 0, OUTSIDE, "")).astype(object)
    return {name: name_ends(name) for name in periods}, period, reason, np.where(period < 0, np.nan, period)


def _by_date(attributes: Attributes, names: list[str], selected: Bools, options: TextOptions) -> _Assignment:
    start, end, known = np.zeros(len(attributes), np.int64), np.zeros(len(attributes), np.int64), ~selected
    written = pl.repeat(None, len(attributes), dtype=pl.String, eager=True)
    for name in names:
        column = attributes.get(name, "date")
        written = written.fill_null(column.set(~looks_dated(column), None))
        first, last, found = _spans(column, ~known, options)
        if name.endswith("datefrom"):
            _, until, has_end = _spans(attributes.find(name[:-4] + "to"), found, options)
            last = np.where(has_end, np.maximum(last, until), last)
        start[found], end[found], known = first[found], last[found], known | found
    dated, unreadable = known & selected, written.is_not_null().to_numpy() & ~known
    if unreadable.any() and unreadable.sum() >= _MOST_UNREADABLE * (dated | unreadable).sum():
        row = int(unreadable.argmax())
        file, text, value = attributes.get("file", "date")[row], attributes.get("text", "date")[row], written[row]
        raise InputError(
            f"{file}: the date '{value}' of the text '{text}' is ambiguous or unreadable, as are "
            f"{unreadable.sum():,} of {(dated | unreadable).sum():,}.",
            hint="Give the date format, such as `date_format: '%d/%m/%Y'`, or write it like 1893-04-12.",
        )
    if not dated.any():
        example = attributes.get("file", "date")[0]
        raise ConfigError(f"No text has a date in '{names[0]}'. The first file is '{example}'.", hint=_HOW_TO_DATE)
    middle = (start + end) // 2
    # Months are not chosen automatically where most texts are only dated to a year.
    by_year = options.periods is None and np.mean((end - start >= MONTH)[dated]) > 0.5
    periods = dated_periods(options.periods, (middle - by_year * (middle % YEAR))[dated])
    # The middle of a year says nothing about the month.
    longest = max(span.end - span.start + 1 for span in periods.values())
    vague = (longest < YEAR) & (end - start >= max(longest, MONTH))
    if isinstance(options.periods, str) and (dated & vague).any() and (dated & ~vague).any():
        periods = dated_periods(options.periods, middle[dated & ~vague])
    starts, ends = np.array(list(periods.values())).T
    period = np.searchsorted(starts, middle, side="right") - 1
    outside = (period < 0) | (middle > ends[period])
    reason = np.select([unreadable, ~dated, vague, outside], [UNREADABLE, UNDATED, VAGUE, OUTSIDE], "").astype(object)
    return date_ends(periods, options.periods, middle[dated]), period, reason, np.where(dated, middle, np.nan)


def _spans(column: pl.Series | None, needed: Bools, options: TextOptions) -> tuple[Ints, Ints, Bools]:
    """Return the first and last day of the dates that are needed, and which of those could be read."""
    codes, values = encode(pl.repeat(None, len(needed), dtype=pl.String, eager=True) if column is None else column)
    spans, found = np.zeros((len(values), 2), np.int64), np.zeros(len(values), bool)
    wanted, date_format = np.unique(codes[needed]), options.date_format or settled_format(values.drop_nulls())
    for code, value in zip(wanted, values.gather(wanted), strict=True):
        # Some programs write zeros for no date. A number beyond our time is a spreadsheet's count of days.
        if value and value.strip("0-") and (span := parse_date(value, date_format)) and span.start < _FUTURE:
            spans[code], found[code] = span, True
    return spans[codes, 0], spans[codes, 1], found[codes] & needed
