"""Numbers in sentences."""

import numpy as np
import pytest

from sparv_gramprof.writers.prose.numbers import difference, in_points, percent


def number(text):
    return float(text.rstrip("%").replace("−", "-"))


def test_a_shift_is_the_difference_between_the_shares_as_they_are_written():
    for before, after in np.random.default_rng(0).random((2000, 2)).tolist():
        shift, shares = difference(before, after)
        first, second = map(number, shares or map(percent, (before, after)))
        assert number(shift) == pytest.approx(second - first) or abs(after - before) < 0.001
        assert number(shift) == pytest.approx(100 * (after - before), abs=0.5)
    assert difference(0.026, 0.124) == ("+9.8", ["2.6%", "12.4%"])


def test_one_point_is_singular():
    assert list(map(in_points, ["+1", "−1", "+11", "0"])) == ["+1 point", "−1 point", "+11 points", "0 points"]
