"""Finding the format of a folder's sources."""

import re
from pathlib import Path
from typing import NamedTuple

from sparv_gramprof.config.formats import FORMATS, ending_of
from sparv_gramprof.core.files import walk
from sparv_gramprof.errors import InputError
from sparv_gramprof.readers.stream import open_source

_RAW = {".txt": "text_import", ".docx": "docx_import", ".odt": "odt_import", ".pdf": "pdf_import"}
_SAMPLE_FILES = 6


class Found(NamedTuple):
    """Source files, and what reads them: one of `FORMATS`, or for raw text one of Sparv's modules."""

    kind: str
    files: list[Path]
    others: list[Path]

    @property
    def sample(self) -> list[Path]:
        """The largest file, and a few more that are spread over the folder."""
        spread = self.files[:: -(-len(self.files) // _SAMPLE_FILES)]
        return list(dict.fromkeys([max(self.files, key=_size), *spread]))


def find_format(folder: Path) -> Found:
    """Return the format that has the most bytes."""
    files = list(walk(folder))
    kinds: dict[str, list[Path]] = {}
    for path in files:
        if kind := _kind(path):
            kinds.setdefault(kind, []).append(path)
    if not kinds:
        endings = ", ".join(f".{ending}" for ending in [*(each.extension for each in set(FORMATS.values())), "txt"])
        raise InputError(
            f"{folder} has no sources{f' among files such as {files[0].name}' if files else ''}.",
            hint=f"Their names must end in {endings}, .docx, .odt or .pdf. Unpack zip and tar archives first.",
        )
    kind = max(kinds, key=lambda kind: sum(map(_size, kinds[kind])))
    found = Found(kind, kinds.pop(kind), [path for paths in kinds.values() for path in paths])
    if kind == "sparv_xml" and not any(re.search(rb"<(token|w)\s", head(path)) for path in found.sample):
        return found._replace(kind="xml_import")
    return found


def head(path: Path) -> bytes:
    """Return the first megabyte of a file."""
    with open_source(path) as stream:
        return stream.read(2**20)


def _kind(path: Path) -> str | None:
    kind = next((kind for kind in FORMATS if ending_of(path, FORMATS[kind].extensions)), None)
    if kind == "profiles_json" and not re.search(r"_(morph|synt)\.json", path.name, re.IGNORECASE):
        return None
    if kind and not re.search(FORMATS[kind].pattern, path.as_posix()):
        return None
    return kind or _RAW.get(path.suffix)


def _size(path: Path) -> int:
    return path.stat().st_size
