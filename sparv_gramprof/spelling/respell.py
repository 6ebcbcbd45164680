"""From counts to the same counts with one word for all spellings, and the account of what was merged."""

from dataclasses import dataclass, field, replace

import numpy as np
import polars as pl

from sparv_gramprof.config.lemmas import LemmaOptions
from sparv_gramprof.core.arrays import Ints
from sparv_gramprof.core.matrices import grouping
from sparv_gramprof.design.timeline import Placing
from sparv_gramprof.lexicon.rules import Lexicon
from sparv_gramprof.model.counts import Counts
from sparv_gramprof.spelling.alternations import find_alternations
from sparv_gramprof.spelling.doubts import OldForms, doubts
from sparv_gramprof.spelling.learning import Learned, learn_rules
from sparv_gramprof.spelling.listing import old_spellings, respelled_tokens
from sparv_gramprof.spelling.matching import match_forms
from sparv_gramprof.spelling.mending import Mends
from sparv_gramprof.spelling.pairs import FEWEST_TEXTS
from sparv_gramprof.spelling.reading import read_forms
from sparv_gramprof.spelling.refiling import refiled
from sparv_gramprof.spelling.reforms import describe_change
from sparv_gramprof.spelling.usage import Usage

_ALPHA = 0.05


@dataclass(frozen=True)
class Respelled:
    """Counts with their spellings merged.

    Attributes:
        counts: Those counts.
        tables: `spellings`, `respelled`, `reforms` and `reform_curves`, as far as there is anything in them.
        old_forms: Where the old forms are used and how they are tagged, if there are any.
    """

    counts: Counts
    tables: dict[str, pl.DataFrame] = field(default_factory=dict)
    old_forms: OldForms | None = None


def respell(counts: Counts, placing: Placing, options: LemmaOptions) -> Respelled:
    """Learn the respellings of the texts that have a period, and merge them.

    Args:
        counts: The counts as they were made.
        placing: The periods, which give the order of the texts.
        options: They name the user's aliases, which win. A word that is its own alias is kept apart.
    """
    if not counts.settings["has_sentences"] or not counts.parts or np.sum(placing.period >= 0) < 2 * FEWEST_TEXTS:
        return Respelled(counts)
    usage, analyses = read_forms(counts, placing)
    learned = learn_rules(usage)
    aliases = counts.settings["lexicon"]["aliases"] | Lexicon.of(options).aliases
    apart = [lemma.lower() for variant, lemma in aliases.items() if variant == lemma]
    pairs = _named(match_forms(usage, learned, apart), learned)
    tables = _reforms(usage, pairs, learned, placing)
    if not len(pairs):
        return Respelled(counts, tables)
    mends = Mends.of(pairs, analyses, aliases)
    tables["respelled"] = respelled_tokens(pairs, analyses, mends)
    spellings = old_spellings(tables["respelled"], mends, analyses["lemma"].unique(), aliases)
    tables["spellings"] = spellings.filter(~pl.col("is_ending"))
    forms = dict(pairs.filter(~pl.col("is_ending")).select("old", "new").rows())
    counts = refiled(counts, mends, forms, dict(spellings.select("old", "new").rows()))
    return Respelled(counts, tables, OldForms(usage, doubts(pairs, analyses, mends)))


def _named(pairs: pl.DataFrame, learned: list[Learned]) -> pl.DataFrame:
    """Add the names of each pair's rules as `rule`, and whether it `is_ending`: whether an ending changes."""
    rules = pairs["rules"].to_list()
    names = [", ".join(learned[rule].rule.name for rule in each) for each in rules]
    is_ending = [any(learned[rule].is_ending for rule in each) for each in rules]
    return pairs.with_columns(rule=pl.Series(names, dtype=pl.String), is_ending=pl.Series(is_ending, dtype=pl.Boolean))


def _reforms(usage: Usage, pairs: pl.DataFrame, learned: list[Learned], placing: Placing) -> dict[str, pl.DataFrame]:
    """Return the tables `reforms` and `reform_curves`. Rules that make the same substitution are one reform."""
    alike: dict[tuple[str, str, bool], list[int]] = {}
    for number, each in enumerate(learned):
        alike.setdefault((each.rule.old, each.rule.new, each.is_ending), []).append(number)
    changes = []
    for (*_, is_ending), numbers in alike.items():
        name, is_here = ", ".join(learned[number].rule.name for number in numbers), pl.element().is_in(numbers)
        shown = pairs.filter(pl.col("rules").list.eval(is_here).list.any())
        shown = shown.with_columns(is_pure=pl.col("rules").list.eval(is_here).list.all())
        changes.append((name, "ending" if is_ending else "spelling", usage, shown))
    modern = _modernised(usage, pairs.filter(~pl.col("is_ending")))
    for (name,), shown in find_alternations(modern, pairs, _ALPHA).partition_by("change", as_dict=True).items():
        name = "{old} → {new}".format(**shown.row(0, named=True)) if len(shown) == 1 else name
        changes.append((name, "ending", modern, shown.with_columns(is_pure=True)))

    period = _period_of_columns(usage.column, placing.period)
    rows, curves = [], []
    for name, kind, forms, shown in changes:
        if len(shown):
            row, curve = describe_change(forms, shown, period, placing.labels)
            rows.append({"change": name, "kind": kind} | row)
            curves.append(curve.with_columns(change=pl.lit(name)))
    if not rows:
        return {}
    reforms = pl.from_dicts(rows, infer_schema_length=None).sort("kind", "tokens", "change", descending=True)
    return {"reforms": reforms, "reform_curves": pl.concat(curves)}


def _modernised(usage: Usage, pairs: pl.DataFrame) -> Usage:
    """Return the usage with the counts of each old form moved to its new one."""
    row = np.arange(len(usage.forms))
    row[usage.rows(pairs["old"])] = usage.rows(pairs["new"])
    return replace(usage, counts=grouping(row, len(row)) @ usage.counts)


def _period_of_columns(column: Ints, period: Ints) -> Ints:
    found = np.zeros(column.max() + 1, np.int64)
    found[column[column >= 0]] = period[column >= 0]
    return found
