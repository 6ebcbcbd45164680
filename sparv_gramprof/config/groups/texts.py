"""Options that choose texts and place them in periods."""

import re
from typing import Any, Literal

from sparv_gramprof.config.declare import group, option
from sparv_gramprof.errors import ConfigError

SENTENCE_ID = "sent_id"
"""The key of `attribute_patterns` that readers apply, since it divides texts."""


def compiled(pattern: str, key: str) -> re.Pattern[str]:
    """Return the pattern of an option, which must have a named group."""
    try:
        result = re.compile(pattern)
    except re.error as error:
        raise ConfigError(
            f"sparv_gramprof.{key} is not a regular expression: {error}.",
            hint=r"Write it in single quotes, like '(?P<date>\d{4})'.",
        ) from None
    if not result.groupindex:
        raise ConfigError(f"sparv_gramprof.{key} has no named group.", hint=r"Name one, like '(?P<date>\d{4})'.")
    return result


@group
class TextOptions:
    """Texts and periods."""

    path_pattern: str | None = option(
        None, "A regular expression searched in each source file's path. Each named group becomes a text attribute."
    )
    attribute_patterns: dict[str, Any] | None = option(
        None,
        "A mapping from an attribute or id, such as doc_id, to a regular expression whose named groups become text "
        "attributes. One on sent_id also divides a file into texts.",
    )
    text_metadata: tuple[str, ...] = option(
        (), "CSV, TSV or xlsx tables, or globs for them, whose columns become text attributes.", file=True
    )
    text_metadata_key: str | dict[str, Any] | None = option(
        None,
        "The column to join the tables on, or a mapping from column to text attribute. Without it, the column that "
        "matches the most texts.",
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
    def patterns(self) -> dict[str, re.Pattern[str]]:
        """The checked `attribute_patterns`."""
        written = (self.attribute_patterns or {}).items()
        return {str(name): compiled(str(pattern), f"attribute_patterns.{name}") for name, pattern in written}

    @property
    def text_attributes(self) -> set[str]:
        """The names of the text attributes that these options refer to."""
        unit = None if self.unit in ("text", "block") else self.unit
        keys = self.text_metadata_key.values() if isinstance(self.text_metadata_key, dict) else ()
        sources = {*map(str, self.attribute_patterns or ()), *map(str, filter(None, keys))}
        sources -= {SENTENCE_ID, "text", "file"}
        named = (self.date, self.period_attribute, unit, *self.strata, *(self.where or ()), *sources)
        return {name for name in named if name}
