"""What Korp needs from the results."""

from sparv_gramprof.changes import Changes
from sparv_gramprof.counts import Counts
from sparv_gramprof.options import Options


def with_queries(changes: Changes, counts: Counts, options: Options) -> Changes:
    """Add the table `queries`: a CQP query, and a link to Korp, for each side of each finding."""
    return changes
