"""PROIEL XML, the format of the Syntacticus treebanks."""

from pathlib import Path
from typing import Any, ClassVar

from sparv_gramprof.config import Options
from sparv_gramprof.readers.xml.tokens import XmlTokens

_METADATA = {
    "title": "title",
    "author": "author",
    "chronology-composition": "date",
    "chronology-manuscript": "manuscript_date",
}
"""The children of `<source>` that become attributes. Its other dates are those of editions and of the treebank."""


class ProielTokens(XmlTokens):
    """Reads each `<source>` as a text."""

    renamed: ClassVar = {
        "id": "ref",
        "part-of-speech": "pos",
        "morphology": "msd",
        "head-id": "head",
        "relation": "deprel",
    }

    def __init__(self, path: Path, options: Options) -> None:
        super().__init__(path, options)
        self._source_depth = -1
        self._metadata: list[str] | None = None

    def _start(self, name: str, attributes: dict[str, Any]) -> None:
        if name == "source":
            self._source_depth = self._depth + 1
        elif name in _METADATA and self._depth == self._source_depth:
            self._metadata = []
            self._parser.CharacterDataHandler = self._characters
        super()._start(name, {} if name == "proiel" else attributes)  # The root has the time of the export.

    def _characters(self, text: str) -> None:
        if self._metadata is None:
            super()._characters(text)
        else:
            self._metadata.append(text)

    def _end(self, name: str) -> None:
        super()._end(name)
        if self._metadata is not None and name in _METADATA:
            self.structure.describe({_METADATA[name]: " ".join("".join(self._metadata).split())})
            self._metadata = None
