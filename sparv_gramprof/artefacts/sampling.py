"""Findings that the choice of texts accounts for: one author, or a change in the mix of genres."""

import polars as pl

from sparv_gramprof.artefacts.cases import ACCOUNTS_FOR, Cases, accounted_for, percent, points, shares, verdicts

_ONE_AUTHOR = 0.8
_WITHOUT_AUTHOR = 1 / 3
"""Less must remain than for other causes, because the most influential of many authors is taken out."""
_FEWEST_TOKENS = 10


def one_author(cases: Cases) -> pl.DataFrame:
    """Find the words that are nearly all one author's on a side, and the changes that go away without one author."""
    sums = ["tokens", "count", "total"]
    by_author = cases.own.group_by("case", "side", "author").agg(pl.sum(*sums))
    by_author = by_author.with_columns(share=pl.col("tokens") / pl.sum("tokens").over("case", "side"))
    authors = by_author.drop_nulls("author")
    others = (
        authors.select("case", "author").unique().join(by_author.group_by("case", "side").agg(pl.sum(*sums)), on="case")
    )
    others = others.join(authors, on=["case", "side", "author"], how="left", suffix="_own")
    others = others.with_columns(pl.col(name) - pl.col(f"{name}_own").fill_null(0) for name in sums)
    without = shares(others, "author")
    # An author who only dominates a side, and agrees with the others there, accounts for nothing.
    dominant = authors.filter(pl.col("share") >= _ONE_AUTHOR).join(without, on=["case", "author"], how="anti")
    whose = "one author: {} has {} of its tokens on one side"
    return pl.concat(
        [
            verdicts(dominant.sort("case", "side"), whose, "author", percent("share")),
            verdicts(
                accounted_for(cases, without, _WITHOUT_AUTHOR),
                "one author: without {} the shift is {}",
                "author",
                points("shift"),
            ),
        ]
    )


def shift_within_genres(cases: Cases) -> pl.DataFrame:
    """Find the changes that go away within genres.

    The shift within genres is Σ w d / Σ w, where d is a genre's shift and w = n₀ n₁ / (n₀ + n₁) for its n tokens
    before and after (Mantel and Haenszel 1959). It is judged only where the genres on both sides carry enough weight.
    """
    weight = pl.col("total_0") * pl.col("total_1") / (pl.col("total_0") + pl.col("total_1"))
    genres = shares(cases.own.drop_nulls("genre"), "genre").group_by("case")
    within = genres.agg(shift=(weight * pl.col("shift")).sum() / weight.sum(), weight=weight.sum()).sort("case")
    found = accounted_for(cases, within.filter(pl.col("weight") >= _FEWEST_TOKENS / 2))
    reason = "genre: within each {} the shift is {}, against {} over all texts"
    return verdicts(found, reason, pl.lit(cases.names["genre"]), points("shift"), points("raw"))


def absent_with_its_genre(cases: Cases) -> pl.DataFrame:
    """Find the new and lost words that belong to genres which the other side nearly lacks.

    At its frequency in each genre, the word would have under a tenth of its frequency there, and hardly any tokens.
    """
    absent = cases.main_forms.select("case", "here", "scale")
    rows = absent.join(cases.strata.drop_nulls("genre"), how="cross")
    case, here, period = (rows[name].to_numpy() for name in ("case", "here", "period"))
    sizes = rows.with_columns(
        size_here=pl.col("tokens") * cases.sides[here, case, period],
        size_there=pl.col("tokens") * cases.sides[1 - here, case, period],
    )
    sizes = sizes.group_by("case", "genre").agg(pl.sum("size_here", "size_there"), pl.first("scale"))
    # Where no genre is on both sides, genre and time cannot be told apart at all.
    sizes = sizes.filter((pl.min_horizontal("size_here", "size_there") > 0).any().over("case"))
    tokens = cases.own.group_by("case", "genre").agg(pl.sum("tokens")).join(sizes, on=["case", "genre"])
    found = tokens.group_by("case").agg(
        pl.col("genre").sort_by("tokens", "genre").last(),
        expected=(pl.col("tokens") * pl.col("size_there") / pl.col("size_here")).sum(),
        overall=(pl.col("tokens") * pl.col("scale")).sum(),
    )
    found = found.filter(pl.col("expected") < (ACCOUNTS_FOR * pl.col("overall")).clip(upper_bound=_FEWEST_TOKENS / 2))
    reason = "genre: it belongs to texts whose {} is {}, and the other side has too little of those"
    return verdicts(found, reason, pl.lit(cases.names["genre"]), "genre")
