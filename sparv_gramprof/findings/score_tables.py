"""The tables that judge words, put together from the findings of all comparisons."""

import polars as pl

from sparv_gramprof.config import Options
from sparv_gramprof.findings.changepoints import change_points
from sparv_gramprof.findings.evidence import Findings, locate
from sparv_gramprof.findings.status import judge, ranked, strongest
from sparv_gramprof.methods.measuring import Measured
from sparv_gramprof.profiles.comparison import Comparison
from sparv_gramprof.profiles.vectors import Vectors


def result_tables(
    vectors: Vectors,
    compared: list[Comparison],
    measured: list[Measured | None],
    findings: list[Findings],
    presence: pl.DataFrame,
    options: Options,
) -> dict[str, pl.DataFrame]:
    """Return `scores`, `categories`, `contributions` and `changepoints`, and `pairs` if there are several."""
    tables = _verdicts([found.words for found in findings], compared, presence, options)
    scores = tables["scores"]
    best_first = -pl.col("score").round(9)
    tables["categories"] = in_order([found.categories for found in findings], scores, best_first, "category")
    scored = scores.with_columns(pl.when(pl.col("score").is_not_nan()).then("word"))
    tables["contributions"] = in_order([found.contributions for found in findings], scored, best_first, "family")
    changed = tables.get("pairs", scores).filter(pl.col("status") == "changed").drop_nulls("cell")
    tables["changepoints"] = pl.concat(
        change_points(changed.filter(pl.col("pair") == pair), vectors, comparison, result.effects if result else None)
        for pair, (comparison, result) in enumerate(zip(compared, measured, strict=True))
    )
    return tables


def _verdicts(
    evidence: list[pl.DataFrame], compared: list[Comparison], presence: pl.DataFrame, options: Options
) -> dict[str, pl.DataFrame]:
    """Return `scores`, and `pairs` if there are several comparisons."""
    pairs = pl.concat(words.with_columns(pair=pair) for pair, words in enumerate(evidence))
    tables = {"scores": strongest(pairs, options), "pairs": pairs} if len(compared) > 1 else {"scores": pairs}
    jumps = presence.filter("jump")["category"].implode()
    for name, words in tables.items():
        words = judge(words, options)
        if name == "pairs":
            words = words.filter(pl.col("status").ne_missing("too_rare") | (options.targets is not None))
        words = pl.concat(locate(words.filter(pl.col("pair") == pair), each) for pair, each in enumerate(compared))
        tables[name] = ranked(words.with_columns(annotation_jump=pl.col("category").is_in(jumps)), options)
    return tables


def in_order(by_pair: list[pl.DataFrame], scores: pl.DataFrame, *order: pl.Expr | str) -> pl.DataFrame:
    """Return each word's rows from the comparison that `scores` reports, in the order of `scores`."""
    rows = pl.concat(frame.with_columns(pair=pair) for pair, frame in enumerate(by_pair))
    return rows.join(scores.select("word", "pair").with_row_index("rank"), on=["word", "pair"]).sort("rank", *order)
