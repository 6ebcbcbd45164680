"""The source formats that are read directly."""

import re
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import NamedTuple

from sparv_gramprof.core.files import walk

COMPRESSIONS = {".gz": "gzip", ".bz2": "bz2", ".xz": "lzma"}


class Format(NamedTuple):
    """A source format.

    Attributes:
        extensions: The endings of its files.
        description: Its name for users.
        reader: The module below `readers` that reads it. `readers/sources.py` says what that must have.
        fallbacks: Endings that other kinds of file have too. The first that occurs is used, if no file has a usual one.
        pattern: What the path of a source must match, where other files of the layout have the same ending.
    """

    extensions: tuple[str, ...]
    description: str
    reader: str
    fallbacks: tuple[str, ...] = ()
    pattern: str = ""

    @property
    def extension(self) -> str:
        """The usual ending."""
        return self.extensions[0]


FORMATS = {
    "conllu": Format(("conllu",), "CoNLL-U", "conllu.reader", ("conll", "conllx", "txt", "tsv")),
    "vrt": Format(
        ("vrt", "vert"), "VRT or another vertical format", "markup.vrt", ("conll", "wlp", "txt", "tsv", "xml", "conllu")
    ),
    "sparv_xml": Format(("xml",), "XML exported by Sparv", "xml.reader"),
    "tei": Format(("xml",), "TEI with annotated words", "xml.reader", ("tei",)),
    "proiel": Format(("xml",), "PROIEL XML", "xml.reader"),
    "dwug": Format(("csv",), "Word usages in the DWUG layout", "dwug", ("tsv",), r"(?i)uses(/[^/]*)?\.[ct]sv[^/]*$"),
    "profiles_json": Format(
        ("json",), "Profiles as counted by Giulianelli, Kutuzov and Pivovarova's scripts", "profiles_json"
    ),
}
"""To add a format, write its reader and list it here. That also gives it an importer."""

RAW_FORMATS = {
    "text": Format(("txt",), "Raw text", "raw"),
    "lines": Format(("txt",), "Raw text with a sentence on each line", "raw"),
    "raw_tei": Format(("xml",), "TEI without annotated words", "raw"),
}
"""The formats without tokens for which we have importers."""

_DOCUMENTATION = re.compile(r"(readme|licen[cs]e|copying|changelog|requirements)\b", re.IGNORECASE)


def ending_of(path: Path, extensions: Iterable[str]) -> str | None:
    """Return a file's ending, such as `conllu.gz`, if it is one of some extensions, plain or compressed."""
    found = _ending(*extensions).search(path.name)
    return found[1] if found else None


@cache
def _ending(*extensions: str) -> re.Pattern[str]:
    endings = (extension + compression for extension in extensions for compression in ("", *COMPRESSIONS))
    return re.compile(rf"\.({'|'.join(map(re.escape, endings))})\Z", re.IGNORECASE)


def extension_of(path: Path, kind: str) -> str | None:
    """Return the ending by which a file may belong to a format, or None if it has none."""
    return ending_of(path, [*FORMATS[kind].extensions, *FORMATS[kind].fallbacks])


def is_documentation(path: Path) -> bool:
    """Say whether a file is a README or the like."""
    return bool(_DOCUMENTATION.match(path.name))


def source_files(folder: Path, kind: str) -> list[Path]:
    """Return the files of a format below a folder, plain or compressed."""
    files = [path for path in walk(folder) if re.search(FORMATS[kind].pattern, path.as_posix())]
    if usual := [path for path in files if ending_of(path, FORMATS[kind].extensions)]:
        return usual
    files = [path for path in files if not is_documentation(path)]
    others = ([path for path in files if ending_of(path, [extension])] for extension in FORMATS[kind].fallbacks)
    return next(filter(None, others), [])
