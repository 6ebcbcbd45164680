"""Which lines are wanted, and how what a user typed is matched with the run's periods and values."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import polars as pl

from sparv_gramprof.concordances.index import Index
from sparv_gramprof.core.arrays import Bools
from sparv_gramprof.core.wordlists import clean
from sparv_gramprof.errors import GramprofError, suggest


@dataclass(frozen=True, kw_only=True)
class Where:
    """A choice of texts, among those that the run compares.

    Attributes:
        period: A period, or the first of several.
        until: The last of several.
        file: A source file.
        text: The name of a text.
        year: The year of the texts' dates.
    """

    period: str | None = None
    until: str | None = None
    file: str | None = None
    text: str | None = None
    year: int | None = None

    def texts(self, index: Index) -> Bools:
        """Tell which texts are chosen."""
        period, counts = index.texts.design.timeline.period, index.counts
        first = 0 if self.period is None else _period(index, self.period)
        last = len(index.periods) if self.period is None else first
        last = last if self.until is None else _period(index, self.until)
        if last < first:
            raise GramprofError(f"{self.until} comes before {self.period}.", hint="Name the earlier period first.")
        chosen = (period >= first) & (period <= last)
        for noun, name, names in (
            ("file", self.file, counts.texts["source"]),
            ("text", self.text, counts.texts["name"]),
        ):
            if name is not None:
                chosen &= (
                    (names == one_of(name, names.drop_nulls().unique().to_list(), noun)).fill_null(False).to_numpy()
                )
        return chosen if self.year is None else chosen & (np.floor(index.texts.year) == self.year)


@dataclass(frozen=True)
class Words:
    """The tokens of some words, or of a word class.

    Attributes:
        words: The `lemma` and `pos` of each word, as in the tables. None stands for all words of `word_class`.
        word_class: A part of speech.
        value: A category and a value, such as `Number=Sing`, or a category alone.
        without: Values of that category to leave out.
    """

    words: tuple[tuple[str, str | None], ...] | None
    word_class: str | None = None
    value: str | None = None
    without: tuple[str, ...] = ()


@dataclass(frozen=True)
class Matches:
    """The matches of a variable, or those of one of its variants or groups."""

    variable: str
    variant: str | None = None
    group: str | None = None


@dataclass(frozen=True)
class Search:
    """The matches of a phrase, a CQP query or a Grew request."""

    query: str


@dataclass(frozen=True)
class Request:
    """What to find, where, and how to list it.

    Attributes:
        sample: How many lines to draw at random, or None for all.
        seed: Of that draw. None is the run's.
        sort: `date`, `left`, `match`, `right` or another column of the lines.
    """

    what: Words | Matches | Search
    where: Where = Where()
    sample: int | None = None
    seed: int | None = None
    sort: str = "date"
    descending: bool = False

    def __post_init__(self) -> None:
        for name, number, least in (("sample", self.sample, 1), ("seed", self.seed, 0)):
            if number is not None and number < least:
                raise GramprofError(f"The {name} must be {least} or more, not {number}.")


def one_of(typed: str, known: Sequence[str], noun: str) -> str:
    """Return the known name that a user means, whatever its case, or say which there are."""
    if typed in known:
        return typed
    if len(found := [name for name in known if clean(name).casefold() == clean(typed).casefold()]) == 1:
        return found[0]
    raise GramprofError(f"There is no {noun} '{typed}'.", hint=suggest(typed, known))


def _period(index: Index, typed: str) -> int:
    """Return the number of a period, given its label as in the tables or the report, or a year that only it has."""
    name = typed if typed in index.periods else clean(typed).replace("–", "-")
    if name not in index.periods and name.isdecimal():
        dated = {label: ends for label, ends in index.texts.design.timeline.ends.items() if ends}
        years = {label: [int(end[0] + end[1:].partition("-")[0]) for end in ends] for label, ends in dated.items()}
        if len(found := [label for label, (first, last) in years.items() if first <= int(name) <= last]) == 1:
            name = found[0]
    if len(found := [label for label in index.periods if label.casefold() == name.casefold()]) == 1:
        name = found[0]
    if name not in index.periods:
        listed = index.periods if len(index.periods) <= 30 else [*index.periods[:3], "…", index.periods[-1]]
        raise GramprofError(f"There is no period '{typed}'.", hint=f"Choose from: {', '.join(listed)}.")
    return index.periods.index(name)


def category_and_value(typed: str, labels: pl.DataFrame) -> tuple[str, str | None]:
    """Split a text like `Number=Sing`. Both parts may hold `=` themselves, so the known categories decide where."""
    text, categories = clean(typed).replace(" = ", "="), labels["category"].unique().to_list()
    fitting = [name for name in categories if f"{text}=".casefold().startswith(f"{name}=".casefold())]
    if not fitting:
        hint = f"Write a category and a value, like Number=Sing. {suggest(text.partition('=')[0], categories)}"
        raise GramprofError(f"The profiles have no category '{text.partition('=')[0]}'.", hint=hint)
    category = max(fitting, key=lambda name: (len(name), text.startswith(name)))
    if text.casefold() == category.casefold():
        return category, None
    value, known = text[len(category) + 1 :], labels.filter(category=category)["value"].unique()
    return category, value if known.has_nulls() else one_of(value, known.to_list(), f"value of {category} called")
