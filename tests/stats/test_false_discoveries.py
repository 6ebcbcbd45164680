"""q values, with and without weights."""

import numpy as np
import pytest
from scipy import stats

from sparv_gramprof.stats.significance.false_discoveries import q_values


def test_equal_evidence_gives_the_plain_q_values():
    p = np.random.default_rng(1).random(200) ** 3
    assert q_values(p, np.full(200, 7.0)) == pytest.approx(stats.false_discovery_control(p))


def test_weights_keep_the_false_discovery_rate():
    random, false = np.random.default_rng(2), []
    for _ in range(200):
        size, is_real = random.pareto(1.2, 2000) * 20 + 20, random.random(2000) < 0.2
        p = stats.norm.sf(random.normal(is_real * np.sqrt(size) / 5))
        weighted = q_values(p, size) <= 0.05
        false.append((weighted & ~is_real).sum() / max(weighted.sum(), 1))
    assert 0.02 <= np.mean(false) <= 0.05


def test_each_p_is_divided_by_its_weight():
    p, size = np.array([0.004, 0.03, 0.5, 0.7]), np.array([10.0, 70.0, 10.0, 10.0])
    expected = stats.false_discovery_control(np.minimum(p / [0.55, 2.35, 0.55, 0.55], 1))
    assert q_values(p, size) == pytest.approx(np.maximum(expected, p))
