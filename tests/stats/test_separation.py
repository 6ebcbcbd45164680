from itertools import combinations

import numpy as np
import pytest
from scipy.spatial.distance import cdist, pdist
from scipy.stats import chi2_contingency

from sparv_gramprof.stats.significance.separation import Units, deviances, distance


def on_sphere(vectors):
    return vectors / np.linalg.norm(vectors, axis=1, keepdims=True)


def units(column, period):
    return Units(column, (period, np.zeros_like(period), np.arange(len(period))), fewest=3, seed=1)


def test_the_distance_is_the_mean_over_all_pairs():
    random = np.random.default_rng(1)
    before, after = on_sphere(random.normal(1, 1, (9, 6))), on_sphere(random.normal([1, 1, 1, -1, -1, -1], 1, (14, 6)))
    across, within = cdist(before, after, "cosine").mean(), [pdist(side, "cosine").mean() for side in (before, after)]
    of_means = 1 - (1 - across) / np.sqrt((1 - within[0]) * (1 - within[1]))
    assert distance(before, after) == pytest.approx((across + of_means, np.mean(within)))


def test_the_distance_does_not_grow_as_the_samples_shrink():
    random = np.random.default_rng(1)
    centres = random.normal(size=300) + 0.5 * random.normal(size=(2, 1, 300))
    sides = [on_sphere(side) for side in centres + random.normal(size=(2, 600, 300))]
    small = [distance(*(side[start : start + 6] for side in sides)).total for start in range(0, 600, 6)]
    assert np.mean(small) == pytest.approx(distance(*sides).total, abs=0.005)


def test_p_is_that_of_an_exact_enumeration():
    vectors = np.random.default_rng(2).normal(size=(11, 4)) + (np.arange(11) < 5)[:, None] * 0.8

    def apart(chosen):
        before, after = vectors[list(chosen)], np.delete(vectors, chosen, axis=0)
        within = [np.mean([a @ b for a, b in combinations(side, 2)]) for side in (before, after)]
        return sum(within) - 2 * (before @ after.T).mean()

    exact = np.mean([apart(chosen) >= apart(range(5)) - 1e-9 for chosen in combinations(range(11), 5)])
    layout = np.repeat([0, 1], [5, 6]), np.zeros(11, int), np.arange(11)
    p = [Units(np.arange(11), layout, 3, seed).separation(vectors, 5000).p for seed in range(20)]
    assert 0.005 < exact < 0.3
    assert np.mean(p) == pytest.approx(exact, rel=0.25)


def test_texts_with_habits_of_their_own_raise_no_more_alarms_than_chance():
    random, period = np.random.default_rng(3), np.repeat(np.arange(4), [4, 12, 8, 16])
    # A period with few texts takes more usages from each.
    column = np.repeat(np.arange(40), 24 // np.bincount(period)[period])
    p = [
        units(column, period)
        .separation(random.normal(size=(40, 30))[column] + random.normal(size=(len(column), 30)), 200)
        .p
        for _ in range(400)
    ]
    assert 0.02 < np.mean(np.array(p) < 0.05) < 0.08


@pytest.mark.parametrize("first", [1, 3, 10])
def test_a_shift_is_dated(first):
    period = np.repeat(np.arange(12), 5)
    vectors = np.random.default_rng(first).normal(size=(60, 20)) + 2 * (period >= first)[:, None]
    found = units(np.arange(60), period).separation(vectors, 999)
    assert found.period == first
    assert found.p < 0.01


def test_the_gain_in_deviance_is_the_g_statistic():
    shares, is_before = np.repeat([1.0, 0, 1, 0], [1, 11, 9, 7]), (np.arange(28) < 12).astype(float)
    expected = chi2_contingency([[1, 11], [9, 7]], False, "log-likelihood").statistic
    assert deviances(shares, is_before[None, :, None], 3).item() == pytest.approx(expected)


def test_too_few_units_give_a_split_but_no_p():
    found = units(np.arange(4), np.array([0, 0, 2, 2])).separation(np.eye(4), 999)
    assert found.period == 2
    assert np.isnan(found.p)
