"""Running the experiments, and evaluating against gold labels."""

from pathlib import Path

from sparv_gramprof.changes import Changes
from sparv_gramprof.counts import Counts
from sparv_gramprof.options import Options
from sparv_gramprof.scoring.scorer import Scorer


def run_experiments(scorer: Scorer, counts: Counts, changes: Changes, options: Options, folder: Path) -> Changes:
    """Write each experiment's results below `folder`, and return the main results with the evaluation added."""
    return changes
