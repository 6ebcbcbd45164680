"""Finding where the dates of writing are: in an attribute, a table, the names of the files or an id.

Each place that has dates is a reading. One is written to the config if it is plausible and no other contradicts it.
"""

import re
from collections.abc import Iterator
from typing import Any, NamedTuple

import polars as pl

from sparv_gramprof.cli.survey.draft import Draft, flow
from sparv_gramprof.cli.survey.names import YEAR, date_patterns
from sparv_gramprof.cli.survey.sample import Sample
from sparv_gramprof.config import Options
from sparv_gramprof.design import dates
from sparv_gramprof.design.attributes import Attributes
from sparv_gramprof.design.timeline import date_attributes

_DATE_NAME = re.compile(
    r"^from$|dat[eau]|year|time|publ|issued|creat|when|writ|compos|edition|centur|jahr|ann[ée]|(^|_)[aå]r$", re.I
)
_NOT_OF_WRITING = re.compile(
    r"export|digit|modif|updat|revis|download|access|crawl|scan|ocr|process|annot|releas|electronic|import|convert|"
    r"birth|born|death|died|dateto|timeto|timefrom|timeslot",
    re.IGNORECASE,
)
_DIGITAL_AGE, _GENERATION = 1990, 30
UNDECIDED = "undecided"


class Reading(NamedTuple):
    """A way to date the texts: its settings, an example, each sampled text's years, and a reason to doubt it."""

    settings: dict[str, Any]
    example: str
    years: list[range | None]
    objection: str | None = None

    def agrees(self, other: "Reading") -> bool:
        """Say whether two readings give nearly all texts the same year, or the next."""
        pairs = [(one, two) for one, two in zip(self.years, other.years, strict=False) if one and two]
        return sum(one.start <= two.stop and two.start <= one.stop for one, two in pairs) >= 0.8 * len(pairs)

    @property
    def dated(self) -> int:
        """The number of sampled texts that it dates."""
        return sum(map(bool, self.years))

    def __str__(self) -> str:
        settings = " with ".join(f"`{key}: {flow(value)}`" for key, value in self.settings.items())
        return f"{settings} ({self.example})"


def find_dates(sample: Sample, draft: Draft) -> None:
    """Set what gives the periods, or say what the user has to choose."""
    attributes = Attributes(sample.texts, Options.of(draft.settings), is_whole=False)
    usual = date_attributes(attributes)
    in_names = list(_in_names(sample))
    if usual:
        _check_usual(attributes, usual, in_names, draft)
        return
    readings = [*_in_attributes(attributes), *in_names]
    readings += [] if any(not each.objection for each in readings) else _in_ids(sample)
    plausible = sorted((each for each in readings if not each.objection), key=lambda each: -each.dated)
    if plausible and all(plausible[0].agrees(other) for other in plausible[1:]):
        _write(plausible[0], sample, draft)
    elif plausible:
        draft.doubts.append(f"The dates can be read in several ways. Choose one: {'; or '.join(map(str, plausible))}.")
    elif attributes.find("period") is not None:
        draft.set("period_attribute", "period", "List the values under `periods` to give their order.")
    elif readings:
        draft.doubts.append(
            f"Found numbers that may not be years, since {readings[0].objection}. If they are, set {readings[0]}. "
            "Otherwise give the dates in a table, and name that in `text_metadata`."
        )
    elif not _from_groups(sample.names, draft):
        own = [name for name in attributes.names if name not in ("file", "text")]
        draft.doubts.append(
            f"No dates were found.{' The texts have: ' + ', '.join(own[:20]) + '.' if own else ''} List the dates in a "
            "table with the columns file and date, and name it in `text_metadata`. Or set `date` to a text attribute, "
            r"`path_pattern` to a pattern for file names such as '(?P<date>\d{4})', or `period_attribute` for "
            "periods that are not dates."
        )


