"""Reading the word forms, and how they were tagged, from counts."""

from typing import NamedTuple

import numpy as np
import polars as pl
from scipy.sparse import csr_array, vstack

from sparv_gramprof.core.arrays import Ints, encode, spans
from sparv_gramprof.core.matrices import grouping, relabelled
from sparv_gramprof.core.parallel import ordered_map
from sparv_gramprof.design.timeline import Timeline
from sparv_gramprof.lexicon.rules import folded
from sparv_gramprof.model.counts import FEATS, WORD, Counts
from sparv_gramprof.model.parts import Part
from sparv_gramprof.spelling.usage import Usage, pool_by_date

ANALYSIS = ["form", "lemma", "pos", "feats"]
_IS_WORD = r"^\p{L}[\p{L}\p{M}'’-]{0,29}$"
_MOST_PENDING = 1_000_000


class _Piece(NamedTuple):
    """`ANALYSIS` with its `tokens`, and a matrix of some `forms` by texts. A form may have several rows."""

    analyses: pl.DataFrame
    forms: pl.Series
    counts: csr_array


def read_forms(counts: Counts, timeline: Timeline) -> tuple[Usage, pl.DataFrame]:
    """Return the forms of the texts that have a period, and the `tokens` of each `ANALYSIS` in all texts.

    `feats` is null where the counts do not say which form had which features.
    """
    column, time = pool_by_date(timeline.period, timeline.time, counts.texts["tokens"].to_numpy())
    by_number = column[np.argsort(counts.texts["number"].to_numpy())]
    pending: list[_Piece] = []
    for piece in ordered_map(lambda part: _read(part, by_number, len(time)), counts.parts):
        pending.append(piece)
        if sum(len(each.forms) for each in pending) > 3 * len(pending[0].forms) + _MOST_PENDING:
            pending = [_summed(pending)]
    analyses, forms, matrix = _summed(pending)
    kept = np.flatnonzero(forms.str.contains(_IS_WORD).fill_null(False).to_numpy() & (np.diff(matrix.indptr) > 0))
    kept = kept[forms.gather(kept).arg_sort().to_numpy()]
    commonest = analyses.filter(pl.col("tokens") == pl.col("tokens").max().over("form"))
    tied = commonest["form"].is_duplicated()
    commonest = pl.concat([commonest.filter(~tied), commonest.filter(tied).sort(ANALYSIS).unique("form", keep="last")])
    words = forms.gather(kept).to_frame("form").join(commonest, on="form", how="left", maintain_order="left")
    return Usage(words.select(ANALYSIS), matrix[kept], time, column), analyses


def labelled_cells(cells: pl.DataFrame, labels: pl.DataFrame, category: str) -> pl.DataFrame:
    """Return the number `cell`, the `word` and the `value` of a part's cells in one category."""
    label = cells["label"].to_numpy()
    found = np.flatnonzero((labels["category"] == category).to_numpy()[label])
    return pl.DataFrame(
        {"cell": found, "word": cells["word"].gather(found), "value": labels["value"].gather(label[found])}
    )


def forms_of_rows(forms: pl.DataFrame, words: pl.DataFrame) -> pl.Series:
    """Return the form of each row of a part's `words`, given the `word` and `form` of its cells.

    It is null for a row with several forms, as in the counts of release 1.0, which have one row for each lemma.
    """
    row = forms["word"].to_numpy()
    form = pl.repeat(None, len(words), dtype=pl.String, eager=True).scatter(row, forms["form"])
    return form.scatter(row[forms["form"].ne_missing(form.gather(row)).to_numpy()], None)


def _read(part: Part, column_of_text: Ints, columns: int) -> _Piece:
    words, labels, cells, entries = (part.read(name) for name in ("words", "labels", "cells", "entries"))
    lengths, count = cells["entries"].to_numpy().astype(np.int64), entries["count"].to_numpy()
    starts = np.cumsum(lengths) - lengths
    tokens = np.add.reduceat(count, starts, dtype=np.int64)
    forms, bundles = (labelled_cells(cells, labels, category) for category in (WORD, FEATS))
    forms = forms.with_columns(form=folded(forms["value"]))
    cell = forms["cell"].to_numpy()
    rows = spans(starts[cell], lengths[cell])
    text = column_of_text[entries["text"].to_numpy()[rows] + part.first_text]
    matrix = relabelled(count[rows], text, np.append(0, np.cumsum(lengths[cell])), columns)

    row_form = forms_of_rows(forms, words)
    if (row_form.is_null() & words["lemma"].is_not_null()).gather(forms["word"]).any():
        found = forms.with_columns(feats=pl.lit(None, pl.String))
    else:
        found = bundles.with_columns(form=row_form.gather(bundles["word"]), feats="value")
    found = found.hstack(words.select("lemma", "pos")[found["word"].to_numpy()])
    analyses = found.select(*ANALYSIS, tokens=tokens[found["cell"].to_numpy()]).drop_nulls(["form", "lemma"])
    return _Piece(analyses, forms["form"], matrix)


def _summed(pieces: list[_Piece]) -> _Piece:
    analyses = pl.concat(piece.analyses for piece in pieces).group_by(ANALYSIS).sum()
    codes, forms = encode(pl.concat(piece.forms for piece in pieces))
    matrix = grouping(codes, len(forms)) @ vstack([piece.counts for piece in pieces], format="csr")
    matrix.eliminate_zeros()
    return _Piece(analyses, forms, matrix)
