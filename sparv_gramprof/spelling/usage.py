"""Which word forms each text uses: all that respellings are learned from."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

import numpy as np
import polars as pl
from scipy.sparse import csr_array

from sparv_gramprof.core.arrays import Floats, Ints, ratio, run_starts

MOST_COLUMNS = 256
"""Beyond this many texts, those of about the same date are pooled."""


@dataclass(frozen=True)
class Usage:
    """A matrix of forms by texts.

    Attributes:
        words: Each `form`, in lower case and in order, with its commonest `lemma`, `pos` and `feats`.
        counts: Forms by texts, or by pools of texts.
        time: The mean rank of each column's date, between 0 and 1.
        column: Each text's column, or -1.
    """

    words: pl.DataFrame
    counts: csr_array
    time: Floats
    column: Ints

    @property
    def forms(self) -> pl.Series:
        """The forms."""
        return self.words["form"]

    @cached_property
    def lemmas(self) -> pl.Series:
        """The commonest lemma of each form, or else the form."""
        return self.words["lemma"].fill_null(self.forms)

    def rows(self, forms: pl.Series) -> Ints:
        """Return the rows of some forms."""
        return self.forms.search_sorted(forms).to_numpy()

    def only(self, forms: pl.Series) -> Self:
        """Return the usage of some forms."""
        rows = np.sort(self.rows(forms))
        return replace(self, words=self.words[rows], counts=self.counts[rows])

    def votes(self, old: Ints, new: Ints) -> tuple[Floats, Floats]:
        """Return pairs by texts, twice: how each text with a pair divides one vote between the old form and the new."""
        olds, news = self.counts[old].toarray(), self.counts[new].toarray()
        return ratio(olds, olds + news), ratio(news, olds + news)

    @cached_property
    def texts(self) -> Ints:
        """In how many texts each form occurs."""
        return np.diff(self.counts.indptr)

    @cached_property
    def present(self) -> csr_array:
        """Forms by texts: 1 where the form occurs."""
        ones = np.ones(self.counts.nnz, np.float32)
        return csr_array((ones, self.counts.indices, self.counts.indptr), shape=self.counts.shape)

    @cached_property
    def mean_time(self) -> Floats:
        """The mean time of each form's texts."""
        return self.present @ self.time / np.maximum(self.texts, 1)

    @cached_property
    def exposure(self) -> Floats:
        """Each text's share of all occurrences of a form in a text. A long text is likelier to hold any given form."""
        forms = np.bincount(self.counts.indices, minlength=len(self.time))
        return forms / max(forms.sum(), 1)


def pool_by_date(period: Ints, dates: Floats, sizes: Ints) -> tuple[Ints, Floats]:
    """Return each text's column (-1 if its period is), and each column's time. No column spans two periods."""
    placed = np.flatnonzero(period >= 0)
    order = placed[np.lexsort((sizes[placed], dates[placed], period[placed]))]
    ties = run_starts(period[order], dates[order])
    tied = np.diff(ties, append=len(order))
    rank = np.repeat(ties + tied / 2, tied) / len(order)
    starts = run_starts(np.arange(len(order)) * min(len(order), MOST_COLUMNS) // len(order), period[order])
    pooled = np.diff(starts, append=len(order))
    column = np.full(len(period), -1)
    column[order] = np.repeat(np.arange(len(starts)), pooled)
    return column, np.add.reduceat(rank, starts) / pooled
