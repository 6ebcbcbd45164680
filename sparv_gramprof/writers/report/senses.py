"""The senses on a word's page."""

import polars as pl

from sparv_gramprof.model.changes import Changes
from sparv_gramprof.writers.prose.senses import described_senses
from sparv_gramprof.writers.report.series import WORD, step


def sense_series(changes: Changes) -> pl.DataFrame:
    """Return a row for each sense, with its description and a list of its counts in the periods."""
    rows = changes["senses"].with_columns(step(changes["periods"]["period"]))
    series = rows.group_by(*WORD, "sense", maintain_order=True).agg(
        "period", "count", "total", pl.col("trend", "change_at", "q", "collocates").first()
    )
    senses = [sense for own in described_senses(changes).values() for sense in own]
    return series.with_columns(
        share=pl.Series([round(sense.share, 3) for sense in senses]),
        company=pl.Series([sense.company for sense in senses]),
        grammar=pl.Series([sense.grammar for sense in senses]),
    )
