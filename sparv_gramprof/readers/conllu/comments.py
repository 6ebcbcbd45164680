"""Texts and their attributes, from the comments of a CoNLL-U file."""

import re
from collections.abc import Iterable
from functools import lru_cache
from itertools import groupby
from operator import itemgetter

import numpy as np
import polars as pl

from sparv_gramprof.config import Options
from sparv_gramprof.core.arrays import Ints
from sparv_gramprof.model.tokens import ATTRIBUTE, DATE_KEYS, NAME_KEYS

Comment = tuple[str, str | None]

_ALWAYS_WATCHED = {*DATE_KEYS, "author", "genre", "title", "doc_id", "text_id"}
OF_SENTENCES = ["text", "sent_id", "newpar", "newpar id", "par_id", "para_id", "translit"]
_WORDING = re.compile(r"text([\[_:.-].*)?|.*[_-]text|translation.*|gloss.*", re.IGNORECASE)
"""Keys such as `text_en` and `orig_text`, which hold a sentence and say nothing about its text."""
_DOCUMENT_ID = f"{ATTRIBUTE}doc_id"
"""Names a text that no `# newdoc` does. `text_id` cannot, as it may hold a sentence in Indonesian."""
_MAX_ATTRIBUTES = 200


def is_sparv_export(start: bytes) -> bool:
    """Say whether Sparv's `conll_export` wrote a file. It declares the columns, and gives no sentence's text."""
    return start.startswith(b"# global.columns = ") and b"\n# text =" not in start


def watched_keys(options: Options) -> list[str]:
    """Return the comment keys whose change starts a new text, even without `# newdoc`."""
    named = {name.lower().rpartition(":")[2] for name in options.text_attributes.difference(options.path_groups)}
    return sorted(_ALWAYS_WATCHED | named)


class Texts:
    """Follows the texts of one file from batch to batch.

    Args:
        watched: The result of `watched_keys`.
        keep_all: Whether other comments are attributes too. Any of them may quote a sentence.

    Attributes:
        varying: As in a `Batch`.
        is_sparv_export: Whether the comments are the attributes of XML elements, as `conll_export` writes them.
    """

    def __init__(self, watched: list[str], *, keep_all: bool) -> None:
        self._watched, self._keep_all = set(watched), keep_all
        self._count = 0
        self._current: dict[str, str | None] = {"name": None}
        self._columns: set[str] = set()
        self.varying: set[str] = set()
        self.is_sparv_export = False

    def split(self, comments: pl.DataFrame, sentences: int) -> tuple[Ints, pl.DataFrame]:
        """Return each sentence's text, and the texts that start here.

        Args:
            comments: `sentence`, `key` and `value` of the comments before each sentence, less those `OF_SENTENCES`.
            sentences: The number of sentences.
        """
        is_file_start = not self._count
        has_element_names = self.is_sparv_export or any(
            key.startswith("text_") for key in set(comments["key"].to_list())
        )
        started = {0: self._current} if is_file_start else {}
        for sentence, rows in groupby(comments.iter_rows(), itemgetter(0)):
            pairs = [(key, value) for _, key, value in rows]
            pairs = self._without_element_names(pairs) if has_element_names else pairs
            if text := self._text_after(pairs, is_first=is_file_start and sentence == 0):
                started[sentence] = self._current = text
        numbers = np.searchsorted(list(started), np.arange(sentences), side="right") + self._count - 1
        self._count += len(started)
        names = dict.fromkeys(["name", *(name for text in started.values() for name in text)])
        columns = [pl.Series(name, [text.get(name) for text in started.values()], pl.String) for name in names]
        return numbers, pl.DataFrame(columns)

    def identifies(self, column: str) -> bool:
        """Say whether a column tells texts apart. Any other comment may be about the first sentence alone."""
        return column.removeprefix(ATTRIBUTE).lower() in self._watched

    def _without_element_names(self, comments: list[Comment]) -> list[Comment]:
        """Translate the comments of Sparv's export, which writes `<text date="1893">` as `# text_date = 1893`."""
        plain: list[Comment] = []
        of_text: dict[str, str | None] = {}
        for key, value in comments:
            element, _, name = key.partition("_")
            if element == "text" and name and self.is_sparv_export:
                of_text[name] = value
            elif name in DATE_KEYS and (element == "text" or self.is_sparv_export):
                plain += [(name, value), (f"meta::{key}", value)]
            else:
                plain.append((key, value))
        if of_text:
            plain.append(("newdoc id", next(filter(None, map(of_text.get, NAME_KEYS)), None)))
            plain += [(f"meta::{prefix}{name}", value) for name, value in of_text.items() for prefix in ("", "text_")]
        return plain

    def _text_after(self, comments: Iterable[Comment], *, is_first: bool) -> dict[str, str | None] | None:
        """Return the text that a sentence's comments start, if any. Attributes hold until the next `# newdoc`."""
        marks: dict[str, str | None] = {}
        watched: dict[str, str | None] = {}
        others: dict[str, str] = {}
        for key, value in comments:
            is_mark, column, folded, is_wording = _meaning(key)
            if is_mark:
                if column in marks:  # What came before belongs to a document without sentences.
                    marks, watched, others = {}, {}, {}
                marks[column] = value
            elif value is not None and folded in self._watched:
                watched[column] = value
            elif value is not None and self._keep_all and not is_wording:
                others[column] = value
        given_id = watched.get(_DOCUMENT_ID)
        if marks or is_first:
            self._columns.update(list(others)[: max(_MAX_ATTRIBUTES - len(self._columns), 0)])
            kept = {column: value for column, value in others.items() if column in self._columns}
            return {"name": next(filter(None, reversed(marks.values())), given_id), **kept, **watched}
        for column, value in others.items():
            if self._current.get(column) != value and len(self.varying) < _MAX_ATTRIBUTES:
                self.varying.add(column)
        if watched.items() <= self._current.items():
            return None
        is_other_id = given_id and given_id != self._current.get(_DOCUMENT_ID)
        return self._current | watched | ({"name": given_id} if is_other_id else {})


@lru_cache(4096)
def _meaning(key: str) -> tuple[bool, str, str, bool]:
    """Return whether a key starts a document, its column, its name in lower case, and whether it holds a sentence."""
    is_metadata = key.startswith("meta::")
    key = re.sub(r"^newdoc[ _]", "newdoc ", key.removeprefix("meta::"))
    name = key.removeprefix("newdoc ")
    is_wording = not is_metadata and bool(_WORDING.fullmatch(name))
    return key in ("newdoc", "newdoc id"), ATTRIBUTE + name, name.lower(), is_wording
