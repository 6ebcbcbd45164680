"""Comparing like with like: testing a respelled word for change with its spelling held still.

A parser treats an old spelling differently from the new one, so a word's profile moves when its spelling does.
"""

import numpy as np

from sparv_gramprof.core.arrays import Bools, Floats, Ints, ratio
from sparv_gramprof.profiles.categories import MORPHOLOGY
from sparv_gramprof.profiles.comparison import Comparison
from sparv_gramprof.profiles.old_spellings import OldSpellings
from sparv_gramprof.profiles.vectors import Vectors
from sparv_gramprof.stats.covariates import adjusted_shares
from sparv_gramprof.stats.permutation import q_values
from sparv_gramprof.stats.unit_counts import UnitCounts

_SLACK, _LEAST_KEPT = 2.0, 0.8
_LEAST_REACH = 0.02
"""A spelling that touches fewer of a word's tokens than this cannot account for a finding."""


class WithinSpelling:
    """Gives the shares to expect of respelled words, if spelling is all that changes.

    Attributes:
        is_respelled: Which words need the test.
    """

    def __init__(self, spellings: OldSpellings, vectors: Vectors, comparison: Comparison) -> None:
        self._spellings, self._vectors, self._comparison = spellings, vectors, comparison
        self._is_morphology = (vectors.frame["family"] == MORPHOLOGY).to_numpy()
        reach = spellings.reach.sum(axis=1)[spellings.row]
        self.is_respelled: Bools = (spellings.row >= 0) & (reach >= _LEAST_REACH)

    def shares(self, words: UnitCounts, cells: Ints, *expected: Floats) -> list[Floats]:
        """Return each of some expected shares with the effect of spelling added, given the counts' cells."""
        chosen = self.is_respelled[self._vectors.word[cells]]
        if not chosen.any():
            return list(expected)
        cells = cells[chosen]
        numbers, vector = np.unique(self._vectors.vector[cells], return_inverse=True)
        respelled = UnitCounts(words.counts[chosen], vector, self._comparison.step, self._comparison.stratum)
        row = self._spellings.row[self._vectors.word[self._vectors.starts[numbers]]]
        covariates = self._spellings.share[row][:, :, self._comparison.columns]
        limits = self._limits(respelled, cells)
        adjusted = [np.broadcast_to(shares, words.counts.shape).copy() for shares in expected]
        for shares in adjusted:
            shares[chosen] = adjusted_shares(respelled, shares[chosen], covariates, limits)
        return adjusted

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

    def verdicts(self, p: Floats, z: Floats, within_p: Floats, within_z: Floats, alpha: float) -> tuple[Floats, Bools]:
        """Return the z of each vector that is to be reported, and which words owe their change to spelling.

        A change holds if its p within spellings is as small as that of some word that is called changed, or if four
        fifths of its z remain. The z within spellings then says which categories carry it.
        """
        word = self._vectors.word[self._vectors.starts]
        word = np.minimum(word, len(p) - 1)  # Word classes come after the words, and have no z.
        largest = np.full((2, len(p)), -np.inf)
        for found, values in zip(largest, (z, within_z), strict=True):
            np.fmax.at(found, word, values)
        holds = (within_p <= p[q_values(p) <= alpha].max(initial=0)) | (largest[1] >= _LEAST_KEPT * largest[0])
        is_tested = ~np.isnan(within_p)
        return np.where((is_tested & holds)[word], within_z, z), is_tested & ~holds
