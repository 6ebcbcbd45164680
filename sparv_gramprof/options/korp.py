"""Options for Korp and for collections of corpora."""

from dataclasses import dataclass


@dataclass(frozen=True, kw_only=True)
class KorpOptions:
    """Korp and collections."""
