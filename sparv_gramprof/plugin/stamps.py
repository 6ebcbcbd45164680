"""Making Sparv run an exporter whenever its results would differ.

Sparv reruns a job only if a declared output is missing or older than an input, and it deletes the declared outputs
first. So an exporter declares only a stamp, which records the state of everything that went in and came out. When
the plugin loads and that state no longer holds, the exporter declares a stamp with a new number.
"""

import json
from collections.abc import Iterable
from functools import cache
from pathlib import Path

from sparv.api import Export

from sparv_gramprof.config.experiments import named_files
from sparv_gramprof.core.files import digest, fingerprint, write_atomically
from sparv_gramprof.errors import GramprofError
from sparv_gramprof.plugin.host import EXPORT_FOLDER, NAME, SETUP, Setup
from sparv_gramprof.version import CACHE_FORMATS, __version__


def state(setup: Setup) -> str:
    """Return a digest of all that results depend on."""
    try:
        files = named_files(setup.options())
    except GramprofError:
        return "invalid"
    # Exports name the version, so a release writes them again. It does so from the cache, unless a format is new.
    marks = [fingerprint(path) for path in (setup.source_dir, *sorted(files))]
    return digest([__version__, CACHE_FORMATS, setup.digest, marks])


def stamp(exporter: str) -> Export:
    """Return the stamp that an exporter declares: the last one if it still holds, or else a new one."""
    number = max(_stamps(exporter), default=0)
    return Export(f"{NAME}/.{exporter}.{number + (not _holds(EXPORT_FOLDER / f'.{exporter}.{number}.stamp'))}.stamp")


def seal(path: str, inputs: str, outputs: Iterable[Path]) -> None:
    """Write a stamp, given the `state` from before the work began, and remove the exporter's older ones."""
    record = {"inputs": inputs, "outputs": {str(file): fingerprint(file) for file in outputs}}
    write_atomically(Path(path), json.dumps(record).encode())
    for other in _stamps(Path(path).name.split(".")[1]).values():
        if other.name != Path(path).name:
            other.unlink(missing_ok=True)


def _stamps(exporter: str) -> dict[int, Path]:
    found = {path.name.split(".")[2]: path for path in EXPORT_FOLDER.glob(f".{exporter}.*.stamp")}
    return {int(number): path for number, path in found.items() if number.isdecimal()}


@cache
def _state_at_start() -> str:
    return state(SETUP)


def _holds(path: Path) -> bool:
    if SETUP.importer == "None":  # A job's own process, which has no config and declares nothing.
        return False
    try:
        record = json.loads(path.read_bytes())
        outputs = record["outputs"].items()
        return record["inputs"] == _state_at_start() and all(fingerprint(Path(file)) == mark for file, mark in outputs)
    except (OSError, ValueError, KeyError, TypeError):
        return False
