"""95% intervals for shares."""

import numpy as np

from sparv_gramprof.core.arrays import Floats

_Z = 1.959964


def wilson(share: Floats, size: Floats) -> tuple[Floats, Floats]:
    """Return Wilson's interval for a share of `size` independent tokens."""
    middle, width = size * share + _Z**2 / 2, _Z * np.sqrt(size * share * (1 - share) + _Z**2 / 4)
    return ((middle - width) / (size + _Z**2)).clip(0, 1), ((middle + width) / (size + _Z**2)).clip(0, 1)


def newcombe(shares: Floats, sizes: Floats) -> tuple[Floats, Floats]:
    """Return Newcombe's interval for the second share less the first."""
    low, high = wilson(shares, sizes)
    shift = shares[1] - shares[0]
    return shift - np.hypot(shares[1] - low[1], high[0] - shares[0]), shift + np.hypot(
        high[1] - shares[1], shares[0] - low[0]
    )
