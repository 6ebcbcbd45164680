"""Logistic regression on the shares of texts, which vary more than chance would have it and resemble their authors."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from scipy.special import betaln, digamma, expit, logit, stdtr, stdtrit, zeta

from sparv_gramprof.core.arrays import Floats, Ints
from sparv_gramprof.core.matrices import grouping

_MOST_STEPS, _MOST_HALVINGS, _LONGEST_STEP = 100, 20, 3.0
_CONVERGED = 1e-7
_LOWEST_LOG_PRECISION = -7.0
_TINY = 1e-9


class Estimate(NamedTuple):
    """A value with its 95% interval, and the p of its being 0. What is unknown is NaN."""

    value: float = np.nan
    low: float = np.nan
    high: float = np.nan
    p: float = np.nan


@dataclass(frozen=True)
class Regression:
    """A fitted model.

    Attributes:
        coefficients: Those of the log-odds of the mean share.
        correlation: That of two tokens in the same text, 1 / (1 + precision).
        covariance: That of the coefficients.
        whitening: Maps a contrast to the space in which the information is the identity.
        leverage: Each unit's part of the information there.
        inflation: Each unit's (I - leverage)^(-1/2).
    """

    coefficients: Floats
    correlation: float
    covariance: Floats
    whitening: Floats
    leverage: Floats
    inflation: Floats

    def degrees_of_freedom(self, contrast: Floats) -> float:
        """Return Satterthwaite's, which are few where a contrast rests on few units (Bell and McCaffrey 2002)."""
        direction = self.inflation @ (self.whitening @ contrast)
        pull = np.einsum("gij,gj->gi", self.leverage, direction)
        own, shared = (direction * pull).sum(axis=1), (pull**2).sum(axis=1)
        squares = (own**2 - 2 * own * shared).sum() + ((pull.T @ pull) ** 2).sum()
        return max(float((own - shared).sum() ** 2 / max(squares, _TINY**4)), 1)

    def estimate(self, contrast: Floats) -> Estimate:
        """Return a linear combination of the coefficients."""
        value, error = float(contrast @ self.coefficients), np.sqrt(contrast @ self.covariance @ contrast)
        freedom = self.degrees_of_freedom(contrast)
        margin = stdtrit(freedom, 0.975) * error
        return Estimate(value, value - margin, value + margin, 2 * stdtr(freedom, -abs(value / error)))

    def ratio(self, top: Floats, bottom: Floats) -> Estimate:
        """Return the ratio of two combinations, or nothing if the divisor may be 0.

        The interval holds every r for which top - r * bottom does not differ from 0 (Fieller 1954).
        """
        if not self.estimate(bottom).p < 0.05:
            return Estimate()
        both = np.array([top, bottom])
        (a, b), covariance = both @ self.coefficients, both @ self.covariance @ both.T
        bound = stdtrit(self.degrees_of_freedom(top - a / b * bottom), 0.975) ** 2 * covariance
        square, linear, constant = b * b - bound[1, 1], a * b - bound[0, 1], a * a - bound[0, 0]
        if square <= 0:
            return Estimate()
        spread = np.sqrt(linear**2 - square * constant)
        return Estimate(a / b, (linear - spread) / square, (linear + spread) / square, self.estimate(top).p)


def regress(predictors: Floats, count: Ints, total: Ints, unit: Ints) -> Regression | None:
    """Fit a beta-binomial model by maximum likelihood. Return None if the texts do not determine it.

    count ~ Binomial(total, share), share ~ Beta(mean * precision, (1 - mean) * precision), and
    logit(mean) = predictors @ coefficients (Crowder 1978).

    The covariance is the sandwich estimate over whole units, so an author's texts may be alike in any way. Each
    unit's score is inflated by its leverage, without which a few dozen units give too narrow intervals (Kauermann
    and Carroll 2001).

    Args:
        predictors: Texts by predictors, of which the first is 1.
        count: The tokens of the variant in each text.
        total: The tokens that could have been the variant. None may be 0.
        unit: Each text's unit.
    """
    if (fitted := _maximise(predictors, count, total)) is None:
        return None
    parameters, scores, information = fitted
    size, correlation = predictors.shape[1], float(expit(-parameters[-1]))
    if information[-1, -1] > 1e-3:
        # Take out what is owed to the precision's being estimated too.
        share = information[-1, :size] / information[-1, -1]
        scores = scores[:, :size] - np.outer(scores[:, -1], share)
        information = information[:size, :size] - np.outer(share, information[-1, :size])
    scores, information = scores[:, :size], information[:size, :size]
    mean = expit(predictors @ parameters[:size])
    weight = total * mean * (1 - mean) / (1 + (total - 1) * correlation)
    expected = predictors.T * weight @ predictors
    if min(np.linalg.eigvalsh(information)[0], np.linalg.eigvalsh(expected)[0]) < 1e-4:
        return None
    whitening = _inverse_root(expected)
    white = predictors @ whitening
    units, unit = np.unique(unit, return_inverse=True)
    by_unit = grouping(unit, len(units), np.float64)
    leverage = np.stack([by_unit @ (white * (weight * column)[:, None]) for column in white.T], axis=1)
    inflation = _inverse_root(np.eye(size) - leverage)
    unit_scores = by_unit @ scores @ whitening
    influence = np.einsum("gij,gj->gi", inflation, unit_scores) @ np.linalg.inv(information @ whitening)
    # Units that lie on the curve by luck must not claim more precision than independent tokens would have.
    binomial = _inverse_root(predictors.T * (total * mean * (1 - mean)) @ predictors)
    relative = influence @ np.linalg.inv(binomial)
    values, vectors = np.linalg.eigh(relative.T @ relative)
    covariance = binomial @ (vectors * np.maximum(values, 1)) @ vectors.T @ binomial
    return Regression(parameters[:size], correlation, covariance, whitening, leverage, inflation)


