"""Errors that a user can act on. The plugin and the command show them without a traceback."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager


class GramprofError(Exception):
    """Something went wrong that the user can put right.

    Args:
        message: Where and what.
        hint: The remedy.
    """

    def __init__(self, message: str, hint: str = "") -> None:
        super().__init__(f"{message}\n{hint}" if hint else message)


class InputError(GramprofError):
    """A file cannot be read as what it should be."""


class ConfigError(GramprofError):
    """A setting is wrong, or does not fit the corpus."""


@contextmanager
def writing() -> Iterator[None]:
    """Report a file that cannot be written as something that the user can put right."""
    try:
        yield
    except OSError as error:
        raise GramprofError(
            f"{error.filename or 'A file cannot be written'}: {error.strerror or error}.",
            hint="Check the free space and the permissions, and run again. Earlier exports are whole.",
        ) from None


def suggest(word: str, known: Iterable[str]) -> str:
    """Return a hint that names the nearest known word, or else lists them."""
    from difflib import get_close_matches

    known = sorted(known)
    if near := get_close_matches(word, known, n=1):
        return f"Did you mean '{near[0]}'?"
    return f"Choose from: {', '.join(known[:60])}." if known else ""
