"""Finding the senses of each word, and the course that each sense took over time."""

from typing import NamedTuple

import numpy as np
import polars as pl

from sparv_gramprof.core.arrays import Floats, Ints
from sparv_gramprof.embeddings import clusters
from sparv_gramprof.embeddings.space import Space
from sparv_gramprof.findings.analysis import Analysis
from sparv_gramprof.methods.contextual import most_shuffles, units_of
from sparv_gramprof.stats.significance.false_discoveries import q_values

_ABSENT, _MANY_TIMES = 0.15, 4
"""A sense is new if its share was below the first and then grew by the second. The same, backwards, makes it lost."""
_KINDS = {"new": 1, "lost": 2}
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


def word_senses(space: Space, analysis: Analysis, changed: list[int]) -> tuple[pl.DataFrame, pl.DataFrame]:
    """Return the usages of all words, and the course of each sense of the words that have several.

    A usage gets its `unit`, its `sense`, and how `typical` it is: its mean cosine with the usages of that sense. A
    sense has a `trend` and a `change_at` only if it moved, in a word that has changed.
    """
    words, options = list(space.by_word()), analysis.options
    shuffles = most_shuffles(options, 3 * len(words))
    of_changed = space.usages.rows.filter(pl.col("word").is_in(changed))
    masked = space.masked(of_changed) if changed else space.vectors[:0]
    labelled, rows = [], []
    for word, usages, vectors in words:
        usages = usages.with_columns(unit=analysis.table.design.cluster[usages["column"].to_numpy()])
        sense = None
        if word in changed:
            sense = _with_turnover(usages, vectors, masked[(of_changed["word"] == word).to_numpy()], analysis, shuffles)
        if sense is None:
            sense = clusters.senses(vectors, usages["unit"].to_numpy())
        centres = np.stack([vectors[sense == each].mean(axis=0) for each in range(sense.max() + 1)])
        labelled.append(usages.with_columns(sense=sense + 1, typical=(vectors * centres[sense]).sum(axis=1)))
        found = _courses(usages, sense, analysis, shuffles)
        rows += [(word, number, *course, course.trend) for number, course in enumerate(found, 1)]
    courses = pl.DataFrame(rows, _COURSES, orient="row")
    courses = courses.with_columns(q=q_values(courses["p"].to_numpy()))
    has_moved = pl.col("word").is_in(changed) & (pl.col("q") <= options.alpha)
    date = pl.Series(analysis.table.periods).gather(courses["split"])
    courses = courses.with_columns(trend=pl.when(has_moved).then("trend"), change_at=pl.when(has_moved).then(date))
    return pl.concat(labelled), courses


def _with_turnover(
    usages: pl.DataFrame, vectors: Floats, masked: Floats, analysis: Analysis, shuffles: int
) -> Ints | None:
    """Return senses among which one is new or lost, or None if the masked vectors show no such sense.

    A model that sees the word leans towards the meanings that it knows for it, and so overlooks an unfamiliar one. With
    the word hidden it does not, but it then divides every word into many groups. So those groups are joined again by
    the ordinary vectors, except that new and lost ones stay apart from the rest.
    """
    group, period = clusters.senses(masked, usages["unit"].to_numpy()), usages["period"].to_numpy()
    units = units_of(usages, analysis.whole, analysis.options)
    split, p = units.separation(masked, shuffles)
    is_in = np.eye(group.max() + 1)[group]
    shares = zip(is_in[period < split].mean(axis=0), is_in[period >= split].mean(axis=0), strict=True)
    kind = np.array([_KINDS.get(Course(split, p, *each).trend, 0) for each in shares])[group]
    # One sense is often several small groups, so those of a kind are tested together.
    for each in np.unique(kind[kind > 0]):
        if not units.change_in_share(kind == each, shuffles).p <= analysis.options.alpha:
            kind[kind == each] = 0
    return clusters.joined(vectors, group, kind) if kind.any() else None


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
