"""The attributes of a text, from its `<teiHeader>`."""

import re
from collections.abc import Iterator
from xml.etree.ElementTree import Element

from sparv_gramprof.design.dates import Span, parse_date, years

_DATED_PARTS = {"sourceDesc", "creation", "settingDesc", "correspAction"}
"""The parts of a header that describe the source. The others, such as `publicationStmt`, describe the file."""
_ABOUT_OTHERS = {"author", "editor", "person", "persName", "respStmt", "title", "note", "relatedItem", "seriesStmt"}
_ABOUT_OTHERS |= {"provenance", "acquisition", "additional", "physDesc"}
_DIGITAL = re.compile(r"digit|electr|online|access|download|ebook|scan|^web|^url|receiv", re.IGNORECASE)
_WEB_AGE = years(1990, 9999)
_FIELDS = {
    "title": ["fileDesc/titleStmt/title[@type='main']", "fileDesc/titleStmt/title"],
    "author": ["fileDesc/titleStmt/author", "fileDesc/sourceDesc//author"],
    "genre": ["profileDesc/textClass/classCode", "profileDesc/textClass/keywords//term"],
}


def header_attributes(header: Element) -> dict[str, str]:
    """Return `date`, `title`, `author`, `genre`, `language` and ELTeC's keys, given a header without namespaces."""
    attributes = {}
    for key, paths in _FIELDS.items():
        attributes[key] = next(filter(None, (_text(each) for path in paths for each in header.iterfind(path))), "")
    for language in header.findall("profileDesc/langUsage/language")[:1]:
        attributes["language"] = language.get("ident", "")
    for element in header.iterfind("profileDesc/textDesc/*[@key]"):
        attributes[element.tag] = element.attrib["key"]
    attributes["date"] = _earliest(list(_source_dates(header, is_about_source=False)))
    return {key: value for key, value in attributes.items() if value}


def _earliest(dates: list[str]) -> str:
    """A text is written before it is printed, and printed before it is reprinted."""
    readable = {date: span for date in dates if (span := _span(date))}
    if not readable:
        return next(iter(dates), "")
    date = min(readable, key=lambda date: (readable[date].end, -readable[date].start))
    return date if parse_date(date) else _only_year(date)


def _source_dates(element: Element, *, is_about_source: bool) -> Iterator[str]:
    if element.tag in _ABOUT_OTHERS or _DIGITAL.search(element.get("type", "")):
        return
    if element.tag in ("date", "origDate"):
        if is_about_source and re.search("[1-9IVX]", date := _date(element)):
            yield date
        return
    is_about_source = is_about_source or element.tag in _DATED_PARTS
    # A recent date beside a web address, in a reference that does not say what it is, is that of a digital copy.
    is_online = element.tag == "bibl" and not element.get("type") and _has_address(element)
    for child in element:
        for date in _source_dates(child, is_about_source=is_about_source):
            if not (is_online and (span := _span(date)) and span.start >= _WEB_AGE.start):
                yield date


def _date(element: Element) -> str:
    """Return a date from the attributes of an element, or else from its text."""
    first, last = (element.get(one) or element.get(other) for one, other in (("from", "notBefore"), ("to", "notAfter")))
    exact = element.get("when") or element.get("when-iso") or element.get("value")
    if exact or (first and last):
        return exact or f"{first}..{last}"
    return first or last or _text(element)


def _span(date: str) -> Span | None:
    return parse_date(date) or parse_date(_only_year(date))


def _only_year(text: str) -> str:
    """Return the year in a text such as `Lisboa, 12 de Maio de 1893`, if it has just one."""
    found = set(re.findall(r"(?<!\d)(?:1\d|20)\d\d(?!\d)", text))
    return found.pop() if len(found) == 1 else ""


def _has_address(element: Element) -> bool:
    return any("://" in f"{each.text}{each.get('target')}" for each in element.iter())


def _text(element: Element) -> str:
    return " ".join(" ".join(element.itertext()).split())
