"""Scores and profiles as SQL for Korp's MariaDB."""

import re
from collections.abc import Iterator, Mapping
from pathlib import Path

import polars as pl

from sparv_gramprof.errors import ConfigError
from sparv_gramprof.model.changes import Changes

_KEYS = {
    "corpora": "PRIMARY KEY (`corpus`(64))",
    "periods": "PRIMARY KEY (`step`)",
    "scores": "PRIMARY KEY (`rank`), KEY (`lemma`(64)), KEY (`status`(16), `rank`), KEY (`pos`(16), `rank`)",
    "profiles": "PRIMARY KEY (`rank`, `line`)",
    "frequencies": "PRIMARY KEY (`rank`, `line`)",
}
_LONGEST_ID = 64 - max(len(f"gramprof_{name}_") for name in _KEYS)
_TYPES = {pl.String: "MEDIUMTEXT", pl.Int64: "BIGINT", pl.UInt32: "INT", pl.Float64: "DOUBLE", pl.Boolean: "BOOL"}
_ESCAPES = {"\\": "\\\\", "'": "\\'", "\0": "\\0", "\n": "\\n", "\r": "\\r"}
_STATEMENT_BYTES = 500_000
_ROWS_AT_ONCE = 200_000


def write_sql(changes: Changes, corpus: str, corpora: pl.DataFrame, path: Path) -> None:
    """Write a script that loads new tables beside the old ones, and then swaps them all in one step.

    Args:
        changes: The results.
        corpus: The id that ends the names of the tables.
        corpora: Each `corpus` that the results are drawn from, and whether it is `protected`.
        path: Where to write.
    """
    live, new, old = (_names(corpus, state) for state in ("gramprof", "gp_new", "gp_old"))
    with path.open("w", encoding="utf-8", newline="") as file:
        # The mode is set so that backslashes escape, whatever the server's default.
        file.write("SET NAMES utf8mb4;\nSET SESSION sql_mode = 'STRICT_ALL_TABLES';\n" + _drop(new, old))
        for name, table in _tables(changes, corpora).items():
            columns = ", ".join(f"`{column}` {_TYPES[type(kind)]}" for column, kind in table.schema.items())
            file.write(f"CREATE TABLE {new[name]} ({columns}, {_KEYS[name]}) COLLATE utf8mb4_nopad_bin;\n")
            file.writelines(f"INSERT INTO {new[name]} VALUES\n{rows};\n" for rows in _values(table))
        file.writelines(f"CREATE TABLE IF NOT EXISTS {live[name]} LIKE {new[name]};\n" for name in _KEYS)
        swaps = ", ".join(f"{live[name]} TO {old[name]}, {new[name]} TO {live[name]}" for name in _KEYS)
        file.write(f"RENAME TABLE {swaps};\n{_drop(old)}")


def removal(corpus: str) -> str:
    """Return a script that removes a corpus's tables, and any that an interrupted installation left."""
    return _drop(*(_names(corpus, state) for state in ("gramprof", "gp_new", "gp_old")))


def _names(corpus: str, prefix: str) -> dict[str, str]:
    if not re.fullmatch(rf"[A-Za-z0-9_-]{{1,{_LONGEST_ID}}}", corpus):
        raise ConfigError(
            f"The corpus id '{corpus}' cannot be part of a table's name.",
            hint=f"Set metadata.id to at most {_LONGEST_ID} letters (a-z), digits and hyphens.",
        )
    return {name: f"`{prefix}_{name}_{corpus.upper()}`" for name in _KEYS}


def _drop(*groups: Mapping[str, str]) -> str:
    return f"DROP TABLE IF EXISTS {', '.join(name for names in groups for name in names.values())};\n"


def _tables(changes: Changes, corpora: pl.DataFrame) -> dict[str, pl.DataFrame]:
    """Return the tables. A word is known by its rank, so that its lemma is stored and indexed once."""
    scores = changes["scores"].with_row_index("rank", offset=1)
    tables = {"corpora": corpora, "periods": changes["periods"].with_row_index("step", offset=1), "scores": scores}
    for name in ("profiles", "frequencies"):
        rows = changes[name].with_row_index("line")
        rows = scores.select("rank", "lemma", "pos").join(rows, on=["lemma", "pos"], nulls_equal=True)
        tables[name] = rows.drop("lemma", "pos").sort("rank", "line")
    return tables


def _values(table: pl.DataFrame) -> Iterator[str]:
    """Yield the rows as lists of literals that each fit in one packet."""
    literals = [
        pl.format("'{}'", pl.col(name).str.replace_many(_ESCAPES)) if kind == pl.String else pl.col(name).cast(str)
        for name, kind in table.schema.items()
    ]
    row = pl.format("({})", pl.concat_str((literal.fill_null("NULL") for literal in literals), separator=","))
    statement = pl.col("row").str.len_bytes().cast(pl.Int64).cum_sum() // _STATEMENT_BYTES
    for piece in table.iter_slices(_ROWS_AT_ONCE):
        rows = piece.select(row=row).group_by(statement=statement, maintain_order=True)
        yield from rows.agg(pl.col("row").str.join(",\n"))["row"]
