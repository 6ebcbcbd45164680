"""Making Sparv redo imports and dates whose source or settings have changed.

Sparv goes by modification times, so it misses a changed setting, and a source that is replaced by an older file. A
record says what each of those work files was made from. When that no longer holds, the file is set aside, so that
Sparv makes it again. It is put back if the change is undone first, because a new import means a new parse.
"""

import json
from contextlib import suppress
from pathlib import Path
from typing import Any

from sparv_gramprof.core.file_digests import content_digests, read_record
from sparv_gramprof.core.files import digest, fingerprint, write_atomically
from sparv_gramprof.errors import GramprofError
from sparv_gramprof.plugin import pipeline
from sparv_gramprof.plugin.host import NAME, SETUP, WORK_FOLDER
from sparv_gramprof.version import READING_FORMAT

_RECORD = WORK_FOLDER / f"{NAME}.basis.json"


def runs_jobs() -> bool:
    """Tell whether this command runs jobs on a corpus that uses the plugin."""
    targets = pipeline.targets()
    return bool(targets and (SETUP.format or _RECORD.exists() or any(name.startswith(f"{NAME}:") for name in targets)))


def expire_stale(paths: list[Path], extension: str) -> None:
    """Set aside what is out of date, given the source files."""
    with suppress(OSError, GramprofError):  # The jobs report what cannot be read or written.
        before = read_record(_RECORD)
        now = _bases(paths, extension)
        for name, basis in now.items():
            if before.get(name, basis) != basis:
                _set_aside(WORK_FOLDER / name, before[name], basis)
        # A source that is removed leaves its work files, and another may take its name.
        if before | now != before:
            write_atomically(_RECORD, json.dumps(before | now).encode())


def _bases(paths: list[Path], extension: str) -> dict[str, str]:
    """Return a digest of what each work file is to be made from."""
    importing, dating = _import_settings(), digest(pipeline.changed_settings("dateformat"))
    dated = pipeline.expand("[dateformat.out_annotation]")
    # Our own importers' sources are too large to read for this, and nothing is parsed after them.
    marks = map(fingerprint, paths) if SETUP.format else content_digests(paths, WORK_FOLDER / f"{NAME}.contents.json")
    bases = {}
    for path, mark in zip(paths, marks, strict=True):
        file = path.relative_to(SETUP.source_dir).as_posix().removesuffix(f".{extension}")
        bases[f"{file}/@structure"] = digest([importing, mark])
        bases[f"{file}/{dated}/dateformat.datefrom"] = dating
    return bases


def _import_settings() -> Any:
    if SETUP.format:
        from sparv_gramprof.config.reading import ReadingOptions

        options = SETUP.options()
        named = [options.path_pattern, options.lemma_attribute, options.attributes, sorted(options.text_attributes)]
        return [SETUP.importer, READING_FORMAT, named, options.as_dict(ReadingOptions)]
    settings = pipeline.changed_settings(SETUP.importer.partition(":")[0])
    # These only declare what the sources hold, unless they rename it.
    listed = [name for key in ("elements", "import_attributes") for name in settings.pop(key, ())]
    return [SETUP.importer, settings, sorted(name for name in map(str, listed) if " as " in name)]


def _set_aside(path: Path, old: str, new: str) -> None:
    if path.exists():
        for earlier in path.parent.glob(f".{path.name}.*"):
            earlier.unlink()
        path.replace(path.with_name(f".{path.name}.{old}"))
    elif (earlier := path.with_name(f".{path.name}.{new}")).exists():
        earlier.replace(path)
