"""The report's data: an index that is read at once, and shards of word pages that are unpacked when opened."""

import base64
import dataclasses
import gzip
import json
from collections.abc import Iterator
from typing import Any

import polars as pl

from sparv_gramprof.model.changes import IS_TREND_ONLY, NOT_VOCABULARY, WITHOUT_FINDING, Changes
from sparv_gramprof.model.statuses import STATUSES
from sparv_gramprof.writers.prose.glossary import measure, members
from sparv_gramprof.writers.prose.periods import around, side, span
from sparv_gramprof.writers.prose.senses import described_senses
from sparv_gramprof.writers.prose.story import is_trend_only, tell
from sparv_gramprof.writers.prose.summary import summarise, trend_counts
from sparv_gramprof.writers.report.drift import class_series, largest_shifts
from sparv_gramprof.writers.report.reforms import old_spellings, reform_cards
from sparv_gramprof.writers.report.senses import sense_series
from sparv_gramprof.writers.report.series import WORD, numbered, profile_series, sparklines, step
from sparv_gramprof.writers.report.variables import variable_pages, word_groups
from sparv_gramprof.writers.shortlist import shortlist

BUDGET = 10_000_000
"""Bytes of the file for the details of words, by these estimates of what a value costs once it is packed."""
_PER_ITEM, _PER_REAL, _PER_LETTER = 1.2, 4, 0.4
_SHARD = 256
_INDEX = [
    "rank",
    *WORD,
    "status",
    "apparent_status",
    "score",
    "q",
    "tokens",
    "category",
    "value",
    "share_before",
    "share_after",
]
_INDEX += ["change_at", "origin", "sparkline", "trend", "trend_at", "group", "verdict", "note"]
_OF_TRENDS = ["trend_ratio", "per_million_before", "per_million_after"]
_PER_WORD = (
    "categories",
    "changepoints",
    "examples",
    "queries",
    "pairs",
    "contributions",
    "word_picture",
    "sense_examples",
)
_PAIRS = ["id", "before", "after", "status", "score", "q", "category", "value", "share_before", "share_after"]
_MOST_ROWS = 2000


def blocks(changes: Changes, most: int) -> dict[str, str]:
    """Return the packed data by the id of its element in the page."""
    words = shortlist(changes["scores"], most).with_row_index("id").cast({"id": pl.Int64})
    tables = _word_tables(changes, words)
    words = words.with_columns(sparklines(tables["series"], tables["frequencies"], words, changes["periods"]["tokens"]))
    pages = _affordable(tables, len(words))
    tables = {name: table.filter(pl.col("id") < pages) for name, table in tables.items()}
    shifts = largest_shifts(changes)
    shown = tables["series"].select("category", "value", pos=words["word_class"].gather(tables["series"]["id"]))
    shown = pl.concat([shown, pl.DataFrame(shifts, schema=shown.schema)]).unique().drop_nulls()
    meta = _meta(changes, words, pages) | {"shifts": shifts, "measures": _measures(shown)}
    tables["series"] = tables["series"].drop("lead")
    tables["stories"] = _stories(words, changes)
    shown_q = pl.when(IS_TREND_ONLY).then("trend_q").otherwise("q")
    index = words.with_columns(q=shown_q).select(
        *_INDEX, pl.when(pl.col("trend").is_not_null()).then(pl.col(_OF_TRENDS).round_sig_figs(5))
    )
    index = index.with_columns(pl.col("score", "share_before", "share_after").round(4))
    packed = {"meta": json.dumps(meta, default=str), "index": _columns(index)}
    packed["variables"] = json.dumps(variable_pages(changes))
    packed["classes"] = _columns(class_series(changes, shown))
    return {name: _pack(text) for name, text in (packed | dict(_shards(tables))).items()}


def _word_tables(changes: Changes, words: pl.DataFrame) -> dict[str, pl.DataFrame]:
    names, periods = words.select("id", *WORD), changes["periods"]["period"]
    tables = {name: numbered(changes[name], names) for name in _PER_WORD if name in changes.tables}
    tables["word_curves"] = numbered(word_groups(changes["word_curves"], changes.run["settings"].get("by")), names)
    tables["series"] = profile_series(numbered(changes["profiles"], names), words, periods)
    for name, keys, values in (("frequencies", ["id"], ["count", "texts"]), ("forms", ["id", "form"], ["count"])):
        rows = numbered(changes[name], names).filter(pl.col("count") > 0)
        tables[name] = rows.select(*keys, step(periods), *values).group_by(keys, maintain_order=True).agg(pl.all())
    tables["categories"] = tables["categories"].select("id", "category", pl.col("score").round(3))
    if len(changes["senses"]):
        tables["senses"] = numbered(sense_series(changes), names)
    if "pairs" in tables:
        tables["pairs"] = tables["pairs"].select(_PAIRS)
    return tables


