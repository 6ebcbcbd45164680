"""The folders of a cache. Each holds the result for one key, as files that are named by the digest of their content.

A folder is complete once its record is written, so an interrupted run resumes. The cache may be any folder of the
user's, so nothing is removed from it unless both the folder and the file have names of the forms given here.
"""

import json
import re
import weakref
from collections import Counter
from collections.abc import Collection, Iterable
from contextlib import suppress
from pathlib import Path
from typing import Any

from sparv_gramprof.core.files import DIGEST, digest, is_intact, is_partial, write_atomically

Record = dict[str, Any]

_RECORD = "record.json"
_STORED = re.compile(rf"{DIGEST}\.(parquet|arrows)")  # Release 1.0 also wrote Arrow files.
_users: Counter[Path] = Counter()
"""How many objects in this process refer to files in each folder."""


def cache_folder(cache: Path, kind: str, key: Any) -> Path:
    """Return the folder for a key, which is anything that JSON can hold."""
    return cache / f"{kind}-{digest(key)}"


def other_folders(cache: Path, kind: str, wanted: Collection[Path]) -> list[Path]:
    """Return the folders of a kind that earlier runs made for other keys."""
    ours = (path for path in cache.glob(f"{kind}-*") if re.fullmatch(rf"{kind}(-{DIGEST})+", path.name))
    return sorted(path for path in ours if path not in wanted and path.is_dir())


def write_record(folder: Path, record: Record) -> Record:
    """Mark a folder as complete. Return the record as `read_record` will."""
    files = sorted(path.name for path in folder.glob("*") if _STORED.fullmatch(path.name))
    content = json.loads(json.dumps({"record": record, "files": files}))
    write_atomically(folder / _RECORD, json.dumps([content, digest(content)]).encode())
    return content["record"]


def read_record(folder: Path, *, verify: bool = True) -> Record | None:
    """Return a folder's record, or None if that is missing or damaged, or with `verify` if any other file is."""
    try:
        content, check = json.loads((folder / _RECORD).read_bytes())
    except (OSError, ValueError, TypeError):
        return None
    if check != digest(content) or (verify and not all(is_intact(folder / name) for name in content["files"])):
        return None
    return content["record"]


def keep_for(user: object, folder: Path) -> None:
    """Keep a folder for as long as an object lives, so that counting again does not break earlier results."""
    _users[folder] += 1
    weakref.finalize(user, _users.subtract, [folder])


def remove_unused(folders: Iterable[Path]) -> None:
    """Remove those of some folders that are not kept for any object."""
    for folder in folders:
        if not _users[folder]:
            remove_folder(folder)


def remove_folder(folder: Path) -> None:
    """Remove the files that we wrote in a folder, and then the folder, if nothing else is in it."""
    (folder / _RECORD).unlink(missing_ok=True)
    for path in folder.glob("*"):
        if _STORED.fullmatch(path.name) or is_partial(path):
            path.unlink(missing_ok=True)
    with suppress(OSError):
        folder.rmdir()
