"""The route through Sparv's annotations, for corpora that are not read directly."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from sparv.api import AnnotationAllSourceFiles

from sparv_gramprof.options import Options
from sparv_gramprof.plugin.host import Setup

if TYPE_CHECKING:
    from sparv_gramprof.tokens import Source

NEEDED: list[AnnotationAllSourceFiles] = []
"""The annotations that an exporter asks Sparv for."""


def annotated_sources(
    setup: Setup, options: Options, files: Sequence[str], annotations: list[AnnotationAllSourceFiles]
) -> tuple[list["Source"], dict[str, Any]]:
    """Return the sources, and which annotations they are read from."""
    return [], {}
