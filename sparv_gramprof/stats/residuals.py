"""The test statistic: how well the residuals of a word's units line up with time."""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from sparv_gramprof.core.arrays import Bools, Floats, Ints, run_starts
from sparv_gramprof.core.matrices import grouping
from sparv_gramprof.stats.shards import RARE, Slab

_FEWEST_TOKENS, _SMALLEST_WEIGHT = 3, 2
_SMALLEST_CARRY = 0.1


@dataclass(frozen=True)
class Residuals:
    """For some words, how far each unit is from what is expected without change. None of it depends on dates.

    Attributes:
        cells: Cells by units.
        vector: Each cell's place in `vectors`.
        vectors: The vectors that are tested.
        word: Each vector's word.
        share: Vectors by units: each unit's share of the weight.
        energy: Vectors by units: the sum of the squared residuals.
        centre: Each vector's mean statistic under permutation.
        scale: Its spread.
    """

    cells: Floats
    vector: Ints
    vectors: Ints
    word: Ints
    share: Floats
    energy: Floats
    centre: Floats
    scale: Floats

    @classmethod
    def of(cls, slab: Slab, expected: Floats, word: Ints, tokens: Ints) -> Self:
        """Take the residuals from the expected shares.

        Args:
            slab: The counts.
            expected: Cells by units.
            word: Each vector's word.
            tokens: The tokens of each vector's word, or 0 if it is not to be tested.
        """
        kept = (slab.counts.sum(axis=1) >= _FEWEST_TOKENS) & (slab.weighted.sum(axis=1) >= _SMALLEST_WEIGHT)
        tested = (slab.sum @ kept >= 2) & (tokens > 0) & (slab.totals.sum(axis=1) >= _SMALLEST_CARRY * tokens)
        kept &= tested[slab.vector]
        # Of two values, one mirrors the other.
        kept[run_starts(slab.vector)[np.bincount(slab.vector) == 2]] = False
        weighted, of_cell = slab.weighted[kept], slab.vector[kept]
        cells = weighted - slab.weighted_totals[of_cell] * expected[kept]
        cells /= np.sqrt(weighted.sum(axis=1, keepdims=True) + np.float32(RARE))
        vector = (np.cumsum(tested) - 1)[of_cell]
        totals = slab.weighted_totals[tested]
        energy = grouping(vector, len(totals), np.float32) @ cells**2
        zeros = np.zeros((len(totals), 1), np.float32)
        share = totals / totals.sum(axis=1, keepdims=True)
        return cls(cells, vector, slab.vectors[tested], word[tested], share, energy, zeros, zeros + 1)

    def standardised(self, pilot: Floats) -> Self:
        """Return residuals whose statistic has mean 0 and spread 1 in every category, going by some permutations."""
        statistics = self.statistics(pilot)
        centre = statistics.mean(axis=1, keepdims=True)
        return replace(self, centre=centre, scale=np.maximum(statistics.std(axis=1, keepdims=True), centre / 10 + 1e-3))

    def statistics(self, before: Floats) -> Floats:
        """Return vectors by arrangements.

        Args:
            before: Splits by units by arrangements: 1 where a unit comes before the split.
        """
        total = grouping(self.vector, len(self.vectors), np.float32)
        energy = self.energy.sum(axis=1, keepdims=True)
        result = np.zeros((len(self.vectors), before.shape[2]), np.float32)
        for side in before:
            excess = self.cells @ side
            excess *= excess
            # Dividing by the variance that these very units imply keeps the test fair when a word is much
            # commoner on one side, or when one text is odd.
            part, variance = self.share @ side, self.energy @ side
            variance *= 1 - 2 * part
            part *= part
            part *= energy
            variance += part
            variance += energy / 1000 + np.float32(1e-6)
            result += (total @ excess) / variance
        return (np.sqrt(result) - self.centre) / self.scale

    @property
    def words(self) -> Ints:
        """The words, each once."""
        return self.word[run_starts(self.word)]

    def largest(self, statistics: Floats) -> Floats:
        """Return each word's largest statistic over its categories."""
        starts = run_starts(self.word)
        lengths = np.diff(starts, append=len(self.word))
        result = statistics[starts]
        for offset in range(1, int(lengths.max(initial=0))):
            longer = np.flatnonzero(lengths > offset)
            result[longer] = np.maximum(result[longer], statistics[starts[longer] + offset])
        return result

    def only(self, words: Bools) -> Self:
        """Return the residuals of the words that are marked."""
        kept = words[self.word]
        if kept.all():
            return self
        cells = kept[self.vector]
        rest = {name: part[kept] for name, part in vars(self).items() if name not in ("cells", "vector")}
        return type(self)(self.cells[cells], (np.cumsum(kept) - 1)[self.vector[cells]], **rest)

    @classmethod
    def joined(cls, parts: list[Self]) -> Self:
        """Return several as one."""
        offsets = np.cumsum([0, *(len(part.vectors) for part in parts)])
        parts = [replace(part, vector=part.vector + offset) for part, offset in zip(parts, offsets, strict=False)]
        return cls(*(np.concatenate([vars(part)[name] for part in parts]) for name in vars(parts[0])))
