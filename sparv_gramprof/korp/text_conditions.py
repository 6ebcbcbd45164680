"""The texts on one side of a change, as a condition in a CQP query."""

import polars as pl

from sparv_gramprof.config import Options
from sparv_gramprof.design.attributes import Attributes
from sparv_gramprof.design.timeline import Timeline
from sparv_gramprof.korp.cqp import Condition, among
from sparv_gramprof.model.counts import CORPUS, Counts

_LONGEST_EXCLUSION = 1_000
"""The most characters that a query spends on ids, so that it still fits in a link."""


class TextConditions:
    """Conditions that select the texts of a run of periods."""

    def __init__(self, counts: Counts, timeline: Timeline, options: Options) -> None:
        self._texts, self._timeline, self._options = counts.texts, timeline, options
        self._attributes = Attributes(counts.texts, options)
        self._known: dict[tuple[str, str], tuple[Condition, list[str]]] = {}

    def __getitem__(self, side: tuple[str, str]) -> tuple[Condition, list[str]]:
        """Given the first and last period, return the condition on a text, and the corpora with such texts."""
        if side not in self._known:
            first, last = map(self._timeline.labels.index, side)
            inside = pl.Series((self._timeline.period >= first) & (self._timeline.period <= last))
            corpora = self._texts.get_column(CORPUS, default=pl.Series([None] * len(inside))).filter(inside)
            self._known[side] = self._test(inside), corpora.drop_nulls().unique().sort().to_list()
        return self._known[side]

    def _test(self, inside: pl.Series) -> Condition:
        """Select texts by what placed them in periods. Add `where`, end dates and ids only while others slip in."""
        axes, alternatives = self._timeline.axis.split(" or "), []
        matched, left = inside & False, inside
        for name in axes:
            if (values := self._attributes.find(name)) is not None and (left & values.is_not_null()).any():
                cqp, holds = self._has(name, values, left)
                alternatives.append(cqp)
                matched, left = matched | holds, left & values.is_null()
        tests = [f"({' | '.join(alternatives)})" if len(alternatives) > 1 and all(alternatives) else min(alternatives)]
        ends = [f"{name[:-4]}to" for name in axes if name.endswith("datefrom")]
        for name in [*map(str, self._options.where or ()), *ends]:
            values = self._attributes.find(name)
            if values is not None and (matched & ~inside).any() and not values.filter(inside).has_nulls():
                cqp, holds = self._has(name, values, inside)
                tests.append(cqp)
                matched &= holds
        cqp, excluded = self._excluding(matched & ~inside, inside)
        return Condition(" & ".join(filter(None, [*tests, cqp])), not (matched & ~inside & ~excluded).any())

    def _excluding(self, surplus: pl.Series, inside: pl.Series) -> tuple[str, pl.Series]:
        """Exclude by their ids the texts that Korp has and we left out, such as copies. Return those that are."""
        ids, in_korp = self._texts["name"], self._in_korp("id")
        unwanted = ids.filter(surplus & ~ids.is_in(ids.filter(inside).implode())).unique()
        pattern = among(unwanted.to_list(), ids.filter(inside).to_list()) if in_korp and len(unwanted) else ""
        if not 0 < len(pattern) <= _LONGEST_EXCLUSION:
            return "", surplus & False
        return f'_.{in_korp} != "{pattern}"', ids.is_in(unwanted.implode())

    def _has(self, name: str, values: pl.Series, inside: pl.Series) -> tuple[str, pl.Series]:
        """Return the test that an attribute has a value of the texts `inside`, and all the texts that pass it."""
        if not (in_korp := self._in_korp(name)):
            return "", inside | True
        wanted = values.filter(inside).drop_nulls().unique()
        holds = values.is_in(wanted.implode()).fill_null(False)
        others = values.filter(~holds).drop_nulls().unique()
        return f'_.{in_korp} = "{among(wanted.to_list(), others.to_list())}"', holds

    def _in_korp(self, name: str) -> str | None:
        """Return Korp's name for a text attribute, or None if Korp lacks it."""
        names = self._options.korp.attributes or {}
        element, _, attribute = name.rpartition(":")
        element = element.strip("<>") if element.strip("<>") not in ("", "text") else names.get("text") or "text"
        return names.get(name, f"{element}_{attribute.rpartition('.')[2]}")
