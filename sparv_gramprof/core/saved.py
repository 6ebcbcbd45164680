"""Keeping the latest results of a costly step, in memory or on disk.

Sparv runs each export and the token annotator in a process of its own. They share the result through a file.
"""

import hashlib
import pickle
from collections import defaultdict
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any, TypeVar

from sparv_gramprof.core.files import digest, fingerprint, replacing

T = TypeVar("T")

_HEADER = hashlib.sha256().digest_size


class Recent:
    """Keeps the latest few results of each of some steps in memory."""

    def __init__(self, size: int) -> None:
        self._size = size
        self._results: dict[str, dict[str, Any]] = defaultdict(dict)

    def result(self, step: str, inputs: Any, run: Callable[[], T]) -> T:
        """Return the result that a step had for the same inputs, or else run it."""
        results, key = self._results[step], digest(inputs)
        results[key] = results.pop(key) if key in results else run()
        if len(results) > self._size:
            del results[next(iter(results))]
        return results[key]


def saved(folder: Path | None, step: str, inputs: Any, run: Callable[[], T]) -> T:
    """Return the result that a file holds if it is whole and has the same inputs. Otherwise run the step and save it.

    Args:
        folder: The corpus's cache, or None to save nothing.
        step: The name of the step, and of its file.
        inputs: All that the result depends on, besides this package's code.
        run: Runs the step.
    """
    if folder is None:
        return run()
    path, key = folder / f"{step}.saved", digest([inputs, _code()]).encode()
    with suppress(OSError), path.open("rb") as file:
        if file.read(_HEADER) == _header(key, file):
            return pickle.load(file)
    result = run()
    # The result may be large, so it is never held in memory as bytes.
    with replacing(path) as new:
        new.seek(_HEADER)
        pickle.dump(result, new, pickle.HIGHEST_PROTOCOL)
        header = _header(key, new)
        new.seek(0)
        new.write(header)
    return result


def _header(key: bytes, file: Any) -> bytes:
    """Return a digest of the key and of the result in a file, and go to the start of that result."""
    file.seek(_HEADER)
    header = hashlib.file_digest(file, lambda: hashlib.sha256(key)).digest()
    file.seek(_HEADER)
    return header


@cache
def _code() -> list[str]:
    return [fingerprint(source) for source in sorted(Path(__file__).parent.parent.rglob("*.py"))]
