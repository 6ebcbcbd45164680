"""Finding the sources in a folder, and their format, from what the files hold."""

import re
from collections import Counter, defaultdict
from pathlib import Path
from typing import NamedTuple

from sparv_gramprof.config.formats import COMPRESSIONS, FORMATS, RAW_FORMATS, ending_of, is_documentation, source_files
from sparv_gramprof.core.files import walk
from sparv_gramprof.errors import InputError
from sparv_gramprof.readers.stream import open_source
from sparv_gramprof.readers.xml.reader import dialect

_DOCUMENTS = {"docx": "docx_import", "odt": "odt_import", "pdf": "pdf_import"}
_BY_ENDING = {"conllu": "conllu", "vrt": "vrt", "vert": "vrt", "xml": "xml_import", "txt": "text_import"}
"""The format of a file whose content does not say otherwise."""
_ENDINGS = [
    *dict.fromkeys(each for form in FORMATS.values() for each in (*form.extensions, *form.fallbacks)),
    *_DOCUMENTS,
]
_NO_SOURCE = re.compile(
    r"(^|/)(targets\.txt$|stats\.xml$|truth/|export/|sparv-workdir/)|(^|[^a-z])meta(data)?\b[^/]*\.(tsv|txt)$",
    re.IGNORECASE,
)
_SAMPLE_FILES, _MOST_FOLDERS, _FEWEST_TOKENS = 6, 30, 10


class Found(NamedTuple):
    """Source files, and what reads them: one of `FORMATS` or `RAW_FORMATS`, or one of Sparv's modules."""

    kind: str
    files: list[Path]
    others: list[Path]

    @property
    def sample(self) -> list[Path]:
        """A few of the files."""
        return _sample(self.files)

    @property
    def importer(self) -> str:
        """The value of `import.importer`."""
        return f"sparv_gramprof:{self.kind}" if self.kind in FORMATS | RAW_FORMATS else f"{self.kind}:parse"

    @property
    def description(self) -> str:
        """The format's name for users."""
        name = (FORMATS | RAW_FORMATS)[self.kind].description if self.kind in FORMATS | RAW_FORMATS else "Raw text"
        return name if self.kind in FORMATS else f"{name}, which Stanza will parse"


def find_format(folder: Path) -> Found:
    """Return the format that has the most bytes. Files with one ending in one subfolder are taken to be alike."""
    if uses := source_files(folder, "dwug"):
        return Found("dwug", uses, [])
    files = list(walk(folder))
    names = {path: path.relative_to(folder).as_posix() for path in files if not is_documentation(path)}
    tops = {path: name.partition("/")[0] if "/" in name else "" for path, name in names.items()}
    by_folder = len(set(tops.values())) <= _MOST_FOLDERS
    alike: dict[tuple[str, str], list[Path]] = defaultdict(list)
    for path, name in names.items():
        if (ending := ending_of(path, _ENDINGS)) and not _NO_SOURCE.search(name):
            alike[ending.lower().partition(".")[0], tops[path] if by_folder else ""].append(path)
    kinds: dict[str, list[Path]] = defaultdict(list)
    for (extension, _), paths in alike.items():
        if kind := _kind_of_all(paths, extension):
            kinds[kind] += paths
    if not kinds:
        raise InputError(
            f"{folder} has no sources{f' among files such as {files[0].name}' if files else ''}.",
            hint=f"Their names must end in .{', .'.join(_ENDINGS)}. Unpack zip and tar archives first.",
        )
    kind = max(kinds, key=lambda kind: sum(map(unpacked_size, kinds[kind])))
    chosen = set(kinds.pop(kind))
    found = Found(kind, [path for path in files if path in chosen], [path for each in kinds.values() for path in each])
    return _raw_text(found, names) if kind == "text_import" else found


def head(path: Path) -> bytes:
    """Return the first megabyte of a file."""
    with open_source(path) as stream:
        return stream.read(2**20)


def unpacked_size(path: Path) -> int:
    """Return about how many bytes a file has when it is unpacked."""
    return path.stat().st_size * (8 if path.suffix.lower() in COMPRESSIONS else 1)


def _sample(files: list[Path]) -> list[Path]:
    """Return the largest file, and a few more that are spread over the list."""
    spread = files[:: -(-len(files) // _SAMPLE_FILES)]
    return list(dict.fromkeys([max(files, key=unpacked_size), *spread]))


def _kind_of_all(paths: list[Path], extension: str) -> str | None:
    if extension == "json":
        return "profiles_json" if any(re.search(r"(?i)_(morph|synt)\.json", path.name) for path in paths) else None
    if extension in _DOCUMENTS:
        return _DOCUMENTS[extension]
    sizes: Counter[str | None] = Counter()
    for path in _sample(paths):
        sizes[_kind(head(path), extension)] += unpacked_size(path)
    return sizes.most_common(1)[0][0]


def _kind(start: bytes, extension: str) -> str | None:
    """Return the format of a file, among those whose importer takes its ending."""
    lines = start.decode(errors="replace").lstrip("\ufeff").splitlines()[:5000]
    rows = [line.split("\t") for line in lines if line.strip() and not line.lstrip().startswith(("<", "# "))]
    is_markup = start.lstrip(b"\xef\xbb\xbf \r\n").startswith(b"<")
    likely = []
    if is_markup and re.search(rb"<(token|w|pc|tok)[\s>]", start):
        likely.append(dialect(start))
    if not is_markup and _is_conll(rows):
        likely.append("conllu")
    if _is_vertical(rows) and (is_markup or extension != "conllu"):
        likely.append("vrt")
    if is_markup and dialect(start) == "tei":
        likely.append("raw_tei")
    formats = FORMATS | RAW_FORMATS
    possible = (kind for kind in likely if extension in (*formats[kind].extensions, *formats[kind].fallbacks))
    return next(possible, _BY_ENDING.get(extension))


def _is_conll(rows: list[list[str]]) -> bool:
    """Say whether rows have CoNLL's ten columns, with a word's number first and its head's seventh."""
    fitting = [row for row in rows if len(row) == 10 and row[0][:1].isdigit() and re.fullmatch(r"-?[0-9]+|_", row[6])]
    return bool(rows) and len(fitting) >= 0.9 * len(rows)


def _is_vertical(rows: list[list[str]]) -> bool:
    """Say whether rows are tokens: they have as many short cells each, and their words recur."""
    if len(rows) < _FEWEST_TOKENS or (width := Counter(map(len, rows)).most_common(1)[0][0]) < 2:
        return False
    full = [row for row in rows if len(row) == width]
    words = next((each for each in zip(*full, strict=True) if sum(map(str.isdigit, each)) < len(each) / 2), ())
    is_short = sum(len(cell) for row in full for cell in row) < 40 * width * len(full)
    is_short = is_short and sum(" " in cell for row in full for cell in row[:2]) < 0.1 * len(full)
    return len(full) >= 0.8 * len(rows) and is_short and 2 < len(set(words)) < 0.95 * len(full)


def _raw_text(found: Found, names: dict[Path, str]) -> Found:
    """Choose among plain text files. SemEval has each corpus twice, as words and as lemmas, with a sentence a line."""
    corpora = [path for path in found.files if re.search(r"(^|/)corpus\d+/(token|lemma)/", names[path])]
    if corpora:
        return Found("lines", [path for path in corpora if "/token/" in names[path]] or corpora, found.others)
    is_packed = any(path.suffix.lower() in COMPRESSIONS for path in found.files)
    return found._replace(kind="text") if is_packed else found
