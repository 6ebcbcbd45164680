"""The units that are resampled: texts, groups of texts, or blocks of sentences."""

from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np
import polars as pl
from scipy.sparse import csr_array

from sparv_gramprof.config.groups.texts import TextOptions
from sparv_gramprof.core.arrays import Floats, Ints
from sparv_gramprof.design.attributes import Attributes
from sparv_gramprof.design.copies import originals
from sparv_gramprof.design.dependence import Grouping, dependent_texts, naming_attributes
from sparv_gramprof.design.rare_words import RareWords
from sparv_gramprof.design.split_texts import with_split_texts
from sparv_gramprof.design.timeline import Timeline, place
from sparv_gramprof.model.counts import BLOCKS, TEXT_SIZES, Counts
from sparv_gramprof.model.word_forms import WordForms

MAX_UNITS = 240
"""Beyond this many, units are pooled at random. More would add time but hardly any power."""
_TOKEN_POOLS, _POOLS_IN_PAIR = 100, 30
_THESE_TEXTS = "The results show that these texts differ, not that the language changed."


@dataclass(frozen=True)
class Design:
    """The columns of the table of counts, ordered by period. A unit has one for each period and stratum that it is in.

    Attributes:
        timeline: The periods, and the texts in them.
        kind: What a unit is: `text`, an attribute's name, `work` (found from the content), `block` or `token`.
        reason: A sentence on why it is that.
        unit: Each text's unit before pooling, or -1. Where blocks or tokens are resampled, it is the text itself.
        column: The column of each text's each block, or -1.
        period: Each column's period.
        stratum: Each column's stratum.
        cluster: Each column's unit, or pool of units. Only columns of different clusters are independent.
        tokens: Each column's size.
        units: The number of units in each period, before pooling.
        notes: What the user should know about this.
    """

    timeline: Timeline
    kind: str
    reason: str
    unit: Ints
    column: Ints
    period: Ints
    stratum: Ints
    cluster: Ints
    tokens: Floats
    units: Ints
    notes: list[str]


def make_design(counts: Counts, forms: Callable[[], WordForms], options: TextOptions, resamples: bool) -> Design:
    """Place the texts, leave out the copies, and group the rest into units.

    For a method that never `resamples`, no unit is chosen from the data. The `forms` are read only if they are needed.
    """
    attributes = Attributes(counts.texts, options)
    timeline = place(attributes, options)
    if not counts.settings["has_sentences"]:
        return _token_design(counts.texts["tokens"].to_numpy(), timeline)
    if options.copies == "once" and ((original := originals(forms().by_text, timeline.time, counts.texts)) >= 0).any():
        # If only copies stand against the originals, they are what the user compares, such as two editions.
        is_kept = (original < 0) & (timeline.period >= 0)
        timeline = place(attributes, options, original) if len(np.unique(timeline.period[is_kept])) > 1 else timeline
    texts = counts.texts.select("name", *TEXT_SIZES, period=pl.Series(timeline.period)).with_row_index("text")
    strata = [attributes.get(name, "strata").fill_null("") for name in options.strata]
    texts = texts.with_columns(
        stratum=pl.concat_str(pl.lit(""), *strata, separator="\t").rank("dense") if strata else 0
    ).filter(pl.col("period") >= 0)
    rows, notes = texts["text"].to_numpy(), []
    alone = Grouping(np.arange(len(rows)), options.unit or "text", "The unit is the one that the config names.")
    if options.unit not in (None, "text", "block"):
        named = attributes.get(alone.kind, "unit").gather(rows).rank("dense").cast(pl.Int64)
        grouping = alone._replace(unit=named.fill_null(pl.Series(-1 - alone.unit)).rank("dense").to_numpy() - 1)
    elif options.unit or not resamples:
        grouping = alone
    elif _is_one_per_period(texts, alone.unit, options):
        notes = [
            f"Each period is a single text, so blocks of sentences were resampled instead of texts. {_THESE_TEXTS}"
        ]
        grouping = alone._replace(kind="block", reason=notes[0])
    elif _is_one_per_period(texts, (grouping := _chosen(forms().by_text, attributes, timeline)).unit, options):
        notes = [f"Each period is a single {grouping.kind}, so its texts were resampled instead. {_THESE_TEXTS}"]
        grouping = alone._replace(reason=notes[0])
    if options.unit == "block":
        notes = [f"Blocks of sentences were resampled instead of texts. {_THESE_TEXTS}"]
    return replace(_pooled(texts, timeline, grouping, options), notes=notes)


def _chosen(forms: csr_array, attributes: Attributes, timeline: Timeline) -> Grouping:
    rows = np.flatnonzero(timeline.period >= 0)
    time = timeline.time[rows].astype(np.int64)
    found = ((name, attributes.find(name)) for name in naming_attributes(attributes.names))
    named = {name: values.gather(rows) for name, values in found if values is not None}
    files = attributes.get("file", "unit").gather(rows).rank("dense").to_numpy().astype(np.int64) - 1
    hints = {"source file": files, "date": np.unique(time, return_inverse=True)[1]}
    rare = RareWords(forms if len(rows) == forms.shape[0] else forms[rows], time)
    grouping = dependent_texts(rare, timeline.period[rows], named, hints)
    return with_split_texts(grouping, attributes.get("text", "unit").gather(rows), files, time)


