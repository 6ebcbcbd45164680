"""All that the tables of results are made from."""

from dataclasses import dataclass
from functools import cached_property

import polars as pl

from sparv_gramprof.config import Options
from sparv_gramprof.embeddings.space import Space
from sparv_gramprof.methods.method import Assessment, Method
from sparv_gramprof.methods.trends import frequency_trends
from sparv_gramprof.profiles import coverage
from sparv_gramprof.profiles.comparison import Comparison
from sparv_gramprof.profiles.table import Table
from sparv_gramprof.profiles.vectors import Vectors


@dataclass(frozen=True)
class Analysis:
    """One set of counts, assessed under one set of options.

    Attributes:
        options: The options.
        method: The method that they describe.
        all_vectors: The profiles of all words and word classes.
        whole: All periods that have texts.
        assessments: One for each comparison. The column `pair` of a table is a place in this list.
        space: The usages that a language model has read, under `method: contextual`.
    """

    options: Options
    method: Method
    all_vectors: Vectors
    whole: Comparison
    assessments: list[Assessment]
    space: Space | None = None

    @property
    def table(self) -> Table:
        """The counts by word and unit."""
        return self.whole.table

    @property
    def vectors(self) -> Vectors:
        """The profiles that were assessed, to which the columns `vector` and `cell` refer."""
        return self.all_vectors.scorable

    @property
    def span(self) -> Comparison:
        """All periods that some comparison has."""
        return self.assessments[0].comparison if len(self.assessments) == 1 else self.whole

    @cached_property
    def trends(self) -> pl.DataFrame | None:
        """The words' trends in frequency over the `span`, if the method tests."""
        permutations = self.method.criterion.permutations
        return frequency_trends(self.span, permutations, self.options.min_texts) if permutations else None

    @cached_property
    def period_sizes(self) -> pl.DataFrame:
        """The table `periods`."""
        return coverage.period_sizes(self.table)

    @cached_property
    def presence(self) -> pl.DataFrame:
        """The table `coverage`."""
        return coverage.category_presence(self.vectors)

    @cached_property
    def left_out(self) -> pl.DataFrame:
        """The table `left_out`."""
        return coverage.left_out(self.table)

    def by_pair(self, words: pl.DataFrame) -> list[tuple[pl.DataFrame, Assessment]]:
        """Return the rows of each comparison, with its assessment."""
        return [(words.filter(pl.col("pair") == pair), each) for pair, each in enumerate(self.assessments)]
