"""Which words an export for people has room for."""

import polars as pl

_IS_ABSENT = pl.col("status").is_in(["new", "lost"]) & pl.col("q").is_not_null()
IS_FINDING = pl.col("status").is_in(["changed", "artefact"]) | _IS_ABSENT


def shortlist(scores: pl.DataFrame, most: int) -> pl.DataFrame:
    """Return at most `most` words, each with its `rank`: findings by rank, then trends and the others by frequency.

    If not all words fit, those that are too rare to judge (and are no targets) only fill the list up to a quarter.
    """
    rare = pl.col("status").eq_missing("too_rare") & pl.col("target").is_null() & pl.col("trend").is_null()
    if len(scores) > most:
        most = min(most, max(len(scores) - scores.select(rare.sum()).item(), most // 4, 1))
    kind = pl.when(IS_FINDING).then(0).when(pl.col("trend").is_not_null()).then(1).otherwise(2)
    order = [kind, rare, pl.when(IS_FINDING).then("rank").otherwise(-pl.col("tokens"))]
    ranked = scores.lazy().with_row_index("rank", 1).cast({"rank": pl.Int64})
    return ranked.sort(*order, "rank").head(most).collect()
