"""The intervals for dates."""

import numpy as np
import pytest
import ruptures

from sparv_gramprof.stats.changepoints import break_interval, breaks, unnoticed_periods


@pytest.mark.parametrize("shift", [0.1, 0.25])
def test_the_interval_covers_the_true_break_and_narrows_as_the_shift_grows(shift):
    random, covered, widths = np.random.default_rng(1), [], []
    for _ in range(500):
        true, sizes = random.integers(2, 11), random.integers(5, 120, 12)
        shares = random.binomial(sizes, 0.3 + shift * (np.arange(12) >= true)) / sizes
        fits = [
            (np.average(shares[:k], weights=sizes[:k]) - np.average(shares[k:], weights=sizes[k:])) ** 2
            / (1 / sizes[:k].sum() + 1 / sizes[k:].sum())
            for k in range(1, 12)
        ]
        earliest, latest = break_interval(shares, sizes.astype(float), int(np.argmax(fits)) + 1)
        covered.append(earliest <= true <= latest)
        widths.append(latest - earliest)
    assert np.mean(covered) >= 0.95
    assert (np.median(widths) <= 1.5) == (shift == 0.25)


def test_breaks_are_those_that_ruptures_finds():
    random, further = np.random.default_rng(2), 0
    for _ in range(50):
        shares = np.repeat(random.uniform(0.1, 0.9, 6), 3) + random.normal(0, 0.02, 18)
        signal, penalty = 2 * np.arcsin(np.sqrt(shares)), (8 + 2 * np.log(18)) / 200
        search = ruptures.Binseg(model="l2", min_size=1, jump=1)
        before, after = (search.fit(part).predict(pen=penalty) for part in (signal[:7], signal[7:]))
        assert breaks(shares, np.full(18, 200.0), 7) == [*before, *(7 + end for end in after[:-1])]
        further += len(before) + len(after) - 2
    assert further > 100


def test_periods_without_the_word_cannot_be_ruled_out():
    assert break_interval(np.array([0.1, 0, 0, 0.9]), np.array([100.0, 0, 0, 100]), 3) == (1, 3)


def test_a_rare_word_can_go_unnoticed_for_longer():
    # The chances of missing the second word are .8^10 = .11 and .8^20 = .01.
    having = np.array([[10, 10, 0, 0, 0], [2, 2, 0, 0, 0], [1, 0, 0, 0, 0]])
    assert unnoticed_periods(having, np.full(5, 10), np.array([2, 2, 1])).tolist() == [0, 1, 2]
