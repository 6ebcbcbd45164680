"""The source formats that are read directly."""

from pathlib import Path
from typing import NamedTuple

from sparv_gramprof.core.files import walk

COMPRESSIONS = {".gz": "gzip", ".bz2": "bz2", ".xz": "lzma"}


class Format(NamedTuple):
    """A source format, and the module below `readers` that reads it."""

    extension: str
    description: str
    reader: str


FORMATS = {
    "conllu": Format("conllu", "CoNLL-U", "conllu.reader"),
    "vrt": Format("vrt", "VRT, as used by Korp and the Corpus Workbench", "markup.vrt"),
    "sparv_xml": Format("xml", "XML exported by Sparv", "markup.sparv_xml"),
    "profiles_json": Format(
        "json", "Profiles as counted by Giulianelli, Kutuzov and Pivovarova's scripts", "profiles_json"
    ),
}


def extension_of(path: Path, kind: str) -> str | None:
    """Return the ending, such as `conllu.gz`, by which a file belongs to a format, or None if it does not."""
    for compression in ("", *COMPRESSIONS):
        ending = FORMATS[kind].extension + compression
        if path.name.lower().endswith(f".{ending}"):
            return path.name[-len(ending) :]
    return None


def source_files(folder: Path, kind: str) -> list[Path]:
    """Return the files of a format below a folder, plain or compressed."""
    return [path for path in walk(folder) if extension_of(path, kind)]
