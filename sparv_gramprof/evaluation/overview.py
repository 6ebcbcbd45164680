"""The one table that compares all experiments."""

import json
from typing import Any

import numpy as np
import polars as pl

from sparv_gramprof.evaluation.metrics import METRICS, spearman
from sparv_gramprof.model.changes import DIGITS

_WORD = ["lemma", "pos"]
_CHANGED = pl.col("status") == "changed"


class Overview:
    """Compares each experiment's scores with those of the top-level settings."""

    def __init__(self, scores: pl.DataFrame) -> None:
        self._default = _scored(scores)
        self._rows: dict[str, dict[str, Any]] = {}

    def add(self, name: str, scores: pl.DataFrame, differences: dict[str, Any]) -> None:
        """Add an experiment, with the options that set it apart."""
        scored = _scored(scores)
        both = scored.join(self._default, on=_WORD, nulls_equal=True, maintain_order="left")
        ours, theirs = both["score"].to_numpy(), both["score_right"].to_numpy()
        self._rows[name] = {
            "experiment": name,
            "scored": len(scored),
            "changed": int(scored["changed"].sum()),
            "changed_in_default_too": int((both["changed"] & both["changed_right"]).sum()),
            "agreement": float(spearman(ours, theirs, np.ones((1, len(both))))[0]) if len(both) else np.nan,
            "settings": ", ".join(f"{key}: {_written(value)}" for key, value in differences.items()) or None,
        }

    def table(self, order: list[str], evaluation: pl.DataFrame | None) -> pl.DataFrame:
        """Return a row per experiment, with each metric's mean over the pairs of periods that have gold."""
        table = pl.DataFrame(
            [self._rows[name] for name in order], infer_schema_length=None, schema_overrides={"settings": pl.String}
        )
        metrics = [metric for task in METRICS.values() for metric in task]
        if evaluation is not None:
            metrics = [metric for metric in metrics if metric in evaluation["metric"]]
            means = evaluation.group_by("experiment").agg(_mean(metric) for metric in metrics)
            table = table.join(means, on="experiment", how="left", maintain_order="left")
        table = table.select(
            "experiment", *(name for name in metrics if name in table), *list(self._rows[order[0]])[1:]
        )
        return table.with_columns(pl.col(pl.Float64).round(DIGITS).fill_nan(None))


def _mean(metric: str) -> pl.Expr:
    return pl.col("value").filter(pl.col("metric") == metric).fill_null(np.nan).mean().alias(metric)


def _scored(scores: pl.DataFrame) -> pl.DataFrame:
    return scores.select(*_WORD, "score", changed=_CHANGED).drop_nulls("score")


def _written(value: Any) -> str:
    return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False, default=str)
