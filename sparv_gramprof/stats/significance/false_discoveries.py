"""Controlling the false discovery rate over many tests."""

import numpy as np

from sparv_gramprof.core.arrays import Floats

_LEAST_WEIGHT = 0.25


def q_values(p: Floats, evidence: Floats | None = None) -> Floats:
    """Return Benjamini and Hochberg's adjusted p values, passing over NaN.

    With m p values in ascending order, q(i) is the smallest p(j) * m / j for j ≥ i (Benjamini and Hochberg 1995).

    Most words are too rare to show anything, yet each would take an equal part of the error rate. So each p is first
    divided by the weight w = 1/4 + 3/4 * e / mean(e), where e is the test's `evidence`, such as its sample size. The
    weights average 1, so the rate is still controlled if e does not depend on the dates (Genovese, Roeder and Wasserman
    2006). No q is less than its p.
    """
    tested = np.flatnonzero(~np.isnan(p))
    weighted = p[tested]
    if evidence is not None and len(tested):
        weighted = weighted / (_LEAST_WEIGHT + (1 - _LEAST_WEIGHT) * evidence[tested] / evidence[tested].mean())
    order = np.argsort(weighted, kind="stable")
    scaled = weighted[order] * len(order) / np.arange(1, len(order) + 1)
    q = np.full(len(p), np.nan)
    q[tested[order]] = np.minimum(np.minimum.accumulate(scaled[::-1])[::-1], 1)
    return np.maximum(q, p)
