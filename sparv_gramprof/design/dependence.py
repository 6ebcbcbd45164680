"""Choosing the unit from the data: which texts depend on each other, and must be resampled together."""

import re
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
import polars as pl

from sparv_gramprof.core.arrays import Bools, Floats, Ints, best_in_group, ratio
from sparv_gramprof.core.matrices import grouping
from sparv_gramprof.design.rare_words import MANY_DATES, Links, RareWords

WORK = "work"
"""The name of a unit that was found from the content."""

_MAKER = r"authors?|writer|creator|speaker|who|sender|f[oö]rfattare|forfatter|talare|aut(o|eu)re?|verfasser"
_WORK = r"title?|titel|work|verk|book|bok|novel"
_UNKNOWN = r"(?i)^\W*(anon(ym\w*)?|unknown|ok[aä]nd|none|null|n/?a|untitled|various)?\W*$"

_SMALLEST_Z, _SMALLEST_LIFT, _SMALLEST_NAMED_LIFT = 3, 2, 1.25
# In Swedish novels, the excess is about .06 for an author's works and .28 for the chapters of one. Icelandic sagas of
# one genre reach .13. So texts with no attribute in common need more than those that share a date.
_EXCESS_OF_AUTHORS, _EXCESS_OF_DATES, _EXCESS_OF_PARTS, _EXCESS_OF_CHAPTERS = 0.06, 0.1, 0.15, 0.25
_MANY_COMPANIONS, _FEWEST_FORMS = 5, 5
_LARGEST_SHARE = 0.25
_MOST_CLUSTERED, _MOST_ROUNDS = 5000, 40


class Grouping(NamedTuple):
    """Each text's `unit`, what `kind` of thing a unit is, and a sentence with the `reason`."""

    unit: Ints
    kind: str
    reason: str


def naming_attributes(names: list[str]) -> list[str]:
    """Return the attributes that name a text's author, and then those that name its work."""
    return [name for kind in (_MAKER, _WORK) for name in names if _names(kind, name)]


def author_attribute(names: list[str]) -> str | None:
    """Return the attribute that names a text's author, if there is one."""
    return next((name for name in names if _names(_MAKER, name)), None)


def known(values: pl.Series) -> pl.Series:
    """Return an attribute's values, with null for those such as `unknown` and `anonymous`."""
    return values.set(values.str.contains(_UNKNOWN).fill_null(True), None)


def _names(kind: str, attribute: str) -> bool:
    return bool(re.fullmatch(rf"(?i)(.*[_:.\s-])?({kind})([_\s-]?(id|name))?", attribute))


def dependent_texts(rare: RareWords, period: Ints, named: dict[str, pl.Series], hints: dict[str, Ints]) -> Grouping:
    """Group texts where dependence shows.

    Args:
        rare: The texts' rare words.
        period: Each text's period.
        named: The values of the attributes that name an author or a work. Such an attribute is taken as a whole.
        hints: Codes that related texts share, but others may too: the source file and the date. Each value is judged.
    """
    unit: Ints = np.arange(len(period))
    is_open = np.ones(len(period), bool)
    steps: list[tuple[int, str, str]] = []

    def merge(group: Ints, kind: str, related: str) -> None:
        nonlocal unit
        before, lift = unit.max() + 1, _overall(rare.within(group)).lift
        unit = _renumbered(np.where(group < 0, unit, before + group))
        if merged := before - (unit.max() + 1):
            steps.append((merged, kind, f"{related} ({lift:.1f} times as many)"))

    for name, values in named.items():
        codes = known(values).rank("dense").fill_null(0).to_numpy()
        group = _usable(np.where(is_open, codes.astype(np.int64) - 1, -1), period)
        if _is_unit(rare, group, _names(_MAKER, name)):
            merge(group, name, f"texts with the same {name}")
            is_open &= codes == 0
    for name, group in _hinted(rare, period, hints, is_open):
        merge(group, WORK, f"some texts with the same {name}")
        is_open &= group < 0
    if not named.keys() & {kind for _, kind, _ in steps} and unit.max() < _MOST_CLUSTERED:
        merge(_works(rare, unit, period), WORK, "texts that look like parts of one work")
    if not steps:
        return Grouping(unit, "text", "Each text is a unit, because no groups of related texts were found.")
    reason = (
        f"The {len(unit):,} texts were tested as {unit.max() + 1:,} units, because these share far more rare words "
        f"than other texts of their time: {'; '.join(cause for *_, cause in steps)}."
    )
    return Grouping(unit, max(steps)[1], reason)


