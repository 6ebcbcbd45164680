"""Breaks in a series of shares."""

from functools import cache
from itertools import accumulate
from typing import Any

import numpy as np

from sparv_gramprof.core.arrays import Floats


def breaks(shares: Floats, sizes: Floats, main: int) -> list[int]:
    """Return the main break, and those that binary segmentation finds on each side of it.

    The signal is 2 * arcsin(sqrt(share)), whose variance is 1 / n for n independent tokens, whatever the share.
    A break must lower sum(n * (signal - mean)²) by more than 8 + 2 * ln(periods).

    Args:
        shares: The share in each period.
        sizes: The independent tokens that each period is worth, so that a thin one makes no break.
        main: The first period after the main break.
    """
    found, penalty, signal = [main], 8 + 2 * np.log(len(shares)), 2 * np.arcsin(np.sqrt(shares))
    for start, end in ((0, main), (main, len(shares))):
        values, weights = signal[start:end], sizes[start:end]
        if end - start > 1 and weights @ (values - weights @ values / weights.sum()) ** 2 > penalty:
            ends = _segmenter().fit(np.column_stack([values, weights])).predict(pen=penalty)
            found += [start + period for period in ends[:-1]]
    return sorted(found)


def _segmenter() -> Any:
    import ruptures

    return ruptures.Binseg(custom_cost=_cost_class()(), min_size=1, jump=1)


@cache
def _cost_class() -> type:
    """Define the cost on first use, since importing ruptures takes most of a second."""
    from ruptures.base import BaseCost

    class WeightedSquares(BaseCost):
        """Squared deviation from the weighted mean, for a signal of values and their weights."""

        model, min_size = "weighted_l2", 1

        def fit(self, signal: Floats) -> "WeightedSquares":
            self.signal = signal
            values, weights = signal.T
            self._sums = [list(accumulate((weights * values**power).tolist(), initial=0)) for power in range(3)]
            return self

        def error(self, start: int, end: int) -> float:
            weight, first, second = (sums[end] - sums[start] for sums in self._sums)
            return second - first**2 / weight

    return WeightedSquares
