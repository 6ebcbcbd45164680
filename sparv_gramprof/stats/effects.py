"""Where each vector changes most, and by how much more than sampling alone would give."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from sparv_gramprof.config import Options
from sparv_gramprof.core.arrays import Bools, Floats, Ints, ratio
from sparv_gramprof.profiles.vectors import Vectors
from sparv_gramprof.stats.distances import divergence_terms
from sparv_gramprof.stats.shards import RARE, Slab

# Where few texts repeat a word, its correlation within texts is poorly known, and is drawn towards a usual value.
_USUAL_CORRELATION, _PRIOR_WEIGHT = 0.05, 20


@dataclass(frozen=True)
class Effects:
    """Measurements that need the units.

    Attributes:
        split: Each vector's split.
        score: Each vector's Jensen-Shannon distance across its split, corrected for sampling.
        own_score: The same, after the word class's drift is taken out.
        drift: For each cell, the shift in its share that the word class's drift predicts.
        correlation: For each cell, how much two tokens of one unit resemble each other.
        squares: Vectors by periods: the sum of the squared sizes of the units.
    """

    split: Ints
    score: Floats
    own_score: Floats
    drift: Floats
    correlation: Floats
    squares: Floats

    @classmethod
    def empty(cls, vectors: Vectors, periods: int) -> Self:
        """Make room for the measurements."""
        scores, unknown = np.zeros((2, len(vectors.starts))), np.full((2, len(vectors.word)), np.nan)
        split = np.ones(len(vectors.starts), np.int64)
        return cls(split, scores[0], scores[1], unknown[0], unknown[1], np.zeros((len(split), periods), np.float32))

    def measure(self, slab: Slab, options: Options) -> None:
        """Fill in the measurements of a slab."""
        counts, totals = slab.by_step(slab.counts), slab.by_step(slab.totals)
        squares = slab.by_step(slab.totals**2)
        split, choices = _best_split(slab, totals, options.min_texts)
        before = np.arange(totals.shape[1]) < split[:, None]
        x, n = sides(counts, before[slab.vector]), sides(totals, before)[:, slab.vector]
        crowding = ratio(sides(squares, before), sides(totals, before))[:, slab.vector]
        shares, pooled = ratio(x, n), ratio(x.sum(axis=0), n.sum(axis=0))

        # Pearson's statistic between the units of each side exceeds its degrees of freedom as tokens cluster.
        terms = slab.counts * ratio(np.float32(1), slab.totals)[slab.vector]
        terms *= slab.counts
        sum_of_squares = terms.sum(axis=1, dtype=np.float64)
        pearson = ratio(sum_of_squares - (x * shares).sum(axis=0), pooled * (1 - pooled))
        freedom = np.maximum(np.count_nonzero(slab.totals, axis=1) - 2, 0)[slab.vector]
        room = np.maximum((n - crowding).sum(axis=0) - freedom, 0)
        correlation = ((pearson - freedom + _USUAL_CORRELATION * _PRIOR_WEIGHT) / (room + _PRIOR_WEIGHT)).clip(0, 1)

        kept = 100 * pooled > options.filter
        inverse_size = ratio(1, effective_size(n, crowding, correlation)).sum(axis=0)
        chance = slab.sum @ (kept * np.minimum((1 - pooled) * inverse_size / (8 * np.log(2)), pooled))
        # Chance is distributed like chi-squared, and the best of several splits is further apart than a given one.
        deviation = np.sqrt(2 / np.maximum(slab.sum @ kept - 1, 1))
        chance *= 1 + deviation * (options.margin + np.sqrt(0.6 * np.log(choices)))
        expected = slab.by_step(slab.drifting_shares * slab.totals[slab.vector])
        expected = ratio(sides(expected, before[slab.vector]), n)
        self.drift[slab.cells] = expected[1] - expected[0]
        own = np.maximum(shares - expected + expected.mean(axis=0), 0)
        for scores, compared in ((self.score, shares * kept), (self.own_score, own * kept)):
            sums = (slab.sum @ compared.T).T
            divergence = slab.sum @ divergence_terms(*ratio(compared, sums[:, slab.vector]))
            both = (sums.min(axis=0) > 0) & (sides(totals, before).min(axis=0) > 0)
            scores[slab.vectors] = both * np.sqrt(np.maximum(divergence - chance, 0))
        self.split[slab.vectors], self.correlation[slab.cells], self.squares[slab.vectors] = split, correlation, squares


def sides(by_period: Floats | Ints, before: Bools) -> Floats:
    """Return each row's sum before its split, and after."""
    early = (by_period * before).sum(axis=1, dtype=np.float64)
    return np.stack([early, by_period.sum(axis=1, dtype=np.float64) - early])


def effective_size(tokens: Floats, crowding: Floats, correlation: Floats) -> Floats:
    """Return how many independent tokens some clustered ones are worth. `crowding` is a token's mean unit size."""
    return tokens / (1 + correlation * np.maximum(crowding - 1, 0))


def _best_split(slab: Slab, totals: Floats, min_units: int) -> tuple[Ints, Ints]:
    """Return the split with the strongest evidence for each vector, and how many there were to choose from."""
    counts = np.cumsum(slab.by_step(slab.weighted), axis=1)
    weight = np.cumsum(slab.by_step(slab.weighted_totals), axis=1)
    part = ratio(weight[:, :-1], weight[:, -1:])
    excess = (counts[:, :-1] - part[slab.vector] * counts[:, -1:]) ** 2 / (counts[:, -1:] + RARE)
    evidence = ratio(slab.sum @ excess, part * (1 - part))
    units = np.cumsum(slab.by_step(np.sign(slab.totals)), axis=1)
    fewest = np.minimum(units[:, :-1], units[:, -1:] - units[:, :-1])
    # A change is dated to a period that has the word, with enough units on both sides if that can be had.
    fitness = np.where(totals[:, 1:] > 0, np.minimum(fewest, min_units), 0)
    allowed = fitness == fitness.max(axis=1, keepdims=True)
    return np.where(allowed, evidence, -1).argmax(axis=1) + 1, allowed.sum(axis=1)
