"""Effect sizes: where each vector changes most, and by how much more than sampling alone would give."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from sparv_gramprof.core.arrays import Bools, Floats, Ints, ratio
from sparv_gramprof.stats.clustering import effective_size, intraclass_correlation
from sparv_gramprof.stats.distances import divergence_terms
from sparv_gramprof.stats.intervals import newcombe
from sparv_gramprof.stats.unit_counts import PSEUDO_COUNT, UnitCounts


@dataclass(frozen=True)
class Effects:
    """The effect sizes of some vectors. A split k puts the first k periods before, and the rest after.

    Attributes:
        split: Each vector's split.
        score: Each vector's Jensen-Shannon distance across its split, corrected for sampling.
        own_score: The same, after the word class's drift is taken out.
        squared_sizes: Vectors by periods: the sum of the squared sizes of the units.
        class_shift: For each cell, the shift in its share that the word class's drift predicts.
        icc: For each cell, the intraclass correlation of the tokens in a unit.
    """

    split: Ints
    score: Floats
    own_score: Floats
    squared_sizes: Floats
    class_shift: Floats
    icc: Floats

    @classmethod
    def empty(cls, vectors: int, cells: int, periods: int) -> Self:
        """Return the effects of vectors that have not been measured yet."""
        score, own_score = np.zeros((2, vectors))
        class_shift, icc = np.full((2, cells), np.nan)
        squared_sizes = np.zeros((vectors, periods), np.float32)
        return cls(np.ones(vectors, np.int64), score, own_score, squared_sizes, class_shift, icc)

    def fill(self, vectors: Ints, cells: Ints, part: Self) -> None:
        """Enter the effects of some vectors and their cells."""
        self.split[vectors], self.squared_sizes[vectors] = part.split, part.squared_sizes
        self.score[vectors], self.own_score[vectors] = part.score, part.own_score
        self.class_shift[cells], self.icc[cells] = part.class_shift, part.icc


def effect_sizes(
    words: UnitCounts, drifting: Floats, is_dateable: Bools, min_units: int, min_percent: float, margin: float
) -> Effects:
    """Measure each vector across its best split.

    score = sqrt(max(D - C, 0)), where D is the Jensen-Shannon divergence in bits between the shares before and after,
    and C is `chance_divergence`. For `own_score`, the shares are first moved back by what the class predicts.

    Args:
        words: The counts.
        drifting: Cells by units: the shares to expect if each word follows its class.
        is_dateable: Which periods have enough text for a change to be dated to them.
        min_units: The units with the word that a split should have on both sides.
        min_percent: Values with no more than this percentage of their vector are left out of the scores.
        margin: How many standard deviations of chance are taken off, beyond its mean.
    """
    totals, squared_sizes = words.by_period(words.totals), words.by_period(words.totals**2)
    split, choices = best_split(words, is_dateable, min_units)
    cell_split = split[words.vector]
    counts = before_and_after(words.by_period(words.counts), cell_split)
    tokens, squares = (before_and_after(each, split)[:, words.vector] for each in (totals, squared_sizes))
    shares, pooled = ratio(counts, tokens), ratio(counts.sum(axis=0), tokens.sum(axis=0))
    icc = _correlation_within_units(words, counts, tokens, squares)

    is_kept = 100 * pooled > min_percent
    chance = words.sum @ (is_kept * _mean_chance_terms(pooled, effective_size(tokens, squares, icc)))
    chance = chance_divergence(chance, words.sum @ is_kept, choices, margin)

    def corrected_distance(compared: Floats) -> Floats:
        sums = (words.sum @ (compared * is_kept).T).T
        divergence = words.sum @ divergence_terms(*ratio(compared * is_kept, sums[:, words.vector]))
        has_both_sides = (sums.min(axis=0) > 0) & (before_and_after(totals, split).min(axis=0) > 0)
        return has_both_sides * np.sqrt(np.maximum(divergence - chance, 0))

    expected = ratio(before_and_after(words.by_period(drifting * words.totals[words.vector]), cell_split), tokens)
    without_drift = np.maximum(shares - expected + expected.mean(axis=0), 0)
    # A share cannot move below 0 or above 1, however far its class does.
    class_shift = (expected[1] - expected[0]).clip(-shares[0], 1 - shares[0])
    return Effects(
        split, corrected_distance(shares), corrected_distance(without_drift), squared_sizes, class_shift, icc
    )


def shift_interval(
    shares: Floats, totals: Floats, vector: Ints, cell: Ints, split: Ints, effects: Effects | None
) -> tuple[Floats, Floats]:
    """Return the 95% interval of some cells' change in share. Without `effects`, tokens count as independent."""
    if effects:
        totals = effective_size(totals, before_and_after(effects.squared_sizes[vector], split), effects.icc[cell])
    return newcombe(shares, totals)


