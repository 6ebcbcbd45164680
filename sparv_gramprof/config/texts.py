"""Options that choose texts and place them in periods."""

import re
from typing import Any, Literal

from sparv_gramprof.config.declare import group, option


@group
class TextOptions:
    """Texts and periods."""

    path_pattern: str | None = option(
        None, "A regular expression searched in each source file's path. Each named group becomes a text attribute."
    )
    date: str | None = option(
        None, "The text attribute with the date. Without it: Sparv's dateformat result, else datefrom, date or year."
    )
    date_format: str | None = option(None, "A strptime format, such as '%d/%m/%Y', for dates that are ambiguous.")
    periods: str | dict[Any, Any] | tuple[Any, ...] | None = option(
        None,
        "Inclusive ranges, as a list or as a mapping from label to range, or a step: month, year, decade, century, "
        "'25 years'. Without it, a step that suits the corpus.",
    )
    period_attribute: str | None = option(
        None, "A text attribute whose value is the period, for axes that are not dates. `periods` gives their order."
    )
    compare: Literal["all", "first_last", "consecutive", "reference"] = option(
        "all", "Test all periods at once, or compare pairs of them."
    )
    reference: str | None = option(None, "The period that `compare: reference` compares with. Without it, the first.")
    where: dict[str, Any] | None = option(
        None, "Use only texts whose attributes have these values: a mapping from attribute to a value or a list."
    )
    unit: str | None = option(
        None,
        "The text attribute whose values are resampled whole, such as the author, or `block` for blocks of "
        "sentences. Without it, chosen from the data: the text, or the author or work if texts are related.",
    )
    copies: Literal["once", "keep"] = option(
        "once", "Copies and near-copies of a text count once, at the earliest date, or are all kept."
    )
    strata: tuple[str, ...] = option((), "Text attributes, such as genre. Units are only swapped within their values.")
    seed: int = option(1, "The seed of everything random.", minimum=0)

    @property
    def path_groups(self) -> tuple[str, ...]:
        """The text attributes that `path_pattern` names, even if it is faulty. That is reported where it is used."""
        return tuple(re.findall(r"\(\?P<(\w+)>", self.path_pattern or ""))

    @property
    def text_attributes(self) -> set[str]:
        """The names of the text attributes that these options refer to."""
        unit = None if self.unit in ("text", "block") else self.unit
        return {name for name in (self.date, self.period_attribute, unit, *self.strata, *(self.where or ())) if name}
