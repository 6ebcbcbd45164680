"""The version of the package, and the format numbers on which its caches are keyed."""

__version__ = "1.0.0"

READING_FORMAT = 6
"""Raise it when a source gives other tokens or texts than before, or the token store changes its layout."""

COUNTING_FORMAT = 2
"""Raise it when the same tokens and settings give other counts than before."""

CACHE_FORMATS = (READING_FORMAT, COUNTING_FORMAT)
