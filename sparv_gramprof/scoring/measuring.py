"""One pass over the units, which serves the effect sizes and both tests."""

from dataclasses import dataclass

import numpy as np

from sparv_gramprof.arrays import Floats
from sparv_gramprof.options import Options
from sparv_gramprof.scoring.comparison import Comparison
from sparv_gramprof.scoring.effects import Effects
from sparv_gramprof.scoring.permutation import PermutationTest
from sparv_gramprof.scoring.residuals import Residuals
from sparv_gramprof.scoring.slabs import slabs
from sparv_gramprof.scoring.vectors import Vectors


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
    for slab in slabs(vectors, comparison, np.flatnonzero(comparison.scorable(options))):
        effects.measure(slab, options.min_texts)
        word = vectors.word[vectors.starts[slab.vectors]]
        for test, expected in zip(tests, (slab.steady_shares, slab.drifting_shares), strict=False):
            test.add(Residuals.of(slab, expected, word, tokens[word]))
    change, own = [Tested(test.p_values(comparisons), test.z) for test in tests] or (None, None)
    return Measured(effects, change, own)
