"""Running the experiments, and evaluating against gold labels."""

import dataclasses
from pathlib import Path

import numpy as np
import polars as pl

from sparv_gramprof.config import Options
from sparv_gramprof.config.experiments import DEFAULT, differences, variants
from sparv_gramprof.config.stages import ProfileSettings, TableSettings
from sparv_gramprof.errors import GramprofError
from sparv_gramprof.evaluation.evaluator import Evaluator
from sparv_gramprof.evaluation.gold import Pair, read_gold
from sparv_gramprof.evaluation.overview import Overview
from sparv_gramprof.findings.scorer import Scorer
from sparv_gramprof.lexicon.rules import Lexicon
from sparv_gramprof.model.changes import Changes
from sparv_gramprof.model.counts import Counts
from sparv_gramprof.model.json_profiles import KINDS
from sparv_gramprof.profiles.comparison import filled_periods
from sparv_gramprof.profiles.table import Table
from sparv_gramprof.writers.answers import write_answers
from sparv_gramprof.writers.experiments import write_experiment
from sparv_gramprof.writers.profiles_json import write_profiles_json


def run_experiments(
    scorer: Scorer, counts: Counts, changes: Changes, options: Options, folder: Path | None = None
) -> Changes:
    """Return the main results with the evaluation and the comparison of the experiments added.

    Given a folder, also write the answer files, the counts as JSON, and each experiment's results.
    """
    evaluator = Evaluator(Lexicon(**scorer.table(options).counts.settings["lexicon"]))
    _evaluate(scorer, evaluator, DEFAULT, changes, options, folder)
    if folder and (options.targets is not None if options.profiles_json is None else options.profiles_json):
        _export_counts(scorer.table(options), folder / "profiles_json")
    tables, experiments = dict(changes.tables), variants(options)
    overview = Overview(changes["scores"])
    if experiments:
        overview.add(DEFAULT, changes["scores"], {})
    # Experiments that share their tables and vectors run together, while the scorer still has those.
    for name, variant in sorted(experiments.items(), key=lambda item: _shared_work(item[1])):
        own = folder and folder / "experiments" / name
        try:
            results = scorer.score(variant, details=False)
            _evaluate(scorer, evaluator, name, results, variant, own)
        except GramprofError as error:
            raise type(error)(f"In the experiment '{name}': {error}") from None
        overview.add(name, results["scores"], differences(options, variant))
        if own:
            write_experiment(results, {"experiment": name, "settings": variant.as_dict()}, own)
    tables |= evaluator.tables([DEFAULT, *experiments])
    if experiments:
        tables["experiments"] = overview.table([DEFAULT, *experiments], tables.get("evaluation"))
    return dataclasses.replace(changes, tables=tables, notes=changes.notes + evaluator.notes())


def _shared_work(options: Options) -> str:
    return repr([TableSettings.of(options), ProfileSettings.of(options)])


def _evaluate(
    scorer: Scorer, evaluator: Evaluator, name: str, changes: Changes, options: Options, folder: Path | None
) -> None:
    """Evaluate one set of options and write its answers. Gold for a pair of periods gets a run of its own."""
    periods = changes["periods"]["period"].to_list()
    golds = read_gold(options.gold, periods)
    imported = not scorer.table(options).counts.settings["has_sentences"]
    for pair in dict.fromkeys([None, *(gold.pair for gold in golds)]):
        narrowed = _between(options, pair) if pair else options
        results = scorer.score(narrowed, details=False) if pair else changes
        for gold in golds:
            if gold.pair == pair:
                evaluator.add(name, gold, results, _frequency_differences(scorer.table(narrowed), results), options)
        if folder and (golds or imported or options.targets is not None):
            numbers = "-".join(str(periods.index(period) + 1) for period in pair or ())
            write_answers(results["scores"], folder / "answers" / numbers)


def _between(options: Options, pair: Pair) -> Options:
    """Return the options that compare two of the periods and nothing else."""
    written = dict(options.periods) if isinstance(options.periods, dict) else {}
    for entry in options.periods if isinstance(options.periods, tuple) else ():
        written |= entry if isinstance(entry, dict) else {}
    spans = {str(label): span for label, span in written.items()}
    return options.override({"periods": {label: spans.get(label, label) for label in pair}, "reference": None})


def _frequency_differences(table: Table, changes: Changes) -> pl.DataFrame:
    """Return `lemma`, `pos`, and the absolute `difference` in relative frequency from the first period to the last."""
    ends = filled_periods(table)[[0, -1]]
    rates = table.tokens[: len(table.words), ends] / np.maximum(changes["periods"]["tokens"].to_numpy()[ends], 1)
    return table.words.select("lemma", "pos", difference=np.abs(rates[:, 1] - rates[:, 0]))


def _export_counts(table: Table, folder: Path) -> None:
    wanted = table.labels["category"].is_in(list(KINDS.values())).to_numpy()
    rows = np.flatnonzero(wanted[table.label] & (table.word < len(table.words)))
    cells = table.by_period[rows].tocoo()
    counts = table.labels[table.label[rows[cells.row]]].with_columns(
        word=table.word[rows[cells.row]], period=pl.Series(table.periods).gather(cells.col), count=cells.data
    )
    periods = [table.periods[period] for period in filled_periods(table)]
    write_profiles_json(table.words, counts.filter(pl.col("count") > 0), periods, folder)
