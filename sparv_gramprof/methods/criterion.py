"""The interface of the rules that call a word changed."""

from typing import NamedTuple, Protocol

import polars as pl

from sparv_gramprof.core.arrays import Bools
from sparv_gramprof.methods.measuring import Measured, PermutationSettings
from sparv_gramprof.methods.word_scores import FamilyScores
from sparv_gramprof.profiles.comparison import Comparison


class Evidence(NamedTuple):
    """What a criterion finds in one comparison.

    Attributes:
        words: A row per word, with the `reason` why it cannot be judged, `absence_split` and `is_new` if it may be new
            or lost, `p`, and whatever else the criterion needs to decide.
        notes: What the user should know about the limits of this comparison.
    """

    words: pl.DataFrame
    notes: list[str]


class Criterion(Protocol):
    """A rule that calls words changed, new or lost."""

    @property
    def permutations(self) -> PermutationSettings | None:
        """The permutation test that it needs, if any."""

    def evidence(self, comparison: Comparison, measured: Measured | None, scores: FamilyScores) -> Evidence:
        """Gather the evidence of one comparison."""

    def strongest(self, pairs: pl.DataFrame) -> pl.DataFrame:
        """Given the evidence of several comparisons, return each word's strongest row, ordered by word."""

    def decide(self, words: pl.DataFrame) -> pl.DataFrame:
        """Add `status`, and what else follows from looking at all words together."""


def first_reason(comparison: Comparison, *cases: tuple[Bools, str]) -> pl.Expr:
    """Return why each word cannot be judged: it is excluded or does not occur, or the first of the cases holds."""
    cases = ((comparison.tokens.sum(axis=1) == 0, "not in these periods"), *cases)
    reasons = (pl.when(pl.Series(holds)).then(pl.lit(reason)) for holds, reason in cases)
    return pl.coalesce(comparison.table.words["excluded"], *reasons)


def status(is_changed: pl.Expr, is_absent: pl.Expr, otherwise: pl.Expr) -> pl.Expr:
    """Return each word's status, given which have changed, and which are absent before or after some date."""
    return (
        pl.when(is_changed)
        .then(pl.lit("changed"))
        .when(is_absent)
        .then(pl.when(pl.col("is_new") == 1).then(pl.lit("new")).otherwise(pl.lit("lost")))
        .when(pl.col("reason").is_not_null())
        .then(pl.lit("too_rare"))
        .otherwise(otherwise)
    )


def first_of_each_word(pairs: pl.DataFrame, *order: pl.Expr) -> pl.DataFrame:
    """Return the row of each word that comes first in this order. Of equal ones, that with the most tokens wins."""
    pairs = pairs.sort(*order, -pl.col("tokens"), nulls_last=True, maintain_order=True)
    return pairs.unique("word", keep="first").sort("word")
