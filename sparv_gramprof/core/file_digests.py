"""Telling whether the content of files has changed, where redoing work for a new date alone would cost too much."""

import hashlib
import json
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from sparv_gramprof.core.files import fingerprint, write_atomically


def read_record(path: Path) -> dict[str, Any]:
    """Return a mapping that was saved as JSON, or an empty one if it is missing or damaged."""
    try:
        return dict(json.loads(path.read_bytes()))
    except (OSError, ValueError, TypeError):
        return {}


def content_digests(paths: Sequence[Path], memo: Path) -> list[str]:
    """Return a digest of each file. `memo` remembers them, so that only files that were touched are read."""
    known = read_record(memo)
    digests = {key: known.get(key) or _digest(path) for path in paths for key in [f"{path}:{fingerprint(path)}"]}
    if digests != known:
        write_atomically(memo, json.dumps(digests).encode())
    return list(digests.values())


def _digest(path: Path) -> str:
    with path.open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest()[:24]
