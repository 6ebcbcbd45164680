"""Grammatical profiling: which words changed, when, how, and is it real?"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from sparv_gramprof.version import __version__

if TYPE_CHECKING:
    from sparv_gramprof.api import Changes, Counts, GramprofError, Options, count, score

__all__ = ["Changes", "Counts", "GramprofError", "Options", "__version__", "count", "score"]


def __getattr__(name: str) -> Any:
    """Import the API on first use: every Sparv command loads this package, and must stay quick."""
    if name in __all__:
        return getattr(import_module("sparv_gramprof.api"), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
