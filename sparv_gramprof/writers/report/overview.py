"""What the report holds about the run as a whole."""

import dataclasses
import json
from typing import Any

import polars as pl

from sparv_gramprof.model.changes import NOT_VOCABULARY, WITHOUT_FINDING, Changes
from sparv_gramprof.model.statuses import STATUSES
from sparv_gramprof.writers.prose.glossary import members
from sparv_gramprof.writers.prose.summary import corpus_size, summarise, trend_counts
from sparv_gramprof.writers.prose.terms import terms
from sparv_gramprof.writers.report.reforms import reform_cards

_LONGEST_SETTING = 300


def overview(changes: Changes, listed: int, charted: int) -> dict[str, Any]:
    """Describe a run whose report lists some of the words, and has charts for the first of those."""
    scores, run, summary = changes["scores"], changes.run, summarise(changes)
    changed = scores.filter(pl.col("status") == "changed")
    classes = changes["word_classes"]["pos"].drop_nulls().unique().sort()
    return dataclasses.asdict(summary) | {
        "source": f"{summary.title}: {corpus_size(changes)}.",
        "notes": changes.notes,
        "omitted": " ".join(_omitted(changes, listed, charted)),
        "terms": terms(run),
        "statuses": {
            name: [status.wording, int((scores["status"] == name).sum())] for name, status in STATUSES.items()
        },
        "totals": {
            "trend": trend_counts(changes),
            "origin": _tally(changed["origin"]),
            "group": _tally(scores["group"]),
        },
        "dated": _tally(changed["change_at"]),
        "not_vocabulary": NOT_VOCABULARY,
        "without_finding": WITHOUT_FINDING,
        "classes": {name: members(name) for name in classes},
        "has_classes": len(classes) > 0,
        "has_experiments": "evaluation" in changes.tables or "experiments" in changes.tables,
        "is_quotable": run["has_sentences"] and run["settings"]["sentences"],
        "language": run.get("corpus", {}).get("language"),
        "settings": {key: _written(value) for key, value in run["settings"].items() if value not in (None, [], ())},
        "reforms": reform_cards(changes),
        **{name: run[name] for name in ("signature", "has_sentences", "axis_is_time")},
        **{name: changes[name].fill_nan(None).to_dicts() for name in ("periods", "groups", "replacements")},
    }


def _omitted(changes: Changes, listed: int, charted: int) -> list[str]:
    sentences, words = [], len(changes["scores"])
    if listed < words:
        sentences.append(f"This report lists {listed:,} of {words:,} words: findings, then the most frequent.")
    if charted < listed:
        sentences.append(f"To keep the file small, only {charted:,} of the listed words have charts.")
    if sentences:
        sentences.append("The tables hold every word, and “gramprof show” tells the story of any.")
    if not changes.run["settings"]["sentences"]:
        sentences.append("The corpus's sentences are left out.")
    return sentences


def _tally(values: pl.Series) -> dict[Any, int]:
    return dict(values.drop_nulls().value_counts().sort(values.name).rows())


def _written(setting: Any) -> str:
    text = setting if isinstance(setting, str) else json.dumps(setting, ensure_ascii=False, default=str)
    return text if len(text) <= _LONGEST_SETTING else f"{text[:_LONGEST_SETTING]}… (run.json has all of it)"
