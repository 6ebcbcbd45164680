"""Finding files, telling whether they have changed, and replacing them in one step. Standard library only."""

import glob
import hashlib
import json
import os
import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path, PurePosixPath
from typing import Any, BinaryIO

from sparv_gramprof.errors import InputError

DIGEST = "[0-9a-f]{24}"
"""A pattern for what `digest` returns."""
_UNREADABLE = "unreadable"


def digest(value: Any) -> str:
    """Return a short, stable hash of bytes, or of anything that JSON can hold."""
    data = value if isinstance(value, bytes) else json.dumps(value, default=str).encode()
    return hashlib.sha256(data).hexdigest()[:24]


def is_intact(path: Path) -> bool:
    """Tell whether a file that is named by its digest still has that content."""
    return path.is_file() and digest(path.read_bytes()) == path.stem


def user_path(name: str | Path) -> Path:
    """Return a path that a user typed. A `~` that names no home folder is part of the name, as in a shell."""
    return Path(os.path.expanduser(name))  # noqa: PTH111


def matching_files(name: str) -> list[Path]:
    """Return the file of a name, or those that it matches as a glob. A glob without a folder is sought in `source`."""
    if user_path(name).is_file() or not re.search(r"[*?[]", name):
        return [user_path(name)]
    patterns = [str(user_path(name)), *([] if "/" in name else [f"source/**/{name}"])]
    found = {Path(each).resolve(): Path(each) for pattern in patterns for each in glob.iglob(pattern, recursive=True)}  # noqa: PTH207
    # Excel keeps a file that starts with ~$ beside an open workbook.
    return sorted(path for path in found.values() if path.is_file() and not path.name.startswith("~$"))


def path_order(name: str) -> tuple[tuple[str, ...], str]:
    """Return a key that sorts relative paths as `walk` yields them."""
    path = PurePosixPath(name)
    return path.parent.parts, path.name


def walk(folder: Path, *, strict: bool = True) -> Iterator[Path]:
    """Yield the files below a folder in a fixed order, following links and passing over hidden files.

    A folder that a link leads to a second time is refused, or without `strict` passed over.
    """
    visited: dict[Path, str] = {}
    for parent, folders, names in os.walk(folder, onerror=_refuse, followlinks=True):
        if (first := visited.setdefault(Path(parent).resolve(), parent)) == parent:
            folders[:] = sorted(name for name in folders if not name.startswith("."))
            yield from map(Path(parent).joinpath, sorted(name for name in names if not name.startswith(".")))
        elif strict:
            raise InputError(
                f"{parent} is the same folder as {first}, so its files would count twice.", hint="Remove the link."
            )
        else:
            folders.clear()


def name_below(folder: Path, path: Path) -> str:
    """Return the relative path of a file that `walk` found in a folder, in a tenth of the time of `relative_to`."""
    return "/".join(path.parts[len(folder.parts) :])


def refuse_linked_folders(folder: Path, sources: Iterable[Path]) -> None:
    """Refuse sources that Sparv would not find below a folder. It follows links to files, but not to subfolders."""
    parents = {source.parent for source in sources}
    between = {each for parent in parents for each in (parent, *parent.parents) if folder in each.parents}
    if links := sorted(filter(Path.is_symlink, between)):
        raise InputError(
            f"{links[0]} is a link to a folder, and Sparv does not look for sources in those.",
            hint="Replace it with a real folder that holds the files, or a link to each of them.",
        )


def _refuse(error: OSError) -> None:
    raise InputError(f"{error.filename}: {error.strerror}.", hint="Check the folder's name and permissions.")


def fingerprint(path: Path) -> str:
    """Return a value that changes whenever a file, or any file below a folder, does.

    The inode change time gives away a file that was replaced by one with the same size and date.
    """
    try:
        if path.is_dir():
            return digest([(name_below(path, file), _of_file(file)) for file in walk(path, strict=False)])
    except (OSError, InputError):
        return _UNREADABLE
    return _of_file(path)


def _of_file(path: Path) -> str:
    try:
        stat = path.stat()
    except OSError:
        return _UNREADABLE
    return f"{stat.st_size}-{stat.st_mtime_ns}-{stat.st_ctime_ns}"


def is_partial(path: Path) -> bool:
    """Tell whether a file is one that `write_atomically` left behind when it was killed."""
    return bool(re.fullmatch(r"\..+\.[0-9a-f]{8}\.partial", path.name))


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """Open a file for writing, so that it holds either its old content or all of the new."""
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(f".{path.name}.{os.urandom(4).hex()}.partial")
    try:
        with partial.open("w+b") as file:
            yield file
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)


def write_atomically(path: Path, data: bytes) -> None:
    """Write a file in one step, as `replacing` does."""
    with replacing(path) as file:
        file.write(data)
