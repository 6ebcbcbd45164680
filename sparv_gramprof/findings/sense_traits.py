"""What sets a sense apart from the other senses of its word: its grammar, the words in its slots, its collocates."""

import numpy as np
import polars as pl
from scipy.special import xlogy

from sparv_gramprof.config import Options
from sparv_gramprof.config.stages import ProfileSettings
from sparv_gramprof.core.arrays import Floats, ratio
from sparv_gramprof.embeddings.usages import BACKGROUND, Usages
from sparv_gramprof.model.counts import COLLOCATE, FILLER
from sparv_gramprof.profiles.categories import derive_labels

GRAMMAR = "grammar"
_FAMILIES = ["morphology", "syntax", "construction", FILLER]
_SENSE, _TRAIT = ["word", "sense"], ["kind", "category", "value"]
_MOST = {GRAMMAR: 4, FILLER: 8, COLLOCATE: 8}
_LEAST_EVIDENCE = {GRAMMAR: 10.83, FILLER: 6.63, COLLOCATE: 6.63}
"""The G² at which p would be 0.001 and 0.01 in a single test. It only selects what is shown."""
_LEAST_DIFFERENCE, _TIMES_AS_OFTEN, _FEWEST_UNITS = 0.15, 3, 2


def sense_traits(labelled: pl.DataFrame, usages: Usages, options: Options) -> pl.DataFrame:
    """Return the traits of each sense, the most telling first.

    A value of a grammatical category is compared with the word's other senses. A filler or a collocate is too rare for
    that alone: it must be several times as common as in the other senses, and its evidence is measured against the
    background too.

    Args:
        labelled: The usages of the words, with their `sense` and `unit`.
        usages: All usages, with the background.
        options: How categories are made.
    """
    facts = _as_profiled(usages.facts, options)
    background = usages.rows.filter(word=BACKGROUND).select("usage")
    ordinary = facts.join(background, on="usage").group_by(_TRAIT).agg(in_background=pl.len())
    sizes = labelled.group_by(_SENSE).agg(total=pl.len().cast(pl.Int64))
    traits = (
        facts.join(labelled.select("usage", "unit", *_SENSE), on="usage")
        .group_by(*_SENSE, *_TRAIT)
        .agg(count=pl.len().cast(pl.Int64), units=pl.col("unit").n_unique())
        .with_columns(elsewhere=pl.col("count").sum().over("word", *_TRAIT) - pl.col("count"))
        .join(sizes.with_columns(others=pl.col("total").sum().over("word") - pl.col("total")), on=_SENSE)
        .join(ordinary, on=_TRAIT, how="left")
        .with_columns(share=pl.col("count") / pl.col("total"), share_in_others=pl.col("elsewhere") / pl.col("others"))
    )
    is_lexical, share, in_others = pl.col("kind") != GRAMMAR, pl.col("share"), pl.col("share_in_others")
    contrast = traits.select(
        "count",
        "total",
        pl.col("elsewhere") + is_lexical * pl.col("in_background").fill_null(0),
        pl.col("others") + is_lexical * len(background),
    )
    least = pl.when(is_lexical).then(_TIMES_AS_OFTEN * in_others.fill_nan(0)).otherwise(in_others + _LEAST_DIFFERENCE)
    traits = traits.with_columns(g2=log_likelihood(*contrast.to_numpy().T)).filter(
        share >= least, pl.col("units") >= _FEWEST_UNITS, pl.col("g2") >= pl.col("kind").replace_strict(_LEAST_EVIDENCE)
    )
    traits = traits.sort("kind", -pl.col("g2").round(9), "category", "value", descending=[True, False, False, False])
    return traits.filter(pl.int_range(pl.len()).over(*_SENSE, "kind") < pl.col("kind").replace_strict(_MOST))


def in_brief(traits: pl.DataFrame) -> pl.DataFrame:
    """Return the `grammar`, the `fillers` and the `collocates` of each sense, each as one text."""
    share, in_others = (
        (100 * pl.col(name)).round().cast(pl.Int64, strict=False) for name in ("share", "share_in_others")
    )
    written = {
        GRAMMAR: pl.format("{}={} {}% (others {}%)", "category", "value", share, in_others),
        FILLER: pl.format("{} ({})", "value", pl.col("category").str.strip_prefix(f"{FILLER}:")),
        COLLOCATE: pl.col("value"),
    }
    names = {GRAMMAR: "grammar", FILLER: "fillers", COLLOCATE: "collocates"}
    return traits.group_by(_SENSE).agg(
        text.filter(pl.col("kind") == kind).str.join("; ").replace("", None).alias(names[kind])
        for kind, text in written.items()
    )


def log_likelihood(count: Floats, total: Floats, other_count: Floats, other_total: Floats) -> Floats:
    """Return G² = 2 Σ O ln(O / E) over a 2 × 2 table (Dunning 1993), or 0 unless the first share is the larger."""
    observed = np.array([[count, total - count], [other_count, other_total - other_count]], float)
    expected = observed.sum(axis=1, keepdims=True) * observed.sum(axis=0) / (total + other_total)
    g2 = 2 * xlogy(observed, ratio(observed, expected)).sum(axis=(0, 1))
    return np.where(observed[0, 0] > expected[0, 0], g2, 0)


def _as_profiled(facts: pl.DataFrame, options: Options) -> pl.DataFrame:
    """Turn what was observed about each `usage` into the categories and values of a profile, each with its `kind`."""
    is_collocate = pl.col("category") == COLLOCATE
    labels = facts.filter(~is_collocate).select("category", "value").unique(maintain_order=True)
    settings = ProfileSettings.of(options.override({"families": _FAMILIES, "categories": None, "combine": None}))
    derived = derive_labels(labels, settings).filter(pl.col("category") != "construction:position")
    profiled = facts.join(labels.with_row_index("label"), on=["category", "value"]).select("usage", "label")
    kind = pl.when(pl.col("family") == FILLER).then("family").otherwise(pl.lit(GRAMMAR))
    profiled = profiled.join(derived, on="label").select("usage", "category", "value", kind=kind).unique()
    return pl.concat([profiled, facts.filter(is_collocate).with_columns(kind=pl.lit(COLLOCATE))])
