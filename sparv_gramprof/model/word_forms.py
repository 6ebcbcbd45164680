"""The word forms in counts: which texts have each, and how it was tagged.

Copies, related texts and respellings are all found from these. They know nothing of dates, so they are read once and
kept in the cache.
"""

from functools import partial
from typing import NamedTuple

import numpy as np
import polars as pl
from scipy.sparse import csr_array, vstack

from sparv_gramprof.core.arrays import Ints, encode, spans
from sparv_gramprof.core.matrices import grouping
from sparv_gramprof.core.parallel import ordered_map
from sparv_gramprof.core.saved import saved
from sparv_gramprof.core.strings import folded
from sparv_gramprof.model.counts import FEATS, WORD, Counts
from sparv_gramprof.model.parts import TABLES, Part

ANALYSIS = ["form", "lemma", "pos", "feats"]
_MOST_PENDING = 1_000_000


class WordForms(NamedTuple):
    """The forms of all texts.

    Attributes:
        forms: The distinct forms, in lower case and in alphabetical order.
        by_text: The rows of `Counts.texts` by those forms.
        analyses: The `tokens` of each `ANALYSIS`. `feats` is null where the counts do not say which form had which.
    """

    forms: pl.Series
    by_text: csr_array
    analyses: pl.DataFrame


def word_forms(counts: Counts) -> WordForms:
    """Return the forms of some counts, from their cache if that has them."""
    return saved(counts.cache, "word-forms", counts.key, partial(_read_all, counts))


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


class _Piece(NamedTuple):
    """The forms of some parts. `by_text` has a row for each of `texts`, which are numbers and may repeat."""

    forms: pl.Series
    texts: Ints
    by_text: csr_array
    analyses: pl.DataFrame


def _read_all(counts: Counts) -> WordForms:
    schema = dict.fromkeys(ANALYSIS, pl.String) | {"tokens": pl.Int64}
    nothing = csr_array((0, 0), dtype=np.int32)
    pending = [_Piece(pl.Series(dtype=pl.String), np.zeros(0, np.int64), nothing, pl.DataFrame(schema=schema))]
    for piece in ordered_map(_read, counts.parts):
        pending.append(piece)
        if sum(len(each.analyses) for each in pending) > 3 * len(pending[0].analyses) + _MOST_PENDING:
            pending = [_joined(pending)]
    forms, texts, by_text, analyses = _joined(pending)
    by_text = grouping(counts.text_rows[texts], len(counts.texts)) @ by_text
    by_text.sort_indices()
    return WordForms(forms, by_text, analyses)


def _read(part: Part) -> _Piece:
    words, labels, cells, entries = map(part.read, TABLES)
    lengths, count = cells["entries"].to_numpy().astype(np.int64), entries["count"].to_numpy()
    starts = np.cumsum(lengths) - lengths
    forms, bundles = (labelled_cells(cells, labels, category) for category in (WORD, FEATS))
    forms = forms.with_columns(form=folded(forms["value"]))

    cell, (form, distinct) = forms["cell"].to_numpy(), encode(forms["form"])
    rows = spans(starts[cell], lengths[cell])
    places = entries["text"].to_numpy()[rows].astype(np.int32), np.repeat(form.astype(np.int32), lengths[cell])
    shape = int(places[0].max(initial=-1)) + 1, len(distinct)
    by_text = csr_array((count[rows].astype(np.int32), places), shape)
    texts = np.flatnonzero(np.diff(by_text.indptr))

    row_form = forms_of_rows(forms, words)
    if (row_form.is_null() & words["lemma"].is_not_null()).gather(forms["word"]).any():
        found = forms.with_columns(feats=pl.lit(None, pl.String))
    else:
        found = bundles.with_columns(form=row_form.gather(bundles["word"]), feats="value")
    found = found.hstack(words.select("lemma", "pos")[found["word"].to_numpy()])
    tokens = np.add.reduceat(count, starts, dtype=np.int64)[found["cell"].to_numpy()]
    analyses = found.select(*ANALYSIS, tokens=tokens).drop_nulls(["form", "lemma"])
    return _Piece(distinct, part.first_text + texts, by_text[texts], analyses)


def _joined(pieces: list[_Piece]) -> _Piece:
    """Return several pieces as one, and empty their list, so that each can be freed as soon as it is used."""
    analyses = pl.concat(piece.analyses for piece in pieces).group_by(ANALYSIS).sum()
    texts = np.concatenate([piece.texts for piece in pieces])
    form, forms = encode(pl.concat(piece.forms for piece in pieces))
    matrices = []
    for columns in np.split(form.astype(np.int32), np.cumsum([len(piece.forms) for piece in pieces])[:-1]):
        own = pieces.pop(0).by_text
        matrices.append(csr_array((own.data, columns[own.indices], own.indptr), (own.shape[0], len(forms))))
    return _Piece(forms, texts, vstack(matrices, format="csr"), analyses)