def _hinted(rare: RareWords, period: Ints, hints: dict[str, Ints], is_open: Bools) -> Iterator[tuple[str, Ints]]:
    """Yield the dependent groups among the open texts. A hint that is hardly finer than the periods is no use."""
    for name, codes in hints.items():
        if len(np.unique(codes)) >= max(MANY_DATES, 1.25 * len(np.unique(period))):
            yield name, _dependent(rare, _usable(np.where(is_open, codes, -1), period), _EXCESS_OF_DATES)


def _works(rare: RareWords, unit: Ints, period: Ints) -> Ints:
    """Return the groups of units that are dependent, going by their content alone.

    Once most texts are known to be parts of works, the others probably are too, although the stories of a collection
    share few names. Those are then joined to their closest relatives on weaker evidence.
    """
    group = _joined(rare, unit, np.ones(len(unit), bool), _SMALLEST_LIFT, _SMALLEST_Z)
    found = _dependent(rare, _grown(group, unit, period), _EXCESS_OF_CHAPTERS)
    if np.mean(found >= 0) <= 0.5:
        return found
    sizes = np.bincount(group)[group]
    is_fragment = sizes < np.median(sizes[found >= 0]) / 2
    return _grown(_joined(rare, group, is_fragment, _SMALLEST_NAMED_LIFT, 1), unit, period)


def _joined(rare: RareWords, group: Ints, is_open: Bools, lift: float, z: float) -> Ints:
    """Join the groups that are each other's closest relative, round by round. One of the two must be wholly open."""
    for _ in range(_MOST_ROUNDS):
        first, second, links = rare.between(group)
        may_join = np.bincount(group, ~is_open) == 0
        close = np.flatnonzero((links.lift >= lift) & (links.z >= z) & (may_join[first] | may_join[second]))
        closest = close[best_in_group(first[close], links.z[close].round(6))]
        own = np.arange(group.max() + 1)
        partner = own.copy()
        partner[first[closest]] = second[closest]
        is_mutual = (partner[partner] == own) & (partner != own)
        if not is_mutual.any():
            break
        group = _renumbered(np.where(is_mutual, np.minimum(own, partner), own))[group]
    return group


def _grown(group: Ints, unit: Ints, period: Ints) -> Ints:
    """Keep the usable groups that are more than one of the units."""
    return _usable(np.where(np.bincount(group)[group] > np.bincount(unit)[unit], group, -1), period)


def _dependent(rare: RareWords, group: Ints, smallest_excess: float) -> Ints:
    """Keep the groups whose texts depend on each other. In a corpus that is made of parts, a small excess will do."""
    links = rare.within(group)
    excess = _excess(links, grouping(group, group.max() + 1) @ rare.degree)
    kept = (links.lift >= _SMALLEST_LIFT) & (links.z >= _SMALLEST_Z) & (excess >= _EXCESS_OF_AUTHORS)
    kept &= rare.shared_forms(group) >= _FEWEST_FORMS
    if _excess(Links(links.observed[kept].sum(), links.expected[kept].sum()), rare.degree.sum()) < _EXCESS_OF_PARTS:
        kept &= (excess >= smallest_excess) & (links.lift >= 2 * _SMALLEST_LIFT)
    return np.where(np.append(kept, False)[group], group, -1)


def _is_unit(rare: RareWords, group: Ints, is_author: bool) -> bool:
    """Tell whether an attribute shows dependence that matters.

    Any author's texts are somewhat alike. The harm grows with the likeness and with the number of texts per author, so
    a few separate works each stay apart: merging them would cost more power than it gains in safety.
    """
    links, sizes = _overall(rare.within(group)), np.bincount(group + 1)[1:]
    companions = (sizes * (sizes - 1)).sum() / len(group)
    matters = not is_author or companions >= _MANY_COMPANIONS or _excess(links, rare.degree.sum()) >= _EXCESS_OF_DATES
    return bool(links.lift >= _SMALLEST_NAMED_LIFT and links.z >= _SMALLEST_Z and matters)


def _excess(links: Links, degree: Floats) -> Floats:
    """Return (observed - expected) / degree: the share of their links that texts owe to being in a group."""
    return ratio(links.observed - links.expected, degree)


def _usable(group: Ints, period: Ints) -> Ints:
    """Drop the groups of one text, and those that run through the corpus, such as the author of most of it."""
    sizes = np.bincount(group + 1)
    spans = np.bincount(np.unique((group + 1) * (period.max() + 1) + period) // (period.max() + 1)) > 1
    return np.where(((sizes < 2) | (spans & (sizes > _LARGEST_SHARE * len(group))))[group + 1], -1, group)


def _overall(links: Links) -> Links:
    return Links(links.observed.sum(), links.expected.sum())


def _renumbered(codes: Ints) -> Ints:
    return np.unique(codes, return_inverse=True)[1]
