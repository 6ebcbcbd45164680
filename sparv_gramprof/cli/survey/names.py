"""Finding dates and authors in file names and ids."""

import re
from collections.abc import Sequence
from datetime import date
from typing import NamedTuple

YEAR = r"(?:1\d|20)\d\d"
_DATES = [rf"{YEAR}-[01]\d-[0-3]\d", rf"{YEAR}[01]\d[0-3]\d", rf"{YEAR}-{YEAR}", YEAR]
_DATES += [rf"{YEAR}(?:-?[01]\d-?[0-3]\d)?"]
_IN_FILE_NAME = "(?=[^/]*$)"
_COUNTER = re.compile(r"(?i)(?:^|[\W_])(?:no|nr|num|id|ms|page|pg|vol|issue|item)[\W_]?$")
_PRINT_AGE = 1500
_FEWEST_AUTHORS = 3


class DatePattern(NamedTuple):
    """A pattern with the group `date`, an example of what it finds, and why that may not be a date."""

    pattern: str
    example: str
    objection: str | None


def date_patterns(names: Sequence[str]) -> list[DatePattern]:
    """Return the patterns for the most exact date that most names have: one, or two if names have two such dates."""
    patterns = [rf"(?<!\d)(?P<date>{each})(?!\d)" for each in _DATES]
    if any("/" in name and re.search(patterns[-1], name.rpartition("/")[0]) for name in names):
        patterns = [pattern + _IN_FILE_NAME for pattern in patterns] + patterns  # A file's date goes before a folder's.
    counts = [sum(bool(re.search(pattern, name)) for name in names) for pattern in patterns]
    if not names or max(counts) * 2 < len(names):
        return []
    first = patterns[counts.index(max(counts))]
    matches = {each: [match for name in names if (match := re.search(each, name))] for each in (first, f".*{first}")}
    starts, ends = matches.values()
    if any(one["date"] != other["date"] for one, other in zip(starts, ends, strict=True)):
        # Of two numbers, the date is the one with a fixed place. The other may be part of a title.
        before = {len(re.findall(r"[\W_]", match.string[: match.start("date")])) for match in starts}
        after = {len(re.findall(r"[\W_]", match.string[match.end("date") :])) for match in ends}
        if len(before) != len(after):
            del matches[first if len(after) < len(before) else f".*{first}"]
    else:
        del matches[f".*{first}"]
    return [
        DatePattern(pattern, f"{found[0]['date']} in {found[0].string}", _objection(found, names))
        for pattern, found in matches.items()
    ]


def _objection(matches: list[re.Match[str]], names: Sequence[str]) -> str | None:
    """Say why the numbers look like serial numbers, if they do."""
    if any(len(match["date"]) > 4 for match in matches):
        return None
    years = [int(match["date"]) for match in matches]
    frames = {(match.string[: match.start("date")], match.string[match.end("date") :]) for match in matches}
    if max(years) > date.today().year:
        return f"{max(years)} is in the future"
    if all(_COUNTER.search(before) for before, _ in frames):
        return "they follow a word that counts things"
    if len(frames) == 1:
        before, after = next(iter(frames))
        others = set(names) - {match.string for match in matches}
        for name in sorted(others):
            if re.fullmatch(rf"{re.escape(before)}[0-9]+{re.escape(after)}", name):
                return f"{name} has no year in that place"
        if min(years) < _PRINT_AGE:
            return f"they run from {min(years)} to {max(years)}, and are all that tells the names apart"
    return None


def author_pattern(names: Sequence[str]) -> tuple[str, str] | None:
    """Return the start of a pattern with the group `author`, and an example, if a field of the names looks like one.

    That is a field of capitalised words that has many values, some of which recur.
    """
    fields = [name.rpartition("/")[2].partition(".")[0].split("_") for name in names]
    for index, values in enumerate(zip(*fields, strict=False)):
        is_name = sum(value[:1].isupper() and not value.isupper() and not re.search(r"\d", value) for value in values)
        if is_name >= 0.9 * len(values) and _FEWEST_AUTHORS <= len(set(values)) <= 0.9 * len(values):
            skipped = "[^_/]*_" * index
            return rf"^(?=(?:.*/)?{skipped}(?P<author>[^_/.]*)[^/]*$)", f"{values[0]} in {names[0]}"
    return None
