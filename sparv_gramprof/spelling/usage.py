"""Which word forms each text uses: all that respellings are learned from."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import polars as pl
from scipy.sparse import csr_array

from sparv_gramprof.core.arrays import Floats, Ints, ratio, run_starts

MOST_COLUMNS = 256
"""Beyond this many texts, those of the same date are pooled."""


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


def pool_by_date(dates: Floats, sizes: Ints) -> tuple[Ints, Floats]:
    """Return each text's column (-1 if its date is NaN), and each column's time. A column has one date."""
    dated = np.flatnonzero(~np.isnan(dates))
    order = dated[np.lexsort((sizes[dated], dates[dated]))]
    earlier, not_later = (np.searchsorted(dates[order], dates[order], side) for side in ("left", "right"))
    starts = run_starts(np.arange(len(order)) * min(len(order), MOST_COLUMNS) // len(order), earlier)
    column = np.full(len(dates), -1)
    column[order] = np.repeat(np.arange(len(starts)), np.diff(starts, append=len(order)))
    return column, (earlier + not_later)[starts] / (2 * len(order))
