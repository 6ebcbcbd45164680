"""How often the intervals of a variable's curve hold the truth, and its tests cry wolf, on synthetic S-curves."""

import argparse
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit
from scipy.stats import beta

from benchmarks.harness import print_table
from sparv_gramprof.core.arrays import Floats
from sparv_gramprof.stats.curves import POOR_FIT, Shares, compare_groups, fit_curve

FIRST, LAST, CAREER = 1800, 1940, 20
MIDPOINT, RATE = 1885, 4.0


@dataclass(frozen=True)
class Scenario:
    """A population of authors, each of whom writes one to five texts.

    Attributes:
        correlation: That of two tokens by one author, whose share then has a beta distribution round the curve.
        spread: Otherwise, the standard deviation of the authors' log-odds round the curve.
        tokens: The median tokens of the variable in a text.
    """

    authors: int
    correlation: float = 0
    spread: float = 0
    tokens: int = 100

    def draw(self, random: np.random.Generator, midpoint: float = MIDPOINT, rate: float = RATE) -> Shares:
        """Return a synthetic corpus."""
        author = np.repeat(np.arange(self.authors), random.integers(1, 6, self.authors))
        year = random.uniform(FIRST, LAST - CAREER, self.authors)[author] + random.uniform(0, CAREER, len(author))
        log_odds = rate * (year - midpoint) / 100
        share = expit(log_odds + self.spread * random.standard_normal(self.authors)[author])
        if self.correlation:
            # An author keeps the same rank among contemporaries all through a career.
            precision = 1 / self.correlation - 1
            share = beta.ppf(random.random(self.authors)[author], share * precision, (1 - share) * precision)
        total = 1 + random.poisson(self.tokens * random.lognormal(0, 0.8, len(author)))
        return Shares(year, random.binomial(total, share), total, author)

    @property
    def population_rate(self) -> float:
        """The rate of the mean share of all authors. With a spread in log-odds, it is below each author's own."""
        time = (np.linspace(FIRST, LAST, 141) - MIDPOINT) / 100
        offsets, weights = np.polynomial.hermite_e.hermegauss(40)
        mean = expit(RATE * time[:, None] + self.spread * offsets) @ weights / weights.sum()

        def loss(line: Floats) -> float:
            log_odds = line[0] + line[1] * time
            return float((np.logaddexp(0, log_odds) - mean * log_odds).sum())

        return float(minimize(loss, [0, RATE]).x[1])


SCENARIOS = {
    "60 authors, no variation": Scenario(60),
    "60 authors, beta, correlation 0.1": Scenario(60, correlation=0.1),
    "60 authors, beta, correlation 0.35": Scenario(60, correlation=0.35),
    "20 authors, beta, correlation 0.1": Scenario(20, correlation=0.1),
    "10 authors, beta, correlation 0.1": Scenario(10, correlation=0.1),
    "200 authors, beta, correlation 0.1, 5 tokens a text": Scenario(200, correlation=0.1, tokens=5),
    "30 authors, normal log-odds, SD 0.5": Scenario(30, spread=0.5),
    "60 authors, normal log-odds, SD 0.5": Scenario(60, spread=0.5),
    "60 authors, normal log-odds, SD 1": Scenario(60, spread=1),
}


def _rows(runs: int) -> Iterator[list[Any]]:
    for name, scenario in SCENARIOS.items():
        random, outcomes, rate = np.random.default_rng(1), [], scenario.population_rate
        for _ in range(runs):
            shares = scenario.draw(random)
            curve = fit_curve(shares)
            difference, _ = compare_groups([shares.take(shares.unit % 2 == half) for half in (0, 1)])
            # Where the rate may be 0, the midpoint may be anywhere.
            covered = [not (curve.midpoint.low > MIDPOINT or curve.midpoint.high < MIDPOINT)]
            covered += [curve.rate.low <= truth <= curve.rate.high for truth in (rate, RATE)]
            outcomes.append([*covered, curve.bend_p < POOR_FIT, difference.level.p < 0.05, difference.rate.p < 0.05])
        yield [name, *(f"{share:.1%}" for share in np.mean(outcomes, axis=0))]


def main() -> None:
    """Print the table."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=1000)
    covered = ["Midpoint", "Rate of the population", "Rate of each author"]
    alarms = ["False poor fit", "False lead", "False unequal rates"]
    print_table(["Synthetic corpus", *covered, *alarms], _rows(parser.parse_args().runs))


if __name__ == "__main__":
    main()
