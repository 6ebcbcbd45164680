"""Sentences, texts and their attributes, from the tags around the tokens of VRT and XML."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple, NoReturn

from sparv_gramprof.config import Options
from sparv_gramprof.model.tokens import ATTRIBUTE, DATE_KEYS, NAME_KEYS
from sparv_gramprof.readers.conllu.comments import watched_keys

MAX_DEPTH = 200
MAX_ATTRIBUTES = 250

_SENTENCES = ("sentence", "s", "sent")
_PARTS = {
    "paragraph",
    "p",
    "page",
    "pb",
    "seg",
    "note",
    "line",
    "lb",
    "chapter",
    "section",
    "div",
    "head",
    "ne",
    "link",
    "a",
}


class Start(NamedTuple):
    """A run of tokens: its first token's row in the file, its text, and whether a sentence element marks it."""

    row: int
    text: int
    id: str | None
    marked: bool


@dataclass(eq=False, slots=True)
class _Element:
    name: str
    attributes: dict[str, str]


def watched_attributes(options: Options) -> list[str]:
    """Return the attributes that start a new text when they change inside one. A chapter's title does not."""
    named = {name.lower().replace(":", "_") for name in options.text_attributes}
    qualified = {name.lower().replace(":", "_") for name in options.text_attributes if ":" in name}
    return sorted((named | DATE_KEYS | {"author", "genre"}).intersection(watched_keys(options)) | qualified)


class Structure:
    """Follows the tags of one file. Each is given with the number of tokens before it.

    Attributes:
        starts: Where sentences, and runs of tokens outside sentences, start. The caller empties it.
        texts: The name and attributes of each new text. The caller empties it.
        seen: The names of the elements that were met.
    """

    def __init__(self, options: Options, fail: Callable[[str, str], NoReturn]) -> None:
        self.starts: list[Start] = []
        self.texts: list[dict[str, str | None]] = []
        self.seen: set[str] = set()
        self._fail, self._watched = fail, set(watched_attributes(options))
        self._text_name = options.text_element or "text"
        self._sentence_names = {options.sentence_element} if options.sentence_element else set(_SENTENCES)
        self._parts = (_PARTS | self._sentence_names) - {self._text_name}
        self._is_watched = lru_cache(4096)(self._is_watched)  # type: ignore[method-assign]
        self._open: list[_Element] = []
        self._sentence: _Element | None = None
        self._sentence_id: str | None = None
        self._overlap: str | None = None
        self._row, self._count = 0, 0
        self._ended = self._stale = True
        self._text: tuple[_Element | None, dict[str, str]] | None = None
        self._columns: set[str] = set()

    def reach(self, row: int) -> None:
        """Note that the tokens up to a row stand within the elements that are open now."""
        if row > self._row:
            if self._ended:
                if self._stale:
                    self._find_text()
                marked = self._sentence is not None
                self.starts.append(Start(self._row, self._count - 1, self._sentence_id if marked else None, marked))
            self._row, self._ended = row, False

    def pause(self, row: int) -> None:
        """Note a blank line or a tag, which ends a run of tokens outside sentences."""
        self.reach(row)
        self._ended |= self._sentence is None

    def open(self, name: str, attributes: dict[str, str], row: int) -> None:
        """Note a start tag."""
        self.pause(row)
        element = _Element(name, attributes)
        if name == self._text_name:
            self._sentence, self._ended, self._stale = None, True, True
        if name in self._sentence_names:
            # Sparv writes a sentence that crosses a page as two elements that share an `_overlap`.
            overlap = attributes.get("_overlap")
            self._ended = overlap is None or overlap != self._overlap
            self._sentence, self._sentence_id = element, attributes.get("id") or attributes.get("_id")
            self._overlap = overlap
        if attributes and name in self._parts:
            element.attributes = {key: value for key, value in attributes.items() if self._is_watched(name, key)}
        if element.attributes:
            self._stale = True
        if name == self._text_name or name in self._sentence_names:
            self.seen.add(name)
        self._open.append(element)
        if len(self._open) > MAX_DEPTH:
            self._fail(f"more than {MAX_DEPTH} elements are open at once", "Are end tags missing?")

    def close(self, name: str, row: int) -> None:
        """Note the end of the innermost element of a name, if one is open. In VRT, elements may overlap."""
        self.reach(row)
        for index in range(len(self._open) - 1, -1, -1):
            if self._open[index].name == name:
                element = self._open.pop(index)
                if element is self._sentence or name == self._text_name:
                    self._sentence = None
                if element.attributes or name == self._text_name:
                    self._stale = True
                self._ended |= self._sentence is None
                return

    def describe(self, attributes: dict[str, str]) -> None:
        """Add attributes to the innermost open element, such as those of a header within it."""
        if self._open:
            self._open[-1].attributes = self._open[-1].attributes | attributes
            self._stale = True

    def attribute(self, name: str, key: str) -> str | None:
        """Return an attribute of the innermost open element of a name."""
        return next((element.attributes.get(key) for element in reversed(self._open) if element.name == name), None)

    def _is_watched(self, element: str, key: str) -> bool:
        return key.lower() in self._watched or f"{element}_{key}".lower() in self._watched

    def _find_text(self) -> None:
        """Start a new text, if the next sentence is not in the same as the last."""
        end = len(self._open) if self._sentence is None else self._open.index(self._sentence) + 1
        around = self._open[:end]
        self._stale = any(element.attributes for element in self._open[end:])
        candidates = [element for element in around if element.name == self._text_name]
        candidates = candidates or list(filter(self._could_be_text, around))
        text = candidates[-1] if candidates else None
        depth = around.index(text) + 1 if text else 0
        inherited: dict[str, str] = {}
        for element in around[:depth]:
            for key, value in element.attributes.items():
                _add(inherited, element.name, key, value)
        own: dict[str, str] = {}
        for element in around[depth:]:
            for key, value in element.attributes.items():
                asked = f"{element.name}_{key}".lower() in self._watched
                if key.lower() in DATE_KEYS or (key.lower() in self._watched and key not in inherited):
                    _add(own, element.name, key, value)
                elif asked:
                    own[f"{element.name}_{key}"] = value
        if (text, own) != self._text:
            self._text = text, own
            self._start_text(text, inherited | {key: value for key, value in own.items() if _is_given(value)})

    def _could_be_text(self, element: _Element) -> bool:
        keys = {key.lower() for key in element.attributes}
        is_identified = not keys.isdisjoint([*NAME_KEYS, *DATE_KEYS])
        return is_identified and element.name not in self._parts and element.name != "corpus"

    def _start_text(self, text: _Element | None, attributes: dict[str, str]) -> None:
        name = next(filter(None, map(text.attributes.get, NAME_KEYS)), None) if text else None
        self.texts.append({"name": name, **{ATTRIBUTE + key: value for key, value in attributes.items()}})
        self._count += 1
        self._columns.update(attributes)
        if len(self._columns) > 2 * MAX_ATTRIBUTES:  # Each has a plain and a qualified name.
            self._fail(f"the texts have more than {MAX_ATTRIBUTES:,} different attributes", "Remove those not needed.")


def _is_given(value: str) -> bool:
    return value not in ("", "None", "__UNDEF__")


def _add(attributes: dict[str, str], element: str, key: str, value: str) -> None:
    """Give an attribute as `speech_date`, and as `date` unless that would hide the text's name or file."""
    attributes[f"{element}_{key}"] = value
    if key not in ("text", "file") and (_is_given(value) or key not in attributes):
        attributes[key] = value
