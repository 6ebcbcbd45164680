"""Comparing like with like: testing a respelled word for change with its spelling held still.

A parser treats an old spelling differently from the new one, so a word's profile moves when its spelling does.
"""

import numpy as np

from sparv_gramprof.core.arrays import Bools, Floats, Ints, ratio, run_starts
from sparv_gramprof.profiles.categories import MORPHOLOGY
from sparv_gramprof.profiles.comparison import Comparison
from sparv_gramprof.profiles.old_spellings import OldSpellings
from sparv_gramprof.profiles.vectors import Vectors
from sparv_gramprof.stats.significance.covariates import adjusted_shares
from sparv_gramprof.stats.unit_counts import UnitCounts

_SLACK, _LEAST_KEPT = 1.25, 0.8
_LEAST_REACH = 0.02
"""A spelling that touches fewer of a word's tokens than this cannot account for a finding."""


class WithinSpelling:
    """Gives the shares to expect of respelled words, if spelling is all that changes.

    Attributes:
        words: The words that need the test.
    """

    def __init__(self, spellings: OldSpellings, vectors: Vectors, comparison: Comparison) -> None:
        self._spellings, self._vectors, self._comparison = spellings, vectors, comparison
        self._is_morphology = (vectors.frame["family"] == MORPHOLOGY).to_numpy()
        reach = spellings.reach.sum(axis=1)[spellings.row]
        self.words = np.flatnonzero((spellings.row >= 0) & (reach >= _LEAST_REACH))

    def shares(self, words: UnitCounts, cells: Ints) -> Floats:
        """Return the shares to expect in each unit, given the counts of some cells."""
        row = self._spellings.row[self._vectors.word[cells[run_starts(words.vector)]]]
        covariates = self._spellings.share[row][:, :, self._comparison.columns]
        return adjusted_shares(words, words.steady_shares(), covariates, self._limits(words, cells)).astype(np.float32)

    def _limits(self, words: UnitCounts, cells: Ints) -> tuple[Floats, Floats]:
        """Return cells by spellings, twice: the least and the most that an old spelling can add to a share.

        That is about the part of the tokens that it touches. For features more is known, since the form decides them:
        the effect is about that of tagging the old forms as the new ones are.
        """
        word = self._vectors.word[cells]
        totals = words.totals.sum(axis=1, keepdims=True)[words.vector]
        carried = totals / self._comparison.tokens.sum(axis=1)[word, None].clip(1)
        highest = ratio(_SLACK * self._spellings.reach[self._spellings.row[word]], carried)
        if self._spellings.excess is None:
            return -highest, highest
        excess = (self._vectors.gather[cells] @ self._spellings.excess).toarray()
        share = ratio(words.counts.sum(axis=1, keepdims=True), totals)
        effect = ratio(_SLACK * (excess - share * (words.sum @ excess)[words.vector]), carried)
        is_feature = self._is_morphology[self._vectors.vector[cells], None]
        lowest = np.where(is_feature, np.minimum(effect, 0), -highest)
        return lowest, np.where(is_feature, np.maximum(effect, 0), highest)

    def verdicts(self, z: Floats, within_z: Floats, within_p: Floats, largest_p: float) -> tuple[Floats, Bools]:
        """Return the z of each vector that is to be reported, and which words owe their change to spelling.

        A change holds if its p within spellings is at most `largest_p`, or if four fifths of
        its z remain. The z within spellings then says which categories carry it.
        """
        tested = np.flatnonzero(~np.isnan(within_z))
        word = self._vectors.word[self._vectors.starts[tested]]
        largest = np.full((2, len(within_p)), -np.inf)
        for found, values in zip(largest, (z, within_z), strict=True):
            np.fmax.at(found, word, values[tested])
        holds = (within_p <= largest_p) | (largest[1] >= _LEAST_KEPT * largest[0])
        reported = z.copy()
        reported[tested[holds[word]]] = within_z[tested[holds[word]]]
        return reported, ~holds
