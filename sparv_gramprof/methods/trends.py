"""Testing each word's frequency for a trend, with the units, strata and shuffles of the test of profiles."""

import numpy as np
import polars as pl
from threadpoolctl import threadpool_limits

from sparv_gramprof.core.arrays import Floats, Ints, ratio
from sparv_gramprof.core.parallel import ordered_map
from sparv_gramprof.methods.measuring import PermutationSettings, shuffles_of
from sparv_gramprof.profiles.comparison import Comparison
from sparv_gramprof.stats.effects import before_and_after
from sparv_gramprof.stats.significance.false_discoveries import q_values
from sparv_gramprof.stats.significance.frequency import FrequencyShift, UnitFrequencies
from sparv_gramprof.stats.significance.permutation import PermutationTest
from sparv_gramprof.stats.significance.residuals import Residuals

SMALLEST_RATIO = 1.5
"""The smallest effect of interest. In a large corpus, the commonest words all differ significantly by a tenth or so."""
_WORDS_AT_ONCE = 2000


def frequency_trends(comparison: Comparison, permutations: PermutationSettings, min_units: int) -> pl.DataFrame | None:
    """Return a row for each tested `word`, or None if there is none.

    The columns are those of `scores`, with the `trend_split` in place of its periods.
    """
    table = comparison.table
    if table.design.kind == "token":  # Such counts do not say how large the corpus is.
        return None
    is_frequent = comparison.tokens.sum(axis=1) >= table.settings.min_count
    words = np.flatnonzero(is_frequent & (comparison.units.sum(axis=1) >= min_units))
    sizes = unit_sizes(comparison)
    if not len(words) or len(sizes) < 2 * min_units:
        return None
    size, is_dateable = len(comparison.tokens), comparison.is_dateable(min_units)
    # Shuffles cost little here, so they go on until q can fall well below alpha, and tell strong trends from weak ones.
    test = PermutationTest(shuffles_of(comparison), size, size, permutations.alpha / 4, permutations.max_permutations)

    def first_round(some: Ints) -> tuple[FrequencyShift, Residuals]:
        frequencies = UnitFrequencies(unit_counts(comparison, some), sizes, comparison.step, comparison.stratum)
        return frequencies.shift(min_units, is_dateable), test.start(frequencies.residuals(some))

    with threadpool_limits(1, "blas"):
        pieces = np.array_split(words, -(-len(words) // _WORDS_AT_ONCE))
        shifts, unsettled = zip(*ordered_map(first_round, pieces), strict=True)
        test.settle(list(unsettled), len(words), 1)
    shift = FrequencyShift(*map(np.concatenate, zip(*shifts, strict=True)))
    p = test.p_values()[words]
    q = q_values(p)
    period_sizes = np.broadcast_to(np.bincount(comparison.step, sizes), (len(words), len(comparison.periods)))
    rates = ratio(*(before_and_after(each, shift.split) for each in (comparison.tokens[words], period_sizes)))
    units_before, units_after = before_and_after(comparison.units[words], shift.split)
    # The plain ratio can be the doing of one long text, so the weighted one must be large enough too.
    ratios = np.stack([shift.ratio, shift.weighted_ratio])
    is_rising = (q <= permutations.alpha) & (ratios.min(axis=0) >= SMALLEST_RATIO) & (units_after >= min_units)
    is_falling = (q <= permutations.alpha) & (ratios.max(axis=0) <= 1 / SMALLEST_RATIO) & (units_before >= min_units)
    return pl.DataFrame(
        {
            "word": words,
            "trend": pl.Series([None, "rising", "falling"]).gather(is_rising + 2 * is_falling),
            "trend_ratio": shift.ratio,
            "trend_p": p,
            "trend_q": q,
            "trend_split": shift.split,
            "per_million_before": 1e6 * rates[0],
            "per_million_after": 1e6 * rates[1],
        }
    )


def unit_counts(comparison: Comparison, words: Ints) -> Floats:
    """Return the tokens of some words, or word classes, in each column."""
    table = comparison.table
    return (table.token_sum[words] @ table.matrix).astype(np.float32).toarray()[:, comparison.columns]


def unit_sizes(comparison: Comparison) -> Floats:
    """Return all the tokens of each column, whichever words are the targets."""
    table = comparison.table
    if table.design.kind != "block":
        return table.design.tokens[comparison.columns]
    # The design knows only the mean size of a text's blocks.
    return unit_counts(comparison, len(table.words) + np.arange(len(table.vocabulary.classes))).sum(axis=0)
