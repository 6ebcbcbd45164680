"""p values beyond what the shuffles can show, and q values."""

import numpy as np
import pytest
from scipy import stats

from sparv_gramprof.stats.significance.false_discoveries import q_values
from sparv_gramprof.stats.significance.permutation import beyond_largest


@pytest.mark.parametrize(("law", "is_exact"), [(stats.expon, True), (stats.chi(1), False), (stats.chi(6), False)])
def test_the_tail_gives_valid_p_values(law, is_exact):
    """Draw the largest of 1,000 statistics, take the very largest as the observed one, and see that p is uniform."""
    chances = np.random.default_rng(1).exponential(size=(20_000, 34)).cumsum(axis=1) / 1000
    largest = law.isf(chances[:, ::-1]) if is_exact else np.interp(-np.log(chances[:, ::-1]), *_quantiles(law))
    p = beyond_largest(largest[:, -1], largest[:, :-1])
    for level in (0.5, 0.1, 0.01):
        assert (0.8 if is_exact else 0.1) * level <= np.mean(p <= level) <= 1.2 * level


def _quantiles(law):
    log_odds = np.linspace(1, 25, 500)
    return log_odds, law.isf(np.exp(-log_odds))


def test_a_tail_of_ties_is_not_extended():
    assert beyond_largest(np.array([9.0]), np.array([[2.0] * 30 + [3.0] * 3])) == 1


def test_q_values_are_those_of_scipy():
    p = np.random.default_rng(1).random(200) ** 3
    assert q_values(np.append(p, np.nan))[:-1] == pytest.approx(stats.false_discovery_control(p))
