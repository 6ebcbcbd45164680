"""A curve for each group of texts, of the share that a word's finding is about."""

import numpy as np
import polars as pl

from sparv_gramprof.config import Options
from sparv_gramprof.config.stages import ProfileSettings
from sparv_gramprof.core.arrays import spans
from sparv_gramprof.model.changes import IS_NOTABLE
from sparv_gramprof.model.variables import conformed
from sparv_gramprof.profiles.categories import derive_labels
from sparv_gramprof.profiles.table import Table
from sparv_gramprof.variables.series import Series, summaries
from sparv_gramprof.variables.texts import Texts, largest_groups, pooled

MAX_WORDS = 500
_FINDING = ["lemma", "pos", "category", "value"]


def word_curve_tables(
    scores: pl.DataFrame, table: Table, texts: Texts, options: Options
) -> tuple[dict[str, pl.DataFrame], list[str]]:
    """Return the tables of the curves by `by` of the changed words and the targets, and notes on what limits them."""
    sizes = texts.counts.texts.select(group=texts.attribute(str(options.by), "by"), count="tokens")
    groups = largest_groups(sizes.filter(texts.is_compared))
    group = sizes.select(pooled(groups)).to_series()
    findings = scores.filter(IS_NOTABLE).drop_nulls("value").select(_FINDING)
    cells = _text_counts(findings.head(MAX_WORDS), table, options)
    cells = cells.with_columns(group=group.gather(cells["text"])).filter(texts.is_compared[cells["text"].to_numpy()])
    parts = cells.partition_by("finding", "group", as_dict=True)
    shares = [
        [Series(finding | {"group": name}, parts[number, name], texts) for name in groups if (number, name) in parts]
        for number, finding in enumerate(findings.head(MAX_WORDS).to_dicts())
    ]
    periods = [each.period_table() for series in shares for each in series]
    tables = {"word_curves": [summaries(shares, options)], "word_curve_periods": periods}
    notes = [f"Only the first {MAX_WORDS} findings have a curve for each {options.by}. Name others as `targets`."]
    return {name: conformed(name, frames) for name, frames in tables.items()}, notes[: len(findings) > MAX_WORDS]


def _text_counts(findings: pl.DataFrame, table: Table, options: Options) -> pl.DataFrame:
    """Return `count` and `total` for each `finding`, `text` and `block`."""
    words = table.words.select("lemma", "pos").with_row_index("word")
    wanted = findings.with_row_index("finding").join(words, on=["lemma", "pos"], nulls_equal=True).drop("lemma", "pos")
    derived = derive_labels(table.labels, ProfileSettings.of(options)).select("label", "category", derived="value")
    weights = wanted.join(derived, on="category").group_by("finding", "word", "label")
    labels = weights.agg(hits=(pl.col("derived") == pl.col("value")).sum(), all=pl.len())
    labels = labels.hstack(table.labels[labels["label"].to_numpy()])
    members = table.vocabulary.members.select(pl.col("word").cast(pl.UInt32), "lemma", "pos").join(
        wanted, "word", "semi"
    )
    keys, found = ["finding", "text", "block"], []
    for entries in table.counts.scan():
        own = entries.words.with_row_index("row").join(members, on=["lemma", "pos"], nulls_equal=True)
        rows = np.flatnonzero(np.isin(entries.word, own["row"].to_numpy()))
        cells = entries.labels[entries.label[rows]].with_columns(cell=rows, row=entries.word[rows].astype(np.uint32))
        cells = cells.join(own.select("row", "word"), on="row").join(labels, on=["word", "category", "value"])
        cell = cells["cell"].to_numpy()
        lengths = np.diff(entries.offsets)[cell]
        entry, cells = spans(entries.offsets[cell], lengths), cells[np.repeat(np.arange(len(cell)), lengths)]
        tokens = pl.Series(entries.count[entry], dtype=pl.Int64)
        block = pl.Series(entries.block[entry] * (table.design.kind == "block"))
        cells = cells.select(
            "finding",
            text=entries.text[entry],
            block=block,
            count=tokens * pl.col("hits"),
            total=tokens * pl.col("all"),
        )
        found.append(cells.group_by(keys).sum())
    return pl.concat(found).group_by(keys).sum()
