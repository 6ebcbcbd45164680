"""The class-balanced L2 logistic regression of the paper's category analysis.

It has the objective of scikit-learn's liblinear solver with C = 1, which also penalises the intercept.
"""

import numpy as np

from sparv_gramprof.core.arrays import Floats

FOLDS = 5
_MOST_STEPS = 100


class Regression:
    """A model of 0 and 1 labels, fitted to standardised features by Newton's method."""

    def __init__(self, features: Floats, labels: Floats) -> None:
        self._mean, self._spread = features.mean(axis=0), np.where(np.ptp(features, axis=0), features.std(axis=0), 1)
        inputs = self._inputs(features)
        balance = 0.5 / np.where(labels == 1, labels.mean(), 1 - labels.mean())
        self._fitted = np.zeros(inputs.shape[1])
        for _ in range(_MOST_STEPS):
            chance = (1 + np.tanh(inputs @ self._fitted / 2)) / 2
            gradient = self._fitted + inputs.T @ (balance * (chance - labels))
            curvature = np.eye(len(gradient)) + (inputs.T * balance * chance * (1 - chance)) @ inputs
            step = np.linalg.solve(curvature, gradient)
            self._fitted -= step / max(1, float(np.abs(step).max()))
            if np.abs(step).max() < 1e-9:
                break

    @property
    def weights(self) -> Floats:
        """Each feature's weight."""
        return self._fitted[:-1]

    def predict(self, features: Floats) -> Floats:
        """Return a label for each row."""
        return (self._inputs(features) @ self._fitted > 1e-12).astype(float)

    def _inputs(self, features: Floats) -> Floats:
        return np.column_stack([(features - self._mean) / self._spread, np.ones(len(features))])


def held_out_predictions(features: Floats, labels: Floats, seed: int) -> Floats:
    """Predict each word by a model that was fitted without its fold. Every fold has its share of both labels."""
    fold = np.empty(len(labels), np.int64)
    fold[np.lexsort((np.random.default_rng(seed).random(len(labels)), labels))] = np.arange(len(labels)) % FOLDS
    predicted = np.empty(len(labels))
    for held in (fold == number for number in np.unique(fold)):
        predicted[held] = Regression(features[~held], labels[~held]).predict(features[held])
    return predicted
