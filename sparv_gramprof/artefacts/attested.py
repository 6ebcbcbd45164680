"""Summing the forms of all words by period, which is the same whatever the findings are."""

from typing import NamedTuple
from weakref import WeakKeyDictionary

import numpy as np
import polars as pl
from scipy.sparse import csr_array

from sparv_gramprof.artefacts.cases import Attested
from sparv_gramprof.core.arrays import Ints, factorise
from sparv_gramprof.core.matrices import Accumulator, grouping, moved
from sparv_gramprof.core.strings import folded
from sparv_gramprof.model.parts import Entries
from sparv_gramprof.profiles.numbering import Labels, Numbering
from sparv_gramprof.profiles.table import Table
from sparv_gramprof.spelling.respell import Respelled

_kept: WeakKeyDictionary[Respelled, Attested] = WeakKeyDictionary()
"""The sums for the counts that are in use, which `pairs` and experiments share."""
_MOST_KEPT = 1_000_000
"""With more rows than this, the sums are made again, so that they take no memory while the large tables are made."""


class FormCounts(NamedTuple):
    """The forms in some parts, as rows of their `words` and `labels` by periods."""

    words: pl.DataFrame
    labels: pl.DataFrame
    by_period: csr_array


class AttestedForms:
    """Makes `Attested` during a pass over a table's counts, unless it is known from an earlier pass.

    Attributes:
        spellings: The new spelling of each old form.
    """

    def __init__(self, table: Table) -> None:
        self._table, self._known = table, _kept.get(table.respelled)
        self._lemmas, self._forms, self._rows = Labels(), Labels(), Numbering()
        self._total = Accumulator(len(table.periods))
        respelled = table.respelled.tables.get("respelled")
        self.spellings = dict(respelled.select("old", "new").rows()) if respelled is not None else {}

    def count(self, entries: Entries, cells: Ints) -> FormCounts | None:
        """Return what to `add` for the cells of forms. Several threads may call this at once."""
        if self._known:
            return None
        by_period = entries.by_group(cells, self._table.design.timeline.period, len(self._table.periods))
        return FormCounts(entries.words[entries.word[cells]], entries.labels[entries.label[cells]], by_period)

    def add(self, piece: FormCounts | None) -> None:
        """Add the forms of some parts."""
        if piece:
            word = self._lemmas.number(piece.words.rename({"lemma": "category", "pos": "value"}))
            keys = (word << 32 | self._forms.number(piece.labels)).astype(np.uint64)
            distinct, first = factorise(keys)
            rows = self._rows.number(keys[first])
            self._total.add(moved(grouping(distinct, len(first)) @ piece.by_period, rows, len(self._rows)))

    def total(self) -> Attested:
        """Return the forms of all parts."""
        if self._known:
            return self._known
        keys, written = self._rows.keys().astype(np.int64), self._forms.table()["value"]
        spelled = pl.DataFrame(
            {"form": folded(written).replace(self.spellings), "is_capitalised": written.str.contains(r"^\p{Lu}")}
        )
        words = self._lemmas.table().select(lemma="category", pos="value")
        attested = Attested(words[keys >> 32].hstack(spelled[keys & 0xFFFFFFFF]), self._total.total())
        if len(keys) <= _MOST_KEPT:
            _kept[self._table.respelled] = attested
        return attested
