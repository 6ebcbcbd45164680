"""Naming each group of changes in a sentence."""

import dataclasses

import polars as pl

from sparv_gramprof.model.changes import Changes
from sparv_gramprof.writers.prose.glossary import members
from sparv_gramprof.writers.prose.grammar import Row, movement


def with_group_names(changes: Changes) -> Changes:
    """Fill in the `description` of each group."""
    groups = changes["groups"]
    sentences = pl.Series([_describe(group, changes.run) for group in groups.iter_rows(named=True)], dtype=pl.String)
    return dataclasses.replace(changes, tables={**changes.tables, "groups": groups.with_columns(description=sentences)})


def _describe(group: Row, run: Row) -> str:
    kind = members(group["word_class"]) if group["word_class"] else "words"
    subject = f"these {group['size']:,} {kind}"
    return f"On average, the {movement(subject, group, run)}"
