"""One pass over the units, which serves the effect sizes and all permutation tests."""

from dataclasses import dataclass, replace
from itertools import pairwise

import numpy as np
from threadpoolctl import threadpool_limits

from sparv_gramprof.core.arrays import Bools, Floats, Ints, ratio, run_starts
from sparv_gramprof.core.parallel import ordered_map
from sparv_gramprof.methods.within_spelling import WithinSpelling
from sparv_gramprof.profiles.comparison import Comparison
from sparv_gramprof.profiles.old_spellings import MOST_SPELLINGS, OldSpellings
from sparv_gramprof.profiles.vectors import Vectors
from sparv_gramprof.stats.drift import drifting_shares
from sparv_gramprof.stats.effects import Effects, effect_sizes
from sparv_gramprof.stats.significance.false_discoveries import q_values
from sparv_gramprof.stats.significance.permutation import PermutationTest
from sparv_gramprof.stats.significance.residuals import Residuals
from sparv_gramprof.stats.significance.shuffles import Shuffles
from sparv_gramprof.stats.unit_counts import TOKENS_PER_UNIT, UnitCounts

_COUNTS_AT_ONCE = 500_000
_MOST_HELD = 30_000_000
"""Residuals that may wait for further rounds. Where most words change, this is what bounds the memory."""


@dataclass(frozen=True)
class EffectSettings:
    """The options that the effect sizes depend on."""

    min_texts: int
    filter: float
    margin: float


@dataclass(frozen=True)
class PermutationSettings:
    """The options that decide how many permutations are drawn."""

    alpha: float
    max_permutations: int


@dataclass(frozen=True)
class Tested:
    """The outcome of a test: `p` by word and `z` by vector, NaN where there was none."""

    p: Floats
    z: Floats


@dataclass(frozen=True)
class Measured:
    """Effect sizes, the test of any change, and the test of change beyond the word class's.

    `is_spelling` marks the words whose change does not hold within their spellings.
    """

    effects: Effects
    change: Tested
    own: Tested
    is_spelling: Bools


def shuffles_of(comparison: Comparison) -> Shuffles:
    """Return the ways to deal out the periods of a comparison anew."""
    return Shuffles(comparison.step, comparison.stratum, comparison.cluster, comparison.table.settings.seed)


def measure(
    vectors: Vectors,
    comparison: Comparison,
    settings: EffectSettings,
    permutations: PermutationSettings | None = None,
    comparisons: int = 1,
) -> Measured:
    """Measure the scorable words, and with `permutations` test those that can be tested.

    Args:
        vectors: The profiles.
        comparison: The periods.
        settings: How to measure.
        permutations: How to test.
        comparisons: How many comparisons share the false discovery rate.
    """
    size = len(comparison.tokens), len(vectors.starts)
    effects = Effects.empty(len(vectors.starts), len(vectors.word), len(comparison.periods))
    tests = [
        PermutationTest(shuffles_of(comparison), *size, permutations.alpha, permutations.max_permutations)
        for _ in ("change", "own")
        if permutations
    ]
    tested_tokens = comparison.tokens.sum(axis=1) * comparison.testable(settings.min_texts)
    is_dateable = comparison.is_dateable(settings.min_texts)
    cells = vectors.cells_of(np.flatnonzero(comparison.scorable))
    class_cells, class_row = np.unique(vectors.class_cells(cells), return_inverse=True)
    classes = vectors.by_unit(class_cells, comparison.columns)

    def first_round(rows: slice) -> tuple[int, list[Residuals]]:
        """Measure a few words, and return how many of them are tested, and the residuals of those still open."""
        numbers, words = _unit_counts(vectors, comparison, cells[rows])
        drifting = drifting_shares(words, classes[class_row[rows]].toarray())
        found = effect_sizes(words, drifting, is_dateable, settings.min_texts, settings.filter, settings.margin)
        effects.fill(numbers, cells[rows], found)
        word = vectors.word[vectors.starts[numbers]]
        still_open = [
            test.start(Residuals.of(words, expected, numbers, word, tested_tokens[word]))
            for test, expected in zip(tests, (words.steady_shares(), drifting), strict=False)
        ]
        return int(np.count_nonzero(tested_tokens[np.unique(word)])), still_open

    held: list[list[Residuals]] = [[] for _ in tests]
    testable, in_hand = int(np.count_nonzero(tested_tokens)), 0
    pieces = _whole_words(vectors.word[cells], len(comparison.columns))
    # Our threads share out all of the work. Those of BLAS would only speed up the products, and spin meanwhile.
    with threadpool_limits(1, "blas"):
        for number, (words, still_open) in enumerate(ordered_map(first_round, pieces), 1):
            in_hand += words
            for parts, part in zip(held, still_open, strict=True):
                parts.append(part)
            if number == len(pieces) or sum(part.cells.size for parts in held for part in parts) > _MOST_HELD:
                for test, parts in zip(tests, held, strict=True):
                    test.settle(parts, comparisons * testable, in_hand / max(testable, 1))
                in_hand = 0
    untested = Tested(*(np.full(length, np.nan) for length in size))
    change, own = [Tested(test.p_values(), test.z) for test in tests] or (untested, untested)
    measured = Measured(effects, change, own, np.zeros(size[0], bool))
    return _within_spellings(measured, vectors, comparison, permutations, comparisons) if permutations else measured


