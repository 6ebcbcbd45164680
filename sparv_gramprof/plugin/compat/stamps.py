"""Making Sparv run an exporter or an installer whenever its results would differ.

Sparv deletes a job's declared outputs before it starts, so a run that failed would lose the earlier exports. An
exporter therefore declares only a stamp, which records the state of everything that went in and came out. When the
plugin loads and that state no longer holds, the exporter declares a stamp with a new number, which Sparv finds missing.
An installer's marker is a stamp too.
"""

import json
from collections.abc import Iterable
from functools import cache
from pathlib import Path

from sparv.api import Export, OutputMarker

from sparv_gramprof.config.corpus_config import NAME
from sparv_gramprof.config.experiments import named_files
from sparv_gramprof.core.file_digests import read_record
from sparv_gramprof.core.files import digest, fingerprint, write_atomically
from sparv_gramprof.errors import GramprofError
from sparv_gramprof.plugin.compat.host import EXPORT_FOLDER, HAS_CONFIG, SETUP, WORK_FOLDER, Setup
from sparv_gramprof.version import CACHE_FORMATS, __version__


def state(setup: Setup) -> str:
    """Return a digest of all that exports depend on."""
    return digest([setup.digest, _state_of_files(setup)])


@cache
def files_at_start() -> str:
    """Return a digest of the sources and of the files that the options name, as they were when the command began."""
    return _state_of_files(SETUP)


def _state_of_files(setup: Setup) -> str:
    try:
        files = named_files(setup.options())
    except GramprofError:
        return "invalid"
    # Exports name the version, so a release writes them again. It does so from the cache, unless a format is new.
    return digest([__version__, CACHE_FORMATS, [fingerprint(path) for path in (setup.source_dir, *sorted(files))]])


def stamp(exporter: str) -> Export:
    """Return the output that an exporter declares."""
    return Export(f"{NAME}/{_due(EXPORT_FOLDER / f'.{exporter}').name}")


def marker(installer: str) -> OutputMarker:
    """Return the output that an installer or an uninstaller declares."""
    return OutputMarker(_due(WORK_FOLDER / f"{NAME}.{installer}").name)


def seal(path: Path, inputs: str, outputs: Iterable[Path] = ()) -> None:
    """Write a stamp, given the `state` from before the work began, and remove the job's older ones."""
    record = {"inputs": inputs, "outputs": {str(file): fingerprint(file) for file in outputs}}
    write_atomically(path, json.dumps(record).encode())
    for other in _stamps(path.with_name(path.name.rsplit(".", 2)[0])).values():
        if other.name != path.name:
            other.unlink(missing_ok=True)


def remove_markers(*installers: str) -> None:
    """Forget that some installers or uninstallers have run."""
    for installer in installers:
        for path in _stamps(WORK_FOLDER / f"{NAME}.{installer}").values():
            path.unlink(missing_ok=True)


def _due(stem: Path) -> Path:
    """Return a job's last stamp if it still holds, or else the next one."""
    stamps = _stamps(stem)
    last = max(stamps, default=0)
    return stamps[last] if stamps and _holds(stamps[last]) else stem.with_name(f"{stem.name}.{last + 1}.stamp")


def _stamps(stem: Path) -> dict[int, Path]:
    found = {path.name.split(".")[-2]: path for path in stem.parent.glob(f"{stem.name}.*.stamp")}
    return {int(number): path for number, path in found.items() if number.isdecimal()}


def _holds(path: Path) -> bool:
    record = read_record(path) if HAS_CONFIG else {}
    if not isinstance(record.get("outputs"), dict) or record.get("inputs") != digest([SETUP.digest, files_at_start()]):
        return False
    return all(fingerprint(Path(file)) == mark for file, mark in record["outputs"].items())
