"""Words that are respelled on their own, like Swedish *emedlertid* and *emellertid*, and so make no rule."""

from collections.abc import Sequence

import numpy as np
import polars as pl
from scipy.special import bdtr

from sparv_gramprof.spelling.learning import DATED_Z, Learned, decline, share_of_old
from sparv_gramprof.spelling.substitutions import END, START, Rule, shared_start
from sparv_gramprof.spelling.usage import Usage

_FEWEST_LETTERS, _LEAST_DELAY = 5, 0.15
_LIKELY, _CERTAIN = 0.02, 1e-5
_PRECISION = 0.8
_MOST_WORDS = 200


def lone_rules(usage: Usage, pairs: pl.DataFrame, learned: Sequence[Learned], explained: pl.Series) -> list[Learned]:
    """Return a rule for the stem of each such word.

    With no other words to vouch for it, a pair must have five letters, differ in one, and share fewer texts than
    chance would give with p < .02. It must have one part of speech, and differ inside the word, unless p < .00001.
    Only a corpus that has a dated reform is searched, and only for words that the tagger has split.

    Args:
        usage: The forms.
        pairs: The result of `judged_pairs`.
        learned: The rules.
        explained: The old forms that those have matched.
    """
    if not any(decline(each.old_share, usage.time) >= DATED_Z for each in learned):
        return []
    pairs = pairs.filter("avoiding", pl.max_horizontal(pl.col("old", "new").str.len_chars()) == 1)
    first, second = pairs["first"].to_numpy(), pairs["second"].to_numpy()
    old, new = usage.words[first], usage.words[second]
    pairs = pairs.with_columns(
        p=bdtr(pairs["shared"].to_numpy(), usage.texts[first], usage.texts[second] / len(usage.time)),
        is_alike=(old["pos"] == new["pos"]) & (pairs["right"] != END) & (pairs["left"] != START),
        before=old["form"],
        after=new["form"],
    )
    pairs = pairs.filter(
        pl.col("p") <= pl.when("is_alike").then(_LIKELY).otherwise(_CERTAIN),
        pl.max_horizontal(pl.col("before", "after").str.len_chars()) >= _FEWEST_LETTERS,
        usage.mean_time[second] - usage.mean_time[first] >= _LEAST_DELAY,
        old["lemma"] != new["lemma"],
        ~old["form"].is_in(explained.implode()) & ~new["form"].is_in(explained.implode()),
    )
    found: list[Learned] = []
    for pair in pairs.sort("p", "before", "after").head(_MOST_WORDS).iter_rows(named=True):
        if not any(each.rule.pattern in pair["before"] + END for each in found):
            share = share_of_old(usage, np.array([pair["first"]]), np.array([pair["second"]]))
            name = f"{pair['before']} → {pair['after']}"
            found.append(
                Learned(
                    name, "word", _stem_rule(pair["before"], pair["after"], pair["old"], pair["new"]), _PRECISION, share
                )
            )
    return found


def _stem_rule(before: str, after: str, old: str, new: str) -> Rule:
    """Return the substitution with enough of the word around it to fit only its inflections and compounds."""
    start = shared_start(before, after)
    end = start + len(old)
    return Rule(
        before[:start],
        before[start:end],
        after[start : start + len(new)],
        (before + END)[end : max(end + 1, _FEWEST_LETTERS)],
    )
