"""Scoring several corpora together."""

import dataclasses
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

import numpy as np
import polars as pl

from sparv_gramprof.config import Options
from sparv_gramprof.config.korp import COUNTS
from sparv_gramprof.core.arrays import hashed, scrambled
from sparv_gramprof.core.files import path_order
from sparv_gramprof.design.attributes import Attributes
from sparv_gramprof.errors import ConfigError, InputError
from sparv_gramprof.lexicon.rules import WORD_RULES, Lexicon
from sparv_gramprof.model.counts import Counts
from sparv_gramprof.model.tokens import ATTRIBUTE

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
    settings = next(iter(members.values())).settings
    place = pl.col("source").replace_strict({source: place for place, source in enumerate(sources)}, default=0)
    return Counts(texts.sort(place, pl.col(CORPUS).fill_null(""), maintain_order=True), parts, settings, sources)


def _labelled(counts: Counts, options: Options, corpus: str) -> Counts:
    """Write into the texts what only their own corpus's config knows about them."""
    attributes = Attributes(counts.texts, options.path_pattern)
    from_paths = {ATTRIBUTE + name: attributes.find(name) for name in options.path_groups}
    labels = {CORPUS: pl.lit(corpus), PROTECTED: pl.lit(options.korp.protected)}
    return dataclasses.replace(counts, texts=counts.texts.with_columns(**from_paths, **labels))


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


def other_word_rules(counts: Counts, options: Options) -> str:
    """Describe the rules for words that the options give, and that the counts were not made by."""
    wanted, counted = _flat({"lexicon": dataclasses.asdict(Lexicon.of(options))}), _flat(counts.settings)
    given = [key for key in wanted if key in options.given]
    return "; ".join(_differences({key: wanted[key] for key in given}, {key: counted.get(key) for key in given}))


def _check_word_rules(name: str, counts: Counts, options: Options) -> None:
    """Refuse rules that the collection sets but cannot apply, since words are settled when they are counted."""
    if differences := other_word_rules(counts, options):
        raise ConfigError(
            f"sparv_gramprof.include: this config and {name} have incompatible settings ({differences}).",
            hint="These options act when a corpus is counted. Set them in every included corpus, and count again.",
        )


def _check_overlap(members: Mapping[str, Counts]) -> None:
    """Refuse a source file that two members have with the same name and the same counts."""
    seen: dict[tuple[str, int], str] = {}
    alike = Counter(file for counts in members.values() for file in _files(counts))
    for name, counts in members.items():
        for source, checksum in _checksums(counts) if any(alike[file] > 1 for file in _files(counts)) else ():
            if checksum and seen.setdefault((source, checksum), name) != name:
                raise ConfigError(
                    f"sparv_gramprof.include: {source} is included twice, in {seen[source, checksum]} and in {name}.",
                    hint="Is one a copy of the other, or a collection that holds it? Remove one of them.",
                )


def _by_file(texts: pl.DataFrame, total: pl.Expr) -> list[tuple[str, int]]:
    """Sum over each source file. In a collection, several corpora may have one of the same name."""
    keys = [name for name in ("source", CORPUS) if name in texts.columns]
    return texts.group_by(keys, maintain_order=True).agg(total=total).select("source", "total").rows()


def _files(counts: Counts) -> list[tuple[str, int]]:
    return _by_file(counts.texts, pl.col("tokens").sum())


def _checksums(counts: Counts) -> list[tuple[str, int]]:
    """Return a sum for each source file that depends on its counts alone, and not on how they are cut into parts."""
    sums = np.zeros(len(counts.texts), np.uint32)
    for entries in counts.scan():
        word, label = hashed(entries.words, "lemma", "pos"), hashed(entries.labels, "category", "value")
        cell = scrambled(word[entries.word] ^ label[entries.label]) >> np.uint64(32)
        np.add.at(sums, entries.text, np.repeat(cell.astype(np.uint32), np.diff(entries.offsets)) * entries.count)
    return _by_file(counts.texts.with_columns(checksum=sums), pl.col("checksum").sum())