def _affordable(tables: dict[str, pl.DataFrame], words: int) -> int:
    """Return how many of the first words fit in the budget with all their details."""
    costs = []
    for table in tables.values():
        cost = pl.lit(0.0)
        for name, kind in table.schema.items():
            if isinstance(kind, pl.List):
                cost += pl.col(name).list.len().fill_null(0) * _PER_ITEM
            elif kind == pl.String:
                cost += pl.col(name).str.len_bytes().fill_null(0) * _PER_LETTER
            else:
                cost += _PER_REAL if kind.is_float() else _PER_ITEM
        costs.append(table.select("id", cost=cost))
    spent = pl.concat(costs).group_by("id").sum().sort("id").filter(pl.col("cost").cum_sum() > BUDGET)
    return max(spent["id"][0], 1) if len(spent) else words


def _stories(words: pl.DataFrame, changes: Changes) -> pl.DataFrame:
    senses = described_senses(changes)
    run, stories, sides = changes.run, [], []
    for row in words.iter_rows(named=True):
        stories.append(tell(row, run, senses))
        both = around(row["trend_at"], run) if is_trend_only(row) else (side(row, "before"), side(row, "after"))
        sides.append([span(stretch, run) if all(stretch) else None for stretch in both])
    return words.select("id", "^(before|after)_(from|to)$", "texts", "word_class").with_columns(
        *pl.DataFrame(sides, {"before": pl.String, "after": pl.String}, orient="row"),
        headline=pl.Series([story.headline for story in stories], dtype=pl.String),
        evidence=pl.Series(["\n".join(story.evidence) for story in stories], dtype=pl.String),
        cautions=pl.Series([" ".join(story.cautions) for story in stories], dtype=pl.String),
    )


def _measures(shown: pl.DataFrame) -> list[tuple[str, str, str]]:
    labels = shown.group_by("category", "value").len().sort(-pl.col("len").cast(pl.Int64), "category", "value")
    return [
        (category, value, measure("the word", category, value)) for category, value, _ in labels.head(_MOST_ROWS).rows()
    ]


def _meta(changes: Changes, words: pl.DataFrame, pages: int) -> dict[str, Any]:
    scores, run = changes["scores"], changes.run
    omitted = []
    if len(words) < len(scores):
        omitted.append(f"This report lists {len(words):,} of {len(scores):,} words: findings, then the most frequent.")
    if pages < len(words):
        omitted.append(f"To keep the file small, only {pages:,} of the listed words have charts.")
    if omitted:
        omitted.append("The tables hold every word, and “gramprof show” tells the story of any.")
    if not run["settings"]["sentences"]:
        omitted.append("The corpus's sentences are left out.")
    dated = scores.filter(pl.col("status") == "changed")["change_at"].drop_nulls()
    return dataclasses.asdict(summarise(changes)) | {
        "notes": changes.notes,
        "omitted": " ".join(omitted),
        "pages": pages,
        "shard": _SHARD,
        "tables": [*_PER_WORD, "series", "frequencies", "forms", "senses", "word_curves"],
        "statuses": {
            name: [status.wording, int((scores["status"] == name).sum())] for name, status in STATUSES.items()
        },
        "reforms": reform_cards(changes),
        "spellings": list(old_spellings(changes, words).items()),
        "trends": trend_counts(changes),
        "not_vocabulary": NOT_VOCABULARY,
        "without_finding": WITHOUT_FINDING,
        "dated": dict(dated.value_counts().sort("change_at").rows()),
        "classes": {name: members(name) for name in words["word_class"].drop_nulls().unique().sort()},
        "periods": changes["periods"].to_dicts(),
        "language": run.get("corpus", {}).get("language"),
        "signature": run["signature"],
        "settings": {key: _written(value) for key, value in run["settings"].items() if value not in (None, [], ())},
        **{
            name: changes[name].head(_MOST_ROWS).fill_nan(None).to_dicts() if name in changes.tables else []
            for name in ("evaluation", "importance", "regression", "experiments", "groups", "replacements")
        },
    }


def _written(setting: Any) -> str:
    return (setting if isinstance(setting, str) else json.dumps(setting, ensure_ascii=False, default=str))[:300]


def _shards(tables: dict[str, pl.DataFrame]) -> Iterator[tuple[str, str]]:
    shards: dict[int, list[str]] = {}
    for name, table in tables.items():
        groups = table.group_by(shard=pl.col("id") // _SHARD, maintain_order=True).agg(pl.all())
        lines = groups.drop("shard").write_ndjson().split("\n")
        for number, line in zip(groups["shard"], lines, strict=False):
            shards.setdefault(number, []).append(f'"{name}":{line}')
    return ((f"shard-{number}", f"{{{','.join(parts)}}}") for number, parts in sorted(shards.items()))


def _columns(table: pl.DataFrame) -> str:
    return table.select(pl.all().implode()).write_ndjson()


def _pack(text: str) -> str:
    """Base64 also keeps whatever the corpus says from ending the element that holds it."""
    return base64.b64encode(gzip.compress(text.encode(), compresslevel=4, mtime=0)).decode()
