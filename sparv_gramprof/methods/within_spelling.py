"""Comparing like with like: testing a respelled word for change with its spelling held still.

A parser treats an old spelling differently from the new one, so a word's profile moves when its spelling does.
"""

import numpy as np

from sparv_gramprof.core.arrays import Bools, Floats, Ints
from sparv_gramprof.profiles.categories import MORPHOLOGY
from sparv_gramprof.profiles.comparison import Comparison
from sparv_gramprof.profiles.old_spellings import OldSpellings
from sparv_gramprof.profiles.vectors import Vectors
from sparv_gramprof.stats.covariates import adjusted_shares
from sparv_gramprof.stats.permutation import q_values
from sparv_gramprof.stats.unit_counts import UnitCounts

_LEAST_KEPT = 0.8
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

    def shares(self, words: UnitCounts, expected: Floats, numbers: Ints) -> Floats:
        """Return the expected shares of some vectors, given by their numbers, with the effect of spelling added.

        A spelling can move a share by no more than the part of the tokens that it touches. For features the limit is
        lower, since the form decides them: only as much as the tagger treats the old form and the new differently.
        """
        word = self._vectors.word[self._vectors.starts[numbers]]
        chosen = self.is_respelled[word]
        if not chosen.any():
            return expected
        spellings, row, cells = self._spellings, self._spellings.row[word[chosen]], chosen[words.vector]
        vector = (np.cumsum(chosen) - 1)[words.vector[cells]]
        respelled = UnitCounts(words.counts[cells], vector, self._comparison.step, self._comparison.stratum)
        limits = np.where(self._is_morphology[numbers[chosen], None], spellings.doubt[row], spellings.reach[row])
        covariates = spellings.share[row][:, :, self._comparison.columns]
        shares = np.broadcast_to(expected, words.counts.shape).copy()
        shares[cells] = adjusted_shares(respelled, expected[cells], covariates, limits)
        return shares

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
