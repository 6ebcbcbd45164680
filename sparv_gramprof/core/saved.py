"""Keeping the latest result of a costly step on disk.

Sparv runs each export and the token annotator in a process of its own. They share the result through a file.
"""

import pickle
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar

from sparv_gramprof.core.files import digest, fingerprint, write_atomically

T = TypeVar("T")


def saved(path: Path, inputs: Any, run: Callable[[], T]) -> T:
    """Return the result that a file holds if it is whole and has the same inputs. Otherwise run the step and save it.

    Args:
        path: A file in the corpus's cache.
        inputs: All that the result depends on, besides this package's code.
        run: Runs the step.
    """
    code = [fingerprint(source) for source in sorted(Path(__file__).parent.parent.rglob("*.py"))]
    key = digest([inputs, code]).encode()
    with suppress(OSError), path.open("rb") as file:
        if file.readline().strip() == key and file.readline().strip() == digest(data := file.read()).encode():
            return pickle.loads(data)
    data = pickle.dumps(result := run(), pickle.HIGHEST_PROTOCOL)
    write_atomically(path, b"\n".join([key, digest(data).encode(), data]))
    return result
