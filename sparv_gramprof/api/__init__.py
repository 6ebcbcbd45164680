"""The Python API. The plugin and the command use it too, and it needs no Sparv."""

from sparv_gramprof.api.counting import count
from sparv_gramprof.api.scoring import score
from sparv_gramprof.changes import Changes
from sparv_gramprof.counts import Counts
from sparv_gramprof.errors import GramprofError
from sparv_gramprof.options import Options

__all__ = ["Changes", "Counts", "GramprofError", "Options", "count", "score"]
