"""The dates of findings: the breaks in the share that moved most, and an interval for each date."""

from itertools import pairwise

import numpy as np
import polars as pl

from sparv_gramprof.core.arrays import Bools, Floats, Ints, ratio
from sparv_gramprof.findings.analysis import Analysis
from sparv_gramprof.methods.method import Assessment
from sparv_gramprof.model.statuses import DATED
from sparv_gramprof.profiles.comparison import Comparison
from sparv_gramprof.profiles.vectors import Vectors
from sparv_gramprof.stats.changepoints import break_interval, breaks, unnoticed_periods
from sparv_gramprof.stats.clustering import effective_size

_BREAK = pl.Schema(
    {**dict.fromkeys(["row", "split", "earliest", "latest"], pl.Int64), "share_before": pl.Float64}
    | {"share_after": pl.Float64, "main": pl.Boolean}
)
"""A break of the word in some `row`. Its date may be any split from `earliest` to `latest`."""
_DATE = ["change_at", "change_at_low", "change_at_high"]


def add_dates(words: pl.DataFrame, analysis: Analysis) -> pl.DataFrame:
    """Add `change_at` and its interval to the findings, and the list of all their `breaks`."""
    frames = []
    for rows, assessment in analysis.by_pair(words):
        comparison, rows = assessment.comparison, rows.with_columns(row=pl.int_range(pl.len()))
        dated = rows.filter(pl.col("status").is_in(DATED)).drop_nulls("split")
        by_meaning = dated.filter((pl.col("status") == "changed") & (analysis.space is not None))
        dated = dated.join(by_meaning, on="row", how="anti", maintain_order="left")
        shifts = _shifts(dated.drop_nulls("cell"), analysis.vectors, assessment, analysis.options.min_texts)
        absences = _absences(dated.filter(pl.col("cell").is_null()), comparison)
        found = pl.concat([_at_split(by_meaning), shifts, absences], how="diagonal")
        names = pl.Series(comparison.table.periods)
        # A period that is not compared, or has no text, cannot be ruled out either.
        found = found.with_columns(
            change_at=names.gather(comparison.periods[found["split"].to_numpy()]),
            change_at_low=names.gather(comparison.periods[found["earliest"].to_numpy() - 1] + 1),
            change_at_high=names.gather(comparison.periods[found["latest"].to_numpy()]),
        )
        lists = found.group_by("row").agg(breaks=pl.struct(*_DATE, "share_before", "share_after", "main"))
        for more in (found.filter("main").select("row", *_DATE), lists):
            rows = rows.join(more, on="row", how="left", maintain_order="left")
        if analysis.space:  # The date is that of a change in meaning, of which the grammar's interval says nothing.
            rows = rows.with_columns(pl.when(pl.col("status") != "changed").then(pl.col(_DATE[1:])))
        frames.append(rows.drop("row"))
    return pl.concat(frames)


def _at_split(words: pl.DataFrame) -> pl.DataFrame:
    """Return each word's split as its only break."""
    return words.with_columns(earliest="split", latest="split", main=True).select(*_BREAK).cast(_BREAK)


def _shifts(words: pl.DataFrame, vectors: Vectors, assessment: Assessment, min_texts: int) -> pl.DataFrame:
    """Return the breaks in the share of each word's `cell`: the main one, and any others that are worth a penalty."""
    comparison, effects = assessment.comparison, assessment.effects
    if len(comparison.periods) == 2 or not effects:
        return _at_split(words)
    cell = words["cell"].to_numpy().astype(np.int64)
    vector, is_dateable = vectors.vector[cell], comparison.is_dateable(min_texts)
    counts = vectors.by_period[cell][:, comparison.periods].toarray()
    totals = (vectors.sum[vector] @ vectors.by_period)[:, comparison.periods].toarray()
    sizes = effective_size(totals.astype(float), effects.squared_sizes[vector], effects.icc[cell, None])
    found = []
    for row, main, *series in zip(words["row"], words["split"], counts, totals, sizes, strict=True):
        found += [(row, *each) for each in _breaks_of_word(series[0], series[1], series[2], main, is_dateable)]
    return pl.DataFrame(found, _BREAK, orient="row")


def _breaks_of_word(
    counts: Ints, totals: Ints, sizes: Floats, main: int, is_dateable: Bools
) -> list[tuple[object, ...]]:
    shares = ratio(counts, totals)
    # A period that cannot date a break, or lacks the word, goes with the one before it.
    starts = np.unique([np.argmax(totals > 0), main, *np.flatnonzero(is_dateable & (totals > 0))])
    joined_sizes = np.add.reduceat(sizes, starts)
    joined_shares = ratio(np.add.reduceat(shares * sizes, starts), joined_sizes).clip(max=1)
    edges = [0, *starts[breaks(joined_shares, joined_sizes, int(np.searchsorted(starts, main)))].tolist(), len(totals)]
    levels = [counts[start:end].sum() / totals[start:end].sum() for start, end in pairwise(edges)]
    found: list[tuple[object, ...]] = []
    for start, split, end, (before, after) in zip(edges, edges[1:], edges[2:], pairwise(levels), strict=False):
        earliest, latest = break_interval(shares[start:end], sizes[start:end], split - start)
        found.append((split, start + earliest, start + latest, before, after, split == main))
    return found


def _absences(words: pl.DataFrame, comparison: Comparison) -> pl.DataFrame:
    """Return the dates of new and lost words, which may have been in use for a while without being attested."""
    having, units = comparison.units[words["word"].to_numpy()], np.bincount(comparison.step)
    split, is_new = words["split"].to_numpy(), words["is_new"].to_numpy() == 1
    earlier = unnoticed_periods(having[:, ::-1], units[::-1], len(units) - split)
    later = unnoticed_periods(having, units, split)
    return words.select("row", "split", earliest=split - is_new * earlier, latest=split + ~is_new * later, main=True)
