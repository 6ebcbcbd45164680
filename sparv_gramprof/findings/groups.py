"""Groups of changed words that move the same way at the same time.

A *move* is a value of a category that rises or falls, in one word class, across one split. A word *shares* a move if
that is nearly as strong in it as its own leading change. So neither a date that is off by a period nor a change that
shows in two categories keeps two words apart. The move that the most words share becomes a group, and so on.
"""

import numpy as np
import polars as pl

from sparv_gramprof.core.arrays import Floats, Ints, ratio
from sparv_gramprof.findings.analysis import Analysis
from sparv_gramprof.findings.explanation import split_periods
from sparv_gramprof.profiles.comparison import Comparison
from sparv_gramprof.profiles.pooling import OTHER
from sparv_gramprof.profiles.vectors import Vectors
from sparv_gramprof.stats.significance.frequency import across_splits

SMALLEST_FIT = 0.7
"""How strong a shared move must be, relative to the word's leading change. Its χ² is then half as large."""
_MOVE = ["pair", "word_class", "label", "group_split", "is_rising"]


def add_groups(scores: pl.DataFrame, analysis: Analysis) -> pl.DataFrame:
    """Add `group`, with its move and the word's own shares in that. The group whose shifts sum to most is number 1."""
    changed = scores.filter(pl.col("status") == "changed", analysis.method.criterion.permutations is not None)
    shared = pl.concat(
        _shared_moves(rows, analysis.vectors, assessment.comparison, analysis.options.min_texts)
        for rows, assessment in analysis.by_pair(changed.drop_nulls("cell"))
    )
    move = shared.select(pl.struct(_MOVE).rank("dense") - 1).to_series().to_numpy().astype(np.int64)
    group = _cover(shared["word"].to_numpy(), move, shared["merit"].to_numpy())
    members = shared.with_columns(group=group).filter(pl.col("group") > 0)
    moved = (pl.col("group_share_after") - pl.col("group_share_before")).abs().sum().over("group").round(9)
    members = members.with_columns(group=pl.struct(-moved, "group").rank("dense"))
    members = members.select("word", pl.col("^group.*$"), group_label="label")
    return scores.join(members, on="word", how="left", maintain_order="left")


def groups(scores: pl.DataFrame, analysis: Analysis) -> pl.DataFrame:
    """Return a row per group. Its shares are the means of its words', so that a frequent word does not decide them."""
    rows = (
        scores.drop_nulls("group")
        .group_by("group")
        .agg(
            pl.col("pair", "word_class", "group_label").first(),
            split=pl.first("group_split"),
            size=pl.len(),
            words=pl.col("lemma").str.join(", "),
            share_before=pl.mean("group_share_before"),
            share_after=pl.mean("group_share_after"),
        )
    )
    rows = rows.hstack(analysis.vectors.labels.select("category", "value")[rows["group_label"]])
    dated = (part.join(split_periods(each.comparison), on="split") for part, each in analysis.by_pair(rows))
    return pl.concat(dated).with_columns(change_at="after_from").sort("group")


def _shared_moves(changed: pl.DataFrame, vectors: Vectors, comparison: Comparison, min_units: int) -> pl.DataFrame:
    """Return a row for each move that each of some words shares, with the `merit` of telling its change that way."""
    changed = changed.sort("word")
    words = changed["word"].to_numpy()
    cells = vectors.cells_of(words)
    row = np.searchsorted(words, vectors.word[cells])
    counts = vectors.by_period[cells][:, comparison.periods].toarray()
    totals = (vectors.sum[vectors.vector[cells]] @ vectors.by_period)[:, comparison.periods].toarray()
    shares, shift, z = _shifts(counts, totals)
    leading = np.searchsorted(cells, changed["cell"].to_numpy()), changed["split"].to_numpy() - 1
    fit = np.minimum(*(ratio(np.abs(each), np.abs(each[leading])[row, None]) for each in (shift, z)))
    is_value = (vectors.labels["value"] != OTHER).to_numpy()[vectors.label[cells]]
    is_date = comparison.is_dateable(min_units)[1:] | (np.arange(fit.shape[1]) == leading[1][row, None])
    cell, step = np.nonzero((fit >= SMALLEST_FIT) & is_value[:, None] & is_date)
    # Of two values that mirror each other, the one that the words' own stories tell of should name the group.
    merit = np.minimum(fit[cell, step], 1) + 0.1 * (cell == leading[0][row[cell]])
    return changed.select("word", "pair", "word_class")[row[cell]].with_columns(
        label=vectors.label[cells[cell]],
        group_split=step + 1,
        is_rising=shift[cell, step] > 0,
        merit=merit,
        group_share_before=shares[0, cell, step],
        group_share_after=shares[1, cell, step],
    )


def _shifts(counts: Floats, totals: Floats) -> tuple[Floats, Floats, Floats]:
    """Return the shares on both sides of every split, Cohen's h between them, and h over its standard error.

    h = 2 * (asin(sqrt(p2)) - asin(sqrt(p1))) has the variance 1 / n1 + 1 / n2 whatever the shares are.
    """
    sizes = across_splits(totals)
    shares = ratio(across_splits(counts), sizes)
    shift = 2 * np.diff(np.arcsin(np.sqrt(shares)), axis=0)[0]
    return shares, shift, shift * np.sqrt(ratio(sizes.prod(axis=0), sizes.sum(axis=0)))


def _cover(word: Ints, move: Ints, merit: Floats) -> Ints:
    """Choose moves greedily, by the merit of their words that have no group yet. Return each row's group, or 0."""
    group, rows = np.zeros(len(word), np.int64), np.arange(len(word))
    number = 0
    while len(rows := rows[np.bincount(move[rows])[move[rows]] > 1]):
        number += 1
        chosen = rows[move[rows] == np.bincount(move[rows], merit[rows]).round(9).argmax()]
        group[chosen] = number
        rows = rows[~np.isin(word[rows], word[chosen])]
    return group
