"""One pass over the units, which serves the effect sizes and both tests."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from threadpoolctl import threadpool_limits

from sparv_gramprof.config import Options
from sparv_gramprof.core.arrays import Floats
from sparv_gramprof.core.parallel import ordered_map
from sparv_gramprof.profiles.comparison import Comparison
from sparv_gramprof.profiles.vectors import Vectors
from sparv_gramprof.stats.effects import Effects
from sparv_gramprof.stats.permutation import PermutationTest
from sparv_gramprof.stats.residuals import Residuals
from sparv_gramprof.stats.shards import Slab, slabs

_MOST_HELD = 30_000_000
"""Residuals that may wait for further rounds. Where most words change, this is what bounds the memory."""


@dataclass(frozen=True)
class Tested:
    """The outcome of a test: `p` by word and `z` by vector, NaN where there was none."""

    p: Floats
    z: Floats


@dataclass(frozen=True)
class Measured:
    """Effect sizes, the test of any change, and the test of change beyond the word class's."""

    effects: Effects
    change: Tested | None
    own: Tested | None


def measure(vectors: Vectors, comparison: Comparison, options: Options, comparisons: int) -> Measured:
    """Measure the scorable words, and test those that can be tested unless `comparisons` is 0."""
    effects = Effects.empty(vectors, len(comparison.periods))
    tests = [PermutationTest(comparison, len(vectors.starts), options) for _ in range(2 if comparisons else 0)]
    tokens = comparison.tokens.sum(axis=1) * comparison.testable(options)

    def work(make_slab: Callable[[], Slab]) -> tuple[int, list[Residuals]]:
        slab = make_slab()
        effects.measure(slab, options)
        word = vectors.word[vectors.starts[slab.vectors]]
        expected = zip(tests, (slab.steady_shares, slab.drifting_shares), strict=False)
        unsettled = [test.start(Residuals.of(slab, shares, word, tokens[word])) for test, shares in expected]
        return int(np.count_nonzero(tokens[np.unique(word)])), unsettled

    held: list[list[Residuals]] = [[] for _ in tests]
    testable, in_hand = int(np.count_nonzero(tokens)), 0
    makers = list(slabs(vectors, comparison, np.flatnonzero(comparison.scorable(options))))
    # Our threads share out all of the work. Those of BLAS would only speed up the products, and spin meanwhile.
    with threadpool_limits(1, "blas"):
        for number, (words, unsettled) in enumerate(ordered_map(work, makers), 1):
            in_hand += words
            for parts, part in zip(held, unsettled, strict=True):
                parts.append(part)
            if number == len(makers) or sum(part.cells.size for parts in held for part in parts) > _MOST_HELD:
                for test, parts in zip(tests, held, strict=True):
                    test.settle(parts, comparisons * testable, in_hand / max(testable, 1))
                in_hand = 0
    change, own = [Tested(test.p_values(), test.z) for test in tests] or (None, None)
    return Measured(effects, change, own)
