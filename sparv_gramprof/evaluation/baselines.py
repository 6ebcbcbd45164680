"""What can be had without grammar: the commonest label, and the change in frequency."""

import numpy as np
import polars as pl

from sparv_gramprof.core.arrays import Floats
from sparv_gramprof.evaluation.gold import Task

MAJORITY, FREQUENCY = "baseline:majority", "baseline:frequency"


def baselines(task: Task, answers: pl.DataFrame, frequencies: pl.DataFrame) -> dict[str, Floats]:
    """Return each baseline's predictions for the answered words.

    The frequency baseline is the `difference` in `frequencies`. As a label, it is 1 above the mean of these words.
    """
    words = answers.join(frequencies, on=["lemma", "pos"], how="left", nulls_equal=True, maintain_order="left")
    difference = words["difference"].to_numpy()
    if task == "graded":
        return {FREQUENCY: difference}
    return {
        MAJORITY: np.full(len(answers), float(2 * answers["gold"].sum() > len(answers))),
        FREQUENCY: (difference * len(difference) > difference.sum()).astype(float),
    }
