"""Running the experiments, and evaluating against gold labels."""

import dataclasses
from pathlib import Path

from sparv_gramprof.changes import Changes
from sparv_gramprof.counts import Counts
from sparv_gramprof.evaluation.evaluator import Evaluator
from sparv_gramprof.evaluation.gold import Pair, read_gold
from sparv_gramprof.lexicon import Lexicon
from sparv_gramprof.options import Options
from sparv_gramprof.options.experiments import DEFAULT, variants
from sparv_gramprof.scoring import descriptions
from sparv_gramprof.scoring.scorer import Scorer
from sparv_gramprof.scoring.table import tabulate


def run_experiments(
    scorer: Scorer, counts: Counts, changes: Changes, options: Options, folder: Path | None = None
) -> Changes:
    """Write each experiment's results below `folder`, and return the main results with the evaluation added."""
    evaluator = Evaluator(Lexicon(**counts.settings["lexicon"]))
    runs = {DEFAULT: options, **variants(options)}
    for name, variant in runs.items():
        whole = changes if name == DEFAULT else scorer.score(variant, details=False)
        for gold in read_gold(variant.gold, whole["periods"]["period"].to_list()):
            narrowed = _between(variant, gold.pair) if gold.pair else variant
            results = scorer.score(narrowed, details=False) if gold.pair else whole
            frequencies = descriptions.frequencies(tabulate(counts, narrowed), results["periods"]["tokens"].to_numpy())
            evaluator.add(name, gold, results, frequencies, variant)
    tables = {**changes.tables, **evaluator.tables(list(runs))}
    return dataclasses.replace(changes, tables=tables, notes=changes.notes + evaluator.notes())


def _between(options: Options, pair: Pair) -> Options:
    """Return the options that compare two of the periods and nothing else."""
    written = options.periods if isinstance(options.periods, dict) else {}
    for entry in options.periods if isinstance(options.periods, tuple) else ():
        written |= entry if isinstance(entry, dict) else {}
    spans = {str(label): span for label, span in written.items()}
    return options.override({"periods": {label: spans.get(label, label) for label in pair}, "reference": None})
