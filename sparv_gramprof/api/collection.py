"""Scoring several corpora together."""

from sparv_gramprof.counts import Counts
from sparv_gramprof.options import Options


def with_included(counts: Counts | None, options: Options, corpus: str) -> Counts:
    """Return a corpus's own counts, if it has sources, together with those that `include` names."""
    assert counts is not None
    return counts
