"""From evidence to a status for each word, and to the order of the results."""

import polars as pl

from sparv_gramprof.config import Options
from sparv_gramprof.profiles.comparison import uses_units
from sparv_gramprof.stats.permutation import q_values

_ORDER = {"changed": 0, "new": 1, "lost": 2, "no_evidence": 3, "stable": 3, "too_rare": 4}
_P_VALUES = ("p", "own_p", "absence_p")


def strongest(pairs: pl.DataFrame, options: Options) -> pl.DataFrame:
    """Keep each word's strongest comparison. Its p values are multiplied by the number that it was chosen from."""
    if options.labels == "test":
        chances = [pl.col(name).fill_nan(None) for name in _P_VALUES]
        order = [pl.min_horizontal(chances[0], chances[2]), -pl.col("score").fill_nan(None)]
        adjusted = [(p * p.count().over("word")).clip(upper_bound=1).fill_null(float("nan")) for p in chances]
    else:
        order, adjusted = [~pl.col("label"), -pl.col("score").fill_nan(None), pl.col("absence_split").is_nan()], []
    pairs = pairs.sort(*order, -pl.col("tokens"), nulls_last=True, maintain_order=True).with_columns(adjusted)
    return pairs.unique("word", keep="first").sort("word")


def judge(words: pl.DataFrame, options: Options) -> pl.DataFrame:
    """Add `status`, and the q values and `origin` where there was a test."""
    status, reason = pl.col("status"), pl.col("reason")
    new_or_lost = pl.when(pl.col("is_new") == 1).then(pl.lit("new")).otherwise(pl.lit("lost"))
    if options.labels == "test":
        words = words.with_columns(pl.Series(f"{name[:-1]}q", q_values(words[name].to_numpy())) for name in _P_VALUES)
        changed, gone = (pl.col("q") <= options.alpha) & reason.is_null(), pl.col("absence_q") <= options.alpha
        rest = pl.lit("no_evidence")
    else:
        changed, gone = pl.col("label"), pl.col("absence_split").is_not_nan()
        rest = pl.when(pl.col("label").is_not_null()).then(pl.lit("stable"))
    verdict = pl.when(changed).then(pl.lit("changed")).when(gone).then(new_or_lost)
    words = words.with_columns(status=verdict.when(reason.is_not_null()).then(pl.lit("too_rare")).otherwise(rest))
    absent = status.is_in(["new", "lost"])
    explanation = [
        "score",
        "category",
        "value",
        "cell",
        "own_category",
        "class_shift",
        r"^(share|count|total|shift|own)_(before|after|low|high|score|p|q)$",
    ]
    words = words.with_columns(
        pl.when(~absent.fill_null(False)).then(pl.col(explanation)),
        split=pl.when(absent).then(pl.col("absence_split").cast(pl.Int64, strict=False)).otherwise("split"),
        reason=pl.when(absent)
        .then(pl.format("absent {}", status.replace({"new": "before", "lost": "after"})))
        .otherwise(reason),
    )
    if options.labels != "test":
        return words
    explained = pl.col("class_shift").fill_nan(0) / (pl.col("share_after") - pl.col("share_before"))
    drift = (status == "changed") & (explained >= 0.5)
    is_own = (pl.col("own_q") <= options.alpha) & reason.is_null()
    return words.with_columns(
        *(pl.when(absent).then(f"absence_{name}").otherwise(name).alias(name) for name in "pq"),
        origin=pl.when(is_own).then(pl.lit("own")).when(drift).then(pl.lit("drift")),
        reason=pl.when((status == "no_evidence") & pl.col("p").is_nan())
        .then(pl.lit("no category varies"))
        .otherwise(reason),
    )


def ranked(words: pl.DataFrame, options: Options) -> pl.DataFrame:
    """Put the most interesting words first. Only a change is dated."""
    status = pl.col("status")
    tier = status.replace_strict(_ORDER, default=3, return_dtype=pl.Int8)
    if options.rank_by == "own_score" and options.labels == "test":
        tier = pl.when(pl.col("origin") == "own").then(-1).otherwise(tier)
    score = pl.col(options.rank_by if uses_units(options) else "score").fill_nan(None)
    score = score if options.distance in ("cosine", "jsd") else score.round(9)
    chance = [pl.col("p").fill_nan(None)] if "p" in words.columns else []
    words = words.sort(tier, -score, *chance, -pl.col("tokens"), "word", nulls_last=True, maintain_order=True)
    return words.with_columns(change_at=pl.when(status.is_in(["changed", "new", "lost"])).then("change_at"))
