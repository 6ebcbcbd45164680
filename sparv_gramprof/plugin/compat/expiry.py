"""Making Sparv redo an import or an annotation whose settings or source have changed.

Sparv goes by modification times, so it misses a changed setting, and a source that is replaced by an older file. We
keep a record of each job's basis: a digest of what its outputs are made from. When the basis changes, the outputs are
backdated, so that Sparv runs the job and all that follows from it. If the change is undone before the job has run,
they get their dates back, because a needless import means a needless parse.
"""

import json
import os
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import NamedTuple

from snakemake.persistence import Persistence

from sparv_gramprof.config.corpus_config import NAME
from sparv_gramprof.core.file_digests import read_record
from sparv_gramprof.core.files import write_atomically
from sparv_gramprof.plugin.compat.host import WORK_FOLDER

RECORD = WORK_FOLDER / f"{NAME}.bases.json"
_SECOND = 10**9


class Job(NamedTuple):
    """Work that Sparv does for one source file, or for each.

    Attributes:
        name: What the record calls it.
        basis: A digest of what its outputs are to be made from.
        outputs: One output for each file. They are looked at only if the basis has changed.
        is_costly: Whether outputs from before the record began are trusted, and not made again.
        source: The source file, if this is an import.
    """

    name: str
    basis: str
    outputs: Iterable[Path]
    is_costly: bool = True
    source: Path | None = None


def recorded_jobs() -> list[str]:
    """Return the names of the jobs that any earlier run has planned."""
    return list(read_record(RECORD).get("bases", {}))


def expire(jobs: Iterable[Job]) -> None:
    """Backdate the outputs of the jobs whose basis has changed, and restore those that hold again."""
    record = read_record(RECORD)
    bases, backdated = dict(record.get("bases", {})), dict(record.get("backdated", {}))
    restored = {}
    for job in list(jobs):
        before, bases[job.name] = bases.get(job.name, job.basis if job.is_costly else None), job.basis
        for path in filter(Path.exists, job.outputs) if before != job.basis else ():
            if not _is_backdated(path):
                backdated[str(path)] = [before, path.stat().st_mtime_ns]
                _backdate(path, job.source)
            elif backdated.get(str(path), [None])[0] == job.basis:
                restored[path] = backdated.pop(str(path))[1]
    # In this order, a run that is interrupted can cause needless work but no stale result.
    backdated = {name: entry for name, entry in backdated.items() if _is_backdated(Path(name))}
    if (updated := {"bases": bases, "backdated": backdated}) != record:
        write_atomically(RECORD, json.dumps(updated).encode())
    for path, time in restored.items():
        os.utime(path, ns=(time, time))


def _is_backdated(path: Path) -> bool:
    return path.exists() and path.stat().st_mtime_ns <= _SECOND


def _backdate(path: Path, source: Path | None) -> None:
    """Date a file to the first second of 1970, since Snakemake takes 0 for no date. Some archives use that too."""
    # Snakemake overlooks the date of a small input if it has the checksum that is noted for the job's outputs.
    _snakemake_notes().cleanup_metadata(str(path))
    time = source.stat().st_mtime_ns - 2 * _SECOND if source and _is_backdated(source) else _SECOND
    os.utime(path, ns=(time, time))


@cache
def _snakemake_notes() -> Persistence:
    return Persistence(nolock=True)
