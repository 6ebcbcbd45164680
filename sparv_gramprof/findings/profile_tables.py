"""The tables that describe words without judging them: profiles, frequencies and forms."""

import numpy as np
import polars as pl

from sparv_gramprof.core.arrays import Bools, Ints, ratio, run_starts
from sparv_gramprof.core.strings import folded
from sparv_gramprof.findings.analysis import Analysis
from sparv_gramprof.methods.measuring import measure
from sparv_gramprof.model.counts import WORD
from sparv_gramprof.profiles.table import Table
from sparv_gramprof.profiles.vectors import Vectors
from sparv_gramprof.stats.clustering import effective_size
from sparv_gramprof.stats.intervals import wilson

_MOST_FORMS = 12


def named(table: Table, word: Ints) -> pl.DataFrame:
    """Return `lemma` and `pos` of some words."""
    return table.words.select("lemma", "pos")[word]


def is_listed(table: Table) -> Bools:
    """Tell which words get rows: the targets, and those that some period has."""
    return (table.tokens[: len(table.words)].sum(axis=1) > 0) | table.words["target"].is_not_null().to_numpy()


def profiles(analysis: Analysis) -> pl.DataFrame:
    """Return the profiles of the words, with intervals for those that were measured."""
    vectors, table, settings = analysis.all_vectors, analysis.table, analysis.method.effects
    frame, cell, period, total = _shares(vectors, 0, int(np.searchsorted(vectors.word, len(table.words))))
    word = vectors.word[cell]
    frame = frame.hstack(named(table, word))
    if settings is None:
        return frame
    first, measured = analysis.assessments[0], analysis.vectors
    effects = first.effects if first.comparison is analysis.whole else None
    effects = effects or measure(measured, analysis.whole, settings).effects
    rows = np.flatnonzero(table.scorable[word])
    cell = measured.find(word[rows], vectors.label[cell[rows]])
    squared_sizes = effects.squared_sizes[measured.vector[cell], np.searchsorted(analysis.whole.periods, period[rows])]
    size = np.full(len(word), np.nan)
    size[rows] = effective_size(total[rows].astype(float), squared_sizes, effects.icc[cell])
    return frame.with_columns(map(pl.Series, ("low", "high"), wilson(frame["share"].to_numpy(), size)))


def word_classes(vectors: Vectors) -> pl.DataFrame:
    """Return the profiles of the word classes."""
    words = len(vectors.table.words)
    frame, cell, _, _ = _shares(vectors, int(np.searchsorted(vectors.word, words)), len(vectors.word))
    return frame.with_columns(pos=vectors.table.vocabulary.classes.gather(vectors.word[cell] - words))


def _shares(vectors: Vectors, start: int, end: int) -> tuple[pl.DataFrame, Ints, Ints, Ints]:
    """Return a row for each of a run of cells and each period that has it, and each row's cell, period and total."""
    names, entries = vectors.table.periods, vectors.by_period[start:end].tocoo()
    order = np.argsort((vectors.word[entries.row + start] * len(names) + entries.col) << 32 | entries.row)
    cell, period, count = entries.row[order] + start, entries.col[order], entries.data[order]
    starts = run_starts(vectors.vector[cell], period)
    total = np.repeat(np.add.reduceat(count, starts), np.diff(starts, append=len(cell))) if len(cell) else count
    frame = vectors.labels.select("category", "value")[vectors.label[cell]].with_columns(
        period=pl.Series(names).gather(period), count=count, share=ratio(count, total)
    )
    return frame, cell, period, total


def frequencies(analysis: Analysis) -> pl.DataFrame:
    """Return each word's frequency in each period: 0 where it is absent, and missing where there is no text."""
    table, period_tokens = analysis.table, analysis.period_sizes["tokens"].to_numpy()
    words, periods = np.flatnonzero(is_listed(table)), len(table.periods)
    period = np.tile(np.arange(periods), len(words))
    count, has_text = pl.Series(table.tokens[words].reshape(-1)), pl.Series(period_tokens[period] > 0)
    return named(table, np.repeat(words, periods)).with_columns(
        period=pl.Series(table.periods).gather(period),
        count=pl.when(has_text).then(count),
        per_million=pl.when(has_text).then(count * 1e6 / pl.Series(period_tokens[period])),
        texts=pl.when(has_text).then(pl.Series(table.dispersion.texts[words].reshape(-1))),
    )


def attestations(table: Table) -> pl.DataFrame:
    """Return the first and the last period that has each word."""
    present, labels = table.tokens[: len(table.words)] > 0, pl.Series(table.periods)
    seen = pl.Series(present.sum(axis=1) > 0)
    return pl.select(
        first_seen=pl.when(seen).then(labels.gather(present.argmax(axis=1))),
        last_seen=pl.when(seen).then(labels.gather(len(labels) - 1 - present[:, ::-1].argmax(axis=1))),
    )


def all_forms(table: Table) -> pl.DataFrame:
    """Return every form of every listed word, in lower case, the commonest first."""
    rows = np.flatnonzero((table.labels["category"] == WORD).to_numpy()[table.label])
    rows = rows[table.with_classes(is_listed(table), False)[table.word[rows]]]
    form = folded(table.labels["value"].gather(table.label[rows]))
    frame = pl.DataFrame({"word": table.word[rows], "form": form, "count": table.by_period[rows].sum(axis=1)})
    return frame.group_by("word", "form").sum().filter(pl.col("count") > 0).sort("word", -pl.col("count"), "form")


def forms(table: Table) -> pl.DataFrame:
    """Return the commonest forms of the words that are frequent enough to be scored, by period."""
    shown = table.tokens.sum(axis=1) >= table.settings.fewest_scored
    rows = np.flatnonzero((table.labels["category"] == WORD).to_numpy()[table.label])
    rows = rows[shown[table.word[rows]]]
    frame = pl.DataFrame({"row": rows, "word": table.word[rows], "total": table.by_period[rows].sum(axis=1)})
    frame = frame.with_columns(form=table.labels["value"].gather(table.label[rows]))
    frame = frame.sort("word", -pl.col("total"), "form").filter(pl.int_range(pl.len()).over("word") < _MOST_FORMS)
    cells = table.by_period[frame["row"].to_numpy()].sorted_indices().tocoo()
    frame = frame[cells.row].with_columns(period=pl.Series(table.periods).gather(cells.col), count=cells.data)
    return frame.hstack(named(table, frame["word"].to_numpy()))
