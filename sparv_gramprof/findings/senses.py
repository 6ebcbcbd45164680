"""The senses of the words that a language model has read: their shares over time, and typical sentences."""

from typing import Any

import numpy as np
import polars as pl

from sparv_gramprof.core.arrays import Floats
from sparv_gramprof.embeddings import clusters
from sparv_gramprof.findings.analysis import Analysis
from sparv_gramprof.findings.sense_traits import in_brief, sense_traits
from sparv_gramprof.methods.contextual import most_shuffles, units_of
from sparv_gramprof.stats.significance.false_discoveries import q_values

_SENSE = ["word", "sense"]
_ABSENT, _MANY_TIMES = 0.15, 4
"""A sense is new if its share was below the first and then grew by the second. The same, backwards, makes it lost."""
_COURSE = pl.Schema(
    dict.fromkeys([*_SENSE, "split"], pl.Int64) | dict.fromkeys(["p", "share_before", "share_after"], pl.Float64)
)


def sense_tables(analysis: Analysis, scores: pl.DataFrame) -> dict[str, pl.DataFrame]:
    """Return the tables of senses, in the order of `scores`, or none if no language model was used."""
    space, options = analysis.space, analysis.options
    if space is None or not (words := list(space.by_word())):
        return {}
    labelled, courses = [], []
    for _, rows, vectors in words:
        labelled.append(_labelled(rows, vectors, analysis))
        courses += _courses(labelled[-1], analysis, most_shuffles(options, 3 * len(words)))
    usages = pl.concat(labelled)
    traits = sense_traits(usages, space.usages, options)
    senses = _judged(pl.DataFrame(courses, _COURSE, orient="row"), analysis, scores)
    senses = (
        _by_period(usages, analysis).join(senses, on=_SENSE, how="left").join(in_brief(traits), on=_SENSE, how="left")
    )
    tables = {"senses": senses.sort("step"), "sense_traits": traits}
    if options.sentences and options.examples:
        tables["sense_examples"] = examples = _examples(usages, senses.unique(_SENSE), analysis)
        quoted = pl.format("{} [{}] {}", "left", "form", "right").str.strip_chars().first()
        first = examples.group_by(_SENSE).agg(example=quoted)
        tables["senses"] = tables["senses"].join(first, on=_SENSE, how="left", maintain_order="left")
    ranks = scores.select(pl.col("word").cast(pl.Int64), "lemma", "pos").with_row_index("rank")
    return {
        name: table.join(ranks, on="word", maintain_order="left")
        .sort("rank", "sense", maintain_order=True)
        .select(pl.exclude("word"))
        .rename({"form": "word"}, strict=False)
        for name, table in tables.items()
    }


def _labelled(usages: pl.DataFrame, vectors: Floats, analysis: Analysis) -> pl.DataFrame:
    """Add each usage's `unit`, its `sense`, and how `typical` it is: its mean cosine with the usages of that sense."""
    unit = analysis.table.design.cluster[usages["column"].to_numpy()]
    sense = clusters.senses(vectors, unit)
    centres = np.stack([vectors[sense == each].mean(axis=0) for each in range(sense.max() + 1)])
    return usages.with_columns(unit=unit, sense=sense + 1, typical=(vectors * centres[sense]).sum(axis=1))


def _courses(usages: pl.DataFrame, analysis: Analysis, shuffles: int) -> list[tuple[Any, ...]]:
    """Date and test the change in the share of each of a word's senses, if it has several."""
    sense, period = usages["sense"].to_numpy(), usages["period"].to_numpy()
    if sense.max() == 1 or period.min() == period.max():
        return []
    units, rows = units_of(usages, analysis.whole, analysis.options), []
    for number in range(1, sense.max() + 1):
        has_it = (sense == number).astype(np.float32)
        split, p = units.separation(has_it[:, None], shuffles)
        rows.append(
            (usages["word"][0], number, split, p, has_it[period < split].mean(), has_it[period >= split].mean())
        )
    return rows


def _judged(courses: pl.DataFrame, analysis: Analysis, scores: pl.DataFrame) -> pl.DataFrame:
    """Add `q`, and give a `trend` and a date to the senses that moved in a word that has changed."""
    before, after = pl.col("share_before"), pl.col("share_after")
    changed = scores.filter(pl.col("status") == "changed")["word"].to_list()
    has_moved = pl.col("word").is_in(changed) & (pl.col("q") <= analysis.options.alpha)
    trend = (
        pl.when((before < _ABSENT) & (after > _MANY_TIMES * before))
        .then(pl.lit("new"))
        .when((after < _ABSENT) & (before > _MANY_TIMES * after))
        .then(pl.lit("lost"))
        .when(after > before)
        .then(pl.lit("rising"))
        .otherwise(pl.lit("falling"))
    )
    date = pl.Series(analysis.table.periods).gather(courses["split"])
    courses = courses.with_columns(q=q_values(courses["p"].to_numpy()))
    return courses.with_columns(trend=pl.when(has_moved).then(trend), change_at=pl.when(has_moved).then(date))


def _by_period(usages: pl.DataFrame, analysis: Analysis) -> pl.DataFrame:
    """Return the share of each sense in each period that has its word."""
    totals = usages.group_by("word", "period").agg(total=pl.len())
    counts = usages.group_by(*_SENSE, "period").agg(count=pl.len(), texts=pl.col("text").n_unique())
    rows = usages.select(_SENSE).unique().join(totals, on="word").join(counts, on=[*_SENSE, "period"], how="left")
    rows = rows.fill_null(0).rename({"period": "step"})
    return rows.with_columns(
        share=pl.col("count") / pl.col("total"), period=pl.Series(analysis.table.periods).gather(rows["step"])
    )


def _examples(usages: pl.DataFrame, senses: pl.DataFrame, analysis: Analysis) -> pl.DataFrame:
    """Return the most typical usages of each sense, from different units and from the time when it was in use."""
    usages = usages.join(senses.select(*_SENSE, "trend", "split"), on=_SENSE, maintain_order="left")
    stray = pl.when(pl.col("period") < pl.col("split")).then(pl.lit("new")).otherwise(pl.lit("lost"))
    usages = usages.filter(pl.col("trend").ne_missing(stray)).sort("typical", descending=True, maintain_order=True)
    usages = usages.unique([*_SENSE, "unit"], keep="first", maintain_order=True)
    usages = usages.filter(pl.int_range(pl.len()).over(_SENSE) < analysis.options.examples)
    texts = analysis.table.counts.texts[usages["text"].to_numpy()]
    period = pl.Series(analysis.table.periods).gather(usages["period"])
    return usages.drop("lemma").with_columns(period=period, file=texts["source"], text=texts["name"])
