"""Finding where the dates are: in an attribute of the texts, or in the names of the files."""

import re
from collections.abc import Mapping

from sparv_gramprof.cli.survey.draft import Draft
from sparv_gramprof.design.dates import parse_date

_USUAL = ("datefrom", "date", "year")
_YEAR = r"(?:1\d|20)\d\d"
_DATES = [rf"{_YEAR}-[01]\d-[0-3]\d", rf"{_YEAR}[01]\d[0-3]\d", rf"{_YEAR}-{_YEAR}", _YEAR]
_DATES += [rf"{_YEAR}(?:-?[01]\d-?[0-3]\d)?"]
_IN_FILE_NAME = "(?=[^/]*$)"


def find_dates(attributes: Mapping[str, list[str]], sampled: int, names: list[str], draft: Draft) -> None:
    """Set what gives the periods, given the attributes of the texts in so many files, and the paths of all files."""
    usual = [key for name in _USUAL for key in attributes if key.lower() == name]
    dated = {key: [value for value in values if re.search("[1-9]", value)] for key, values in attributes.items()}
    for key in usual:
        if dated[key]:
            # These need no setting: each text takes the first that it has.
            if sum(len(dated[each]) for each in usual) < sampled and not _from_names(names, draft, "year"):
                draft.doubts.append(f"Only some texts have a {key}. The others are left out.")
            if wrong := next((value for value in dated[key] if not parse_date(value)), None):
                draft.doubts.append(f"The date {wrong[:40]!r} is ambiguous. Set `date_format`, such as '%d/%m/%Y'.")
            return
    for key, values in sorted(dated.items(), key=lambda item: len(item[0])):
        named = re.search("dat[eu]|year|time|publ|issued|created|when|^[aå]r$", key, re.IGNORECASE)
        if named and values and all(re.search(_YEAR, value) and parse_date(value) for value in values):
            draft.set("date", key, f"Such as {values[0]}.")
            return
    if "period" in attributes:
        draft.set("period_attribute", "period", "List the values under `periods` to give their order.")
    elif not _from_names(names, draft) and not _from_groups(names, draft):
        have = f" The texts have: {', '.join(list(attributes)[:20])}." if attributes else ""
        draft.doubts.append(
            f"No dates were found.{have} Set `date` to a text attribute, or `path_pattern` to a pattern for file names "
            r"such as '(?P<date>\d{4})', or `period_attribute` for periods that are not dates."
        )


def _from_names(names: list[str], draft: Draft, group: str = "date") -> bool:
    """Take the most exact date that nearly all dated names have. Of several, take the one with a fixed place."""
    patterns = [rf"(?<!\d)(?P<date>{date})(?!\d)" for date in _DATES]
    if any("/" in name and re.search(patterns[-1], name.rpartition("/")[0]) for name in names):
        patterns = [pattern + _IN_FILE_NAME for pattern in patterns] + patterns  # A file's date goes before a folder's.
    counts = [sum(bool(re.search(pattern, name)) for name in names) for pattern in patterns]
    if max(counts) * 2 < len(names):
        return False
    first = patterns[counts.index(max(counts))]
    matches = {each: [match for name in names if (match := re.search(each, name))] for each in (first, f".*{first}")}
    starts, ends = matches.values()
    before = {len(re.findall(r"[\W_]", match.string[: match.start("date")])) for match in starts}
    after = {len(re.findall(r"[\W_]", match.string[match.end("date") :])) for match in ends}
    differing = [one.string for one, other in zip(starts, ends, strict=True) if one["date"] != other["date"]]
    pattern = f".*{first}" if differing and len(after) < len(before) else first
    example = matches[pattern][0]
    draft.set("path_pattern", pattern.replace("<date>", f"<{group}>"), f"Finds {example['date']} in {example.string}.")
    if differing:
        which = "first" if pattern == first else "last"
        draft.doubts.append(f"Names such as {differing[0]} have several dates. Check that the {which} is the one.")
    if undated := [name for name in names if not re.search(pattern, name)]:
        draft.doubts.append(f"{len(undated):,} file names, such as {undated[0]}, have no date. They are left out.")
    return True


def _from_groups(names: list[str], draft: Draft) -> bool:
    """Take periods from names like `corpus1`, or from a few subfolders."""
    for pattern in (r"(?P<period>(?:corpus|period)[_-]?\d+)", r"^(?P<period>[^/]+)/"):
        matches = [re.search(pattern, name) for name in names]
        periods = sorted({match["period"] for match in matches if match}, key=_naturally)
        if all(matches) and 2 <= len(periods) <= 20:
            draft.set("path_pattern", pattern)
            draft.set("period_attribute", "period")
            draft.set("periods", periods, "In order.")
            draft.doubts.append(f"Found no dates, so the periods are {', '.join(periods)}. Check their order.")
            return True
    return False


def _naturally(name: str) -> str:
    return re.sub(r"\d+", lambda number: number[0].zfill(20), name)
