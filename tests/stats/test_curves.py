import numpy as np
import pytest
from scipy import optimize, stats
from scipy.special import expit

from benchmarks.curves import MIDPOINT, RATE, Scenario
from sparv_gramprof.stats.beta_binomial import regress
from sparv_gramprof.stats.curves import Shares, compare_groups, fit_curve

YEARS = np.arange(1800.0, 1940, 2)


def drawn(share, total=200, seed=1):
    totals = np.full(len(YEARS), total)
    return Shares(YEARS, np.random.default_rng(seed).binomial(totals, share), totals, np.arange(len(YEARS)))


def test_the_fit_maximises_scipys_beta_binomial_likelihood():
    shares = Scenario(40, correlation=0.2).draw(np.random.default_rng(1))

    def loss(parameters):
        mean, precision = expit(parameters[1] * (shares.year - parameters[0]) / 100), np.exp(parameters[2])
        return -stats.betabinom.logpmf(shares.hits, shares.total, mean * precision, (1 - mean) * precision).sum()

    expected = optimize.minimize(loss, [1880, 3, 1], method="Nelder-Mead", options={"xatol": 1e-6, "fatol": 1e-9}).x
    curve = fit_curve(shares)
    assert (curve.midpoint.value, curve.rate.value) == pytest.approx(expected[:2], abs=1e-2)
    assert curve.regression.correlation == pytest.approx(expit(-expected[2]), abs=1e-3)
    assert curve.band(np.array([curve.midpoint.value]))[0, 0] == pytest.approx(0.5)


def test_equal_units_have_the_degrees_of_freedom_of_a_t_test():
    hits = np.random.default_rng(1).integers(10, 90, 12)
    model = regress(np.ones((12, 1)), hits, np.full(12, 100), np.arange(12))
    assert model.degrees_of_freedom(np.ones(1)) == pytest.approx(11)


@pytest.mark.slow
def test_intervals_cover_the_truth_although_authors_differ():
    random = np.random.default_rng(2)
    curves = [fit_curve(Scenario(25, correlation=0.15).draw(random)) for _ in range(200)]
    assert 0.9 <= np.mean([curve.midpoint.low <= MIDPOINT <= curve.midpoint.high for curve in curves]) <= 0.99
    assert 0.9 <= np.mean([curve.rate.low <= RATE <= curve.rate.high for curve in curves]) <= 0.99


def test_more_texts_by_the_same_authors_add_no_certainty():
    shares = Scenario(30, correlation=0.2).draw(np.random.default_rng(3))
    once, thrice = fit_curve(shares), fit_curve(shares.take(np.tile(np.arange(len(shares.year)), 3)))
    assert thrice.rate[:3] == pytest.approx(once.rate[:3], rel=1e-3)


@pytest.mark.parametrize(
    ("share", "fit"),
    [
        (expit((YEARS - 1870) / 20), "fits"),
        (0.7 * np.exp(-(((YEARS - 1870) / 30) ** 2)), "poor"),
        (np.full(len(YEARS), 0.3), "flat"),
        ((YEARS > 1870) * 1.0, "abrupt"),
        (np.zeros(len(YEARS)), "constant"),
    ],
)
def test_it_says_what_kind_of_course_the_shares_take(share, fit):
    curve = fit_curve(drawn(share))
    assert curve.fit == fit
    if fit == "abrupt":
        assert curve.midpoint[:3] == (1871, 1870, 1872)
    if fit == "flat":
        assert np.isnan(curve.midpoint.value)


def test_three_authors_are_too_few():
    assert fit_curve(drawn(expit((YEARS - 1870) / 20))._replace(unit=np.arange(len(YEARS)) % 3)).fit == "too_few"


@pytest.mark.parametrize("total", [1, 10_000_000])
def test_single_tokens_and_rare_words_in_huge_texts_are_fitted(total):
    share = expit((YEARS - 1870) / 25) if total == 1 else 1e-5 * np.exp((YEARS - 1870) / 25)
    curve = fit_curve(drawn(share, total))
    assert curve.rate.low < 4 < curve.rate.high


def test_a_planted_lead_and_a_planted_rate_are_told_apart():
    random, scenario = np.random.default_rng(4), Scenario(60, correlation=0.03)

    def group(number, **curve):
        shares = scenario.draw(random, **curve)
        return shares._replace(unit=shares.unit + 100 * number)

    early, late = compare_groups([group(0, midpoint=1860), group(1, midpoint=1885)])
    assert early.lead.low < 25 < early.lead.high and late.lead.value == pytest.approx(-early.lead.value)
    assert early.level.p < 0.001 and early.rate.p > 0.05
    _, _, steep = compare_groups([group(0, midpoint=1870), group(1, midpoint=1870), group(2, midpoint=1870, rate=7)])
    assert steep.rate.low < 3 < steep.rate.high and steep.rate.p < 0.001
