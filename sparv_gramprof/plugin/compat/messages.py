"""Telling the user what happened. Sparv hides prints and information, and shows a traceback for our errors."""

from collections.abc import Iterator
from contextlib import contextmanager

from sparv.api import SparvErrorMessage, get_logger

from sparv_gramprof.errors import GramprofError

logger = get_logger("sparv_gramprof")
_FINAL = 80
"""The level at which Sparv shows a message without counting it as a problem."""


@contextmanager
def plain_errors() -> Iterator[None]:
    """Show our errors without a traceback."""
    try:
        yield
    except GramprofError as error:
        raise SparvErrorMessage(str(error)) from None


def tell(message: str) -> None:
    """Show a message that is not a warning."""
    logger.log(_FINAL, "%s", message)


def progress(done: int, total: int) -> None:
    """Move the job's progress bar. Counting fills most of it; scoring and writing remain."""
    logger.progress(progress=1 + 70 * done // max(total, 1), total=100)
