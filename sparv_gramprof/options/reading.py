"""Options for reading VRT and XML."""

from dataclasses import dataclass


@dataclass(frozen=True, kw_only=True)
class ReadingOptions:
    """Reading."""