def _inverse_root(matrices: Floats) -> Floats:
    """Return the inverse square roots of symmetric matrices, with 0 in the directions in which they are singular."""
    values, vectors = np.linalg.eigh(matrices)
    roots = np.where(values > _TINY, 1 / np.sqrt(np.maximum(values, _TINY)), 0)
    return (vectors * roots[..., None, :]) @ np.swapaxes(vectors, -1, -2)


def _maximise(predictors: Floats, count: Ints, total: Ints) -> tuple[Floats, Floats, Floats] | None:
    """Return the coefficients and the log precision by Newton's method, with the scores and the information there."""
    # A precision far above the size of the texts is the binomial model.
    lowest, highest = _LOWEST_LOG_PRECISION, np.log(1000.0 * total.max())
    mean = (count.sum() + 0.5) / (total.sum() + 1)
    parameters = np.zeros(predictors.shape[1] + 1)
    parameters[0], parameters[-1] = logit(mean), min(np.log(2 / min(mean, 1 - mean)), highest)
    likelihood = _log_likelihood(parameters, predictors, count, total)
    for _ in range(_MOST_STEPS):
        scores, information = _derivatives(parameters, predictors, count, total)
        if parameters[-1] == (highest if scores[:, -1].sum() > 0 else lowest):
            scores[:, -1] = information[-1] = information[:, -1] = 0
        gradient = scores.sum(axis=0)
        values, vectors = np.linalg.eigh(information)
        step = vectors @ (gradient @ vectors / np.maximum(np.abs(values), 1e-6))
        if gradient @ step < _CONVERGED:
            return parameters, scores, information
        step *= _LONGEST_STEP / max(np.abs(step).max(), _LONGEST_STEP)
        for halvings in range(_MOST_HALVINGS):
            tried = parameters + step / 2**halvings
            tried[-1] = np.clip(tried[-1], lowest, highest)
            if (reached := _log_likelihood(tried, predictors, count, total)) > likelihood:
                break
        else:  # What is left to gain is below the rounding error.
            return parameters, scores, information
        parameters, likelihood = tried, reached
    return None


def _shapes(parameters: Floats, predictors: Floats) -> tuple[Floats, Floats]:
    log_odds, precision = np.clip(predictors @ parameters[:-1], -40, 40), np.exp(parameters[-1])
    return precision * expit(log_odds), precision * expit(-log_odds)


def _log_likelihood(parameters: Floats, predictors: Floats, count: Ints, total: Ints) -> float:
    a, b = _shapes(parameters, predictors)
    return float((betaln(count + a, total - count + b) - betaln(a, b)).sum())


def _derivatives(parameters: Floats, predictors: Floats, count: Ints, total: Ints) -> tuple[Floats, Floats]:
    """Return each text's score, and the observed information."""
    a, b = _shapes(parameters, predictors)
    shapes, numbers = np.array([a, b, a + b]), np.array([count, total - count, total])
    first_a, first_b, first_both = digamma(shapes + numbers) - digamma(shapes)
    second_a, second_b, second_both = zeta(2, shapes + numbers) - zeta(2, shapes)
    slope = a * b / (a + b)  # Of a, and of -b, by the log-odds.
    by_odds = slope * (first_a - first_b)
    by_precision = a * first_a + b * first_b - (a + b) * first_both
    odds_twice = slope**2 * (second_a + second_b) + by_odds * (b - a) / (a + b)
    mixed = predictors.T @ (by_odds + slope * (a * second_a - b * second_b))
    precision_twice = (by_precision + a**2 * second_a + b**2 * second_b - (a + b) ** 2 * second_both).sum()
    hessian = np.block([[predictors.T * odds_twice @ predictors, mixed[:, None]], [mixed, precision_twice]])
    return np.column_stack([predictors * by_odds[:, None], by_precision]), -hessian
