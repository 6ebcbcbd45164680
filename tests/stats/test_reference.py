"""The fast code against the documented equations."""

from collections import Counter

import numpy as np
import pytest

from sparv_gramprof import count, score
from sparv_gramprof.stats.drift import drifting_shares
from sparv_gramprof.stats.effects import gain_from_choosing
from sparv_gramprof.stats.significance.residuals import Residuals
from sparv_gramprof.stats.unit_counts import UnitCounts
from tests import reference
from tests.corpus import sentence

VALUES = ["Acc", "Dat", "Gen", "Nom"]
UNITS, WORDS = 30, 8


def random_words(seed, periods, strata):
    """Return profiles in which texts differ, some words change, and some texts lack a word."""
    random = np.random.default_rng(seed)
    period, stratum = np.arange(UNITS) * periods // UNITS, np.arange(UNITS) % strata
    profiles = []
    for word in range(WORDS):
        values = VALUES[: 2 + word % 3]
        early, late = random.dirichlet(np.ones(len(values)), 2)
        shares = np.where(period[:, None] < random.integers(1, periods + 1), early, late)
        sizes = random.geometric(0.08, UNITS) * (random.random(UNITS) < 0.85)
        drawn = (random.multinomial(n, random.dirichlet(15 * p + 0.1)) for n, p in zip(sizes, shares, strict=True))
        profiles.append([dict(zip(values, counts.tolist(), strict=True)) for counts in drawn])
    return profiles, period, stratum


def rest_of_class(profiles, word):
    return [sum(map(Counter, units[:word] + units[word + 1 :]), Counter()) for units in zip(*profiles, strict=True)]


@pytest.mark.parametrize(("seed", "periods", "strata"), [(0, 2, 1), (1, 5, 1), (2, 3, 2), (3, 6, 3)])
@pytest.mark.parametrize("beyond_class", [False, True])
def test_the_statistic(seed, periods, strata, beyond_class):
    profiles, period, stratum = random_words(seed, periods, strata)
    cells = [(word, value) for word, profile in enumerate(profiles) for value in reference.values_of(profile)]
    counts = np.array([[unit[value] for unit in profiles[word]] for word, value in cells], np.float32)
    in_class = np.stack([counts[[value == other for _, other in cells]].sum(axis=0) for _, value in cells])
    words = UnitCounts(counts, np.array([word for word, _ in cells]), period, stratum)
    expected = drifting_shares(words, in_class) if beyond_class else words.steady_shares()
    residuals = Residuals.of(words, expected, np.arange(WORDS), np.arange(WORDS), words.totals.sum(axis=1))
    orders = np.column_stack([period, *np.random.default_rng(seed).permuted(np.tile(period, (5, 1)), axis=1)])
    is_before = orders < np.arange(1, periods)[:, None, None]

    found = residuals.statistics(is_before.astype(np.float32))
    z = residuals.standardised(is_before.astype(np.float32)).statistics(is_before.astype(np.float32))
    assert len(residuals.word) >= WORDS - 1
    for word, statistics, standardised in zip(residuals.word, found, z, strict=True):
        shares = reference.steady_shares(profiles[word], stratum)
        if beyond_class:
            shares = reference.drifting_shares(profiles[word], rest_of_class(profiles, word), stratum)
        slow = np.array(
            [reference.statistic(profiles[word], shares, splits) for splits in is_before.transpose(2, 0, 1)]
        )
        assert statistics == pytest.approx(slow, abs=1e-3)
        assert standardised == pytest.approx((slow - slow.mean()) / max(slow.std(), slow.mean() / 10 + 1e-3), abs=1e-2)


@pytest.mark.parametrize(("seed", "periods", "strata"), [(4, 2, 1), (5, 5, 1), (6, 3, 2), (7, 6, 3)])
def test_the_exported_effect_sizes_and_drift(tmp_path, seed, periods, strata):
    profiles, period, stratum = random_words(seed, periods, strata)
    lines = []
    for unit in range(UNITS):
        lines.append(sentence("x|x|X", newdoc=f"t{unit}", date=1800 + period[unit], genre=f"g{stratum[unit]}"))
        for word, profile in enumerate(profiles):
            lines += [sentence(f"w{word}|w{word}|NOUN|Case={value}") * n for value, n in profile[unit].items()]
    (tmp_path / "a.conllu").write_text("".join(lines))
    settings = {"periods": "year", "unit": "text", "strata": "genre", "families": "morphology", "max_permutations": 199}
    scores = score(count(tmp_path, **settings), **settings)["scores"]

    assert (scores["score"] > 0).sum() >= 2
    for word, profile in enumerate(profiles):
        row = scores.filter(lemma=f"w{word}").row(0, named=True)
        slow = reference.effect(profile, rest_of_class(profiles, word), period.tolist(), stratum.tolist())
        assert row["after_from"] == str(1800 + slow["split"])
        expected = max(slow["score"], slow["least_score"][row["value"]] * (row["p"] <= 0.05))
        assert (row["score"], row["own_score"]) == pytest.approx((expected, slow["own_score"]), abs=1e-4)
        assert row["class_shift"] == pytest.approx(slow["class_shift"][row["value"]], abs=1e-4)
        assert (row["shift_low"], row["shift_high"]) == pytest.approx(slow["interval"][row["value"]], abs=1e-4)


@pytest.mark.parametrize("periods", [3, 5, 8, 12])
@pytest.mark.parametrize("freedom", [1, 2, 5])
def test_the_gain_from_choosing_a_split_is_as_simulated(periods, freedom):
    sums = np.random.default_rng(1).standard_normal((10_000, freedom, periods)).cumsum(axis=2)
    fraction = np.arange(1, periods) / periods
    chi_squared = ((sums[..., :-1] - fraction * sums[..., -1:]) ** 2).sum(axis=1) / (
        periods * fraction * (1 - fraction)
    )
    gain = (chi_squared.max(axis=1).mean() - freedom) / np.sqrt(2 * freedom)
    assert gain_from_choosing(np.array(periods - 1)) == pytest.approx(gain, abs=0.3)
