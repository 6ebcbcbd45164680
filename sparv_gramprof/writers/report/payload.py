"""The report's data: an index that is read at once, and further blocks that are unpacked when a page needs them."""

import base64
import gzip
import json
from collections.abc import Iterator

import polars as pl

from sparv_gramprof.model.changes import IS_TREND_ONLY, Changes
from sparv_gramprof.writers.prose.glossary import measure
from sparv_gramprof.writers.report.details import TABLES, affordable, stories, word_tables
from sparv_gramprof.writers.report.drift import class_series, largest_shifts
from sparv_gramprof.writers.report.overview import overview
from sparv_gramprof.writers.report.series import WORD, sparklines
from sparv_gramprof.writers.report.variables import variable_pages
from sparv_gramprof.writers.shortlist import shortlist

_SHARD = 256
_INDEX = ["rank", *WORD, "status", "apparent_status", "tokens", "category", "value", "change_at", "origin"]
_INDEX += ["sparkline", "trend", "trend_at", "group", "verdict", "note"]
_OF_EXPERIMENTS = ("experiments", "evaluation", "importance", "regression")
_MOST_MEASURES, _MOST_FORMS = 2000, 150_000


def blocks(changes: Changes, most: int) -> dict[str, str]:
    """Return the packed data by the id of its element in the page."""
    words = shortlist(changes["scores"], most).with_row_index("id").cast({"id": pl.Int64})
    tables = word_tables(changes, words)
    words = words.with_columns(sparklines(tables["series"], tables["frequencies"], words, changes["periods"]["tokens"]))
    pages = affordable(tables, len(words))
    tables = {name: table.filter(pl.col("id") < pages) for name, table in tables.items()}
    shifts = largest_shifts(changes)
    common = tables["series"].filter("is_common")
    shown = common.select("category", "value", pos=words["word_class"].gather(common["id"]))
    shown = pl.concat([shown, pl.DataFrame(shifts, schema=shown.schema)]).unique()
    meta = overview(changes, len(words), pages)
    meta |= {"pages": pages, "shard": _SHARD, "tables": TABLES, "shifts": shifts, "measures": _measures(shown)}
    tables |= {"series": tables["series"].drop("lead"), "stories": stories(changes, words)}
    packed = {
        "meta": json.dumps(meta, default=str),
        "index": _columns(_index(words)),
        "forms": _columns(_forms(changes, words)),
        "variables": json.dumps(variable_pages(changes)),
        "classes": _columns(class_series(changes, shown.drop_nulls())),
        "experiments": _object({name: _experiments(changes, name) for name in _OF_EXPERIMENTS}),
    }
    return {name: _pack(text) for name, text in (packed | dict(_shards(tables))).items()}


def _index(words: pl.DataFrame) -> pl.DataFrame:
    """Return what the ranking shows, sorts and filters by."""
    return words.select(
        *_INDEX,
        pl.col("score", "share_before", "share_after").round(4),
        pl.when(pl.col("trend").is_not_null()).then(pl.col("trend_ratio", "^per_million_.*$").round_sig_figs(5)),
        pl.when(status="changed", origin="own").then("own_category"),
        q=pl.when(IS_TREND_ONLY).then("trend_q").otherwise("q"),
    )


def _forms(changes: Changes, words: pl.DataFrame) -> pl.DataFrame:
    """Return the forms and old spellings by which a search finds each `id`. A form's commonest owner comes first."""
    names = words.select("id", *WORD)
    forms = changes["all_forms"].join(names, on=WORD, nulls_equal=True)
    spellings = changes["spellings"].select(lemma="new", form="old").join(names, on="lemma")
    forms = pl.concat([forms, spellings], how="diagonal").filter(pl.col("form") != pl.col("lemma"))
    forms = forms.group_by("form", "id").agg(pl.col("count").sum()).sort(-pl.col("count"), "form", "id")
    return forms.head(_MOST_FORMS).sort("form", maintain_order=True).select("form", "id")


def _experiments(changes: Changes, name: str) -> str:
    return _columns(changes[name].fill_nan(None)) if name in changes.tables else "null"


def _measures(shown: pl.DataFrame) -> list[tuple[str, str, str]]:
    labels = (
        shown.drop_nulls("value")
        .group_by("category", "value")
        .len()
        .sort(-pl.col("len").cast(pl.Int64), "category", "value")
    )
    return [
        (category, value, measure("the word", category, value))
        for category, value, _ in labels.head(_MOST_MEASURES).rows()
    ]


def _shards(tables: dict[str, pl.DataFrame]) -> Iterator[tuple[str, str]]:
    shards: dict[int, dict[str, str]] = {}
    for name, table in tables.items():
        groups = table.group_by(shard=pl.col("id") // _SHARD, maintain_order=True).agg(pl.all())
        lines = groups.drop("shard").write_ndjson().split("\n")
        for number, line in zip(groups["shard"], lines, strict=False):
            shards.setdefault(number, {})[name] = line
    return ((f"shard-{number}", _object(parts)) for number, parts in sorted(shards.items()))


def _object(parts: dict[str, str]) -> str:
    """Join pieces of JSON into one object."""
    return "{" + ",".join(f'"{name}":{part}' for name, part in parts.items()) + "}"


def _columns(table: pl.DataFrame) -> str:
    return table.select(pl.all().implode()).write_ndjson()


def _pack(text: str) -> str:
    """Base64 also keeps whatever the corpus says from ending the element that holds it."""
    return base64.b64encode(gzip.compress(text.encode(), compresslevel=4, mtime=0)).decode()