def _is_one_per_period(texts: pl.DataFrame, unit: Ints, options: TextOptions) -> bool:
    """Tell whether each period is a single unit, and there are too few of them to be tested against each other."""
    filled = texts.with_columns(unit=unit).filter(pl.col("tokens") > 0).unique(["period", "unit"])["period"]
    return filled.is_unique().all() and (len(filled) < BLOCKS or options.compare != "all")


def _pooled(texts: pl.DataFrame, timeline: Timeline, grouping: Grouping, options: TextOptions) -> Design:
    unit = np.full(len(timeline.period), -1)
    unit[texts["text"].to_numpy()] = grouping.unit
    texts = texts.with_columns(unit=pl.Series(grouping.unit, dtype=pl.Int64))
    if grouping.kind == "block":
        texts = texts.join(pl.DataFrame({"block": range(BLOCKS)}), how="cross")
        texts = texts.with_columns(pl.col("tokens") / BLOCKS, unit=pl.col("unit") * BLOCKS + pl.col("block"))
    cell = ["period", "stratum"]
    appearances = texts.unique([*cell, "unit"])
    texts = texts.join(_pools(texts, len(appearances), options), on="unit")
    texts = texts.with_columns(column=pl.struct(*cell, "cluster").rank("dense") - 1)
    columns = texts.group_by("column").agg(pl.col(*cell, "cluster").first(), pl.col("tokens").sum()).sort("column")
    column = np.full((len(timeline.period), BLOCKS), -1, np.int32)
    if grouping.kind == "block":
        column[texts["text"].to_numpy(), texts["block"].to_numpy()] = texts["column"].to_numpy()
    else:
        column[texts["text"].to_numpy()] = texts["column"].to_numpy()[:, None]
    period, stratum, cluster = (columns[name].cast(pl.Int64).to_numpy() for name in (*cell, "cluster"))
    per_period = np.bincount(
        appearances.unique(["period", "unit"])["period"].to_numpy(), minlength=len(timeline.labels)
    )
    tokens = columns["tokens"].cast(float).to_numpy()
    kind, reason = grouping.kind, grouping.reason
    return Design(timeline, kind, reason, unit, column, period, stratum, cluster, tokens, per_period, [])


def _pools(texts: pl.DataFrame, appearances: int, options: TextOptions) -> pl.DataFrame:
    """Return each `unit`'s `cluster`: itself, or a random pool of the units with the same middle period and stratum."""
    cell = ["period", "stratum"]
    units = texts.group_by("unit").agg(pl.col(cell).quantile(0.5, "lower"), pl.col(TEXT_SIZES).sum(), pl.min("name"))
    # Sizes come before names in the order, so that results do not depend on how texts are spread over files.
    units = units.sort(*cell, *TEXT_SIZES, "name", "unit")
    pool = pl.int_range(pl.len()).over(cell)
    # A unit that spans periods has several columns, so there is room for fewer.
    room = max(MAX_UNITS * len(units) / appearances, MAX_UNITS / 3)
    if len(units) > room:
        # A pair of periods must have enough pools on its own.
        fewest = 3 if options.compare == "all" else max(_POOLS_IN_PAIR // units["stratum"].n_unique(), 3)
        pools = (pl.len().over(cell) * room / len(units)).round().cast(pl.Int64).clip(lower_bound=fewest)
        units = units.with_columns(lot=np.random.default_rng(options.seed).random(len(units)))
        pool = (pl.col("lot").rank("ordinal").over(cell).cast(pl.Int64) - 1) % pools
    return units.with_columns(pool=pool).select("unit", cluster=pl.struct(*cell, "pool").rank("dense") - 1)


def _token_design(text_tokens: Ints, timeline: Timeline) -> Design:
    """Give each period a number of pools. Its counts arrive in the first, and are then dealt out at random."""
    note = "The counts have no texts, so tokens were resampled. This overstates the evidence for change."
    is_placed = timeline.period >= 0
    tokens = np.bincount(timeline.period[is_placed], text_tokens[is_placed], len(timeline.labels))
    period = np.repeat(np.unique(timeline.period[is_placed]), _TOKEN_POOLS)
    first = np.where(is_placed, np.searchsorted(period, timeline.period), -1)
    return Design(
        timeline,
        kind="token",
        reason=note,
        unit=np.where(is_placed, np.arange(len(is_placed)), -1),
        column=np.repeat(first[:, None], BLOCKS, axis=1),
        period=period,
        stratum=np.zeros_like(period),
        cluster=np.arange(len(period)),
        tokens=tokens[period] / _TOKEN_POOLS,
        units=tokens.astype(np.int64),
        notes=[note],
    )