def least_distance(shares: Floats, low: Floats, high: Floats) -> Floats:
    """Return the Jensen-Shannon distance that a value's shift gives at the end of its interval that is nearest to 0.

    The value is set against all others together, with its two shares moved equally far towards each other. Merging
    values cannot raise the divergence, so this is a lower bound for the distance between the whole profiles.
    """
    middle, shift = shares.mean(axis=0), np.clip(0, low, high)
    before, after = middle - shift / 2, middle + shift / 2
    return np.sqrt(np.maximum(divergence_terms(before, after) + divergence_terms(1 - before, 1 - after), 0))


def before_and_after(by_period: Floats | Ints, split: Ints) -> Floats:
    """Return each row's sum before its split, and its sum after."""
    is_before = np.arange(by_period.shape[1]) < split[:, None]
    before = (by_period * is_before).sum(axis=1, dtype=np.float64)
    return np.stack([before, by_period.sum(axis=1, dtype=np.float64) - before])


def best_split(words: UnitCounts, is_dateable: Bools, min_units: int) -> tuple[Ints, Ints]:
    """Return each vector's split with the largest weighted χ², and how many splits there were to choose from.

    χ² = sum over values of (B - f * T)² / ((T + 1) * f * (1 - f)), where B is the value's weight before the split,
    T is its whole weight, and f is the share of the vector's weight that lies before the split.
    """
    counts = np.cumsum(words.by_period(words.weighted), axis=1)
    weight = np.cumsum(words.by_period(words.weighted_totals), axis=1)
    before, whole, fraction = counts[:, :-1], counts[:, -1:], ratio(weight[:, :-1], weight[:, -1:])
    terms = (before - fraction[words.vector] * whole) ** 2 / (whole + PSEUDO_COUNT)
    chi_squared = ratio(words.sum @ terms, fraction * (1 - fraction))
    # A change is dated to a period that has the word. If they can be had, there are enough units on both sides, and
    # then the period is not nearly empty.
    units = words.by_period(np.sign(words.totals))
    units_before = np.cumsum(units, axis=1)[:, :-1]
    on_smaller_side = np.minimum(units_before, units.sum(axis=1, keepdims=True) - units_before)
    support = np.where(units[:, 1:] > 0, 2 * np.minimum(on_smaller_side, min_units) + is_dateable[1:], 0)
    is_allowed = support == support.max(axis=1, keepdims=True)
    return np.where(is_allowed, chi_squared, -1).argmax(axis=1) + 1, is_allowed.sum(axis=1)


def chance_divergence(mean: Floats, values: Ints, splits: Ints, margin: float) -> Floats:
    """Return the divergence that is put down to sampling.

    Without change, the divergence is distributed like a multiple of χ² with df = values - 1, whose standard deviation
    is sqrt(2 / df) times its mean. So C = mean * (1 + sqrt(2 / df) * (margin + `gain_from_choosing`(splits))).
    """
    relative_deviation = np.sqrt(2 / np.maximum(values - 1, 1))
    return mean * (1 + relative_deviation * (margin + gain_from_choosing(splits)))


def gain_from_choosing(splits: Ints) -> Floats:
    """Return by how many standard deviations the best of some splits exceeds a given one, when nothing changes.

    The largest of k standard normal variables with the correlation r has a mean of at most sqrt(2 * (1 - r) * ln k).
    Splits share most of their units, and r = .7 gives sqrt(0.6 * ln k). That is an approximation: it is within 0.3 of
    the mean in simulated series of 3 to 12 equal periods, which a test repeats, and 0.6 too low at 30 periods.
    """
    correlation = 0.7
    return np.sqrt(2 * (1 - correlation) * np.log(splits))


def _mean_chance_terms(share: Floats, sizes: Floats) -> Floats:
    """Return each value's mean part of the divergence between two samples of these sizes, given one true share.

    To second order the part is (p1 - p2)² / (8 * p * ln 2), and the mean of (p1 - p2)² is p * (1 - p) * (1/n1 + 1/n2).
    It is capped at p, the most that a value can add.
    """
    return np.minimum((1 - share) * ratio(1, sizes).sum(axis=0) / (8 * np.log(2)), share)


def _correlation_within_units(words: UnitCounts, counts: Floats, tokens: Floats, squared_sizes: Floats) -> Floats:
    """Return each cell's intraclass correlation, from the differences between units on the same side of the split.

    The arguments are before and after by cells.
    """
    pooled = ratio(counts.sum(axis=0), tokens.sum(axis=0))
    unit_shares = words.counts * ratio(np.float32(1), words.totals)[words.vector]
    within_units = (unit_shares * words.counts).sum(axis=1, dtype=np.float64)
    between_units = within_units - (counts * ratio(counts, tokens)).sum(axis=0)
    freedom = np.maximum(np.count_nonzero(words.totals, axis=1) - 2, 0)[words.vector]
    capacity = np.maximum((tokens - ratio(squared_sizes, tokens)).sum(axis=0) - freedom, 0)
    return intraclass_correlation(ratio(between_units, pooled * (1 - pooled)), freedom, capacity)
