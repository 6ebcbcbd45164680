"""The exports for people."""

from pathlib import Path

from sparv_gramprof.changes import Changes
from sparv_gramprof.options import Options


def write_report(changes: Changes, options: Options, folder: Path) -> None:
    """Write `report.html` and `scores.xlsx`."""
