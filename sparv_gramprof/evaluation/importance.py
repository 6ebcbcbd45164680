"""Which categories go with the gold labels."""

import numpy as np
import polars as pl

from sparv_gramprof.core.arrays import Floats
from sparv_gramprof.evaluation.metrics import spearman


def category_features(answers: pl.DataFrame, categories: pl.DataFrame) -> tuple[pl.Series, Floats]:
    """Return the categories of some words, and their scores as words by categories: 0 where a word lacks one."""
    words = answers.select("lemma", "pos").with_row_index("row")
    found = categories.join(words, on=["lemma", "pos"], nulls_equal=True)
    names, column = found["category"].unique().sort(), found["category"].rank("dense").to_numpy() - 1
    features = np.zeros((len(answers), len(names)))
    features[found["row"].to_numpy(), column] = found["score"].fill_null(0).to_numpy()
    return names, features


def correlations(features: Floats, gold: Floats) -> tuple[Floats, Floats]:
    """Return each column's Spearman correlation with the gold, and its two-sided p by Student's t."""
    from scipy.special import betainc

    rho = np.array([spearman(column, gold, np.ones((1, len(gold))))[0] for column in features.T])
    return rho, betainc((len(gold) - 2) / 2, 0.5, np.maximum(1 - rho**2, 0)) if len(gold) > 2 else rho * np.nan
