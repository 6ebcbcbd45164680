"""Scoring several corpora together: the counts that `include` names, merged into one."""

import dataclasses
from collections.abc import Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

import numpy as np
import polars as pl

from sparv_gramprof.collection.overlap import check_overlap
from sparv_gramprof.collection.settings import check_settings, check_word_rules, narrowest
from sparv_gramprof.collection.tagsets import check_tagsets
from sparv_gramprof.collection.variables import load_member
from sparv_gramprof.config import Options
from sparv_gramprof.config.groups.korp import COUNTS
from sparv_gramprof.core.files import path_order
from sparv_gramprof.design.attributes import Attributes
from sparv_gramprof.errors import ConfigError, InputError
from sparv_gramprof.model.counts import CORPUS, PROTECTED, Counts
from sparv_gramprof.model.tokens import ATTRIBUTE
from sparv_gramprof.variables.definitions import read_variables


def with_included(counts: Counts | None, options: Options, corpus: str) -> Counts:
    """Return a corpus's own counts, if it has sources, together with those that `include` names."""
    members = {} if counts is None else {"this corpus": _labelled(counts, options, corpus)}
    if not members and not options.include:
        raise InputError("There are no source files.", hint="Add some, or name other corpora under `include`.")
    _check_folders(options.include)
    variables = read_variables(options)
    with ThreadPoolExecutor(pl.thread_pool_size()) as pool:
        members |= zip(
            options.include, pool.map(partial(load_member, variables=variables), options.include), strict=True
        )
    if not options.include:
        return members["this corpus"]
    check_word_rules(options.include[0], members[options.include[0]], options)
    merged = merge(members)
    check_tagsets(members, options)
    return merged


def merge(members: Mapping[str, Counts]) -> Counts:
    """Return several counts as one, with the texts in the order that they would have in a single corpus.

    Args:
        members: The counts, by the names that errors give them.
    """
    check_settings(members)
    check_overlap(members)
    blank = pl.DataFrame(schema={CORPUS: pl.String, PROTECTED: pl.Boolean, ATTRIBUTE + CORPUS: pl.String})
    offsets = np.cumsum([0, *(len(counts.texts) for counts in members.values())]).tolist()
    shifted = list(zip(members.values(), offsets, strict=False))
    numbered = (counts.texts.with_columns(pl.col("number") + offset) for counts, offset in shifted)
    texts = pl.concat([*numbered, blank], how="diagonal", rechunk=True)
    texts = texts.with_columns(pl.col(ATTRIBUTE + CORPUS).fill_null(pl.col(CORPUS)))
    parts = [
        dataclasses.replace(part, first_text=part.first_text + offset)
        for counts, offset in shifted
        for part in counts.parts
    ]
    sources = sorted((source for counts in members.values() for source in counts.sources), key=path_order)
    first = next(iter(members.values()))
    has_all_forms = all(counts.has_all_forms for counts in members.values())
    settings = narrowest(members)[1].settings | {"all_forms": has_all_forms}
    place = pl.col("source").replace_strict({source: place for place, source in enumerate(sources)}, default=0)
    texts = texts.sort(place, pl.col(CORPUS).fill_null(""), maintain_order=True)
    variables = {
        key: pl.concat(counts.variables[key].with_columns(pl.col("text") + offset) for counts, offset in shifted)
        for key in first.variables
        if all(key in counts.variables for counts in members.values())
    }
    return Counts(texts, parts, settings, sources, first.tokens, variables)


def _labelled(counts: Counts, options: Options, corpus: str) -> Counts:
    """Write into the texts what only their own corpus's config knows about them."""
    attributes = Attributes(counts.texts, options)
    derived = {ATTRIBUTE + name: attributes.find(name) for name in attributes.derived}
    labels = {CORPUS: pl.lit(corpus), PROTECTED: pl.lit(options.korp.protected)}
    return dataclasses.replace(counts, texts=counts.texts.with_columns(**derived, **labels))


def _check_folders(folders: Sequence[str]) -> None:
    seen: dict[Path, str] = {}
    for folder in folders:
        path = Path(folder).resolve()
        if path == COUNTS.resolve():
            raise ConfigError(f"sparv_gramprof.include: {folder} is this corpus's own export.", hint="Remove it.")
        if path in seen:
            raise ConfigError(f"sparv_gramprof.include: {folder} is included twice.", hint="Name each corpus once.")
        if not path.exists():
            raise ConfigError(
                f"sparv_gramprof.include: {folder} does not exist.",
                hint="Check the path, and run `gramprof collect` here or `sparv run sparv_gramprof:counts` there.",
            )
        seen[path] = folder
