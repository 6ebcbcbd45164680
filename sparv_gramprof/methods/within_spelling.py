"""Comparing like with like: testing a respelled word for change with its spelling held still.

A parser treats an old spelling differently from the new one, so a word's profile moves when its spelling does.
"""

import numpy as np

from sparv_gramprof.core.arrays import Bools, Floats, Ints, ratio, run_starts
from sparv_gramprof.profiles.categories import MORPHOLOGY
from sparv_gramprof.profiles.comparison import Comparison
from sparv_gramprof.profiles.old_spellings import OldSpellings
from sparv_gramprof.profiles.vectors import Vectors
from sparv_gramprof.stats.significance.covariates import adjusted_shares, partial_scores
from sparv_gramprof.stats.significance.permutation import PermutationTest
from sparv_gramprof.stats.significance.residuals import Residuals
from sparv_gramprof.stats.significance.shuffles import Shuffles
from sparv_gramprof.stats.unit_counts import UnitCounts

_SLACK, _LEAST_KEPT = 1.25, 0.8
_LARGEST_P = 0.021
_LEAST_REACH = 0.02
"""A spelling that touches fewer of a word's tokens than this cannot account for a finding."""


class WithinSpelling:
    """Tests respelled words in two ways, and takes a change to hold if either finds it.

    The first repeats the ordinary test on what spelling cannot explain. It finds a change that comes with the reform,
    where that is too large to be the spelling's doing. The second finds one that comes at another time.

    Attributes:
        words: The words that need the tests.
    """

    def __init__(self, spellings: OldSpellings, vectors: Vectors, comparison: Comparison, shuffles: Shuffles) -> None:
        self._spellings, self._vectors, self._comparison = spellings, vectors, comparison
        self._is_morphology = (vectors.frame["family"] == MORPHOLOGY).to_numpy()
        size = len(comparison.tokens), len(vectors.starts)
        # The first round of shuffles is enough to tell whether p is below the limit.
        self._limited, self._before = PermutationTest(shuffles, *size, _LARGEST_P, 0), shuffles.observed()[:, :, 0]
        self._partial_p, self._partial_z = (np.full(length, np.nan) for length in size)
        reach = spellings.reach.sum(axis=1)[spellings.row]
        self.words = np.flatnonzero((spellings.row >= 0) & (reach >= _LEAST_REACH))

    def test(self, words: UnitCounts, cells: Ints) -> None:
        """Test some whole words, given their cells and the counts of those."""
        comparison, first_cells = self._comparison, cells[run_starts(words.vector)]
        numbers, word = self._vectors.vector[first_cells], self._vectors.word[first_cells]
        covariates = self._spellings.share[self._spellings.row[word]][:, :, comparison.columns]
        shares = adjusted_shares(words, words.steady_shares(), covariates, self._limits(words, cells))
        self._limited.start(
            Residuals.of(words, shares.astype(np.float32), numbers, word, comparison.tokens.sum(axis=1)[word])
        )
        scores = partial_scores(words, covariates, self._before, comparison.cluster, comparison.table.settings.seed)
        by_vector = np.maximum.reduceat(scores, run_starts(words.vector))
        by_word = np.maximum.reduceat(by_vector, run_starts(word))
        self._partial_z[numbers] = by_vector[:, 0]
        self._partial_p[np.unique(word)] = (by_word >= by_word[:, :1]).mean(axis=1)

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

    def verdicts(self, z: Floats) -> tuple[Floats, Bools]:
        """Return the z of each vector that is to be reported, and which words owe their change to spelling.

        A change holds if p is about .02 or less in either test, or if four fifths of its z remain in the first. The z
        of that test then says which categories carry the change.
        """
        tested = np.flatnonzero(~np.isnan(self._limited.z))
        word = self._vectors.word[self._vectors.starts[tested]]
        largest = np.full((2, len(self._partial_p)), -np.inf)
        for found, values in zip(largest, (z, self._limited.z), strict=True):
            np.fmax.at(found, word, values[tested])
        remains = (self._limited.p_values() <= _LARGEST_P) | (largest[1] >= _LEAST_KEPT * largest[0])
        is_apart = self._partial_p <= _LARGEST_P
        reported = z.copy()
        for holds, values in ((is_apart, self._partial_z), (remains, self._limited.z)):
            reported[tested[holds[word]]] = values[tested[holds[word]]]
        return reported, ~(remains | is_apart)
