"""What can be had without grammar: the commonest label, and the change in frequency."""

import numpy as np
import polars as pl

from sparv_gramprof.arrays import Floats
from sparv_gramprof.evaluation.gold import Task

MAJORITY, FREQUENCY = "baseline:majority", "baseline:frequency"


def baselines(task: Task, answers: pl.DataFrame, frequencies: pl.DataFrame) -> dict[str, Floats]:
    """Return each baseline's predictions for the answered words.

    The frequency baseline is the absolute difference in relative frequency between the first and the last period.
    As a label, it is 1 where that is above the mean of these words.
    """
    words = answers.select("lemma", "pos").with_row_index("row")
    rates = frequencies.drop_nulls("count").join(words, on=["lemma", "pos"], nulls_equal=True, maintain_order="left")
    rate = pl.col("per_million")
    difference = rates.group_by("row").agg((rate.last() - rate.first()).abs()).sort("row")["per_million"].to_numpy()
    if task == "graded":
        return {FREQUENCY: difference}
    return {
        MAJORITY: np.full(len(answers), float(2 * answers["gold"].sum() > len(answers))),
        FREQUENCY: (difference * len(difference) > difference.sum()).astype(float),
    }
