"""Intervals for shares, against SciPy and published figures."""

import numpy as np
import pytest
from scipy import stats

from sparv_gramprof.stats.intervals import newcombe, wilson


def test_wilson():
    expected = stats.binomtest(5, 35).proportion_ci(method="wilson")
    assert wilson(np.array(5 / 35), np.array(35.0)) == pytest.approx(tuple(expected))


def test_newcombe():
    # Newcombe 1998, Statistics in Medicine 17, table II: 56/70 against 48/80.
    assert newcombe(np.array([48 / 80, 56 / 70]), np.array([80.0, 70.0])) == pytest.approx((0.0524, 0.3339), abs=1e-4)
