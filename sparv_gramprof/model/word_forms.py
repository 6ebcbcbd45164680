"""How often each text has each word form: the content from which copies and related texts are found."""

from typing import NamedTuple

import numpy as np
import polars as pl
from scipy.sparse import csr_array

from sparv_gramprof.core.arrays import Ints, spans
from sparv_gramprof.core.parallel import ordered_map
from sparv_gramprof.model.counts import WORD, Counts
from sparv_gramprof.model.parts import Part


class _Piece(NamedTuple):
    """Some parts' distinct forms, and a matrix of all texts by those."""

    forms: pl.Series
    matrix: csr_array


def forms_by_text(counts: Counts) -> csr_array:
    """Return a matrix of the rows of `counts.texts` by the lower-case forms, in alphabetical order."""

    def read(parts: list[Part]) -> _Piece:
        entries = counts.read(parts)
        cells = np.flatnonzero(entries.in_category(WORD))
        labels, label = np.unique(entries.label[cells], return_inverse=True)
        forms, form = _numbered(entries.labels["value"].gather(labels).str.to_lowercase())
        lengths = np.diff(entries.offsets)[cells]
        rows = spans(entries.offsets[cells], lengths)
        places = entries.text[rows], np.repeat(form[label], lengths)
        return _Piece(forms, csr_array((entries.count[rows].astype(np.int32), places), (len(counts.texts), len(forms))))

    pieces = list(ordered_map(read, counts.groups()))
    forms, form = _numbered(pl.concat([pl.Series(dtype=pl.String), *(piece.forms for piece in pieces)]))
    shape, ends = (len(counts.texts), len(forms)), np.cumsum([len(piece.forms) for piece in pieces], dtype=np.int64)
    matrices = [csr_array(shape, dtype=np.int32)]
    for columns in np.split(form, ends)[-2::-1]:
        matrix = pieces.pop().matrix
        matrices.append(csr_array((matrix.data, columns[matrix.indices], matrix.indptr), shape))
    # Summing in pairs keeps the time close to linear.
    while len(matrices) > 1:
        matrices.append(matrices.pop(0) + matrices.pop(0))
    return matrices[0]


def _numbered(forms: pl.Series) -> tuple[pl.Series, Ints]:
    """Return the distinct forms in alphabetical order, and each form's place among them."""
    distinct = forms.unique().sort()
    return distinct, forms.cast(pl.Enum(distinct)).to_physical().to_numpy().astype(np.int32)
