"""Reading an export back."""

import json
import mmap
from pathlib import Path
from typing import Any

import polars as pl

from sparv_gramprof.errors import InputError
from sparv_gramprof.model.changes import EVALUATION_SCHEMAS, QUERY_SCHEMAS, SCHEMAS
from sparv_gramprof.model.variables import VARIABLE_SCHEMAS

_AGAIN = "Export again with `sparv run sparv_gramprof:all`."
_FIXED = SCHEMAS | EVALUATION_SCHEMAS | VARIABLE_SCHEMAS | QUERY_SCHEMAS
# The columns of `experiments` depend on the metrics, so their types are inferred.
_SCHEMAS = _FIXED | {"experiments": {"experiment": pl.String()}}


def export_folder(path: Path) -> Path:
    """Return the folder with the tables, given it, `export` or the corpus directory."""
    for folder in (path, path / "sparv_gramprof", path / "export" / "sparv_gramprof"):
        if (folder / "scores.tsv").is_file():
            return folder
    raise InputError(
        f"{path.absolute()} has no scores.tsv, neither itself nor in export/sparv_gramprof.",
        hint="Name the corpus directory, and run `sparv run sparv_gramprof:all` there first.",
    )


def read_record(folder: Path) -> tuple[list[str], dict[str, Any]]:
    """Return the notes, and the rest of `run.json`."""
    try:
        record = json.loads((folder / "run.json").read_bytes())
        return record.pop("notes"), record
    except (OSError, ValueError, KeyError, TypeError, AttributeError):
        raise InputError(f"{folder / 'run.json'} is missing or damaged.", hint=_AGAIN) from None


def table_names(folder: Path) -> list[str]:
    """Return the tables that an export has."""
    return [name for name in _SCHEMAS if (folder / f"{name}.tsv").is_file()]


def read_table(folder: Path, name: str, lemma: str | None = None) -> pl.DataFrame:
    """Read a table. With `lemma`, only the stretch of the file that has that lemma's rows is parsed."""
    path = folder / f"{name}.tsv"
    try:
        with path.open(encoding="utf-8") as file:
            header = file.readline().rstrip("\n").split("\t")
        schema = _SCHEMAS[name]
        if missing := [column for column in schema if column not in header]:
            raise ValueError(f"it has no column {missing[0]}.")
        narrow = lemma is not None and header[0] == "lemma"
        table = pl.read_csv(
            _stretch(path, str(lemma)) if narrow else path.read_bytes(),
            separator="\t",
            schema_overrides=schema,
            infer_schema_length=0 if name in _FIXED else None,
        )
    except (pl.exceptions.PolarsError, ValueError) as error:
        raise InputError(f"{path} is not as it was exported: {str(error).splitlines()[0]}", hint=_AGAIN) from None
    return table.filter(pl.col("lemma") == lemma) if narrow else table


def _stretch(path: Path, lemma: str) -> bytes:
    cell = pl.DataFrame({"lemma": [lemma]}).write_csv(separator="\t", include_header=False)[:-1]
    start = f"\n{cell}\t".encode()
    with path.open("rb") as file, mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as data:
        header, first = data.readline(), data.find(start, 0)
        if first < 0:
            return header
        end = data.find(b"\n", data.rfind(start, 0) + len(start))
        return header + data[first + 1 : end if end > 0 else None]
