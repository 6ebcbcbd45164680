"""Parquet files that are named by the digest of their content, so that damage shows and equal tables get one name."""

import io
from pathlib import Path

import polars as pl

from sparv_gramprof.core.files import digest, write_atomically


def write_table(table: pl.DataFrame, folder: Path, *, compress: bool = False, row_group: int | None = None) -> Path:
    """Write a table, and return its file. Parquet's own packing of numbers leaves only text worth compressing.

    With `row_group`, the rows are kept in groups of that size, each with the range of its values.
    """
    buffer = io.BytesIO()
    table.rechunk().write_parquet(
        buffer,
        compression="zstd" if compress else "uncompressed",
        compression_level=1 if compress else None,
        statistics=row_group is not None,
        row_group_size=row_group or max(len(table), 1),
    )
    data = buffer.getvalue()
    write_atomically(path := folder / f"{digest(data)}.parquet", data)
    return path


def read_table(path: Path, column: int | None = None) -> pl.DataFrame:
    """Read a table, or one of its columns."""
    with path.open("rb") as file:  # polars would take a path for a pattern.
        return pl.read_parquet(file, columns=None if column is None else [column])
