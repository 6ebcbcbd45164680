"""From counts to the same counts with one word for all spellings, and the account of what was merged."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import NamedTuple

import numpy as np
import polars as pl

from sparv_gramprof.config.groups.lemmas import LemmaOptions
from sparv_gramprof.core.saved import saved
from sparv_gramprof.design.timeline import Timeline
from sparv_gramprof.lexicon.rules import Lexicon
from sparv_gramprof.model.counts import Counts
from sparv_gramprof.model.word_forms import WordForms
from sparv_gramprof.spelling.doubts import OldForms, doubts
from sparv_gramprof.spelling.learning import Learned, learn_rules
from sparv_gramprof.spelling.listing import old_spellings, respelled_tokens
from sparv_gramprof.spelling.lone_words import lone_rules
from sparv_gramprof.spelling.matching import followed, match_forms
from sparv_gramprof.spelling.mending import Mends
from sparv_gramprof.spelling.pairs import FEWEST_TEXTS, judged_pairs
from sparv_gramprof.spelling.reading import read_usage
from sparv_gramprof.spelling.refiling import Refiling, refiled
from sparv_gramprof.spelling.reforms import reform_tables
from sparv_gramprof.spelling.substitutions import END
from sparv_gramprof.spelling.usage import Usage


@dataclass(frozen=True, eq=False)
class Respelled:
    """Counts with their spellings merged, for one timeline.

    Attributes:
        counts: Those counts.
        tables: `spellings`, `respelled`, `reforms` and `reform_curves`, as far as there is anything in them.
        old_forms: Where the old forms are used and how they are tagged, if there are any.
        refiling: What was changed in the counts, if anything.
    """

    counts: Counts
    tables: dict[str, pl.DataFrame] = field(default_factory=dict)
    old_forms: OldForms | None = None
    refiling: Refiling | None = None


def respell(counts: Counts, forms: Callable[[], WordForms], timeline: Timeline, options: LemmaOptions) -> Respelled:
    """Learn the respellings of the texts that have a period, and merge them.

    Args:
        counts: The counts as they were made.
        forms: Reads their word forms.
        timeline: The periods, which give the order of the texts.
        options: They name the user's aliases, which win. A word that is its own alias is kept apart.
    """
    if not counts.settings["has_sentences"] or not counts.parts or np.sum(timeline.period >= 0) < 2 * FEWEST_TEXTS:
        return Respelled(counts)
    aliases = counts.settings["lexicon"]["aliases"] | Lexicon.of(options).aliases
    inputs = [counts.key, aliases, timeline.key]
    found = saved(counts.cache, "spellings", inputs, partial(_learn, counts, forms, timeline, aliases))
    counts = refiled(counts, found.refiling) if found.refiling else counts
    return Respelled(counts, found.tables, found.old_forms, found.refiling)


class _Found(NamedTuple):
    tables: dict[str, pl.DataFrame]
    refiling: Refiling | None = None
    old_forms: OldForms | None = None


def _learn(counts: Counts, read: Callable[[], WordForms], timeline: Timeline, aliases: dict[str, str]) -> _Found:
    usage, analyses = read_usage(read(), timeline, counts.texts["tokens"].to_numpy()), read().analyses
    learned, pairs = find_pairs(usage, [lemma.lower() for variant, lemma in aliases.items() if variant == lemma])
    tables = reform_tables(usage, pairs, learned, timeline)
    if not len(pairs):
        return _Found(tables)
    # The head of a phrase stays with its phrase, however it is spelled.
    phrases = {phrase: phrase for phrase in counts.settings.get("phrases") or ()}
    mends = Mends.of(pairs, analyses, aliases | phrases)
    tables["respelled"] = respelled_tokens(pairs, analyses, mends)
    spellings = old_spellings(tables["respelled"], mends, analyses["lemma"].unique(), aliases)
    tables["spellings"] = spellings.filter(~pl.col("is_ending"))
    forms, words = (dict(each.select("old", "new").rows()) for each in (pairs.filter(~pl.col("is_ending")), spellings))
    old_forms = OldForms(usage.only(pairs["old"]), doubts(pairs, analyses, mends))
    return _Found(tables, Refiling(mends, forms, words), old_forms)


def find_pairs(usage: Usage, apart: Sequence[str] = ()) -> tuple[list[Learned], pl.DataFrame]:
    """Return the rules, and the pairs of forms that they join. The forms in `apart` are not respelled.

    A pair has `old`, `new`, the numbers of its `rules`, their names as `rule`, and whether it `is_ending`.
    """
    judged = judged_pairs(usage)
    learned = learn_rules(usage, judged)
    pairs = match_forms(usage, learned, np.arange(len(usage.forms)))
    if lone := lone_rules(usage, judged, learned, pairs["old"]):
        fits = (usage.forms + END).str.contains_any([each.rule.pattern for each in lone])
        more = match_forms(usage, lone, np.flatnonzero(fits & ~usage.forms.is_in(pairs["old"].implode())))
        pairs = pl.concat([pairs, more.with_columns(pl.col("rules") + len(learned))])
        learned += lone
    names = pl.element().replace_strict(range(len(learned)), [each.name for each in learned], return_dtype=pl.String)
    endings = [number for number, each in enumerate(learned) if each.kind == "ending"]
    return learned, followed(pairs.filter(~pl.col("old").is_in(apart))).with_columns(
        rule=pl.col("rules").list.eval(names).list.join(", "),
        is_ending=pl.col("rules").list.eval(pl.element().is_in(endings)).list.any(),
    )
