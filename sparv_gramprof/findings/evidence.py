"""What one comparison says about every word."""

from dataclasses import dataclass

import numpy as np
import polars as pl

from sparv_gramprof.config import Options
from sparv_gramprof.findings.explanation import explain, largest_text, leading, side_names
from sparv_gramprof.methods.calibrated import by_rank, by_test
from sparv_gramprof.methods.category_scores import contrast
from sparv_gramprof.methods.measuring import Measured
from sparv_gramprof.methods.word_scores import FamilyScores
from sparv_gramprof.model.counts import FILLER
from sparv_gramprof.profiles.comparison import Comparison
from sparv_gramprof.profiles.fillers import filler_counts
from sparv_gramprof.profiles.vectors import Vectors
from sparv_gramprof.stats.overlap import mismatch


@dataclass(frozen=True)
class Findings:
    """The evidence of one comparison, before any correction for the number of tests.

    Attributes:
        words: A row per word: its scores, p values and explanation; `absence_p`, `absence_split` and `is_new` for a
            word that may be new or lost; `label` if it is changed by its rank; and `reason` if it cannot be judged.
        categories: The rows of `Contrast.scores`.
        contributions: Each `family`'s part of the `score` of each scorable `word`.
        notes: What the user should know about this.
    """

    words: pl.DataFrame
    categories: pl.DataFrame
    contributions: pl.DataFrame
    notes: list[str]


def find(vectors: Vectors, comparison: Comparison, measured: Measured | None, options: Options) -> Findings:
    """Gather the evidence."""
    found = contrast(vectors, comparison, measured, options)
    size, scorable = len(comparison.tokens), comparison.scorable(options)
    words = pl.DataFrame(
        {
            "word": np.arange(size),
            "tokens": comparison.tokens.sum(axis=1),
            "texts": comparison.table.spread.texts[:, comparison.periods].sum(axis=1),
        }
    )
    own = leading(found.scores.filter(pl.col("own_score").is_not_nan()), "own_score", "own_z")
    for more in (
        explain(vectors, found, measured.effects if measured else None),
        own.select("word", own_category="category"),
    ):
        words = words.join(more, on="word", how="left", maintain_order="left")
    by_family, own_by_family = (FamilyScores.of(found.scores, name, size, options) for name in ("score", "own_score"))
    if options.filler_score == "overlap" and FILLER in options.scored_families:
        fillers = mismatch(*filler_counts(comparison, words["split"].fill_null(1).to_numpy(), options))
        by_family, own_by_family = by_family.with_fillers(*fillers), own_by_family.with_fillers(*fillers)
    words = words.with_columns(
        score=np.where(scorable, by_family.total(options), np.nan),
        own_score=np.where(scorable & bool(measured), own_by_family.total(options), np.nan),
    )
    contributions = by_family.contributions(options)
    contributions = contributions.filter(scorable[contributions["word"].to_numpy()])
    if measured and measured.change and measured.own:
        columns, notes = by_test(comparison, measured.change.p, measured.own.p, options)
    else:
        columns, notes = by_rank(comparison, by_family, scorable, options)
    return Findings(words.with_columns(**columns), found.scores, contributions, notes)


def locate(words: pl.DataFrame, comparison: Comparison) -> pl.DataFrame:
    """Add the periods on each side of each word's `split`, and its largest text."""
    share, text = largest_text(comparison, words["word"].to_numpy(), words["split"].fill_null(1).to_numpy())
    known = pl.col("split").is_not_null()
    words = words.with_columns(
        top_text_share=pl.when(known).then(pl.Series(share)),
        top_text=pl.when(known).then(comparison.table.counts.texts["name"].gather(text)),
    )
    return words.join(side_names(comparison), on="split", how="left", maintain_order="left")
