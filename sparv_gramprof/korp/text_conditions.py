"""The texts on one side of a change, as a condition in a CQP query."""

import polars as pl

from sparv_gramprof.config import Options
from sparv_gramprof.design.attributes import Attributes
from sparv_gramprof.design.timeline import Placing
from sparv_gramprof.korp.cqp import Condition, among
from sparv_gramprof.model.counts import CORPUS, Counts


class TextConditions:
    """Conditions that select the texts of a run of periods."""

    def __init__(self, counts: Counts, placing: Placing, options: Options) -> None:
        self._texts, self._placing, self._options = counts.texts, placing, options
        self._attributes = Attributes(counts.texts, options.path_pattern)
        self._known: dict[tuple[str, str], tuple[Condition, list[str]]] = {}

    def __getitem__(self, side: tuple[str, str]) -> tuple[Condition, list[str]]:
        """Given the first and last period, return the condition on a text, and the corpora with such texts."""
        if side not in self._known:
            first, last = map(self._placing.labels.index, side)
            inside = pl.Series((self._placing.period >= first) & (self._placing.period <= last))
            corpora = self._texts.get_column(CORPUS, default=pl.Series([None] * len(inside))).filter(inside)
            self._known[side] = self._test(inside), corpora.drop_nulls().unique().sort().to_list()
        return self._known[side]

    def _test(self, inside: pl.Series) -> Condition:
        axes, alternatives = self._placing.axis.split(" or "), []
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
        return Condition(" & ".join(filter(None, tests)), not (matched & ~inside).any())

    def _has(self, name: str, values: pl.Series, inside: pl.Series) -> tuple[str, pl.Series]:
        names = self._options.korp.attributes or {}
        if names.get(name, name) is None:
            return "", inside | True
        wanted = values.filter(inside).drop_nulls().unique()
        holds = values.is_in(wanted.implode()).fill_null(False)
        element, _, attribute = name.rpartition(":")
        element = element.strip("<>") if element.strip("<>") not in ("", "text") else names.get("text") or "text"
        in_korp = names.get(name) or f"{element}_{attribute.rpartition('.')[2]}"
        others = values.filter(~holds).drop_nulls().unique()
        return f'_.{in_korp} = "{among(wanted.to_list(), others.to_list())}"', holds
