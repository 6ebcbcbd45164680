"""Options for reading Sparv's annotations and for parsing raw text."""

from dataclasses import dataclass


@dataclass(frozen=True, kw_only=True)
class ParsingOptions:
    """Annotation."""
