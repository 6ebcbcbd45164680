"""Sparing Sparv the planning for source files that no job will import.

Sparv builds the rules of all its modules for every command, and some sixty of them name each source file. That takes
milliseconds for each file, which is more than reading it does. Our exporters find the sources of our formats
themselves, so a command that runs nothing else shows Sparv's rules only the first file.
"""

from sparv_gramprof.plugin.compat.planning import snakefile


def show_first_source_only() -> None:
    """Hide the other source files from the rules that Sparv is about to build."""
    # This module of Sparv's is slow to import, and a command that plans jobs has it already.
    from sparv.core.snake_utils import SnakeStorage

    class FirstSourceOnly(SnakeStorage):
        @property
        def source_files(self) -> list[str]:
            """The first source file. Sparv still looks at them all, and so names those that have another ending."""
            return list(super().source_files[:1])

    snakefile()["snake_storage"].__class__ = FirstSourceOnly
