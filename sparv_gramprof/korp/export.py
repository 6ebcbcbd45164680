"""Exporting `korp.sql`."""

from pathlib import Path

import polars as pl

from sparv_gramprof.config import Options
from sparv_gramprof.errors import writing
from sparv_gramprof.korp.sql import write_sql
from sparv_gramprof.model.changes import Changes
from sparv_gramprof.model.counts import CORPUS, PROTECTED, Counts
from sparv_gramprof.writers.publishing import publishing


def export_sql(changes: Changes, counts: Counts, options: Options, corpus: str, path: Path) -> None:
    """Write the SQL, with a list of the corpora that a user must be authorised for."""
    own = pl.DataFrame({CORPUS: [corpus], PROTECTED: [options.korp.protected]})
    corpora = pl.concat([own, counts.texts], how="diagonal").select(own.columns).drop_nulls()
    corpora = corpora.group_by(pl.col(CORPUS).str.to_uppercase()).agg(pl.col(PROTECTED).any()).sort(CORPUS)
    with writing(), publishing(path.parent, "korp_sql") as staging:
        write_sql(changes, corpus, corpora, staging / path.name)
