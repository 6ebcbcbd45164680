"""95% intervals for shares."""

import numpy as np

from sparv_gramprof.core.arrays import Floats

_Z = 1.959964


def wilson(share: Floats, size: Floats) -> tuple[Floats, Floats]:
    """Return Wilson's interval for a share of `size` independent tokens.

    Its ends are (n * p + z² / 2 ± z * sqrt(n * p * (1 - p) + z² / 4)) / (n + z²) (Wilson 1927).
    """
    middle, width = size * share + _Z**2 / 2, _Z * np.sqrt(size * share * (1 - share) + _Z**2 / 4)
    return ((middle - width) / (size + _Z**2)).clip(0, 1), ((middle + width) / (size + _Z**2)).clip(0, 1)


def newcombe(shares: Floats, sizes: Floats) -> tuple[Floats, Floats]:
    """Return Newcombe's interval for the second share less the first.

    Each end lies sqrt(a² + b²) from the shift, where a and b are the distances from the two shares to those ends of
    their Wilson intervals that move the shift that way (Newcombe 1998, method 10).
    """
    low, high = wilson(shares, sizes)
    shift = shares[1] - shares[0]
    downwards = np.hypot(shares[1] - low[1], high[0] - shares[0])
    upwards = np.hypot(high[1] - shares[1], shares[0] - low[0])
    return shift - downwards, shift + upwards
