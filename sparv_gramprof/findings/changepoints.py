"""Dated breaks in the trajectory of the value that moved most."""

from itertools import pairwise

import numpy as np
import polars as pl

from sparv_gramprof.core.arrays import ratio
from sparv_gramprof.methods.method import Assessment
from sparv_gramprof.profiles.vectors import Vectors
from sparv_gramprof.stats.changepoints import breaks
from sparv_gramprof.stats.clustering import effective_size


def change_points(changed: pl.DataFrame, vectors: Vectors, assessment: Assessment) -> pl.DataFrame:
    """Return the breaks of some words: the main one, and any others that are worth a penalty."""
    comparison, effects = assessment.comparison, assessment.effects
    cell = changed["cell"].to_numpy().astype(np.int64)
    vector, names = vectors.vector[cell], comparison.names()
    counts = vectors.by_period[cell][:, comparison.periods].toarray()
    totals = (vectors.sum[vector] @ vectors.by_period)[:, comparison.periods].toarray()
    if len(names) == 2 or not effects:
        sides = ratio(counts, totals)
        return changed.select("word", change_at=pl.lit(names[1]), category="category", value="value").with_columns(
            share_before=sides[:, 0], share_after=sides[:, 1], main=True
        )
    sizes = effective_size(totals.astype(float), effects.squared_sizes[vector], effects.icc[cell, None])
    rows = []
    for row, (word, category, value, main) in enumerate(changed.select("word", "category", "value", "split").rows()):
        steps = np.flatnonzero(totals[row])
        found = breaks(counts[row, steps] / totals[row, steps], sizes[row, steps], int(np.searchsorted(steps, main)))
        edges = [0, *steps[found], len(names)]
        shares = [counts[row, a:b].sum() / totals[row, a:b].sum() for a, b in pairwise(edges)]
        for step, (before, after) in zip(edges[1:-1], pairwise(shares), strict=True):
            rows.append((word, names[step], category, value, before, after, bool(step == main)))
    columns = {"word": pl.Int64, "change_at": str, "category": str, "value": str, "share_before": float}
    return pl.DataFrame(rows, columns | {"share_after": float, "main": bool}, orient="row")
