"""Raw text that Sparv's own importers cannot read: compressed files, and TEI together with its header."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from sparv_gramprof.errors import InputError
from sparv_gramprof.readers.plain_text import open_plain
from sparv_gramprof.readers.stream import open_source
from sparv_gramprof.readers.xml.tei import is_left_out
from sparv_gramprof.readers.xml.tei_header import header_attributes

_BLOCKS = {
    "p",
    "ab",
    "head",
    "div",
    "lg",
    "sp",
    "speaker",
    "stage",
    "u",
    "seg",
    "s",
    "item",
    "cell",
    "opener",
    "closer",
}
_NOT_THE_AUTHORS = {"note", "del", "desc", "figDesc", "teiHeader"}
_ID = "{http://www.w3.org/XML/1998/namespace}id"
_BREAK, _JOIN = "\x01", "\x02"
"""Mark the edge of a paragraph, and a line end within a word. XML cannot hold these characters."""


class RawText(NamedTuple):
    """A text with blank lines between its paragraphs, and its attributes."""

    content: str
    attributes: dict[str, str]


def read_raw(path: Path, kind: str, text_import: dict[str, Any]) -> list[RawText]:
    """Return the texts of a file in one of `RAW_FORMATS`, given the section `text_import` of the config."""
    if kind == "raw_tei":
        return list(tei_texts(path))
    content = open_plain(path, text_import).text()
    return [RawText(content.replace("\n", "\n\n") if kind == "lines" else content, {})]


def tei_texts(path: Path) -> Iterator[RawText]:
    """Yield each `<text>` of a TEI file, or each of its speeches, with the attributes of its header."""
    with open_source(path) as stream:
        try:
            root = ElementTree.parse(stream).getroot()
        except ElementTree.ParseError as error:
            hint = "Repair the file. Replace entities with their text, as `xmllint --noent` does."
            raise InputError(f"{path}: not well-formed XML: {error}.", hint=hint) from None
    for element in root.iter():
        element.tag = element.tag.rpartition("}")[2]
    for document in (element for element in root.iter() if element.tag in ("TEI", "TEI.2")):
        header = document.find("teiHeader")
        attributes = {} if header is None else header_attributes(header)
        speeches = [speech for speech in document.iter("u") if _ID in speech.attrib]
        for text in speeches or document.findall("text"):
            own = {"id": text.get(_ID) or document.get(_ID), "who": text.get("who", "").removeprefix("#")}
            if content := _tidied("".join(_running_text(text))):
                yield RawText(content, attributes | {key: value for key, value in own.items() if value})


def _running_text(element: Element) -> Iterator[str]:
    edge = _BREAK if element.tag in _BLOCKS else " " if element.tag in ("l", "lb", "pb", "cb") else ""
    yield _JOIN if element.get("break") == "no" else edge
    yield element.text or ""
    for child in element:
        if child.tag not in _NOT_THE_AUTHORS and not is_left_out(child.tag, element.tag):
            yield from _running_text(child)
        yield child.tail or ""
    yield edge


def _tidied(text: str) -> str:
    paragraphs = re.sub(rf"[-¬]?\s*{_JOIN}\s*", "", text).split(_BREAK)
    return "\n\n".join(filter(None, (" ".join(paragraph.split()) for paragraph in paragraphs)))
