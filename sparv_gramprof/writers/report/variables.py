"""The report's data about variables, and about the curves of words by group."""

import dataclasses
from typing import Any

import polars as pl

from sparv_gramprof.model.changes import Changes
from sparv_gramprof.writers.prose.variable_story import group_sentences, tell_variable

MOST_DOTS = 1500
"""A variable with more texts than this has a dot for each year."""


def variable_pages(changes: Changes) -> list[dict[str, Any]]:
    """Return each variable's definition, its stories, and its rows of the tables as columns."""
    pages = []
    for name, about in changes.run.get("variables", {}).items():
        tables = {
            table: changes[f"variable_{table}"].filter(variable=name)
            for table in ("periods", "texts", "curves", "examples", "queries")
        }
        dots = _dots(tables["texts"])
        about = about | {"is_pooled": len(dots) < len(tables["texts"])}
        tables |= {"rows": changes["variables"].filter(variable=name), "texts": dots}
        columns = {table: rows.drop("variable").to_dict(as_series=False) for table, rows in tables.items()}
        stories = list(map(dataclasses.asdict, tell_variable(changes, name)))
        pages.append({"name": name, **about, "stories": stories, "tables": columns})
    return pages


def _dots(texts: pl.DataFrame) -> pl.DataFrame:
    texts = texts.select("variable", "variant", "group", "file", "text", "year", "period", "count", "total")
    if texts.group_by("variant", "group").len().filter(pl.col("len") > MOST_DOTS).is_empty():
        return texts
    years = texts.group_by("variable", "variant", "group", pl.col("year").floor(), "period", maintain_order=True)
    return years.agg(pl.format("Texts: {}", pl.len()).alias("text"), pl.col("count", "total").sum())


def word_groups(curves: pl.DataFrame, by: str) -> pl.DataFrame:
    """Return the rows of `word_curves`, with what is said about a word's groups in its first one."""
    words = curves.partition_by("lemma", "pos")
    sentences = [[" ".join(group_sentences(word.to_dicts(), by)), *[None] * (len(word) - 1)] for word in words]
    return pl.concat([curves.clear(), *words]).with_columns(
        sentences=pl.Series([each for word in sentences for each in word], dtype=pl.String)
    )
