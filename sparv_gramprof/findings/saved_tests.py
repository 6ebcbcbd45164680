"""Keeping the latest permutation tests on disk.

Sparv runs each export and the token annotator in a process of its own. They share one test through this file.
"""

import pickle
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

from sparv_gramprof.core.files import digest, fingerprint, write_atomically
from sparv_gramprof.methods.measuring import Measured

_FILE = "permutation-tests.saved"


def saved_tests(folder: Path, inputs: Any, run: Callable[[], list[Measured]]) -> list[Measured]:
    """Return the tests that a folder holds if they are whole and have the same inputs. Otherwise run and save them.

    Args:
        folder: The corpus's cache. The caller holds its lock.
        inputs: All that the tests depend on, besides this package's code.
        run: Runs the tests.
    """
    code = [fingerprint(path) for path in sorted(Path(__file__).parent.parent.rglob("*.py"))]
    key = digest([inputs, code]).encode()
    with suppress(OSError), (folder / _FILE).open("rb") as file:
        if file.readline().strip() == key and file.readline().strip() == digest(data := file.read()).encode():
            return pickle.loads(data)
    data = pickle.dumps(tests := run(), pickle.HIGHEST_PROTOCOL)
    write_atomically(folder / _FILE, b"\n".join([key, digest(data).encode(), data]))
    return tests
