"""Grammatical profiling: which words changed, when, how, and is it real?"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from sparv_gramprof.version import __version__ as __version__

if TYPE_CHECKING:
    from sparv_gramprof.api.counting import count as count
    from sparv_gramprof.api.fellows import similar as similar
    from sparv_gramprof.api.lines import lines as lines
    from sparv_gramprof.api.loading import load as load
    from sparv_gramprof.api.presenting import Page as Page
    from sparv_gramprof.api.presenting import chart as chart
    from sparv_gramprof.api.presenting import report as report
    from sparv_gramprof.api.presenting import story as story
    from sparv_gramprof.api.scoring import score as score
    from sparv_gramprof.config import Options as Options
    from sparv_gramprof.errors import GramprofError as GramprofError
    from sparv_gramprof.model.changes import Changes as Changes
    from sparv_gramprof.model.counts import Counts as Counts
    from sparv_gramprof.writers.prose.methods import cite as cite
    from sparv_gramprof.writers.prose.story import Story as Story
    from sparv_gramprof.writers.prose.variable_story import VariableStory as VariableStory

_MODULES = {
    "count": "api.counting",
    "score": "api.scoring",
    "similar": "api.fellows",
    "lines": "api.lines",
    "cite": "writers.prose.methods",
    "load": "api.loading",
    **dict.fromkeys(("story", "chart", "report", "Page"), "api.presenting"),
    "Changes": "model.changes",
    "Counts": "model.counts",
    "GramprofError": "errors",
    "Options": "config",
    "Story": "writers.prose.story",
    "VariableStory": "writers.prose.variable_story",
}
__all__ = list(_MODULES)


def __getattr__(name: str) -> Any:
    """Import each name on first use: every Sparv command loads this package, and must stay quick."""
    if name in _MODULES:
        return getattr(import_module(f"{__name__}.{_MODULES[name]}"), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return [*__all__, "__version__"]
