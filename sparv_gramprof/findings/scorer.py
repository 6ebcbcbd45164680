"""Scoring one set of counts under any number of options, doing shared work once."""

from collections.abc import Callable
from typing import Any, TypeVar

from sparv_gramprof.config import Options
from sparv_gramprof.config.families import FamilyOptions
from sparv_gramprof.config.lemmas import LemmaOptions
from sparv_gramprof.config.texts import TextOptions
from sparv_gramprof.core.files import digest
from sparv_gramprof.errors import ConfigError
from sparv_gramprof.findings import profile_tables
from sparv_gramprof.findings.evidence import find
from sparv_gramprof.findings.score_tables import result_tables
from sparv_gramprof.findings.word_tables import detail_tables, word_pictures
from sparv_gramprof.methods.measuring import Measured, measure
from sparv_gramprof.model.changes import Changes, conform
from sparv_gramprof.model.counts import FILLER, FUNCTION, Counts
from sparv_gramprof.profiles import coverage
from sparv_gramprof.profiles.comparison import Comparison, comparisons, filled_periods, uses_units
from sparv_gramprof.profiles.table import Table, tabulate
from sparv_gramprof.profiles.unmatched import idle_settings
from sparv_gramprof.profiles.vectors import Vectors, make_vectors

T = TypeVar("T")
_KEPT = 6


class Scorer:
    """Scores counts. It keeps its latest intermediate results, so that variants of the options cost little."""

    def __init__(self, counts: Counts) -> None:
        self._counts = counts
        self._kept: dict[str, dict[str, Any]] = {}

    def score(self, options: Options, details: bool = True) -> Changes:
        """Return the results. Without `details`, no profiles, frequencies, word pictures or examples."""
        self._check(options)
        table = self.table(options)
        compared = comparisons(table, options)
        vectors = self._vectors(table, options)
        measured = [self._measured(vectors, comparison, options, len(compared)) for comparison in compared]
        findings = [find(vectors, *each, options) for each in zip(compared, measured, strict=True)]
        presence, sizes = coverage.category_presence(vectors), coverage.period_sizes(table)
        tables = result_tables(vectors, compared, measured, findings, presence, options)
        if details and FILLER in options.scored_families:
            tables["word_picture"] = word_pictures(vectors, tables["scores"], compared, measured)
        words = table.words.hstack(profile_tables.attestations(table))
        tables = {name: frame.hstack(words[frame["word"].to_numpy()]) for name, frame in tables.items()}
        tables["scores"] = tables["scores"].filter(profile_tables.is_listed(table)[tables["scores"]["word"].to_numpy()])
        omitted = coverage.left_out(table)
        tables |= {"periods": sizes, "coverage": presence, "left_out": omitted}
        if details:
            whole = Comparison(table, filled_periods(table))
            overall = self._measured(vectors, whole, options, int(len(compared[0].periods) == len(whole.periods)))
            tables |= detail_tables(vectors, tables["scores"], compared, whole, overall, options)
        notes = [*idle_settings(table, options), *coverage.coverage_notes(sizes, presence, omitted, options)]
        notes += table.vocabulary.notes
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
        is_parsed = self._counts.settings["has_sentences"] and self._counts.texts["with_parse"].sum()
        if set(options.scored_families) <= {FILLER, FUNCTION} and not is_parsed:
            raise ConfigError(
                f"sparv_gramprof.method: '{options.method}' with these families compares the words in dependency "
                "slots, and the corpus has no parsed sentences.",
                hint="Give the corpus a dependency parse, or use the default method and families.",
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
        key = [_vectors_key(options), comparison.periods.tolist(), options.min_texts, options.filter, options.margin]
        key += [tests, options.alpha, options.max_permutations] if tests else []
        return self._once("measured", key, lambda: measure(vectors, comparison, options, tests))


def _table_key(options: Options) -> Any:
    return [options.as_dict(TextOptions, LemmaOptions), options.compare == "all"]


def _vectors_key(options: Options) -> Any:
    return [_table_key(options), options.as_dict(FamilyOptions), options.scored_families]
