"""The tables of results, and the function that makes each. Their columns are declared in `model/changes.py`."""

from collections.abc import Callable, Mapping
from functools import partial

import polars as pl

from sparv_gramprof.findings import profile_tables
from sparv_gramprof.findings.analysis import Analysis
from sparv_gramprof.findings.examples import example_tables
from sparv_gramprof.findings.groups import add_groups, groups
from sparv_gramprof.findings.replacements import add_replacements, replacements
from sparv_gramprof.findings.senses import sense_tables
from sparv_gramprof.findings.status import judge
from sparv_gramprof.findings.values import values
from sparv_gramprof.findings.word_picture import word_picture
from sparv_gramprof.model.changes import SCHEMAS, conform
from sparv_gramprof.model.counts import FILLER
from sparv_gramprof.profiles.coverage import copies

Tables = Mapping[str, pl.DataFrame]
Maker = Callable[[Analysis, Tables], pl.DataFrame | None]
"""Makes a table, given those made before it, or returns None if the run has no such table. A table about words needs
only their number, `word`: `lemma` and `pos` are added."""

_BEST_FIRST = -pl.col("score").round(9)


def make_tables(analysis: Analysis, details: bool) -> dict[str, pl.DataFrame]:
    """Return `scores` and the tables of `ALWAYS`, and with `details` also those of `DETAILS`."""
    tables = judge(analysis)
    tables["replacements"] = replacements(tables["scores"], analysis)
    tables["scores"] = add_groups(add_replacements(tables["scores"], tables["replacements"], analysis), analysis)
    if details:
        # Examples come first, so that the corpus is not read while the large tables are in memory.
        tables["values"] = values(tables["scores"], analysis)
        tables |= example_tables(analysis, tables["scores"], tables["values"])
    for name, make in (ALWAYS | DETAILS if details else ALWAYS).items():
        if (table := make(analysis, tables)) is not None:
            tables[name] = table
    if details:
        tables |= sense_tables(analysis, tables["scores"])
    is_listed = profile_tables.is_listed(analysis.table)
    tables["scores"] = tables["scores"].filter(is_listed[tables["scores"]["word"].to_numpy()])
    for name, table in tables.items():
        if "lemma" in SCHEMAS[name] and "lemma" not in table.columns:
            table = table.hstack(profile_tables.named(analysis.table, table["word"].to_numpy()))
        tables[name] = conform(name, table, analysis.method.is_exact)
    return tables


def _categories(analysis: Analysis, tables: Tables) -> pl.DataFrame:
    by_pair = [assessment.categories.frame for assessment in analysis.assessments]
    return _as_in_scores(by_pair, tables["scores"], _BEST_FIRST, "category")


def _contributions(analysis: Analysis, tables: Tables) -> pl.DataFrame:
    scored = tables["scores"].filter(pl.col("score").is_not_nan())
    return _as_in_scores([each.contributions for each in analysis.assessments], scored, _BEST_FIRST, "family")


def _changepoints(analysis: Analysis, tables: Tables) -> pl.DataFrame:
    changed = tables.get("pairs", tables["scores"]).filter(pl.col("status") == "changed").drop_nulls("cell")
    return (
        changed.sort("pair", maintain_order=True)
        .select("word", "category", "value", "breaks")
        .explode("breaks", empty_as_null=False)
        .unnest("breaks")
    )


def _word_picture(analysis: Analysis, tables: Tables) -> pl.DataFrame | None:
    """Return the word pictures, each with the same before and after as its word has in `scores`."""
    if FILLER not in analysis.options.scored_families:
        return None
    pictures, by_word = [], tables["scores"].sort("word")
    for pair, assessment in enumerate(analysis.assessments):
        split = by_word.select(pl.col("split").fill_null(0) * (pl.col("pair") == pair)).to_series().to_numpy()
        pictures.append(word_picture(analysis.vectors, assessment.comparison, split, assessment.effects))
    total, count = (pl.col(f"{name}_before") + pl.col(f"{name}_after") for name in ("total", "count"))
    return _as_in_scores(pictures, tables["scores"], -total, "slot", -count, "filler")


def _of_spelling(name: str, analysis: Analysis, tables: Tables) -> pl.DataFrame | None:
    return analysis.table.respelled.tables.get(name)


def _as_in_scores(by_pair: list[pl.DataFrame], scores: pl.DataFrame, *order: pl.Expr | str) -> pl.DataFrame:
    """Return each word's rows from the comparison that `scores` reports, in the order of `scores`."""
    rows = pl.concat(frame.with_columns(pair=pair) for pair, frame in enumerate(by_pair))
    return rows.join(scores.select("word", "pair").with_row_index("rank"), on=["word", "pair"]).sort("rank", *order)


ALWAYS: dict[str, Maker] = {
    "categories": _categories,
    "contributions": _contributions,
    "changepoints": _changepoints,
    "groups": lambda analysis, tables: groups(tables["scores"], analysis),
    "periods": lambda analysis, _: analysis.period_sizes,
    "coverage": lambda analysis, _: analysis.presence,
    "left_out": lambda analysis, _: analysis.left_out,
    "respelled": partial(_of_spelling, "respelled"),
    "copies": lambda analysis, _: copies(analysis.table),
}
"""The tables that every experiment has too."""

DETAILS: dict[str, Maker] = {
    "word_picture": _word_picture,
    "profiles": lambda analysis, _: profile_tables.profiles(analysis),
    "word_classes": lambda analysis, _: profile_tables.word_classes(analysis.all_vectors),
    "frequencies": lambda analysis, _: profile_tables.frequencies(analysis),
    "forms": lambda analysis, _: profile_tables.forms(analysis.table),
    "all_forms": lambda analysis, _: profile_tables.all_forms(analysis.table),
    **{name: partial(_of_spelling, name) for name in ("spellings", "reforms", "reform_curves")},
}
"""The tables that show what is behind the scores."""
