"""The senses of a word in plain words."""

from collections import defaultdict
from collections.abc import Mapping
from typing import Any, NamedTuple

import polars as pl

from sparv_gramprof.model.changes import Changes
from sparv_gramprof.model.counts import COLLOCATE, FILLER
from sparv_gramprof.writers.prose.glossary import relation_name, trait

_MOST_SLOTS, _MOST_FILLERS, _MOST_COLLOCATES, _MOST_TRAITS = 2, 3, 3, 2
_SLOTS = {
    "amod": "is modified by",
    "amod-of": "modifies",
    **dict.fromkeys(["compound", "compound-of"], "forms compounds with"),
    **dict.fromkeys(["conj", "conj-of"], "is coordinated with"),
}
"""Slots that have plainer names than their relations."""


class Sense(NamedTuple):
    """One sense of a word.

    Attributes:
        row: Its first row in `senses`.
        share: Its share of all sampled usages of the word.
        company: The words that mark it, as a clause such as "it is an object of “catch” and “board”". May be empty.
        grammar: A sentence on how its grammar differs from that of the other senses. May be empty.
    """

    row: Mapping[str, Any]
    share: float
    company: str
    grammar: str


Senses = Mapping[tuple[str, str | None], list[Sense]]
"""The senses of each lemma and part of speech."""


def described_senses(changes: Changes) -> Senses:
    """Describe all senses in the results."""
    key = ["lemma", "pos", "sense"]
    traits = changes["sense_traits"].rows_by_key(key, named=True)
    rows = changes["senses"].with_columns(overall=(pl.sum("count") / pl.sum("total")).over(key))
    senses = defaultdict(list)
    for row in rows.unique(key, keep="first", maintain_order=True).iter_rows(named=True):
        own = traits.get((row["lemma"], row["pos"], row["sense"]), [])
        senses[row["lemma"], row["pos"]].append(Sense(row, row["overall"], _company(own), _grammar(own)))
    return dict(senses)


def _company(traits: list[dict[str, Any]]) -> str:
    slots = defaultdict(list)
    for each in traits:
        if each["kind"] == FILLER:
            slots[each["category"].removeprefix(f"{FILLER}:")].append(each)
    fullest = sorted(slots, key=lambda slot: -sum(each["count"] for each in slots[slot]))[:_MOST_SLOTS]
    clauses, named = [], set()
    for slot in fullest:
        fillers, relation = [each["value"] for each in slots[slot][:_MOST_FILLERS]], slot.removesuffix("-of")
        named.update(fillers)
        if slot in _SLOTS:
            clauses.append(f"{_SLOTS[slot]} {_listed(fillers, 'and')}")
        elif slot == relation:
            clauses.append(f"has {_listed(fillers, 'or')} as {relation_name(relation)}")
        else:
            clauses.append(f"is {relation_name(relation)} of {_listed(fillers, 'and')}")
    if near := [each["value"] for each in traits if each["kind"] == COLLOCATE and each["value"] not in named]:
        clauses.append(f"occurs near {_listed(near[:_MOST_COLLOCATES], 'and')}")
    if not clauses:
        return ""
    return f"it {', '.join(clauses[:-1])}, and {clauses[-1]}" if clauses[1:] else f"it {clauses[0]}"


def _grammar(traits: list[dict[str, Any]]) -> str:
    phrases = [
        f"{trait(each['category'], each['value'])} ({each['share']:.0%} against {each['share_in_others']:.0%})"
        for each in traits
        if each["kind"] not in (FILLER, COLLOCATE)
    ]
    return f"More often than the other senses, it is used {' and '.join(phrases[:_MOST_TRAITS])}." if phrases else ""


def _listed(words: list[str], conjunction: str) -> str:
    *others, last = (f"“{word}”" for word in words)
    return f"{', '.join(others)} {conjunction} {last}" if others else last
