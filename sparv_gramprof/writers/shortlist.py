"""Which words an export for people has room for."""

import polars as pl

IS_FINDING = (pl.col("status") == "changed") | (pl.col("status").is_in(["new", "lost"]) & pl.col("q").is_not_null())


def shortlist(scores: pl.DataFrame, most: int) -> pl.DataFrame:
    """Return at most `most` words, each with its `rank`: findings by rank, then the others by frequency."""
    rare = pl.col("status").eq_missing("too_rare")
    order = [~IS_FINDING.fill_null(False), rare, pl.when(IS_FINDING).then("rank").otherwise(-pl.col("tokens"))]
    ranked = scores.lazy().with_row_index("rank", 1).cast({"rank": pl.Int64})
    return ranked.sort(*order, "rank").head(most).collect()
