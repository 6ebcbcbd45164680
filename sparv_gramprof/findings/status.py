"""From the evidence to each word's row in `scores` and `pairs`: its status, what goes with that, and its rank."""

from collections.abc import Callable

import polars as pl

from sparv_gramprof.findings.analysis import Analysis
from sparv_gramprof.findings.artefacts import mark_artefacts
from sparv_gramprof.findings.changepoints import add_dates
from sparv_gramprof.findings.explanation import add_largest_text, add_periods, explain
from sparv_gramprof.findings.profile_tables import attestations
from sparv_gramprof.findings.trends import add_trends
from sparv_gramprof.methods.contextual import UNEXAMINED
from sparv_gramprof.model.statuses import STATUSES

_STATUS = pl.col("status")
_SHIFT = ["category", "value", "cell", "class_shift", r"^(share|count|total|shift)_(before|after|low|high)$"]
_EXPLANATION = [*_SHIFT, "score", r"^own_(category|score|p|q)$"]


def judge(analysis: Analysis) -> dict[str, pl.DataFrame]:
    """Return `scores`, and `pairs` if there are several comparisons."""
    criterion = analysis.method.criterion
    pairs = pl.concat(
        explain(assessment).with_columns(pair=pair) for pair, assessment in enumerate(analysis.assessments)
    )
    if len(analysis.assessments) == 1:
        tables = {"scores": criterion.decide(pairs)}
    else:
        is_listed = _STATUS.ne_missing("too_rare") | (analysis.options.targets is not None)
        tables = {"scores": criterion.decide(criterion.strongest(pairs))}
        tables["pairs"] = criterion.decide(pairs).filter(is_listed)
    for step in STEPS:
        tables = {name: step(words, analysis) for name, words in tables.items()}
    return tables


def _add_names(words: pl.DataFrame, analysis: Analysis) -> pl.DataFrame:
    """Add `lemma`, `pos` and what else is known of a word whatever the comparison."""
    return words.hstack(analysis.table.words.hstack(attestations(analysis.table))[words["word"].to_numpy()])


def _follow_meaning(words: pl.DataFrame, analysis: Analysis) -> pl.DataFrame:
    """Give the words that a language model has read the split that it found, and say that the others were not read."""
    if analysis.space is None:
        return words
    is_unread = (_STATUS == "too_rare") & pl.col("reason").eq_missing(UNEXAMINED)
    return words.with_columns(
        pl.when(pl.col("meaning_split").is_not_null()).then(pl.col(_EXPLANATION)),
        split="meaning_split",
        status=pl.when(is_unread).then(pl.lit("not_examined")).otherwise(_STATUS),
    )


def _explain_absence(words: pl.DataFrame, analysis: Analysis) -> pl.DataFrame:
    """Give a new or lost word the split at which it appears or disappears, in place of a change in its profile."""
    is_absent = _STATUS.is_in(["new", "lost"]).fill_null(False)
    absent = pl.format("absent {}", _STATUS.replace({"new": "before", "lost": "after"}))
    return words.with_columns(
        pl.when(~is_absent).then(pl.col(_EXPLANATION)),
        split=pl.when(is_absent).then(pl.col("absence_split").cast(pl.Int64, strict=False)).otherwise("split"),
        reason=pl.when(is_absent).then(absent).otherwise("reason"),
    )


def _add_origin(words: pl.DataFrame, analysis: Analysis) -> pl.DataFrame:
    """Say whether a change is the word's own or the drift of its class, if that was tested."""
    if "is_own" not in words.columns:
        return words.with_columns(is_own=False)
    is_changed, class_shift = _STATUS == "changed", pl.col("class_shift").fill_nan(0)
    shift = pl.col("share_after") - pl.col("share_before")
    goes_further = (
        pl.when(shift > 0).then(pl.col("shift_low") > class_shift).otherwise(pl.col("shift_high") < class_shift)
    )
    is_own = pl.col("is_own") & pl.col("own_q").is_not_null()
    # The origin is that of the shift in the headline. A word may depart from its class in some other way.
    is_drift = is_changed & (class_shift / shift >= 0.5) & ~(is_own & goes_further)
    origin = pl.when(is_drift).then(pl.lit("drift")).when(is_own).then(pl.lit("own"))
    return words.with_columns(is_own=is_own, origin=origin)


def _mark_annotation_jumps(words: pl.DataFrame, analysis: Analysis) -> pl.DataFrame:
    jumps = analysis.presence.filter("jump")["category"].implode()
    return words.with_columns(annotation_jump=pl.col("category").is_in(jumps))


def _withhold_unclear_shifts(words: pl.DataFrame, analysis: Analysis) -> pl.DataFrame:
    """Name no value for a word that the test calls changed although no single share moved clearly."""
    if analysis.method.criterion.permutations is None or analysis.space:
        return words
    is_unclear = ((_STATUS == "changed") & ~pl.col("is_clear")).fill_null(False)
    return words.with_columns(
        pl.when(~is_unclear).then(pl.col(_SHIFT)),
        reason=pl.when(is_unclear)
        .then(pl.format("no single share in {} moved clearly", "category"))
        .otherwise("reason"),
        origin=pl.when(~is_unclear).then("origin").when("is_own").then(pl.lit("own")),
    )


def _rank(words: pl.DataFrame, analysis: Analysis) -> pl.DataFrame:
    """Put the most interesting words first."""
    method, tiers = analysis.method, {name: status.tier for name, status in STATUSES.items()}
    tier = _STATUS.fill_null("stable").replace_strict(tiers, return_dtype=pl.Int8)
    if method.rank_by == "own_score":
        tier = pl.when("is_own").then(-1).otherwise(tier)
    score = pl.col(method.rank_by).fill_nan(None)
    order = [tier, -(score if method.is_exact else score.round(9)), pl.col("p").fill_nan(None), -pl.col("tokens")]
    return words.sort(*order, "word", nulls_last=True, maintain_order=True)


STEPS: list[Callable[[pl.DataFrame, Analysis], pl.DataFrame]] = [
    _add_names,
    _follow_meaning,
    _explain_absence,
    add_periods,
    add_largest_text,
    _add_origin,
    add_trends,
    mark_artefacts,
    _mark_annotation_jumps,
    add_dates,
    _withhold_unclear_shifts,
    _rank,
]
"""What is done, in order, to the words once the method has given each a status. A step returns the same rows with
further columns, or with another `status` and `reason`. Each row has a `word`, which is a row of `Table.words`."""
