"""Calling words changed by a permutation test, at a given false discovery rate."""

from dataclasses import dataclass

import numpy as np
import polars as pl

from sparv_gramprof.methods.criterion import Evidence, first_of_each_word, first_reason, status
from sparv_gramprof.methods.measuring import Measured, PermutationSettings, sample_sizes, shuffles_of
from sparv_gramprof.methods.word_scores import FamilyScores
from sparv_gramprof.profiles.comparison import Comparison
from sparv_gramprof.stats.significance.absence import absence
from sparv_gramprof.stats.significance.false_discoveries import q_values

_TESTS = {"p": "q", "own_p": "own_q", "absence_p": "absence_q"}
"""The p value of each test, and its q value. Each test has a false discovery rate of its own."""
_SMALL_P = 0.002


@dataclass(frozen=True)
class ByTest:
    """The criterion of `labels: test`. See `Criterion` for its methods."""

    permutations: PermutationSettings
    min_texts: int

    def evidence(self, comparison: Comparison, measured: Measured | None, scores: FamilyScores) -> Evidence:
        """Return the p values, and notes on the power of the test."""
        assert measured
        options, alpha = comparison.table.settings, self.permutations.alpha
        kind = comparison.table.design.kind
        units = f"{kind}s" if kind in ("text", "work", "author", "block", "token") else f"values of {kind}"
        design = comparison.table.design
        counted = f"pools of {units}" if kind != "token" and design.units.sum() > len(design.period) else units
        tokens, testable = comparison.tokens.sum(axis=1), comparison.testable(self.min_texts)
        frequent = np.flatnonzero(tokens >= options.min_count)
        absent = np.full((3, len(tokens)), np.nan)
        layout = comparison.step, comparison.stratum, comparison.cluster, design.tokens[comparison.columns]
        absent[:, frequent] = absence(comparison.present[frequent], *layout)
        smallest, tested = shuffles_of(comparison).smallest_p, np.count_nonzero(~np.isnan(measured.change.p))
        sizes = np.cumsum(np.bincount(comparison.step))
        hopeless = smallest > alpha or np.minimum(sizes, sizes[-1] - sizes).max() < self.min_texts
        where = " and ".join(comparison.names()) if len(comparison.periods) == 2 else "these periods"
        within = " within these strata" if options.strata else ""
        notes = []
        if hopeless:
            smaller = "block" if kind == "text" else "text"
            notes = [
                f"There are too few {units} in {where} to show any change{within}: p cannot fall below {smallest:.2g}. "
                f"Add texts, use longer periods, or set `unit: {smaller}` to compare these particular texts."
            ]
        elif smallest * tested > alpha * max(tested / 50, 1):
            notes = [
                f"With so few {units} in {where}{within}, p cannot fall below {smallest:.2g}, so nothing is called "
                f"changed unless about {int(np.ceil(smallest * tested / alpha)):,} words are. A short list of "
                "targets has more power."
            ]
        reason = first_reason(
            comparison,
            (tokens < options.min_count, f"fewer than {options.min_count} tokens"),
            (np.full(len(tokens), hopeless), f"too few {units} in the corpus"),
            (np.count_nonzero(comparison.tokens, axis=1) < 2, "in one period only"),
            (~testable, f"in fewer than {self.min_texts} {counted} before or after"),
        )
        columns = {"p": measured.change.p, "own_p": measured.own.p, "is_spelling": measured.is_spelling}
        columns |= {"absence_p": absent[0], "absence_split": absent[1], "is_new": absent[2]}
        columns["sample_size"] = sample_sizes(comparison)
        return Evidence(pl.DataFrame(columns).with_columns(reason=reason), notes)

    def strongest(self, pairs: pl.DataFrame) -> pl.DataFrame:
        """Keep the strongest evidence, with p multiplied by the number of comparisons (Bonferroni)."""
        p_values = [pl.col(name).fill_nan(None) for name in _TESTS]
        adjusted = [(p * p.count().over("word")).clip(upper_bound=1).fill_null(float("nan")) for p in p_values]
        # How far a small p is resolved depends on the other words, so z chooses among such comparisons.
        p, z = p_values[0], pl.when(p_values[0] <= _SMALL_P).then(pl.col("z").fill_nan(None))
        p = (
            pl.when(z == z.max().over("word"))
            .then(p.min().over("word"))
            .when(z.is_not_null())
            .then(_SMALL_P)
            .otherwise(p)
        )
        pairs = pairs.with_columns(*adjusted, smallest=pl.min_horizontal(p, pl.col("absence_p").fill_nan(None)))
        return first_of_each_word(pairs, pl.col("smallest"), -pl.col("score").fill_nan(None)).drop("smallest")

    def decide(self, words: pl.DataFrame) -> pl.DataFrame:
        """Add the q values, `status`, and `is_own`: whether the word departs from its class."""
        # A new or lost word is rare by nature, so the test of absence is not weighted by size.
        sizes = dict.fromkeys(["p", "own_p"], words["sample_size"].to_numpy())
        words = words.with_columns(pl.Series(q, q_values(words[p].to_numpy(), sizes.get(p))) for p, q in _TESTS.items())
        alpha, is_judged = self.permutations.alpha, pl.col("reason").is_null()
        words = words.with_columns(
            status=status((pl.col("q") <= alpha) & is_judged, pl.col("absence_q") <= alpha, pl.lit("no_evidence")),
            is_own=(pl.col("own_q") <= alpha) & is_judged,
        )
        is_absent = pl.col("status").is_in(["new", "lost"])
        # Every shuffle of a constant profile matches the true order. Such a word cannot be a discovery, false or true,
        # so it does not count among the tests.
        is_constant = (pl.col("status") == "no_evidence") & pl.col("p").is_nan()
        return words.with_columns(
            *(
                pl.when(is_absent).then(f"absence_{name}").when(is_constant).then(1).otherwise(name).alias(name)
                for name in "pq"
            ),
            reason=pl.when(is_constant).then(pl.lit("no category varies")).otherwise("reason"),
        )