def sample_sizes(comparison: Comparison) -> Floats:
    """Return about how many independent tokens each word has, n / (1 + n / 20 u) for n tokens in u units.

    They weight the false discovery rate. Targets are all equally wanted, so they get equal sizes.
    """
    tokens, units = comparison.tokens.sum(axis=1), comparison.units.sum(axis=1)
    if comparison.table.settings.targets is not None:
        return np.ones(len(tokens))
    return tokens / (1 + ratio(tokens, TOKENS_PER_UNIT * units))


def _within_spellings(
    measured: Measured, vectors: Vectors, comparison: Comparison, settings: PermutationSettings, comparisons: int
) -> Measured:
    """Check the respelled words that seem to have changed, with their spelling held still."""
    p, z = measured.change.p, measured.change.z
    # Several comparisons share one false discovery rate, so any p up to alpha may yet be called a change.
    is_changed = (q_values(p, sample_sizes(comparison)) if comparisons == 1 else p) <= settings.alpha
    if not (spellings := OldSpellings.of(comparison.table, is_changed)):
        return measured
    within = WithinSpelling(spellings, vectors, comparison, measured.effects.split, shuffles_of(comparison))
    cells = vectors.cells_of(within.words)
    pieces = [cells[rows] for rows in _whole_words(vectors.word[cells], MOST_SPELLINGS * len(comparison.columns))]
    with threadpool_limits(1, "blas"):
        list(ordered_map(lambda some: within.check(_unit_counts(vectors, comparison, some)[1], some), pieces))
    z, is_spelling = within.verdicts(z)
    return replace(measured, change=Tested(p, z), is_spelling=is_spelling)


def _unit_counts(vectors: Vectors, comparison: Comparison, cells: Ints) -> tuple[Ints, UnitCounts]:
    """Return the numbers of the vectors that some cells make up, and their counts."""
    numbers, vector = np.unique(vectors.vector[cells], return_inverse=True)
    counts = vectors.by_unit(cells, comparison.columns).toarray()
    return numbers, UnitCounts(counts, vector, comparison.step, comparison.stratum)


def _whole_words(word: Ints, units: int) -> list[slice]:
    """Cut cells, given each one's word, into runs of whole words whose dense counts take little memory."""
    starts = run_starts(word)
    starts = starts[run_starts(starts * units // _COUNTS_AT_ONCE)]
    return [slice(start, end) for start, end in pairwise([*starts, len(word)])]
