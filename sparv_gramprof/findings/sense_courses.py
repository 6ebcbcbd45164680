"""Finding the senses of each word, and the course that each sense took over time."""

from typing import NamedTuple, Self

import numpy as np
import polars as pl

from sparv_gramprof.core.arrays import Bools, Floats, Ints
from sparv_gramprof.embeddings import clusters
from sparv_gramprof.embeddings.space import Space
from sparv_gramprof.findings.analysis import Analysis
from sparv_gramprof.methods.contextual import most_shuffles, units_of
from sparv_gramprof.stats.significance.false_discoveries import q_values

_ABSENT, _MANY_TIMES = 0.15, 4
"""A sense is new if its share was below the first and then grew by the second. The same, backwards, makes it lost."""
_COURSES = pl.Schema(
    dict.fromkeys(["word", "sense", "split"], pl.Int64)
    | dict.fromkeys(["p", "share_before", "share_after"], pl.Float64)
    | {"trend": pl.String}
)


class Course(NamedTuple):
    """The change in the share of a group of usages, whose `split` is the first period after it."""

    split: int
    p: float
    before: float
    after: float

    @property
    def trend(self) -> str:
        """What the change is called, if it is real."""
        low, high = sorted([self.before, self.after])
        turnover, movement = ("new", "rising") if self.after > self.before else ("lost", "falling")
        return turnover if low < _ABSENT and high > _MANY_TIMES * low else movement


class _Word(NamedTuple):
    """The usages of one word with their vectors and senses, and the course of each sense."""

    usages: pl.DataFrame
    vectors: Floats
    sense: Ints
    courses: list[Course]

    @classmethod
    def of(cls, usages: pl.DataFrame, vectors: Floats, sense: Ints, analysis: Analysis, shuffles: int) -> Self:
        return cls(usages, vectors, sense, _courses(usages, sense, analysis, shuffles))

    def has_turnover(self, alpha: float) -> bool:
        return any(course.trend in ("new", "lost") and course.p <= alpha for course in self.courses)

    def labelled(self) -> pl.DataFrame:
        centres = np.stack([self.vectors[self.sense == each].mean(axis=0) for each in range(self.sense.max() + 1)])
        return self.usages.with_columns(sense=self.sense + 1, typical=(self.vectors * centres[self.sense]).sum(axis=1))


def word_senses(space: Space, analysis: Analysis, changed: list[int]) -> tuple[pl.DataFrame, pl.DataFrame]:
    """Return the usages of all words, and the course of each sense of the words that have several.

    A usage gets its `unit`, its `sense`, and how `typical` it is: its mean cosine with the usages of that sense. A
    sense has a `trend` and a `change_at` only if it moved, in a word that has changed.
    """
    options, cluster = analysis.options, analysis.table.design.cluster
    shuffles = most_shuffles(options, 3 * space.usages.rows["word"].n_unique())
    words = {}
    for word, usages, vectors in space.by_word():
        usages = usages.with_columns(unit=cluster[usages["column"].to_numpy()])
        words[word] = _Word.of(usages, vectors, clusters.senses(vectors, usages["unit"].to_numpy()), analysis, shuffles)
    if unexplained := [word for word in words if word in changed and not words[word].has_turnover(options.alpha)]:
        reread = space.usages.rows.filter(pl.col("word").is_in(unexplained))
        masked = space.masked(reread)
        for word in unexplained:
            usages, vectors, *_ = words[word]
            sense = _with_turnover(usages, vectors, masked[(reread["word"] == word).to_numpy()], analysis, shuffles)
            if sense is not None:
                words[word] = _Word.of(usages, vectors, sense, analysis, shuffles)
    rows = [
        (word, number, *course, course.trend) for word in words for number, course in enumerate(words[word].courses, 1)
    ]
    courses = pl.DataFrame(rows, _COURSES, orient="row")
    courses = courses.with_columns(q=q_values(courses["p"].to_numpy()))
    has_moved = pl.col("word").is_in(changed) & (pl.col("q") <= options.alpha)
    date = pl.Series(analysis.table.periods).gather(courses["split"])
    courses = courses.with_columns(trend=pl.when(has_moved).then("trend"), change_at=pl.when(has_moved).then(date))
    return pl.concat(word.labelled() for word in words.values()), courses


def _with_turnover(
    usages: pl.DataFrame, vectors: Floats, masked: Floats, analysis: Analysis, shuffles: int
) -> Ints | None:
    """Return senses among which one is new or lost, or None if the masked vectors show no such sense.

    A model that sees the word leans towards the meanings that it knows for it, and so overlooks an unfamiliar one. With
    the word hidden it does not, but it then divides every word into many groups. So those groups are joined again by
    the ordinary vectors, except that the new or the lost ones stay apart from the rest.
    """
    group, period = clusters.senses(masked, usages["unit"].to_numpy()), usages["period"].to_numpy()
    units = units_of(usages, analysis.whole, analysis.options)
    split, p = units.separation(masked, shuffles)
    is_in = np.eye(group.max() + 1)[group]
    before, after = is_in[period < split].mean(axis=0), is_in[period >= split].mean(axis=0)
    trends = np.array([Course(split, p, *shares).trend for shares in zip(before, after, strict=True)])
    # One sense is often several small groups, so the new ones are tested together, and so are the lost ones.
    candidates = [
        is_turning
        for is_turning in (trends == "new", trends == "lost")
        if is_turning.any() and units.change_in_share(is_turning[group], shuffles).p <= analysis.options.alpha
    ]

    def overlap(is_turning: Bools) -> float:
        low, high = sorted([before[is_turning].sum(), after[is_turning].sum()])
        return low / high

    # A new sense pushes down the shares of all others, until some look lost, and the reverse. The sharper one is real.
    return clusters.joined(vectors, group, min(candidates, key=overlap)[group].astype(int)) if candidates else None


def _courses(usages: pl.DataFrame, group: Ints, analysis: Analysis, shuffles: int) -> list[Course]:
    """Date and test the change in the share of each group of a word's usages, if there are several."""
    period = usages["period"].to_numpy()
    if group.max() == 0 or period.min() == period.max():
        return []
    units, courses = units_of(usages, analysis.whole, analysis.options), []
    for number in range(group.max() + 1):
        is_in = group == number
        split, p = units.change_in_share(is_in, shuffles)
        courses.append(Course(split, p, float(is_in[period < split].mean()), float(is_in[period >= split].mean())))
    return courses
