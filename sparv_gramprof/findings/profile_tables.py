"""The tables that describe words without judging them: profiles, frequencies and forms."""

import numpy as np
import polars as pl

from sparv_gramprof.core.arrays import Bools, Floats, Ints, ratio
from sparv_gramprof.model.counts import WORD
from sparv_gramprof.profiles.table import Table
from sparv_gramprof.profiles.vectors import Vectors
from sparv_gramprof.stats.effects import Effects, effective_size
from sparv_gramprof.stats.intervals import wilson

_MOST_FORMS = 12


def named(table: Table, word: Ints) -> pl.DataFrame:
    """Return `lemma` and `pos` of some words."""
    return table.words.select("lemma", "pos")[word]


def is_listed(table: Table) -> Bools:
    """Tell which words get rows: the targets, and those that some period has."""
    return (table.tokens[: len(table.words)].sum(axis=1) > 0) | table.words["target"].is_not_null().to_numpy()


def profiles(vectors: Vectors, measured: tuple[Vectors, Ints, Effects] | None) -> tuple[pl.DataFrame, pl.DataFrame]:
    """Return the profiles of the words, and those of the word classes.

    Args:
        vectors: Those of all words.
        measured: The vectors that were measured, in which periods, and the result, from which intervals follow.
    """
    table, cells = vectors.table, vectors.by_period.tocoo()
    order = np.argsort((vectors.word[cells.row] * len(table.periods) + cells.col) << 32 | cells.row)
    cell, period, count = cells.row[order], cells.col[order], cells.data[order]
    starts = np.flatnonzero(np.diff(vectors.vector[cell] * len(table.periods) + period, prepend=-1))
    total = np.repeat(np.add.reduceat(count, starts), np.diff(starts, append=len(cell))) if len(cell) else count
    word, label = vectors.word[cell], vectors.label[cell]
    frame = vectors.labels.select("category", "value")[label].with_columns(
        period=pl.Series(table.periods).gather(period), count=count, share=ratio(count, total)
    )
    words = int(np.searchsorted(word, len(table.words)))
    classes = frame[words:].with_columns(pos=table.vocabulary.classes.gather(word[words:] - len(table.words)))
    frame = frame[:words].hstack(named(table, word[:words]))
    if measured:
        size = _effective(*measured, word[:words], label[:words], period[:words], total[:words])
        frame = frame.with_columns(map(pl.Series, ("low", "high"), wilson(frame["share"].to_numpy(), size)))
    return frame, classes


def _effective(
    vectors: Vectors, periods: Ints, effects: Effects, word: Ints, label: Ints, period: Ints, total: Ints
) -> Floats:
    size = np.full(len(word), np.nan)
    rows = np.flatnonzero(np.isin(word, vectors.word))
    cell = vectors.find(word[rows], label[rows])
    squares = effects.squares[vectors.vector[cell], np.searchsorted(periods, period[rows])]
    size[rows] = effective_size(total[rows].astype(float), squares / total[rows], effects.correlation[cell])
    return size


def frequencies(table: Table, period_tokens: Ints) -> pl.DataFrame:
    """Return each word's frequency in each period: 0 where it is absent, and missing where there is no text."""
    words, periods = np.flatnonzero(is_listed(table)), len(table.periods)
    period = np.tile(np.arange(periods), len(words))
    count, has_text = pl.Series(table.tokens[words].reshape(-1)), pl.Series(period_tokens[period] > 0)
    return named(table, np.repeat(words, periods)).with_columns(
        period=pl.Series(table.periods).gather(period),
        count=pl.when(has_text).then(count),
        per_million=pl.when(has_text).then(count * 1e6 / pl.Series(period_tokens[period])),
        texts=pl.when(has_text).then(pl.Series(table.spread.texts[words].reshape(-1))),
    )


def attestations(table: Table) -> pl.DataFrame:
    """Return the first and the last period that has each word."""
    present, labels = table.tokens[: len(table.words)] > 0, pl.Series(table.periods)
    seen = pl.Series(present.sum(axis=1) > 0)
    return pl.select(
        first_seen=pl.when(seen).then(labels.gather(present.argmax(axis=1))),
        last_seen=pl.when(seen).then(labels.gather(len(labels) - 1 - present[:, ::-1].argmax(axis=1))),
    )


def forms(table: Table, shown: Bools) -> pl.DataFrame:
    """Return the commonest forms of some words, by period."""
    rows = np.flatnonzero((table.labels["category"] == WORD).to_numpy()[table.label])
    rows = rows[shown[table.word[rows]]]
    frame = pl.DataFrame({"row": rows, "word": table.word[rows], "total": table.by_period[rows].sum(axis=1)})
    frame = frame.with_columns(form=table.labels["value"].gather(table.label[rows]))
    frame = frame.sort("word", -pl.col("total"), "form").filter(pl.int_range(pl.len()).over("word") < _MOST_FORMS)
    cells = table.by_period[frame["row"].to_numpy()].sorted_indices().tocoo()
    frame = frame[cells.row].with_columns(period=pl.Series(table.periods).gather(cells.col), count=cells.data)
    return frame.hstack(named(table, frame["word"].to_numpy()))
