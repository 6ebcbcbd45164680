"""The units that are resampled: texts, groups of texts, or blocks of sentences."""

from dataclasses import dataclass

import numpy as np
import polars as pl

from sparv_gramprof.config.texts import TextOptions
from sparv_gramprof.core.arrays import Floats, Ints
from sparv_gramprof.design.attributes import Attributes
from sparv_gramprof.design.timeline import Placing, place
from sparv_gramprof.model.counts import BLOCKS, TEXT_SIZES, Counts

MAX_UNITS = 240
"""Beyond this many, units are pooled at random. More would add time but hardly any power."""
_TOKEN_POOLS, _POOLS_IN_PAIR = 100, 30


@dataclass(frozen=True)
class Design:
    """The columns of the table of counts: units, each in one period and one stratum, ordered by period.

    Attributes:
        placing: The periods, and the texts in them.
        kind: What a unit is: `text`, an attribute's name, `block` or `token`.
        column: The column of each text's each block, or -1.
        period: Each column's period.
        stratum: Each column's stratum.
        tokens: Each column's size.
        units: The number of units in each period, before pooling.
        notes: What the user should know about this.
    """

    placing: Placing
    kind: str
    column: Ints
    period: Ints
    stratum: Ints
    tokens: Floats
    units: Ints
    notes: list[str]


def make_design(counts: Counts, options: TextOptions) -> Design:
    """Place the texts and group them into units."""
    attributes = Attributes(counts.texts, options.path_pattern)
    placing = place(attributes, options)
    texts = counts.texts.select("name", *TEXT_SIZES, period=pl.Series(placing.period)).with_row_index("text")
    strata = [attributes.get(name, "strata").fill_null("") for name in options.strata]
    texts = texts.with_columns(
        stratum=pl.concat_str(pl.lit(""), *strata, separator="\t").rank("dense") if strata else 0
    )
    kind, notes = options.unit or "text", []
    if kind not in ("text", "block"):
        texts = texts.with_columns(group=attributes.get(kind, "unit"))
    texts = texts.filter(pl.col("period") >= 0)
    if not counts.settings["has_sentences"]:
        notes = ["The counts have no texts, so tokens were resampled. This overstates the evidence for change."]
        return _token_design(texts, placing, notes)
    filled = texts.filter(pl.col("tokens") > 0)["period"]
    if options.unit is None and filled.is_unique().all() and (len(filled) < BLOCKS or options.compare != "all"):
        kind = "block"
    if kind == "block":
        notes = [
            f"{'Each period is a single text, so b' if options.unit is None else 'B'}locks of sentences were resampled "
            "instead of texts. The results show that these texts differ, not that the language changed."
        ]
        texts = texts.join(pl.DataFrame({"block": range(BLOCKS)}), how="cross").with_columns(pl.col("tokens") / BLOCKS)
    return _pooled(texts, placing, kind, notes, options)


def _pooled(texts: pl.DataFrame, placing: Placing, kind: str, notes: list[str], options: TextOptions) -> Design:
    # A text without a value for the unit is a unit of its own. An author who spans periods is a unit in each.
    if "group" in texts.columns:
        texts = texts.with_columns(own=pl.when(pl.col("group").is_null()).then("text").otherwise(-1))
        texts = texts.with_columns(pl.col("group").fill_null(""))
    key = ["period", "stratum", *(name for name in ("group", "own") if name in texts.columns)]
    key += [] if "group" in key else ["text", "block"] if kind == "block" else ["text"]
    units = texts.group_by(key).agg(pl.col(TEXT_SIZES).sum(), pl.col("name").min())
    # Sizes come before names in the order, so that results do not depend on how texts are spread over files.
    units = units.sort("period", "stratum", *TEXT_SIZES, "name", *key[2:])
    cell = ["period", "stratum"]
    pool = pl.int_range(pl.len()).over(cell)
    if len(units) > MAX_UNITS:
        # A pair of periods must have enough pools on its own.
        fewest = 3 if options.compare == "all" else max(_POOLS_IN_PAIR // units["stratum"].n_unique(), 3)
        pools = (pl.len().over(cell) * MAX_UNITS / len(units)).round().cast(pl.Int64).clip(lower_bound=fewest)
        units = units.with_columns(lot=np.random.default_rng(options.seed).random(len(units)))
        pool = (pl.col("lot").rank("ordinal").over(cell).cast(pl.Int64) - 1) % pools
    units = units.with_columns(pool=pool).with_columns(column=pl.struct(*cell, "pool").rank("dense") - 1)
    columns = units.group_by("column").agg(pl.col(cell).first(), pl.col("tokens").sum()).sort("column")
    texts = texts.join(units.select(*key, "column"), on=key)
    column = np.full((len(placing.period), BLOCKS), -1, np.int32)
    if kind == "block":
        column[texts["text"].to_numpy(), texts["block"].to_numpy()] = texts["column"].to_numpy()
    else:
        column[texts["text"].to_numpy()] = texts["column"].to_numpy()[:, None]
    period, stratum = (columns[name].cast(pl.Int64).to_numpy() for name in cell)
    per_period = np.bincount(units["period"].to_numpy(), minlength=len(placing.labels))
    return Design(placing, kind, column, period, stratum, columns["tokens"].cast(float).to_numpy(), per_period, notes)


def _token_design(texts: pl.DataFrame, placing: Placing, notes: list[str]) -> Design:
    """Give each period a number of pools. Its counts arrive in the first, and are then dealt out at random."""
    tokens = np.bincount(texts["period"].to_numpy(), texts["tokens"].to_numpy(), len(placing.labels))
    period = np.repeat(np.unique(texts["period"].to_numpy()), _TOKEN_POOLS)
    first = np.where(placing.period < 0, -1, np.searchsorted(period, placing.period))
    column = np.repeat(first[:, None], BLOCKS, axis=1)
    sizes = tokens[period] / _TOKEN_POOLS
    return Design(placing, "token", column, period, np.zeros_like(period), sizes, tokens.astype(np.int64), notes)
