"""Calling words changed by their place in a ranking, as Giulianelli, Kutuzov and Pivovarova (2021) do."""

from dataclasses import dataclass

import numpy as np
import polars as pl

from sparv_gramprof.core.arrays import Bools, Floats
from sparv_gramprof.methods.criterion import Evidence, first_of_each_word, first_reason, status
from sparv_gramprof.methods.measuring import Measured
from sparv_gramprof.methods.word_scores import FamilyScores
from sparv_gramprof.profiles.comparison import Comparison
from sparv_gramprof.stats.ranking import FEWEST_FOR_BREAK, ranking_break


@dataclass(frozen=True)
class ByRank:
    """The criterion of `labels: top` and `labels: change_point`. See `Criterion` for its methods.

    Attributes:
        top_share: The share of the words that are changed, or None for those above the break in the ranking.
        in_every_family: Whether a word must be at the top of each family's ranking, rather than of the overall one.
    """

    top_share: float | None
    in_every_family: bool
    permutations: None = None

    def evidence(self, comparison: Comparison, measured: Measured | None, scores: FamilyScores) -> Evidence:
        """Return `is_top`, which is null if there are too few words to find a break."""
        table, scorable = comparison.table, comparison.scorable
        present, tokens, min_count = comparison.tokens > 0, comparison.tokens.sum(axis=1), table.settings.min_count
        # The paper ranks every chosen word, with score 0 if a period lacks it. Imported counts hold chosen words.
        ranked = scorable | (table.settings.targets is not None or not table.counts.settings["has_sentences"])
        is_top, notes = pl.repeat(None, len(tokens), dtype=pl.Boolean, eager=True), []
        if self.top_share is not None or np.count_nonzero(scorable) >= FEWEST_FOR_BREAK:
            rankings = scores.values.T if self.in_every_family else [scores.total]
            in_all = np.zeros(len(tokens), bool)
            in_all[ranked] = np.all([self._top(ranking[ranked]) for ranking in rankings], axis=0)
            is_top = pl.Series(in_all & scorable)
        else:
            notes = [
                f"A change point in the ranking needs at least {FEWEST_FOR_BREAK} scored words, and there are "
                f"{np.count_nonzero(scorable)}. They have scores, but no status."
            ]
        is_new = present[:, -1]
        is_one_sided = (np.count_nonzero(present, axis=1) == 1) & (tokens >= min_count) & (present[:, 0] | is_new)
        reason = first_reason(
            comparison,
            (~scorable & (tokens < min_count), f"fewer than {min_count} tokens"),
            (~scorable, "in one period only"),
        )
        split = np.where(is_one_sided, np.where(is_new, present.shape[1] - 1, 1), np.nan)
        words = pl.DataFrame({"is_top": is_top, "absence_split": split, "is_new": is_new.astype(float)})
        return Evidence(words.with_columns(p=np.nan, reason=reason), notes)

    def strongest(self, pairs: pl.DataFrame) -> pl.DataFrame:
        """Prefer a comparison in which the word is at the top, and then its highest score."""
        order = ~pl.col("is_top"), -pl.col("score").fill_nan(None), pl.col("absence_split").is_nan()
        return first_of_each_word(pairs, *order)

    def decide(self, words: pl.DataFrame) -> pl.DataFrame:
        """Add `status`."""
        otherwise = pl.when(pl.col("is_top").is_not_null()).then(pl.lit("stable"))
        return words.with_columns(status=status(pl.col("is_top"), pl.col("absence_split").is_not_nan(), otherwise))

    def _top(self, scores: Floats) -> Bools:
        """Mark the top of the descending ranking. Ties keep the order of the words."""
        order = np.argsort(-scores, kind="stable")
        size = ranking_break(scores[order]) + 1 if self.top_share is None else int(self.top_share * len(scores) + 1e-9)
        is_top = np.zeros(len(scores), bool)
        is_top[order[:size]] = True
        return is_top
