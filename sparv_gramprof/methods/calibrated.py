"""What a status is decided from: p values, or labels by rank, and the reasons why a word has neither."""

import numpy as np
import polars as pl

from sparv_gramprof.config import Options
from sparv_gramprof.core.arrays import Bools, Floats
from sparv_gramprof.methods.word_scores import FamilyScores
from sparv_gramprof.profiles.comparison import Comparison
from sparv_gramprof.stats.absence import absence
from sparv_gramprof.stats.ranking import FEWEST_FOR_BREAK, rank_labels
from sparv_gramprof.stats.shuffles import Arrangements

Columns = tuple[dict[str, pl.Series | pl.Expr], list[str]]


def by_test(comparison: Comparison, p: Floats, own_p: Floats, options: Options) -> Columns:
    """Return the columns of `Findings.words` that the tests give, and notes on their power."""
    kind = comparison.table.design.kind
    units = f"{kind}s" if kind in ("text", "block", "token") else f"values of {kind}"
    design = comparison.table.design
    counted = f"pools of {units}" if kind != "token" and design.units.sum() > len(design.period) else units
    tokens, testable = comparison.tokens.sum(axis=1), comparison.testable(options)
    frequent = np.flatnonzero(tokens >= options.min_count)
    absent = np.full((3, len(tokens)), np.nan)
    absent[:, frequent] = absence(comparison, frequent)
    smallest, tested = Arrangements(comparison, options.seed).smallest_p, np.count_nonzero(~np.isnan(p))
    sizes = np.cumsum(np.bincount(comparison.step))
    hopeless = smallest > options.alpha or np.minimum(sizes, sizes[-1] - sizes).max() < options.min_texts
    where = " and ".join(comparison.names()) if len(comparison.periods) == 2 else "these periods"
    within = " within these strata" if options.strata else ""
    notes = []
    if hopeless:
        notes = [
            f"There are too few {units} in {where} to show any change{within}: p cannot fall below {smallest:.2g}. "
            "Add texts, use longer periods, or set `unit: block` to compare these particular texts."
        ]
    elif smallest * tested > options.alpha * max(tested / 50, 1):
        notes = [
            f"With so few {units} in {where}{within}, p cannot fall below {smallest:.2g}, so nothing is called "
            f"changed unless about {int(np.ceil(smallest * tested / options.alpha)):,} words are. A short list of "
            "targets has more power."
        ]
    reason = _reasons(
        (tokens == 0, "not in these periods"),
        (tokens < options.min_count, f"fewer than {options.min_count} tokens"),
        (np.full(len(tokens), hopeless), f"too few {units} in the corpus"),
        (np.count_nonzero(comparison.tokens, axis=1) < 2, "in one period only"),
        (~testable, f"in fewer than {options.min_texts} {counted} before or after"),
    )
    columns = {"p": p, "own_p": own_p, "absence_p": absent[0], "absence_split": absent[1], "is_new": absent[2]}
    return {name: pl.Series(values) for name, values in columns.items()} | {"reason": reason}, notes


def by_rank(comparison: Comparison, by_family: FamilyScores, scorable: Bools, options: Options) -> Columns:
    """Return the columns of `Findings.words` that the ranking gives, and notes."""
    present, tokens = comparison.tokens > 0, comparison.tokens.sum(axis=1)
    label, notes = np.zeros(len(tokens), bool), []
    # The paper ranks every chosen word, with score 0 if a period lacks it. Imported counts hold chosen words.
    ranked = scorable | (options.targets is not None or not comparison.table.counts.settings["has_sentences"])
    enough = options.labels == "top" or np.count_nonzero(scorable) >= FEWEST_FOR_BREAK
    if enough:
        # In the paper, the average of two labels is 1 only if both are.
        rankings = by_family.values.T if options.combine == "average" else [by_family.total(options)]
        label[ranked] = np.all([rank_labels(ranking[ranked], options) for ranking in rankings], axis=0)
        label &= scorable
    else:
        notes = [
            f"A change point in the ranking needs at least {FEWEST_FOR_BREAK} scored words, and there are "
            f"{np.count_nonzero(scorable)}. They have scores, but no status."
        ]
    one_sided = (
        (np.count_nonzero(present, axis=1) == 1) & (tokens >= options.min_count) & (present[:, 0] | present[:, -1])
    )
    reason = _reasons(
        (tokens == 0, "not in these periods"),
        (~scorable & (tokens < options.min_count), f"fewer than {options.min_count} tokens"),
        (~scorable, "in one period only"),
    )
    is_new = present[:, -1]
    return {
        "label": pl.Series(label) if enough else pl.lit(None, pl.Boolean),
        "absence_split": pl.Series(np.where(one_sided, np.where(is_new, present.shape[1] - 1, 1), np.nan)),
        "is_new": pl.Series(is_new.astype(float)),
        "reason": reason,
    }, notes


def _reasons(*cases: tuple[Bools, str]) -> pl.Expr:
    """Return the first reason that holds for each word."""
    return pl.coalesce(pl.when(pl.Series(holds)).then(pl.lit(reason)) for holds, reason in cases)
