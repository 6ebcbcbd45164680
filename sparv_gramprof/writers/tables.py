"""The TSV tables and `run.json`."""

import json
from pathlib import Path
from typing import Any

import polars as pl

from sparv_gramprof.model.changes import SCHEMAS, SENSE_SCHEMAS, Changes


def write_tsv(table: pl.DataFrame, path: Path) -> None:
    """Write a table. A cell is quoted only if it holds a tab, a line break or a quotation mark."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("wb") as file:
        table.write_csv(file, separator="\t")


def write_tables(changes: Changes, folder: Path) -> None:
    """Write every table, and the record of the run."""
    for name in dict.fromkeys([*SCHEMAS, *changes.tables]):
        is_optional = name in ("pairs", *SENSE_SCHEMAS) or (name.endswith("examples") and not _quotes(changes))
        if name in changes.tables or not is_optional:
            write_tsv(changes[name], folder / f"{name}.tsv")
    write_record(changes.run, changes.notes, folder)


def write_record(run: dict[str, Any], notes: list[str], folder: Path) -> None:
    """Write `run.json`."""
    record = json.dumps(run | {"notes": notes}, indent=2, ensure_ascii=False, default=str)
    (folder / "run.json").write_text(f"{record}\n", encoding="utf-8")


def _quotes(changes: Changes) -> bool:
    return changes.run["settings"]["sentences"]
