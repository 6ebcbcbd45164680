"""Refusing to pool counts whose tags come from different tagsets, which would all look like change.

Counts do not name their tagset, so it is judged from the tags. A tagset that renames or divides a tag leaves each of
two corpora with a common tag that the other never uses. Language change and genre alter how common a tag is.
"""

from collections.abc import Callable, Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple

import numpy as np
import polars as pl

from sparv_gramprof.config import Options
from sparv_gramprof.errors import ConfigError
from sparv_gramprof.lexicon.rules import UPOS
from sparv_gramprof.model.counts import DEPREL, FEATS, NO_FEATS, Counts
from sparv_gramprof.profiles.relations import relation_groups

_COMMON = 0.02
"""The share of the tokens from which a tag is common."""
_FEWEST_EXPECTED = 10
"""A corpus lacks a tag only if it is large enough to have had this many at the other's rate."""
_MORPHOLOGICAL = {"morphology", "crossed", "form"}


class _Tags(NamedTuple):
    """The number of tokens with each tag, in the first part of a corpus."""

    pos: dict[str, int]
    features: dict[str, int]
    relations: dict[str, int]


def check_tagsets(members: Mapping[str, Counts], options: Options) -> None:
    """Refuse members that differ from the largest in tags that the options use."""
    counted = {name: counts for name, counts in members.items() if counts.parts}
    if len(counted) < 2:
        return
    with ThreadPoolExecutor(pl.thread_pool_size()) as pool:
        tags = dict(zip(counted, pool.map(_tags, counted.values()), strict=True))
    largest = max(tags, key=lambda name: sum(tags[name].pos.values()))
    for name in tags:
        for difference, remedy in _differences(tags[largest], tags[name], options):
            raise ConfigError(
                f"sparv_gramprof.include: {largest} and {name} have different tagsets ({difference}).",
                hint=f"Annotate all corpora in the same way, or leave these tags out of the scores with `{remedy}`.",
            )


def _tags(counts: Counts) -> _Tags:
    entries = next(counts.scan())
    tokens = np.diff(np.append(0, np.cumsum(entries.count, dtype=np.int64))[entries.offsets])
    cells = entries.labels[entries.label].with_columns(pos=entries.words["pos"].gather(entries.word), tokens=tokens)
    bundles, relations = cells.filter(category=FEATS), cells.filter(category=DEPREL)
    features = bundles.group_by("value").agg(pl.sum("tokens")).with_columns(pl.col("value").str.split("|"))

    def totals(table: pl.DataFrame, tag: str) -> dict[str, int]:
        return dict(table.filter(pl.col(tag) != NO_FEATS).group_by(tag).agg(pl.sum("tokens")).rows())

    return _Tags(totals(bundles, "pos"), totals(features.explode("value"), "value"), totals(relations, "value"))


def _differences(one: _Tags, other: _Tags, options: Options) -> Iterator[tuple[str, str]]:
    """Yield each kind of tag that differs, with the setting that does without it."""
    families = set(options.scored_families)
    shared = {_category(tag) for tag in one.features} & {_category(tag) for tag in other.features}
    if families - _MORPHOLOGICAL and (tags := _unshared(one.relations, other.relations, _is_ud_relation)):
        yield f"relations: {tags}", "families: [morphology]"
    if not options.pool_pos and (tags := _unshared(one.pos, other.pos, UPOS.__contains__)):
        yield f"parts of speech: {tags}", "pool_pos: true"
    if families & _MORPHOLOGICAL and (
        tags := _unshared(one.features, other.features, lambda t: _category(t) in shared)
    ):
        yield f"features: {tags}", "families: [syntax]"


def _unshared(one: dict[str, int], other: dict[str, int], fits_both: Callable[[str], bool]) -> str:
    """Name the common tags that each lacks, if both lack some and these cannot all belong to one tagset."""
    only = [_lacking(one, other), _lacking(other, one)]
    if not all(only) or all(fits_both(tag) for tags in only for tag in tags):
        return ""
    return " against ".join(", ".join(tags[:5]) for tags in only)


def _lacking(tags: dict[str, int], other: dict[str, int]) -> list[str]:
    """Return the common tags that another corpus lacks, the commonest first."""
    least_share = max(_COMMON, _FEWEST_EXPECTED / max(sum(other.values()), 1))
    least = least_share * sum(tags.values())
    return sorted((tag for tag in tags if tags[tag] >= least and tag not in other), key=lambda tag: (-tags[tag], tag))


def _category(feature: str) -> str:
    return feature.partition("=")[0]


def _is_ud_relation(relation: str) -> bool:
    return relation_groups([relation], "groups")[relation] != relation
