"""Scoring counts."""

import dataclasses
from importlib.metadata import version
from pathlib import Path
from typing import Any

import polars as pl

from sparv_gramprof.api.experiments import run_experiments
from sparv_gramprof.api.reviewing import with_review
from sparv_gramprof.api.variables import with_curves
from sparv_gramprof.collection.including import with_included
from sparv_gramprof.collection.settings import other_word_rules
from sparv_gramprof.concordances.index import Index
from sparv_gramprof.config import Options
from sparv_gramprof.core.files import digest, user_path
from sparv_gramprof.errors import ConfigError, InputError
from sparv_gramprof.findings.scorer import Scorer
from sparv_gramprof.korp.links import with_queries
from sparv_gramprof.model.changes import Changes
from sparv_gramprof.model.counts import FORMAT_VERSION, Counts
from sparv_gramprof.variables.definitions import read_variables
from sparv_gramprof.variables.searching import own_shards, with_variables
from sparv_gramprof.version import __version__
from sparv_gramprof.writers.group_names import with_group_names

_MOST_NAMED = 1000


def score(counts: Counts, **settings: Any) -> Changes:
    """Score counts, with options as under `sparv_gramprof` in a config."""
    options = Options.of(settings, where="")
    if differences := other_word_rules(counts, options):
        raise ConfigError(f"The counts were made with another value ({differences}).", hint="Give it to `count` too.")
    if not all(path.is_file() for part in counts.parts for path in part.files.values()):
        raise InputError("These counts have been replaced on disk.", hint="Count or load them again.")
    counts = with_variables(counts, read_variables(options), own_shards(counts))
    counts = with_included(counts, options, "corpus") if options.include else counts
    scorer = Scorer(counts)
    return run_experiments(scorer, counts, score_with(scorer, counts, options), options)


def score_with(
    scorer: Scorer, counts: Counts, options: Options, corpus: dict[str, Any] | None = None, cache: Path | None = None
) -> Changes:
    """Score counts, and record how. In a Sparv run, `corpus` describes the corpus, and `cache` is its cache folder."""
    described = {"corpus": corpus} if corpus else {}
    changes = scorer.score(options, cache=cache)
    changes = dataclasses.replace(changes, run=described | changes.run)
    changes = with_queries(changes, counts, scorer.table(options).design.timeline, options)
    changes = with_curves(changes, counts, scorer.table(options), options)
    changes = with_review(changes, user_path(options.review)) if options.review else changes
    omitted = changes["left_out"]
    reasons = omitted.group_by("reason", maintain_order=True).agg(texts=pl.len(), tokens=pl.col("tokens").sum())
    settings = options.as_dict()
    run = {
        **described,
        "versions": {"sparv-gramprof": __version__, **{name: version(name) for name in ("polars", "numpy", "scipy")}},
        "counts_format": FORMAT_VERSION,
        "signature": f"gramprof:{__version__}|method:{options.method}|settings:{digest(settings)[:8]}",
        "seed": options.seed,
        "settings": settings,
        **changes.run,
        "inputs": {"files": list(counts.sources), "texts": len(counts.texts), "tokens": counts.texts["tokens"].sum()},
        "left_out": {
            "texts": len(omitted),
            "tokens": omitted["tokens"].sum(),
            "reasons": reasons.to_dicts(),
            "first": omitted.head(_MOST_NAMED).to_dicts(),
        },
    }
    return with_group_names(
        dataclasses.replace(changes, run=run, origin=Index.of(counts, scorer.table(options), options))
    )
