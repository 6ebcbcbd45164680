"""A method: a distance, a way to combine scores, and a criterion for change."""

from dataclasses import dataclass
from typing import Self

import numpy as np
import polars as pl

from sparv_gramprof.config import Options
from sparv_gramprof.methods.calibrated import ByTest
from sparv_gramprof.methods.category_scores import (
    CategoryScores,
    CorrectedDistance,
    Distance,
    PlainDistance,
    score_categories,
)
from sparv_gramprof.methods.criterion import Criterion
from sparv_gramprof.methods.measuring import EffectSettings, Measured, PermutationSettings
from sparv_gramprof.methods.paper import ByRank
from sparv_gramprof.methods.word_scores import PARTS, WITHIN_FAMILY, Combination, FamilyScores
from sparv_gramprof.model.counts import FILLER
from sparv_gramprof.profiles.comparison import Comparison
from sparv_gramprof.profiles.fillers import filler_counts
from sparv_gramprof.profiles.vectors import Vectors
from sparv_gramprof.stats.effects import Effects
from sparv_gramprof.stats.overlap import mismatch


@dataclass(frozen=True)
class Assessment:
    """What a method says about every word in one comparison, before any correction for the number of tests.

    Attributes:
        comparison: The periods.
        effects: The effect sizes, if the method measures them.
        categories: The scores of the categories.
        words: A row per `word`: `score`, `own_score`, and the columns of the criterion's `Evidence`.
        contributions: Each `family`'s part of the `score` of each scorable `word`.
        notes: What the user should know about this.
    """

    comparison: Comparison
    effects: Effects | None
    categories: CategoryScores
    words: pl.DataFrame
    contributions: pl.DataFrame
    notes: list[str]


@dataclass(frozen=True)
class Method:
    """How change is scored and judged. `Method.of` is the only place that chooses by the options.

    Attributes:
        distance: How two profiles are compared.
        combination: How the scores of categories make that of a word.
        pools_slots: Whether fillers are scored by their overlap over all slots, and not slot by slot.
        criterion: What calls a word changed.
        effects: How effect sizes are measured, or None if the totals of the periods are all that is needed.
        rank_by: The column that orders the words within a status.
        is_exact: Whether scores keep all their digits, on which the paper's rank correlations depend.
    """

    distance: Distance
    combination: Combination
    pools_slots: bool
    criterion: Criterion
    effects: EffectSettings | None
    rank_by: str
    is_exact: bool

    @classmethod
    def of(cls, options: Options) -> Self:
        """Return the method that the options describe."""
        is_corrected = options.distance == "corrected"
        distance: Distance = CorrectedDistance() if is_corrected else PlainDistance(options.distance, options.filter)
        criterion: Criterion
        if options.labels == "test":
            criterion = ByTest(PermutationSettings(options.alpha, options.max_permutations), options.min_texts)
        else:
            # In the paper, the average of two labels is 1 only if both are.
            criterion = ByRank(options.top_share if options.labels == "top" else None, options.combine == "average")
        needs_units = distance.needs_units or criterion.permutations is not None
        # Where `combine` names a family, that is the only one scored.
        parts = PARTS.get(options.combine, PARTS["average"])
        return cls(
            distance=distance,
            combination=Combination(WITHIN_FAMILY[options.combine_categories], parts),
            pools_slots=options.filler_score == "overlap" and FILLER in options.scored_families,
            criterion=criterion,
            effects=EffectSettings(options.min_texts, options.filter, options.margin) if needs_units else None,
            rank_by=options.rank_by if needs_units else "score",
            is_exact=options.distance in ("cosine", "jsd"),
        )

    def assess(self, vectors: Vectors, comparison: Comparison, measured: Measured | None) -> Assessment:
        """Score every word, and gather the evidence that it changed."""
        size, scorable, test = len(comparison.tokens), comparison.scorable, self.criterion.permutations
        # This goes by p and not by q, so that a word's score does not depend on the other words.
        is_significant = measured.change.p <= test.alpha if measured and test else np.zeros(size, bool)
        categories = score_categories(vectors, comparison, measured, self.distance, is_significant)
        scores, own_scores = (
            FamilyScores.of(categories.frame, column, size, vectors.families, self.combination)
            for column in ("score", "own_score")
        )
        if self.pools_slots:
            split = np.ones(size, np.int64)
            split[categories.leading["word"].to_numpy()] = categories.leading["split"].to_numpy()
            fillers = mismatch(*filler_counts(comparison, vectors.derived, split))
            scores, own_scores = scores.with_fillers(*fillers), own_scores.with_fillers(*fillers)
        evidence = self.criterion.evidence(comparison, measured, scores)
        words = evidence.words.with_columns(
            word=np.arange(size),
            score=np.where(scorable, scores.total, np.nan),
            own_score=np.where(scorable & bool(measured), own_scores.total, np.nan),
        )
        contributions = scores.contributions()
        contributions = contributions.filter(scorable[contributions["word"].to_numpy()])
        effects = measured.effects if measured else None
        return Assessment(comparison, effects, categories, words, contributions, evidence.notes)
