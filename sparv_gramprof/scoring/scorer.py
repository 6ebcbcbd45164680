"""Scoring one set of counts under any number of options, doing shared work once."""

from collections.abc import Callable
from typing import Any, TypeVar

import numpy as np
import polars as pl

from sparv_gramprof.changes import Changes, conform
from sparv_gramprof.counts import FILLER, Counts
from sparv_gramprof.errors import ConfigError
from sparv_gramprof.files import digest
from sparv_gramprof.options import Options
from sparv_gramprof.options.families import FamilyOptions
from sparv_gramprof.options.lemmas import LemmaOptions
from sparv_gramprof.options.texts import TextOptions
from sparv_gramprof.scoring import coverage, descriptions
from sparv_gramprof.scoring.changepoints import change_points
from sparv_gramprof.scoring.comparison import Comparison, comparisons, filled_periods, uses_units
from sparv_gramprof.scoring.examples import draw_examples
from sparv_gramprof.scoring.findings import find, locate
from sparv_gramprof.scoring.measuring import Measured, measure
from sparv_gramprof.scoring.table import Table, tabulate
from sparv_gramprof.scoring.vectors import Vectors, make_vectors
from sparv_gramprof.scoring.verdicts import judge, ranked, strongest
from sparv_gramprof.scoring.word_picture import word_picture

T = TypeVar("T")
_KEPT = 6
_FEWEST_QUOTED = 5


class Scorer:
    """Scores counts. It keeps its latest intermediate results, so that variants of the options cost little."""

    def __init__(self, counts: Counts) -> None:
        self._counts = counts
        self._kept: dict[str, dict[str, Any]] = {}

    def score(self, options: Options, details: bool = True) -> Changes:
        """Return the results. Without `details`, only scores, categories, change points, pairs and periods."""
        self._check(options)
        table = self.table(options)
        compared = comparisons(table, options)
        vectors = self._vectors(table, options)
        measured = [self._measured(vectors, comparison, options, len(compared)) for comparison in compared]
        findings = [find(vectors, *each, options) for each in zip(compared, measured, strict=True)]
        presence, sizes = coverage.category_presence(vectors), coverage.period_sizes(table)
        tables = _verdicts([found.words for found in findings], compared, presence, options)
        scores = tables["scores"]
        best_first = -pl.col("score").round(9)
        tables["categories"] = _in_order([found.categories for found in findings], scores, best_first, "category")
        scored = scores.with_columns(pl.when(pl.col("score").is_not_nan()).then("word"))
        tables["contributions"] = _in_order([found.contributions for found in findings], scored, best_first, "family")
        if details and FILLER in options.scored_families:
            tables["word_picture"] = _word_pictures(vectors, scores, compared, measured)
        changed = tables.get("pairs", scores).filter(pl.col("status") == "changed").drop_nulls("cell")
        tables["changepoints"] = pl.concat(
            change_points(
                changed.filter(pl.col("pair") == pair), vectors, comparison, result.effects if result else None
            )
            for pair, (comparison, result) in enumerate(zip(compared, measured, strict=True))
        )
        words = table.words.hstack(descriptions.attestations(table))
        tables = {name: frame.hstack(words[frame["word"].to_numpy()]) for name, frame in tables.items()}
        omitted = coverage.left_out(table)
        tables |= {"periods": sizes, "coverage": presence, "left_out": omitted}
        if details:
            tables |= self._details(vectors, tables["scores"], compared, sizes, options)
        notes = [*coverage.coverage_notes(sizes, presence, omitted), *table.vocabulary.notes]
        notes += table.design.notes if options.labels == "test" else []
        notes += [note for found in findings for note in found.notes][:3]
        if len(compared[0].periods) < len(filled_periods(table)) and options.compare == "all":
            notes.append("This method compares two periods, so the first was compared with the last (see `compare`).")
        run = {"axis": table.design.placing.axis, "unit": table.design.kind if uses_units(options) else None}
        exact = options.distance in ("cosine", "jsd")
        return Changes({name: conform(name, frame, exact) for name, frame in tables.items()}, notes, run)

    def table(self, options: Options) -> Table:
        """Return the counts by word and unit."""
        return self._once("table", _table_key(options), lambda: tabulate(self._counts, options))

    def _check(self, options: Options) -> None:
        for key, needed in (("families", options.counted_families), ("attributes", set(options.attributes))):
            if missing := needed.difference(self._counts.settings[key]):
                raise ConfigError(
                    f"sparv_gramprof.{key}: the counts were made without {', '.join(sorted(missing))}.",
                    hint=f"Count again with these options, or set {key} to {self._counts.settings[key]}.",
                )

    def _once(self, kind: str, key: Any, make: Callable[[], T]) -> T:
        kept, name = self._kept.setdefault(kind, {}), digest(key)
        kept[name] = kept.pop(name) if name in kept else make()
        if len(kept) > _KEPT:
            del kept[next(iter(kept))]
        return kept[name]

    def _vectors(self, table: Table, options: Options) -> Vectors:
        scorable = Comparison(table, filled_periods(table)).scorable(options)
        return self._once("vectors", _vectors_key(options), lambda: make_vectors(table, options, scorable))

    def _measured(self, vectors: Vectors, comparison: Comparison, options: Options, compared: int) -> Measured | None:
        if not uses_units(options):
            return None
        tests = compared if options.labels == "test" else 0
        key = [_vectors_key(options), comparison.periods.tolist(), options.min_texts]
        key += [tests, options.alpha, options.max_permutations] if tests else []
        return self._once("measured", key, lambda: measure(vectors, comparison, options, tests))

    def _details(
        self, vectors: Vectors, scores: pl.DataFrame, compared: list[Comparison], sizes: pl.DataFrame, options: Options
    ) -> dict[str, pl.DataFrame]:
        table = vectors.table
        whole = Comparison(table, filled_periods(table))
        is_whole = len(compared[0].periods) == len(whole.periods)
        measured = self._measured(vectors, whole, options, int(is_whole))
        profiles, classes = descriptions.profiles(
            make_vectors(table, options), (vectors, whole.periods, measured.effects) if measured else None
        )
        # The paper's labels make every hapax new or lost; those are not worth quoting.
        appears = pl.col("status").is_in(["new", "lost"]) & (pl.col("tokens") >= _FEWEST_QUOTED)
        notable = scores.filter((pl.col("status") == "changed") | appears | pl.col("target").is_not_null())
        shown = whole.tokens.sum(axis=1) >= (options.min_count if options.targets is None else 1)
        tables = {
            "profiles": profiles,
            "word_classes": classes,
            "frequencies": descriptions.frequencies(table, sizes["tokens"].to_numpy()),
            "forms": descriptions.forms(table, shown),
        }
        if options.sentences and options.examples and len(notable):
            tables["examples"] = draw_examples(table, _sides(notable, compared), options)
        return tables


