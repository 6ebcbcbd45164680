"""The S-curve of a change: its midpoint and rate, whether it fits, and how the curves of groups differ."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

import numpy as np
from scipy.special import expit

from sparv_gramprof.core.arrays import Bools, Floats, Ints
from sparv_gramprof.stats.beta_binomial import Estimate, Regression, regress

FEWEST_UNITS = 4
CENTURY = 100
POOR_FIT = 0.01
"""The p of a bend below which a curve is said not to fit."""

Fit = Literal["fits", "poor", "flat", "abrupt", "constant", "too_few", "undated"]


class Shares(NamedTuple):
    """For each text that has the variable: its date in years, the variant's count, the total, and its unit."""

    year: Floats
    hits: Ints
    total: Ints
    unit: Ints

    def take(self, texts: Bools | Ints) -> "Shares":
        """Return some of the texts."""
        return Shares(self.year[texts], self.hits[texts], self.total[texts], self.unit[texts])


@dataclass(frozen=True)
class Curve:
    """logit(share) = rate * (year - midpoint) / 100.

    Attributes:
        fit: `poor` if the shares bend away from the curve, and else `flat` if the rate may be 0. There is no curve
            if it is `abrupt` (no overlap in time between the variant and the others), `constant` (all tokens are
            alike), `too_few` or `undated`.
        midpoint: The year in which the share is a half. Of an abrupt change, the gap in which it happened.
        rate: In log-odds per century.
        bend_p: The p of a quadratic or a cubic term in the log-odds.
        regression: The model, whose predictor is the year less `centre`, divided by `spread`.
    """

    fit: Fit
    midpoint: Estimate = Estimate()
    rate: Estimate = Estimate()
    bend_p: float = np.nan
    regression: Regression | None = None
    centre: float = np.nan
    spread: float = np.nan

    def band(self, years: Floats) -> Floats:
        """Return years by the share and the two ends of its 95% interval."""
        assert self.regression is not None
        contrasts = np.column_stack([np.ones(len(years)), (years - self.centre) / self.spread])
        return expit([self.regression.estimate(contrast)[:3] for contrast in contrasts])


class Difference(NamedTuple):
    """How a group differs from the mean of the others: at a common rate, and in its own rate.

    Attributes:
        lead: The years by which it is ahead.
        level: The same in log-odds, which is known even if nothing changes over time.
        rate: In log-odds per century.
    """

    lead: Estimate
    level: Estimate
    rate: Estimate


def fit_curve(shares: Shares) -> Curve:
    """Fit the curve to the texts."""
    year, hits, total, unit = shares
    with_variant, with_other = year[hits > 0], year[hits < total]
    if len(np.unique(unit)) < FEWEST_UNITS or np.ptp(year) == 0:
        return Curve("too_few")
    if not len(with_variant) or not len(with_other):
        return Curve("constant")
    for earlier, later in ((with_other, with_variant), (with_variant, with_other)):
        if (start := earlier.max()) <= (end := later.min()):
            return Curve("abrupt", Estimate((start + end) / 2, start, end))
    centre, spread = year.mean(), year.std()
    powers = np.vander((year - centre) / spread, min(len(np.unique(year)), 4), increasing=True)
    if (line := regress(powers[:, :2], hits, total, unit)) is None:
        return Curve("too_few")
    rate = line.estimate(np.array([0, CENTURY / spread]))
    crossing = line.ratio(np.array([-spread, centre]), np.array([0, 1.0]))
    # Bonferroni's correction joins the two terms.
    bends = [regress(powers[:, :terms], hits, total, unit) for terms in range(3, powers.shape[1] + 1)]
    chances = [bend.estimate(np.eye(len(bend.coefficients))[-1]).p for bend in bends if bend]
    bend_p = min(len(chances) * min(chances), 1) if chances else np.nan
    fit: Fit = "poor" if bend_p < POOR_FIT else "fits" if rate.p < 0.05 else "flat"
    return Curve(fit, crossing._replace(p=np.nan), rate, bend_p, line, centre, spread)


def compare_groups(groups: list[Shares]) -> list[Difference]:
    """Compare each of two or more groups, which all have a curve, with the mean of the others.

    A model with a level for each group and one rate says who leads. A model with a rate for each group too tests the
    constant rate hypothesis (Kroch 1989). Each p is multiplied by the number of comparisons.
    """
    size = len(groups)
    year, hits, total, unit = (np.concatenate(column) for column in zip(*groups, strict=True))
    member = np.repeat(np.eye(size), [len(group.year) for group in groups], axis=0)
    member[:, 0] = 1  # The other groups are measured from the first.
    time = (year - year.mean()) / year.std()
    parallel = regress(np.column_stack([member, time]), hits, total, unit)
    free = regress(np.column_stack([member, member * time[:, None]]), hits, total, unit)
    against_others = (size * np.eye(size) - 1) / (size - 1)
    against_others[:, 0] = 0
    differences = []
    for contrast in against_others:
        lead = level = rate = Estimate()
        if parallel:
            level = parallel.estimate(np.append(contrast, 0))
            lead = parallel.ratio(np.append(contrast * year.std(), 0), np.eye(size + 1)[-1])
        if free:
            rate = free.estimate(np.append(np.zeros(size), contrast * CENTURY / year.std()))
        comparisons = size if size > 2 else 1
        differences.append(
            Difference(*(each._replace(p=np.minimum(each.p * comparisons, 1)) for each in (lead, level, rate)))
        )
    return differences
