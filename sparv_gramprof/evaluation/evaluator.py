"""Gathering the evaluation of any number of experiments into tables."""

from typing import Any

import polars as pl

from sparv_gramprof.config import Options
from sparv_gramprof.core.arrays import Floats
from sparv_gramprof.core.files import digest
from sparv_gramprof.errors import InputError
from sparv_gramprof.evaluation.answers import NOT_LISTED, answer
from sparv_gramprof.evaluation.baselines import baselines
from sparv_gramprof.evaluation.gold import Gold
from sparv_gramprof.evaluation.importance import category_features, correlations
from sparv_gramprof.evaluation.metrics import METRICS, estimate
from sparv_gramprof.evaluation.regression import Regression, held_out_predictions
from sparv_gramprof.lexicon.rules import Lexicon
from sparv_gramprof.model.changes import DIGITS, EVALUATION_SCHEMAS, Changes

_MOST_NAMED = 10


class Evaluator:
    """Evaluates results one by one, and keeps only the figures."""

    def __init__(self, lexicon: Lexicon) -> None:
        self._lexicon = lexicon
        self._rows: dict[str, list[dict[str, Any]]] = {name: [] for name in ("evaluation", "regression", "unscored")}
        self._importance: dict[tuple[str, str | None, str], dict[str, float]] = {}
        self._baselines: dict[str, list[dict[str, Any]]] = {}

    def add(self, name: str, gold: Gold, changes: Changes, frequencies: pl.DataFrame, options: Options) -> None:
        """Evaluate an experiment's results for the periods that some gold labels are about."""
        answers = answer(gold, changes["scores"], self._lexicon)
        if answers["lemma"].is_null().all():
            raise InputError(
                f"{gold.file}: none of its words, such as '{answers['word'][0]}', is in the results of '{name}'.",
                hint="Check that the gold file belongs to this corpus and these targets.",
            )
        scored = pl.col("score").is_not_null()
        counted = pl.col("lemma").is_not_null() if options.gold.unscored == "zero" else scored
        unscored = answers.filter(~scored).select("word", "reason", counted=counted)
        answers = answers.filter(counted)
        key = {"experiment": name, "periods": gold.pair and " to ".join(gold.pair), "gold": gold.file}
        self._rows["unscored"] += [key | row for row in unscored.to_dicts()]
        predicted = answers["score"] if gold.task == "graded" else (answers["status"] == "changed").cast(float)
        values = answers["gold"].to_numpy()
        rows = _estimates(gold, predicted.fill_null(0).to_numpy(), values, options)
        self._rows["evaluation"] += [key | row | {"unscored": len(unscored)} for row in rows]
        if len(answers):
            self._add_baselines(key, gold, answers, frequencies, options)
            self._add_importance(key, gold, answers, changes["categories"], options)

    def tables(self, order: list[str]) -> dict[str, pl.DataFrame]:
        """Return the tables, with the experiments in this order and the baselines last."""
        rank = {name: number for number, name in enumerate(order)}
        rows = dict(self._rows)
        rows["evaluation"] = rows["evaluation"] + [row for each in self._baselines.values() for row in each]
        rows["importance"] = [
            {"experiment": name, "periods": periods, "category": category} | figures
            for (name, periods, category), figures in self._importance.items()
        ]
        return {
            name: _table(name, sorted(rows[name], key=lambda row: rank.get(row["experiment"], len(rank))))
            for name in EVALUATION_SCHEMAS
            if rows["evaluation"] and (rows[name] or name != "regression")
        }

    def notes(self) -> list[str]:
        """Name the gold words without a score."""
        notes = []
        for counted, fate in ((True, "count as unchanged, with score 0"), (False, "are left out of the evaluation")):
            rows = [row for row in self._rows["unscored"] if row["counted"] == counted]
            if words := {row["word"]: row["reason"] or NOT_LISTED for row in reversed(rows)}:
                named = ", ".join(f"{word} ({words[word]})" for word in sorted(words)[:_MOST_NAMED])
                more = ", …" * (len(words) > _MOST_NAMED)
                notes.append(f"Gold words without a score ({len(words):,}) {fate}: {named}{more}. See unscored.tsv.")
        return notes

    def _add_baselines(
        self, key: dict[str, Any], gold: Gold, answers: pl.DataFrame, frequencies: pl.DataFrame, options: Options
    ) -> None:
        values = answers["gold"].to_numpy()
        for name, predicted in baselines(gold.task, answers, frequencies).items():
            # Experiments that agree on the words and their frequencies share a baseline.
            same = digest([name, gold.task, gold.file, gold.pair, digest(predicted.tobytes() + values.tobytes())])
            if same not in self._baselines:
                rows = _estimates(gold, predicted, values, options)
                self._baselines[same] = [key | row | {"experiment": name} for row in rows]

    def _add_importance(
        self, key: dict[str, Any], gold: Gold, answers: pl.DataFrame, categories: pl.DataFrame, options: Options
    ) -> None:
        names, features = category_features(answers, categories)
        values, columns = answers["gold"].to_numpy(), {}
        fewest = min(values.sum(), len(values) - values.sum())
        if gold.task == "graded":
            columns["spearman"], columns["p"] = correlations(features, values)
        elif fewest and len(names):
            model = Regression(features, values)
            columns["weight"], tested = model.weights, {"training": model.predict(features)}
            if fewest > 1:
                tested["held_out"] = held_out_predictions(features, values, options.seed)
            for words, predicted in tested.items():
                rows = _estimates(gold, predicted, values, options)
                self._rows["regression"] += [key | row | {"tested_on": words} for row in rows]
        for number, name in enumerate(names):
            figures = self._importance.setdefault((key["experiment"], key["periods"], name), {})
            figures.update({column: float(numbers[number]) for column, numbers in columns.items()})


def _estimates(gold: Gold, predicted: Floats, values: Floats, options: Options) -> list[dict[str, Any]]:
    return [
        {"metric": name} | estimate(metric, predicted, values, options.gold.resamples, options.seed)._asdict()
        for name, metric in METRICS[gold.task].items()
    ]


def _table(name: str, rows: list[dict[str, Any]]) -> pl.DataFrame:
    table = pl.DataFrame(rows, EVALUATION_SCHEMAS[name])
    reals = [column for column, kind in EVALUATION_SCHEMAS[name].items() if kind == pl.Float64]
    return table.with_columns(
        (pl.col(column).round_sig_figs(4) if column == "p" else pl.col(column).round(DIGITS)).fill_nan(None)
        for column in reals
    )