def _table_key(options: Options) -> Any:
    return options.as_dict(TextOptions, LemmaOptions)


def _vectors_key(options: Options) -> Any:
    return [_table_key(options), options.as_dict(FamilyOptions), options.scored_families]


def _verdicts(
    evidence: list[pl.DataFrame], compared: list[Comparison], presence: pl.DataFrame, options: Options
) -> dict[str, pl.DataFrame]:
    """Return `scores`, and `pairs` if there are several comparisons."""
    pairs = pl.concat(words.with_columns(pair=pair) for pair, words in enumerate(evidence))
    tables = {"scores": strongest(pairs, options), "pairs": pairs} if len(compared) > 1 else {"scores": pairs}
    jumps = presence.filter("jump")["category"].implode()
    for name, words in tables.items():
        words = judge(words, options)
        if name == "pairs":
            words = words.filter(pl.col("status").ne_missing("too_rare") | (options.targets is not None))
        words = pl.concat(locate(words.filter(pl.col("pair") == pair), each) for pair, each in enumerate(compared))
        tables[name] = ranked(words.with_columns(annotation_jump=pl.col("category").is_in(jumps)), options)
    return tables


def _in_order(by_pair: list[pl.DataFrame], scores: pl.DataFrame, *order: pl.Expr | str) -> pl.DataFrame:
    """Return each word's rows from the comparison that `scores` reports, in the order of `scores`."""
    rows = pl.concat(frame.with_columns(pair=pair) for pair, frame in enumerate(by_pair))
    return rows.join(scores.select("word", "pair").with_row_index("rank"), on=["word", "pair"]).sort("rank", *order)


def _word_pictures(
    vectors: Vectors, scores: pl.DataFrame, compared: list[Comparison], measured: list[Measured | None]
) -> pl.DataFrame:
    """Return the word pictures, each with the same before and after as its word has in `scores`."""
    pictures = []
    for pair, (comparison, result) in enumerate(zip(compared, measured, strict=True)):
        split = scores.sort("word").select(pl.col("split").fill_null(0) * (pl.col("pair") == pair)).to_series()
        pictures.append(word_picture(vectors, comparison, split.to_numpy(), result.effects if result else None))
    total, count = (pl.col(f"{name}_before") + pl.col(f"{name}_after") for name in ("total", "count"))
    return _in_order(pictures, scores, -total, "slot", -count, "filler")


def _sides(notable: pl.DataFrame, compared: list[Comparison]) -> pl.DataFrame:
    """Return the two sides of each finding, as `draw_examples` wants them."""
    periods = np.array([comparison.periods for comparison in compared])
    pair, split = notable["pair"].to_numpy(), notable["split"].fill_null(1).to_numpy()
    notable = notable.select("word", "category", "value").with_row_index("rank")
    before = notable.with_columns(side=pl.lit("before"), first=periods[pair, 0], last=periods[pair, split - 1])
    after = notable.with_columns(side=pl.lit("after"), first=periods[pair, split], last=periods[pair, -1])
    return pl.concat([before, after]).sort("rank", maintain_order=True).drop("rank")