def years_of(values: pl.Series) -> list[range | None]:
    """Return the years that each date spans, or None if it is none or cannot be read."""
    distinct = values.drop_nulls().unique().to_list()
    date_format = dates.settled_format(distinct)
    spans = {value: dates.parse_date(value, date_format) for value in distinct if value.strip("0-")}
    found = {
        value: range(span.start // dates.YEAR, span.end // dates.YEAR + 1) for value, span in spans.items() if span
    }
    return list(map(found.get, values))


def usual_dates(attributes: Attributes, names: list[str]) -> pl.Series:
    """Return the first of some attributes that each text has a date in."""
    columns = (attributes.get(name, "date") for name in names)
    return pl.select(pl.coalesce(each.set(~dates.looks_dated(each), None) for each in columns)).to_series()


def _check_usual(attributes: Attributes, names: list[str], in_names: list[Reading], draft: Draft) -> None:
    """Check the attributes that date texts without any setting."""
    values = usual_dates(attributes, names)
    stated = Reading({"date": names[0]}, f"such as {values.drop_nulls()[0]}", years_of(values))
    others = [each for each in (*in_names, *_in_attributes(attributes)) if not each.objection]
    first = min((each.start for each in stated.years if each), default=0)
    for other in others if first >= _DIGITAL_AGE else ():
        if not other.agrees(stated) and min(each.start for each in other.years if each) < first - _GENERATION:
            draft.set("date", UNDECIDED, "See the top of this file.")
            other = other._replace(settings={"date": "date"} | other.settings)
            draft.doubts.append(f"The texts' {names[0]} may be that of a digital edition. Choose {stated} or {other}.")
            return
    if values.has_nulls():
        if len(in_names) == 1 and not in_names[0].objection and "year" not in names:
            pattern = in_names[0].settings["path_pattern"].replace("<date>", "<year>")
            draft.set("path_pattern", pattern, f"For the texts without a date. Finds {in_names[0].example}.")
        else:
            lacking = f"The others, {values.null_count():,} of {len(values):,}, are left out."
            draft.doubts.append(f"Only some texts have a {names[0]}. {lacking}")
    _note_unreadable(values, stated.years, draft)


def _note_unreadable(values: pl.Series, years: list[range | None], draft: Draft) -> None:
    if wrong := [value for value, span in zip(values, years, strict=True) if value and not span]:
        draft.doubts.append(
            f"{len(wrong):,} of the dates, such as {wrong[0][:40]!r}, are ambiguous or unreadable. Set `date_format`, "
            "such as '%d/%m/%Y', or correct them."
        )


def _in_attributes(attributes: Attributes) -> Iterator[Reading]:
    """Yield the attributes whose name and values are those of a date."""
    for name in sorted(attributes.names, key=len):
        values = attributes.find(name)
        if values is None or not _DATE_NAME.search(name) or _NOT_OF_WRITING.search(name):
            continue
        values = values.set(~dates.looks_dated(values), None)
        years = years_of(values)
        # A small number is more often a count than a year, unless it has an era or a sign.
        is_dated = values.drop_nulls().str.contains(r"[0-9]{3}|^-[0-9]|[A-Za-z]{2}").mean()
        if values.count() >= len(values) / 2 and sum(map(bool, years)) >= 0.8 * values.count() and is_dated:
            yield Reading({"date": name}, f"such as {values.drop_nulls()[0]}", years)


def _in_names(sample: Sample) -> Iterator[Reading]:
    for pattern, example, objection in date_patterns(sample.names):
        yield Reading({"path_pattern": pattern}, example, _years_in(sample.texts["source"], pattern), objection)


def _in_ids(sample: Sample) -> list[Reading]:
    """Return the readings of the ids of texts, or else of those of sentences."""
    names = sample.texts["name"]
    readings = [
        Reading({"attribute_patterns": {"text": pattern}}, example, _years_in(names, pattern), objection)
        for pattern, example, objection in date_patterns(names.unique(maintain_order=True).to_list())
    ]
    # What stands before a sentence's own numbers names its text.
    pattern = rf"^(?P<work>.*?(?<!\d)(?P<date>{YEAR})(?!\d).*?)[\W_]+s?\d[\d\W_]*$"
    matches = [match for name in sample.sentence_ids if (match := re.search(pattern, name))]
    works = list(dict.fromkeys(match["work"] for match in matches))
    if not readings and len(matches) > 0.9 * len(sample.sentence_ids) and 1 < len(works) <= len(matches) / 2:
        objection = next((each.objection for each in date_patterns(works)), None)
        example = f"{matches[0]['date']} in {matches[0].string}"
        readings.append(Reading({"attribute_patterns": {"sent_id": pattern}}, example, [], objection))
    return readings


def _years_in(names: pl.Series, pattern: str) -> list[range | None]:
    return years_of(
        pl.Series([match and match["date"] for match in (re.search(pattern, name) for name in names)], dtype=pl.String)
    )


def _write(reading: Reading, sample: Sample, draft: Draft) -> None:
    for key, value in reading.settings.items():
        draft.set(key, value, f"The dates, {reading.example}." if key == "date" else f"Finds {reading.example}.")
    pattern = reading.settings.get("path_pattern")
    if pattern and (undated := [name for name in sample.names if not re.search(pattern, name)]):
        draft.doubts.append(f"{len(undated):,} file names, such as {undated[0]}, have no date. They are left out.")
    elif not pattern and (lacking := len(reading.years) - reading.dated):
        draft.doubts.append(f"{lacking:,} of {len(reading.years):,} texts have no readable date. They are left out.")


def _from_groups(names: list[str], draft: Draft) -> bool:
    """Take periods from names like `corpus1`. A few subfolders may be periods too, but also genres or languages."""
    for pattern in (r"(?P<period>(?:corpus|period)[_-]?\d+)", r"^(?P<period>[^/]+)/"):
        matches = [re.search(pattern, name) for name in names]
        periods = sorted({match["period"] for match in matches if match}, key=_naturally)
        if not (all(matches) and 2 <= len(periods) <= 20):
            continue
        if all(re.search(r"(?i)\d|early|late|old|middle|new|modern|before|after", period) for period in periods):
            draft.set("path_pattern", pattern)
            draft.set("period_attribute", "period")
            draft.set("periods", periods, "In order.")
            draft.doubts.append(f"Found no dates, so the periods are {', '.join(periods)}. Check their order.")
            return True
        settings = {"path_pattern": pattern, "period_attribute": "period"}
        draft.doubts.append(f"If the subfolders are periods, set {Reading(settings, ', '.join(periods), [])}.")
    return False


def _naturally(name: str) -> str:
    return re.sub(r"\d+", lambda number: number[0].zfill(20), name)
