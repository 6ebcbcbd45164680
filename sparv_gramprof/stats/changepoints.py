"""Breaks in a series of shares, and 95% intervals for their dates."""

import numpy as np

from sparv_gramprof.core.arrays import Floats, Ints, ratio

_ALPHA = 0.05


def breaks(shares: Floats, sizes: Floats, main: int) -> list[int]:
    """Return the main break, and those that binary segmentation finds on each side of it.

    The signal is 2 * arcsin(sqrt(share)), whose variance is 1 / n for n independent tokens, whatever the share.
    A break must lower sum(n * (signal - mean)²) by more than 8 + 2 * ln(periods).

    Args:
        shares: The share in each period.
        sizes: The independent tokens that each period is worth, so that a thin one makes no break.
        main: The first period after the main break.
    """
    found, penalty = [main], 8 + 2 * np.log(len(shares))
    stretches = [(0, main), (main, len(shares))]
    while stretches:
        start, end = stretches.pop()
        if end - start > 1 and (fit := _fits(shares[start:end], sizes[start:end])).max() > penalty:
            found.append(end - 1 - int(fit[::-1].argmax()))
            stretches += [(start, found[-1]), (found[-1], end)]
    return sorted(found)


def break_interval(shares: Floats, sizes: Floats, split: int) -> tuple[int, int]:
    """Return the earliest and the latest split at which the one break in a series may lie.

    A split k has twice the log likelihood ratio Q(k) = (mean before - mean after)² / (1 / n before + 1 / n after), on
    the signal of `breaks`. At the true split, max(Q) - Q has the limiting distribution (1 - exp(-x / 2))², whose 95%
    point is 7.35 (Siegmund 1988). The interval spans the splits within that of the best, and the given one.
    """
    fit = _fits(shares, sizes)
    plausible = np.flatnonzero(fit >= fit.max() + 2 * np.log(1 - np.sqrt(1 - _ALPHA))) + 1
    return min(int(plausible[0]), split), max(int(plausible[-1]), split)


def unnoticed_periods(having: Ints, units: Ints, split: Ints) -> Ints:
    """Return for how many periods after its split each word may have stayed in use without being attested.

    A word that is in the share r of the units before the split is missed by n further ones with the chance (1 - r)^n.
    The periods are counted for which that is at least 5%, except the last one, in which it is taken to be gone.

    Args:
        having: Words by periods: the units that have the word.
        units: The units in each period.
        split: The first period without each word.
    """
    passed = np.cumsum(units)
    rate = ratio(having.sum(axis=1), passed[split - 1]).clip(max=1)
    since = passed[:-1] - passed[split - 1, None]
    return ((since > 0) & ((1 - rate[:, None]) ** since.clip(min=0) >= _ALPHA)).sum(axis=1)


def _fits(shares: Floats, sizes: Floats) -> Floats:
    """Return Q for each split, which is also by how much a break there lowers the sum of squares."""
    weight, moment = np.cumsum(sizes), np.cumsum(sizes * 2 * np.arcsin(np.sqrt(shares)))
    before, after = weight[:-1], weight[-1] - weight[:-1]
    difference = ratio(moment[:-1], before) - ratio(moment[-1] - moment[:-1], after)
    return difference**2 * before * after / weight[-1]
