"""Running our code while Sparv plans its jobs.

Plugins load before Sparv has resolved presets and classes, and an error then only makes Sparv skip the plugin. There
is no hook after that. But Sparv makes a deep copy of each parameter's default when it builds a rule, and by then the
config is complete and errors are shown. So such a default can do its work in `__deepcopy__`.
"""

import sys
from collections.abc import Callable
from typing import Any, TypeVar, cast

from sparv.api import AnnotationAllSourceFiles

from sparv_gramprof.plugin.compat.host import setting
from sparv_gramprof.plugin.compat.messages import plain_errors

T = TypeVar("T")


class _Deferred:
    def __init__(self, make: Callable[[], Any]) -> None:
        self._make = make

    def __deepcopy__(self, memo: dict[int, Any]) -> Any:
        with plain_errors():
            return self._make()


def when_planned(make: Callable[[], T]) -> T:
    """Return a parameter's default that becomes `make()` when Sparv builds the rule."""
    return cast(T, _Deferred(make))


def snakefile() -> dict[str, Any]:
    """Return the variables of Sparv's Snakefile. A job's own process has none."""
    return getattr(sys.modules.get("snakemake.workflow"), "__dict__", {})


def targets() -> list[str]:
    """Return the exports or rules that this command is to run. Those that only show something have none."""
    named = snakefile().get("config", {}).get("targets") or []
    return [*named, *(setting("export.default") or () if "export_corpus" in named else ())]


def imported_files() -> list[AnnotationAllSourceFiles]:
    """Return dependencies on the two files that every importer writes. Sparv has no public name for them."""
    # Sparv looks for `element:attribute` in a folder named after the element, which here is `.`.
    return [AnnotationAllSourceFiles(f".:{file}") for file in ("@structure", "@text")]
