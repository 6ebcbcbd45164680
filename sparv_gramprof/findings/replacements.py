"""Likely replacements: a falling and a rising word that do the same work.

Having the same profile is not enough, since most nouns are used much alike. Rivals also *avoid* each other: among texts
of the same time, one that has more of the old word has less of the new one.
"""

import numpy as np
import polars as pl
from scipy.special import ndtr

from sparv_gramprof.core.arrays import Floats, Ints, ratio
from sparv_gramprof.core.matrices import summing
from sparv_gramprof.findings.analysis import Analysis
from sparv_gramprof.methods.trends import unit_counts, unit_sizes
from sparv_gramprof.profiles.comparison import Comparison
from sparv_gramprof.profiles.vectors import Vectors
from sparv_gramprof.stats.permutation import q_values

LARGEST_DISTANCE = 0.2
NEAREST = 3
"""Each word of a pair must be among this many that are most like the other."""
SMALLEST_GAIN = 0.5
"""The part of the old word's loss that the new word must gain."""
_FEWEST_TOKENS, _MOST_IN_CLASS = 100, 1000
_NOT_VOCABULARY = ["PUNCT", "SYM", "X", "NUM", "PROPN"]
_PAIRS = pl.Schema({"word": pl.Int64, "successor": pl.Int64, "distance": pl.Float64})


def replacements(scores: pl.DataFrame, analysis: Analysis) -> pl.DataFrame:
    """Return each falling `word` that has a likely `successor`, the largest loss first."""
    words = scores.filter(
        pl.col("trend").is_not_null(),
        pl.col("status") != "artefact",
        pl.col("tokens") >= _FEWEST_TOKENS,
        ~pl.col("word_class").is_in(_NOT_VOCABULARY).fill_null(False),
    )
    return words


def _roots(vectors: Vectors, words: Ints) -> Floats:
    cells = vectors.cells_of(words)
