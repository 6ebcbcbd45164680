"""Before against after: each vector's score, and the word's score that they combine to."""

from dataclasses import dataclass

import numpy as np
import polars as pl

from sparv_gramprof.arrays import Floats, Ints, ratio
from sparv_gramprof.options import Options
from sparv_gramprof.scoring.comparison import Comparison
from sparv_gramprof.scoring.distances import distances
from sparv_gramprof.scoring.measuring import Measured
from sparv_gramprof.scoring.vectors import Vectors


@dataclass(frozen=True)
class Contrast:
    """The vectors across their splits.

    Attributes:
        split: Each vector's split.
        counts: Before and after, by cells.
        scores: `vector`, `word`, `family`, `category`, `score`, `weight`, `own_score`, `z` and `own_z` of the
            vectors of scorable words. The scores are already weighted.
    """

    split: Ints
    counts: Floats
    scores: pl.DataFrame


def contrast(vectors: Vectors, comparison: Comparison, measured: Measured | None, options: Options) -> Contrast:
    """Score each vector."""
    split = measured.effects.split if measured else np.ones(len(vectors.starts), np.int64)
    cells = vectors.by_period[:, comparison.periods].tocoo()
    side = cells.col >= split[vectors.vector[cells.row]]
    size = len(vectors.word)
    counts = np.bincount(side * size + cells.row, cells.data, 2 * size).astype(float).reshape(2, size)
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
        weight, score = (
            np.ones(len(split)),
            distances(options.distance, counts, vectors.sum, vectors.vector, options.filter),
        )
    scores = vectors.frame.with_row_index("vector").with_columns(
        score=score,
        weight=weight,
        own_score=carried * measured.effects.own_score if measured else unknown,
        z=measured.change.z if measured and measured.change else unknown,
        own_z=measured.own.z if measured and measured.own else unknown,
        both=totals.min(axis=0) > 0,
    )
    scorable = np.append(comparison.scorable(options), np.zeros(len(vectors.table.vocabulary.classes), bool))
    return Contrast(split, counts, scores.filter(scorable[word] & (totals.sum(axis=0) > 0)))


def family_scores(scores: pl.DataFrame, column: str, words: int, options: Options) -> Floats:
    """Return words by families, in alphabetical order. A word that lacks a family has 0 there."""
    names, family = np.unique(scores["family"].rank("dense").to_numpy(), return_inverse=True)
    shape = (words, max(len(names), 1))
    cell, values = scores["word"].to_numpy() * shape[1] + family, scores[column].to_numpy()
    if options.combine_categories == "mean":
        return ratio(*(np.bincount(cell, w, shape[0] * shape[1]) for w in (values, None))).reshape(shape)
    result = np.zeros(shape)
    np.maximum.at(result.reshape(-1), cell, np.nan_to_num(values))
    return result


def word_scores(by_family: Floats, options: Options) -> Floats:
    """Combine the families."""
    return by_family.max(axis=1) if options.combine == "max" else by_family.mean(axis=1)
