"""The folder of one experiment."""

import json
from pathlib import Path
from typing import Any

from sparv_gramprof.changes import Changes
from sparv_gramprof.writers.tables import write_tsv

_TABLES = ("scores", "categories", "contributions", "changepoints", "pairs", "periods")


def write_experiment(changes: Changes, record: dict[str, Any], folder: Path) -> None:
    """Write the tables that judge words, and `run.json`."""
    for name in _TABLES:
        if name in changes.tables:
            write_tsv(changes[name], folder / f"{name}.tsv")
    text = json.dumps(record | changes.run | {"notes": changes.notes}, indent=2, ensure_ascii=False, default=str)
    (folder / "run.json").write_text(f"{text}\n", encoding="utf-8")
