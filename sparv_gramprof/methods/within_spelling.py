"""Comparing like with like: testing a respelled word for change with its spelling held still.

A parser treats an old spelling differently from the new one, so a word's profile moves when its spelling does.
"""

import numpy as np

from sparv_gramprof.core.arrays import Bools, Floats, Ints, ratio, run_starts
from sparv_gramprof.profiles.categories import MORPHOLOGY
from sparv_gramprof.profiles.comparison import Comparison
from sparv_gramprof.profiles.old_spellings import OldSpellings
from sparv_gramprof.profiles.vectors import Vectors
from sparv_gramprof.stats.significance.covariates import adjusted_shares, partial_p, unexplained
from sparv_gramprof.stats.significance.permutation import PermutationTest
from sparv_gramprof.stats.significance.residuals import Residuals
from sparv_gramprof.stats.significance.shuffles import Shuffles
from sparv_gramprof.stats.unit_counts import UnitCounts

_SLACK, _LEAST_UNEXPLAINED, _LARGEST_P = 1.25, 0.5, 0.002
_STRONG_SHARE, _STRONG_Z = 0.8, 4.0
_LEAST_REACH = 0.02
"""A spelling that touches fewer of a word's tokens than this cannot account for a finding."""


class WithinSpelling:
    """Checks the shift in each category of some respelled words.

    A shift holds if the ordinary test still finds it once all that spelling can explain is taken out, and that is less
    than half of it. A change at another time than the reform loses part of its size that way, so a shift also holds if
    it is significant with the spelling held still.

    Attributes:
        words: The words that need the check.
    """

    def __init__(
        self, spellings: OldSpellings, vectors: Vectors, comparison: Comparison, split: Ints, shuffles: Shuffles
    ) -> None:
        """Take the words' spellings, their profiles, the periods, each vector's split, and how to shuffle."""
        self._spellings, self._vectors, self._comparison, self._split = spellings, vectors, comparison, split
        self._is_morphology = (vectors.frame["family"] == MORPHOLOGY).to_numpy()
        # Only z is needed of this test, so it draws no further rounds.
        self._adjusted = PermutationTest(shuffles, len(spellings.row), len(split), alpha=1, most_shuffles=0)
        self._unexplained, self._p = np.full((2, len(split)), np.nan)
        reach = spellings.reach.sum(axis=1)[spellings.row]
        self.words = np.flatnonzero((spellings.row >= 0) & (reach >= _LEAST_REACH))

    def check(self, words: UnitCounts, cells: Ints) -> None:
        """Check some whole vectors, given their cells and the counts of those."""
        comparison, first_cells = self._comparison, cells[run_starts(words.vector)]
        numbers, word = self._vectors.vector[first_cells], self._vectors.word[first_cells]
        covariates = self._spellings.share[self._spellings.row[word]][:, :, comparison.columns]
        before = comparison.step < self._split[numbers, None]
        shares = adjusted_shares(words, words.steady_shares(), covariates, self._limits(words, cells))
        tokens = comparison.tokens.sum(axis=1)[word]
        self._adjusted.start(Residuals.of(words, shares.astype(np.float32), numbers, word, tokens))
        self._unexplained[numbers] = unexplained(words, shares, before)
        self._p[numbers] = partial_p(words, covariates, before, comparison.cluster, comparison.table.settings.seed)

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

        A word has changed if a category holds with a z of 4, or of four fifths of the word's largest. Its categories
        then keep only the z that spelling leaves them, so that the story leads with what holds.
        """
        checked = np.flatnonzero(~np.isnan(self._adjusted.z))
        word = self._vectors.word[self._vectors.starts[checked]]
        largest = np.zeros(len(self._spellings.row))
        np.fmax.at(largest, word, z[checked])
        strong = np.minimum(_STRONG_SHARE * largest, _STRONG_Z)[word]
        remains, is_significant = self._unexplained[checked] >= _LEAST_UNEXPLAINED, self._p[checked] <= _LARGEST_P
        holds = (z[checked] >= strong) & (is_significant | (remains & (self._adjusted.z[checked] >= strong)))
        is_spelling = np.zeros(len(largest), bool)
        is_spelling[np.setdiff1d(word, word[holds])] = True
        reported = z.copy()
        lowered = ~is_significant & ~is_spelling[word]
        reported[checked[lowered]] = (np.fmin(z, self._adjusted.z)[checked] * remains)[lowered]
        return reported, is_spelling
