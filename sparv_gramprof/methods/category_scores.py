"""Before against after: each vector's score."""

from dataclasses import dataclass

import numpy as np
import polars as pl

from sparv_gramprof.config import Options
from sparv_gramprof.core.arrays import Floats, Ints, ratio
from sparv_gramprof.methods.measuring import Measured
from sparv_gramprof.profiles.comparison import Comparison
from sparv_gramprof.profiles.vectors import Vectors
from sparv_gramprof.stats.distances import distances


@dataclass(frozen=True)
class Contrast:
    """The vectors across their splits.

    Attributes:
        split: Each vector's split.
        counts: Before and after, by cells.
        scores: `vector`, `word`, `family`, `category`, `score`, `weight`, `own_score`, `z`, `own_z`, `both` (has
            tokens on both sides) and `moved` (the plain change in its shares) of the
            vectors of scorable words. The scores are already weighted.
    """

    split: Ints
    counts: Floats
    scores: pl.DataFrame


def contrast(vectors: Vectors, comparison: Comparison, measured: Measured | None, options: Options) -> Contrast:
    """Score each vector."""
    split = measured.effects.split if measured else np.ones(len(vectors.starts), np.int64)
    counts = vectors.across(comparison.periods, split[vectors.vector])
    totals = (vectors.sum @ counts.T).T
    word = vectors.word[vectors.starts]
    # A category that few of a word's tokens carry, such as the mood of a noun, is a tagging error.
    tokens = np.cumsum(vectors.table.tokens[:, comparison.periods], axis=1)
    before = tokens[word, split - 1]
    carried = ratio(totals, np.stack([before, tokens[word, -1] - before])).min(axis=0).clip(max=1)
    unknown = np.full(len(split), np.nan)
    if measured and options.distance == "corrected":
        weight, score = carried, carried * measured.effects.score
    else:
        weight, score = np.ones(len(split)), _plain(vectors, counts, options)
    scores = vectors.frame.with_row_index("vector").with_columns(
        score=score,
        weight=weight,
        own_score=carried * measured.effects.own_score if measured else unknown,
        z=measured.change.z if measured and measured.change else unknown,
        own_z=measured.own.z if measured and measured.own else unknown,
        moved=carried * (vectors.sum @ np.abs(np.diff(ratio(counts, totals[:, vectors.vector]), axis=0)[0])),
        both=totals.min(axis=0) > 0,
    )
    scorable = np.append(comparison.scorable(options), np.zeros(len(vectors.table.vocabulary.classes), bool))
    return Contrast(split, counts, scores.filter(scorable[word] & (totals.sum(axis=0) > 0)))


def _plain(vectors: Vectors, counts: Floats, options: Options) -> Floats:
    in_bits = options.distance == "divergence"
    found = distances("jsd" if in_bits else options.distance, counts, vectors.sum, vectors.vector, options.filter)
    return found**2 / np.log(2) if in_bits else found
