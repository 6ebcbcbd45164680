"""How a word changed: the category and value that moved most, and the numbers behind them."""

import numpy as np
import polars as pl

from sparv_gramprof.core.arrays import Floats, Ints, best_in_group, ratio, spans
from sparv_gramprof.methods.category_scores import Contrast
from sparv_gramprof.profiles.comparison import Comparison
from sparv_gramprof.profiles.pooling import OTHER
from sparv_gramprof.profiles.vectors import Vectors
from sparv_gramprof.stats.effects import Effects, effective_size, sides
from sparv_gramprof.stats.intervals import newcombe

_CONVINCING = 2 / 3
"""A category can explain a word if it has at least this share of the evidence of the word's best one."""


def leading(scores: pl.DataFrame, score: str, z: str) -> pl.DataFrame:
    """Return each word's vector with the highest score, among those with convincing evidence."""
    evidence = np.nan_to_num(scores[z].to_numpy(), nan=-np.inf)
    top = scores.select(pl.col(z).fill_nan(None).max().over("word").fill_null(-np.inf)).to_series().to_numpy()
    convincing = evidence >= np.minimum(top, top * _CONVINCING)
    merits = (convincing.astype(int), scores[score].to_numpy().round(9), evidence, scores["moved"].to_numpy())
    return scores[best_in_group(scores["word"].to_numpy(), scores["both"].to_numpy().astype(int), *merits)]


def explain(vectors: Vectors, found: Contrast, effects: Effects | None) -> pl.DataFrame:
    """Return, for each word that has one, the leading `cell`, its `split`, and their columns of `scores.tsv`."""
    lead = leading(found.scores.filter("both"), "score", "z")
    vector = lead["vector"].to_numpy()
    ends = np.append(vectors.starts[1:], len(vectors.word))
    cells = spans(vectors.starts[vector], ends[vector] - vectors.starts[vector])
    totals = (vectors.sum @ found.counts.T).T
    shares = ratio(found.counts[:, cells], totals[:, vectors.vector[cells]])
    # Of two values that move equally, such as singular and plural, the one that is rarer in the word class is told.
    moved = np.abs(shares[1] - shares[0]).round(9)
    in_class = found.counts[:, vectors.class_cells(cells)].sum(axis=0)
    is_value = (vectors.labels["value"] != OTHER).to_numpy()[vectors.label[cells]]
    best = best_in_group(vectors.vector[cells], is_value.astype(int), moved, -in_class)
    cell, shares, totals, split = cells[best], shares[:, best], totals[:, vector], found.split[vector]
    low, high = (
        shift_interval(shares, totals, vector, cell, split, effects) if effects else np.full(shares.shape, np.nan)
    )
    return lead.select("word", "category").with_columns(
        vectors.labels["value"].gather(vectors.label[cell]),
        cell=cell,
        split=split,
        share_before=shares[0],
        share_after=shares[1],
        count_before=found.counts[0, cell],
        total_before=totals[0],
        count_after=found.counts[1, cell],
        total_after=totals[1],
        shift_low=low,
        shift_high=high,
        class_shift=effects.drift[cell] if effects else np.nan,
    )


def shift_interval(
    shares: Floats, totals: Floats, vector: Ints, cell: Ints, split: Ints, effects: Effects | None
) -> tuple[Floats, Floats]:
    """Return the 95% interval of some cells' change in share. Without `effects`, tokens count as independent."""
    if effects:
        squares = sides(effects.squares[vector], np.arange(effects.squares.shape[1]) < split[:, None])
        totals = effective_size(totals, ratio(squares, totals), effects.correlation[cell])
    return newcombe(shares, totals)


def largest_text(comparison: Comparison, words: Ints, split: Ints) -> tuple[Floats, Ints]:
    """Return each word's largest share that one text has of its tokens on either side, and that text."""
    top = comparison.table.spread.top[words][:, comparison.periods]
    before = np.arange(top.shape[1]) < split[:, None]
    tops = np.stack([np.where(side, top, 0).max(axis=1) for side in (before, ~before)])
    shares = ratio(tops >> 32, sides(comparison.tokens[words], before))
    side, word = shares.argmax(axis=0), np.arange(len(split))
    return shares[side, word], tops[side, word] & 0xFFFFFFFF


def side_names(comparison: Comparison) -> pl.DataFrame:
    """Return `before`, `after` and `change_at` for each `split`."""
    names = comparison.names()

    def between(first: int, last: int) -> str:
        return names[first] if first == last else f"{names[first]} to {names[last]}"

    rows = [(k, between(0, k - 1), between(k, len(names) - 1), names[k]) for k in range(1, len(names))]
    return pl.DataFrame(rows, ["split", "before", "after", "change_at"], orient="row")
