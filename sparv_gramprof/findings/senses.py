"""The tables of senses: their shares over time, their traits, and typical sentences."""

import polars as pl

from sparv_gramprof.findings.analysis import Analysis
from sparv_gramprof.findings.sense_courses import word_senses
from sparv_gramprof.findings.sense_traits import in_brief, sense_traits

_SENSE = ["word", "sense"]


def sense_tables(analysis: Analysis, scores: pl.DataFrame) -> dict[str, pl.DataFrame]:
    """Return the tables of senses, in the order of `scores`, or none if no language model was used."""
    space, options = analysis.space, analysis.options
    if space is None or not any(space.by_word()):
        return {}
    usages, courses = word_senses(space, analysis, scores.filter(pl.col("status") == "changed")["word"].to_list())
    traits = sense_traits(usages, space.usages, options)
    senses = _by_period(usages, analysis).join(courses, on=_SENSE, how="left")
    senses = senses.join(in_brief(traits), on=_SENSE, how="left")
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
