"""Pairing each old form with its new spelling."""

from collections.abc import Sequence

import numpy as np
import polars as pl

from sparv_gramprof.core.arrays import Floats, Ints
from sparv_gramprof.spelling.learning import Learned
from sparv_gramprof.spelling.substitutions import MOST_RULES_PER_FORM, rewritten
from sparv_gramprof.spelling.usage import Usage

_SLIPS = 0.05
"""How often a writer uses the other spelling."""
_LEAST_LOG_ODDS = 1.5
_NEUTRAL_LENGTH, _LOG_ODDS_PER_LETTER, _MOST_FOR_LENGTH = 4, 0.5, 3.0
_LEAST_TAKEOVER = 0.5
_PRIOR_PAIRS = 2


def match_forms(usage: Usage, learned: Sequence[Learned], rows: Ints) -> pl.DataFrame:
    """Return the `old` forms among some rows, each with its `new` spelling and the `rules` that lead there."""
    if not learned or not len(rows):
        return pl.DataFrame(schema={"old": pl.String, "new": pl.String, "rules": pl.List(pl.UInt32)})
    attested = pl.DataFrame({"result": usage.forms}).with_row_index("second")
    pairs = rewritten(usage.forms.gather(rows), [each.rule for each in learned]).join(attested, on="result")
    first, second = rows[pairs["first"].to_numpy()], pairs["second"].to_numpy()
    pairs = pairs.rename({"result": "new"}).with_columns(pl.col("rules").list.unique().list.sort())
    evidence, precision, lingering, replacing = np.zeros((4, len(pairs)))
    for rules, alike in pairs.with_row_index().group_by("rules").agg("index").iter_rows():
        shares = np.array([learned[rule].old_share for rule in rules])
        evidence[alike] = _evidence(usage, first[alike], shares.min(axis=0))
        precision[alike] = np.prod([learned[rule].precision for rule in rules])
        is_new = 1 - shares.max(axis=0)
        lingering[alike], replacing[alike] = usage.present[first[alike]] @ is_new, usage.present[second[alike]] @ is_new
    pairs = pairs.with_columns(old=usage.forms.gather(first), evidence=evidence, precision=precision, support=replacing)
    pairs = pairs.filter(
        pl.col("evidence") + _prior() >= _LEAST_LOG_ODDS,
        # A word that fades away is not respelled as a misprint that happens to fit a rule.
        replacing >= _LEAST_TAKEOVER * lingering,
    )
    best = pairs.sort("old", -pl.col("support") * pl.col("precision"), "new", "rules")
    return best.unique("old", keep="first", maintain_order=True).select("old", "new", "rules")


def _evidence(usage: Usage, forms: Ints, old_share: Floats) -> Floats:
    """Return the log likelihood ratio of each form being an old spelling, against being a word of its own.

    A word of its own occurs in text t with a chance in proportion to the text's exposure e[t], and an old spelling in
    proportion to e[t] * s[t], where s is the share of old spellings. So each of its texts adds log(s[t] / sum(e * s)).
    The texts are weighted by the root of the form's count, so that stray tokens of a common form count for little.
    """
    old_share = np.maximum(old_share, _SLIPS)
    weights = usage.counts[forms].sqrt()
    return usage.texts[forms] * (weights @ np.log(old_share / (old_share @ usage.exposure))) / weights.sum(axis=1)


def _prior() -> pl.Expr:
    """Return the log odds that a pair is a respelling, before its own texts are seen. For a rare form these decide.

    They follow how the rules fare with other words between the same letters: `f → v` seldom holds at the start of a
    word. They also rise with the form's length, since long words seldom resemble each other by chance.
    """
    holds, is_clear = pl.col("evidence") >= _LEAST_LOG_ODDS, pl.col("evidence").abs() >= _LEAST_LOG_ODDS
    rate = (holds.sum() + _PRIOR_PAIRS * pl.col("precision")) / (is_clear.sum() + _PRIOR_PAIRS)
    chance = (1 - _SLIPS) * pl.min_horizontal(rate.over("rules", "left"), rate.over("rules", "right"))
    letters = pl.col("new").str.len_chars().cast(pl.Int32) - _NEUTRAL_LENGTH * pl.col("rules").list.len().cast(pl.Int32)
    return (chance / (1 - chance)).log() + (letters * _LOG_ODDS_PER_LETTER).clip(None, _MOST_FOR_LENGTH)


def followed(pairs: pl.DataFrame) -> pl.DataFrame:
    """Follow chains such as `sjelf → själf → själv` to their ends, and drop those that have none."""
    step = pairs.select(new="old", further="new", more="rules")
    for _ in range(MOST_RULES_PER_FORM):
        pairs = pairs.join(step, on="new", how="left", maintain_order="left").select(
            "old",
            new=pl.coalesce("further", "new"),
            rules=pl.col("rules").list.set_union(pl.col("more").fill_null([])).list.sort(),
        )
    return pairs.filter(~pl.col("new").is_in(step["new"].implode()))
