"""Scoring several corpora together."""

import dataclasses
import re
from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path, PurePosixPath
from typing import Any

import numpy as np
import polars as pl

from sparv_gramprof.counts import Counts
from sparv_gramprof.errors import ConfigError, InputError
from sparv_gramprof.lexicon import WORD_RULES, Lexicon
from sparv_gramprof.options import Options
from sparv_gramprof.options.korp import COUNTS
from sparv_gramprof.scoring.attributes import Attributes
from sparv_gramprof.tokens import ATTRIBUTE

CORPUS, PROTECTED = "corpus", "protected"
"""Columns of `Counts.texts`: the id of the corpus that a text was counted in, and whether that is protected."""

_OPTION_NAMES = WORD_RULES | {"lemmas": "targets", "has_sentences": "sources with sentences"}


def with_included(counts: Counts | None, options: Options, corpus: str) -> Counts:
    """Return a corpus's own counts, if it has sources, together with those that `include` names."""
    members = {} if counts is None else {"this corpus": _labelled(counts, options, corpus)}
    if not members and not options.include:
        raise InputError("There are no source files.", hint="Add some, or name other corpora under `include`.")
    _check_folders(options.include)
    with ThreadPoolExecutor(pl.thread_pool_size()) as pool:
        members |= zip(options.include, pool.map(Counts.load, options.include), strict=True)
    if not options.include:
        return members["this corpus"]
    _check_word_rules(options.include[0], members[options.include[0]], options)
    return merge(members)


def merge(members: Mapping[str, Counts]) -> Counts:
    """Return several counts as one, with the texts in the order that they would have in a single corpus.

    Args:
        members: The counts, by the names that errors give them.
    """
    _check_settings(members)
    _check_overlap(members)
    blank = pl.DataFrame(schema={CORPUS: pl.String, PROTECTED: pl.Boolean, ATTRIBUTE + CORPUS: pl.String})
    texts = pl.concat([*(counts.texts for counts in members.values()), blank], how="diagonal", rechunk=True)
    texts = texts.with_columns(pl.col(ATTRIBUTE + CORPUS).fill_null(pl.col(CORPUS)))
    offsets = np.cumsum([0, *(len(counts.texts) for counts in members.values())])
    parts = [
        dataclasses.replace(part, first_text=part.first_text + int(offset))
        for counts, offset in zip(members.values(), offsets[:-1], strict=True)
        for part in counts.parts
    ]
    # A part numbers its texts from its first, so the texts from one part's first to the next one's stay together.
    starts = np.unique([*offsets, *(part.first_text for part in parts)])
    firsts = texts[starts[:-1]].select("source", pl.col(CORPUS).fill_null("")).rows()
    order = sorted(range(len(firsts)), key=lambda run: (_path_order(firsts[run][0]), firsts[run][1]))
    rows = np.argsort(np.repeat(np.argsort(order), np.diff(starts)), kind="stable")
    new_row = np.argsort(rows)
    parts = [dataclasses.replace(part, first_text=int(new_row[part.first_text])) for part in parts]
    sources = sorted((source for counts in members.values() for source in counts.sources), key=_path_order)
    settings = next(iter(members.values())).settings
    return Counts(texts[rows], sorted(parts, key=lambda part: part.first_text), settings, sources)


def _labelled(counts: Counts, options: Options, corpus: str) -> Counts:
    """Write into the texts what only their own corpus's config knows about them."""
    attributes = Attributes(counts.texts, options.path_pattern)
    groups = re.compile(options.path_pattern or "").groupindex
    from_paths = {ATTRIBUTE + name: attributes.find(name) for name in groups}
    labels = {CORPUS: pl.lit(corpus), PROTECTED: pl.lit(options.korp.protected)}
    return dataclasses.replace(counts, texts=counts.texts.with_columns(**from_paths, **labels))


def _path_order(source: str) -> tuple[tuple[str, ...], str]:
    path = PurePosixPath(source)
    return path.parent.parts, path.name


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


def _flat(settings: Mapping[str, Any]) -> dict[str, Any]:
    flat = {**settings, **settings["lexicon"]}
    return {_OPTION_NAMES.get(key, key): value for key, value in flat.items() if key != "lexicon"}


def _shown(value: Any) -> str:
    if isinstance(value, list | dict) and value:
        items = [f"{key} → {value[key]}" for key in value] if isinstance(value, dict) else list(map(str, value))
        return f"[{', '.join(items[:8])}{f', … {len(items):,} in all' if len(items) > 8 else ''}]"
    return str(value).lower() if isinstance(value, bool) else str(value or "none")


def _differences(one: Mapping[str, Any], other: Mapping[str, Any]) -> Iterator[str]:
    for key in {**one, **other}:
        if one.get(key) != other.get(key):
            yield f"{key}: {_shown(one.get(key))} against {_shown(other.get(key))}"


def _check_settings(members: Mapping[str, Counts]) -> None:
    (first, counts), *others = members.items()
    for name, other in others:
        if differences := "; ".join(_differences(_flat(counts.settings), _flat(other.settings))):
            raise ConfigError(
                f"sparv_gramprof.include: {first} and {name} were counted with incompatible settings ({differences}).",
                hint="Give all corpora the same values, for example in a shared `parent` config, and count again.",
            )


def _check_word_rules(name: str, counts: Counts, options: Options) -> None:
    """Refuse rules that the collection sets but cannot apply, since words are settled when they are counted."""
    wanted, counted = _flat({"lexicon": dataclasses.asdict(Lexicon.of(options))}), _flat(counts.settings)
    given = [key for key in wanted if key in options.given]
    if differences := "; ".join(_differences({k: wanted[k] for k in given}, {k: counted.get(k) for k in given})):
        raise ConfigError(
            f"sparv_gramprof.include: this config and {name} have incompatible settings ({differences}).",
            hint="These options act when a corpus is counted. Set them in every included corpus, and count again.",
        )


def _check_overlap(members: Mapping[str, Counts]) -> None:
    """Refuse a source file that two members have with the same name and the same counts."""
    seen: dict[tuple[Any, ...], str] = {}
    for name, counts in members.items():
        firsts = counts.texts.select("source", "name")[[part.first_text for part in counts.parts]]
        for part, (source, text) in zip(counts.parts, firsts.rows(), strict=True):
            if seen.setdefault(key := (part.path.name, source, text), name) != name:
                raise ConfigError(
                    f"sparv_gramprof.include: {source} is included twice, in {seen[key]} and in {name}.",
                    hint="Is one a copy of the other, or a collection that holds it? Remove one of them.",
                )
