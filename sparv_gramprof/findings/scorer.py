"""Scoring one set of counts under any number of options, doing shared work once."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import lru_cache, partial
from itertools import repeat
from pathlib import Path
from typing import Any

from sparv_gramprof.config import Options
from sparv_gramprof.config.stages import ProfileSettings, TableSettings
from sparv_gramprof.core.files import fingerprint
from sparv_gramprof.core.parallel import Progress
from sparv_gramprof.core.saved import Recent, saved
from sparv_gramprof.embeddings.space import embed
from sparv_gramprof.errors import ConfigError
from sparv_gramprof.findings.analysis import Analysis
from sparv_gramprof.findings.tables import make_tables
from sparv_gramprof.methods import contextual
from sparv_gramprof.methods.measuring import EffectSettings, Measured, measure
from sparv_gramprof.methods.method import Method
from sparv_gramprof.model.changes import Changes
from sparv_gramprof.model.counts import FILLER, FUNCTION, Counts
from sparv_gramprof.profiles.comparison import Comparison, all_periods, comparisons
from sparv_gramprof.profiles.coverage import coverage_notes
from sparv_gramprof.profiles.table import Table, tabulate
from sparv_gramprof.profiles.unmatched import idle_settings
from sparv_gramprof.profiles.vectors import Vectors, make_vectors

_KEPT = 6


class Scorer:
    """Scores counts: `Counts` → `Table` → `Vectors` → `Measured` → `Assessment` → `Changes`.

    The costly stages keep their latest results, so that variants of the options cost little. Each is a function of the
    stage before it and of its own settings, and those arguments are its cache key.
    """

    def __init__(self, counts: Counts, progress: Progress | None = None) -> None:
        self._counts, self._progress = counts, progress
        self._recent = Recent(_KEPT)
        self._tabulate = lru_cache(_KEPT)(partial(tabulate, counts, recent=self._recent))
        self._comparisons = lru_cache(_KEPT)(comparisons)
        self._make_vectors = lru_cache(_KEPT)(make_vectors)
        self._measure = lru_cache(_KEPT)(measure)

    def table(self, options: Options) -> Table:
        """Return the counts by word and unit."""
        return self._tabulate(TableSettings.of(options), Method.of(options).effects is not None)

    def score(self, options: Options, details: bool = True, cache: Path | None = None) -> Changes:
        """Return the results. Without `details`, no profiles, frequencies, word pictures or examples.

        With a `cache` folder, the permutation tests are shared with other processes that score the same counts.
        """
        analysis = self._analyse(options, cache)
        design = analysis.table.design
        unit, reason = (design.kind, design.reason) if analysis.method.effects else (None, None)
        run: dict[str, Any] = {"axis": design.timeline.axis, "unit": unit, "unit_reason": reason}
        run |= {
            "axis_is_time": design.timeline.is_time,
            "periods": design.timeline.ends,
            "compared": analysis.span.names(),
            "texts_compared": analysis.period_sizes["texts"].sum(),
            "has_sentences": analysis.table.counts.settings["has_sentences"],
        }
        run |= {"model_version": analysis.space.version} if analysis.space else {}
        return Changes(make_tables(analysis, details), _notes(analysis), run)

    def _analyse(self, options: Options, cache: Path | None) -> Analysis:
        self._check(options)
        method, table = Method.of(options), self.table(options)
        compared = self._comparisons(table, many_periods=method.effects is not None)
        vectors = self._make_vectors(table, ProfileSettings.of(options))
        measured = self._measured(vectors.scorable, compared, options, cache) if method.effects else repeat(None)
        assessments = [method.assess(vectors.scorable, *each) for each in zip(compared, measured, strict=False)]
        whole = all_periods(table)
        whole = compared[0] if len(compared[0].periods) == len(whole.periods) else whole
        analysis = Analysis(options, method, vectors, whole, assessments)
        return self._by_meaning(analysis, measured) if options.method == "contextual" else analysis

    def _by_meaning(self, analysis: Analysis, measures: Iterable[Measured | None]) -> Analysis:
        """Assess words anew by their usages. Their grammar has chosen some of them, and goes on to explain them."""
        table, options = analysis.table, analysis.options
        words = contextual.chosen_words(table, options, analysis.method, analysis.assessments)
        space = embed(table, words, options.embeddings, self._progress)
        assessments = [
            contextual.assess(space, analysis.vectors, each.comparison, measured, options, len(analysis.assessments))
            for each, measured in zip(analysis.assessments, measures, strict=False)
            if measured
        ]
        return replace(analysis, assessments=assessments, space=space)

    def _measured(
        self, vectors: Vectors, compared: Sequence[Comparison], options: Options, cache: Path | None
    ) -> list[Measured]:
        method = Method.of(options)
        effects, permutations = method.effects, method.criterion.permutations
        assert effects
        if permutations is None:
            return [self._measure(vectors, comparison, effects) for comparison in compared]

        def test() -> tuple[EffectSettings, list[Measured]]:
            return effects, [measure(vectors, each, effects, permutations, len(compared)) for each in compared]

        stages = repr([TableSettings.of(options), ProfileSettings.of(options), options.min_texts, permutations])
        inputs = [self._counts.key, stages, list(map(fingerprint, options.analysed_files))]
        step = "permutation-tests"
        tested_with, tested = self._recent.result(step, inputs, lambda: saved(cache, step, inputs, test))
        if tested_with == effects:
            return tested
        # The tests do not depend on how the size of a change is measured.
        return [
            replace(each, effects=self._measure(vectors, comparison, effects).effects)
            for each, comparison in zip(tested, compared, strict=True)
        ]

    def _check(self, options: Options) -> None:
        if options.method == "contextual":
            contextual.check(self._counts, options)
        for key, needed in (("families", options.counted_families), ("attributes", set(options.attributes))):
            if missing := needed.difference(self._counts.settings[key]):
                raise ConfigError(
                    f"sparv_gramprof.{key}: the counts were made without {', '.join(sorted(missing))}.",
                    hint=f"Count again with these options, or set {key} to {self._counts.settings[key]}.",
                )
        is_parsed = self._counts.settings["has_sentences"] and self._counts.texts["with_parse"].sum()
        if set(options.scored_families) <= {FILLER, FUNCTION} and not is_parsed:
            raise ConfigError(
                f"sparv_gramprof.method: '{options.method}' with these families compares the words in dependency "
                "slots, and the corpus has no parsed sentences.",
                hint="Give the corpus a dependency parse, or use the default method and families.",
            )


def _notes(analysis: Analysis) -> list[str]:
    """Say what limits the results."""
    table, options = analysis.table, analysis.options
    notes = list(idle_settings(table, options))
    notes += coverage_notes(analysis.period_sizes, analysis.presence, analysis.left_out, options.lemma_attribute)
    notes += table.vocabulary.notes
    if options.spelling and table.counts.settings["lemmas"] is not None and table.counts.settings["has_sentences"]:
        notes.append("Only the targets were counted, so their other spellings may be missing. Give those as aliases.")
    notes += table.design.notes if analysis.method.criterion.permutations else []
    notes += [note for assessment in analysis.assessments for note in assessment.notes][:3]
    if analysis.space and options.targets is None and table.scorable.sum() > options.embeddings.words:
        notes.append(
            f"The language model read at most {options.embeddings.words:,} words: the findings of the default method "
            "and the commonest content words. For others, raise `embeddings.words` or name `targets`."
        )
    if options.compare == "all" and analysis.assessments[0].comparison is not analysis.whole:
        notes.append("This method compares two periods, so the first was compared with the last (see `compare`).")
    return notes
