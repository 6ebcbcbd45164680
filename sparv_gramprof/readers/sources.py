"""Finding the source files of a format, and their reader."""

import re
from collections.abc import Iterator
from functools import partial
from importlib import import_module
from pathlib import Path
from types import ModuleType

from sparv_gramprof.config import Options
from sparv_gramprof.config.experiments import for_reading
from sparv_gramprof.config.formats import COMPRESSIONS, FORMATS, extension_of, source_files
from sparv_gramprof.config.groups.texts import SENTENCE_ID
from sparv_gramprof.core.files import digest, fingerprint, name_below
from sparv_gramprof.errors import ConfigError, InputError, suggest
from sparv_gramprof.model.tokens import Batch, Source, TinyFile
from sparv_gramprof.readers.division import divide_texts

_USUAL_PACKING = 8
_TINY_BYTES = 2**20


def find_sources(location: Path, kind: str, options: Options) -> list[Source]:
    """Return the sources in a folder, or the one that a file is.

    A reader is a module with `read(path, options)`, which yields batches, and `settings(options)`, which returns
    all that `read` takes from the options. It may also have `read_together(paths, options)`, for tiny files.
    """
    if kind not in FORMATS:
        raise ConfigError(f"'{kind}' is not a source format.", hint=suggest(kind, FORMATS))
    reader = import_module(f"sparv_gramprof.readers.{FORMATS[kind].reader}")
    folder, paths = (location.parent, [location]) if location.is_file() else (location, source_files(location, kind))
    if not paths:
        raise InputError(
            f"{location} has no .{FORMATS[kind].extension} files, plain or compressed.",
            hint="Check the folder and the importer.",
        )
    options = for_reading(options)
    settings = reader.settings(options)
    together = partial(reader.read_together, options=options) if hasattr(reader, "read_together") else None
    if by_id := options.patterns.get(SENTENCE_ID) if kind != "profiles_json" else None:
        settings, together = settings | {SENTENCE_ID: by_id.pattern}, None
    sources: dict[str, Source] = {}
    for path in paths:
        name = name_below(folder, path)
        stem = name.removesuffix(f".{extension_of(path, kind)}")
        if stem in sources:
            raise InputError(
                f"{folder} has both {sources[stem].name} and {name}, so their texts would count twice.",
                hint="Remove or rename one of them.",
            )
        if not path.is_file():
            raise InputError(f"{path} is a link to a file that does not exist.", hint="Repair or remove the link.")
        version = digest([kind, settings, fingerprint(path)])
        read = partial(_divided, reader, path, options, by_id) if by_id else partial(reader.read, path, options)
        size = path.stat().st_size * (_USUAL_PACKING if path.suffix.lower() in COMPRESSIONS else 1)
        skim = read if kind == "conllu" and not by_id else None
        whole = TinyFile(path, together) if together and size < _TINY_BYTES else read
        sources[stem] = Source(name, stem, version, size, whole, skim, kind != "profiles_json")
    return list(sources.values())


def _divided(reader: ModuleType, path: Path, options: Options, pattern: re.Pattern[str]) -> Iterator[Batch]:
    return divide_texts(reader.read(path, options), pattern)
