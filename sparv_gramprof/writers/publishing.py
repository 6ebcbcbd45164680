"""Replacing a group of exports so that a failed or killed run damages none."""

import json
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from sparv_gramprof.core.files import walk, write_atomically


@contextmanager
def publishing(folder: Path, group: str, keep: bool = True) -> Iterator[Path]:
    """Give an empty folder to write in, and move its files into `folder` once all are whole, if they are to be kept.

    Files that the group wrote last time, but not now, are removed. Files of the user's own are left alone.
    """
    staging, listing = folder / f".{group}.partial", folder / f".{group}.files"
    shutil.rmtree(staging, ignore_errors=True)
    staging.mkdir(parents=True)
    try:
        yield staging
        if not keep:
            return
        names = [path.relative_to(staging).as_posix() for path in walk(staging)]
        earlier = sorted(set(_listed(listing)).difference(names))
        write_atomically(listing, json.dumps(earlier + names).encode())
        for name in names:
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (staging / name).replace(folder / name)
        for name in earlier:
            (folder / name).unlink(missing_ok=True)
            for parent in Path(name).parents[:-1]:
                with suppress(OSError):
                    (folder / parent).rmdir()
        write_atomically(listing, json.dumps(names).encode())
    finally:
        shutil.rmtree(staging, ignore_errors=True)


def withdraw(folder: Path, group: str) -> None:
    """Remove the files that a group wrote last."""
    with publishing(folder, group):
        pass


def published(folder: Path, group: str) -> list[Path]:
    """Return the files that a group wrote last."""
    return [folder / name for name in _listed(folder / f".{group}.files")]


def _listed(listing: Path) -> list[str]:
    try:
        names = json.loads(listing.read_bytes())
    except (OSError, ValueError):
        return []
    return [name for name in names if not Path(name).is_absolute() and ".." not in Path(name).parts]
