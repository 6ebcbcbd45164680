"""The folder of one experiment."""

from pathlib import Path
from typing import Any

from sparv_gramprof.model.changes import Changes
from sparv_gramprof.writers.tables import write_record, write_tsv

_TABLES = ("scores", "categories", "contributions", "changepoints", "pairs", "periods")


def write_experiment(changes: Changes, record: dict[str, Any], folder: Path) -> None:
    """Write the tables that judge words, and `run.json`."""
    for name in _TABLES:
        if name in changes.tables:
            write_tsv(changes[name], folder / f"{name}.tsv")
    write_record(record | changes.run, changes.notes, folder)
