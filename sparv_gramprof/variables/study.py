"""The tables of a run's variables."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import chain

import numpy as np
import polars as pl

from sparv_gramprof.config import Options
from sparv_gramprof.model.counts import BLOCKS
from sparv_gramprof.model.variables import conformed
from sparv_gramprof.variables.concordance import MAX_LINES, concordance, examples
from sparv_gramprof.variables.definitions import Variable
from sparv_gramprof.variables.searching import own_shards
from sparv_gramprof.variables.series import Series, summaries
from sparv_gramprof.variables.texts import Texts, largest_groups, pooled

_COUNT = pl.col("count")


def variable_tables(
    variables: list[Variable], texts: Texts, options: Options
) -> tuple[dict[str, pl.DataFrame], list[str]]:
    """Return the tables of the variables whose tallies the counts hold, and notes on what limits them."""
    frames: dict[str, list[pl.DataFrame]] = defaultdict(list)
    notes: list[str] = []
    for variable in variables:
        tally = _tally(variable, texts)
        groups = largest_groups(tally.filter(pl.col("variant") >= 0) if len(variable.variants) > 1 else tally)
        tally = tally.with_columns(pooled(groups))
        shares = [_series(variable, number, tally, groups, texts) for number in range(len(variable.variants))]
        for series in chain.from_iterable(shares):
            frames["variable_periods"].append(series.period_table())
            frames["variable_curves"].append(series.band_table())
            frames["variable_texts"].append(series.text_table())
        unclear = tally.filter(pl.col("variant") < 0).group_by("variant").agg(_COUNT.sum()).sort(-pl.col("variant"))
        unclear = unclear.with_columns(variable.variant_names(), variable=pl.lit(variable.name))
        rows = summaries(shares, options)
        if variable.is_frequency and variable.by_token:
            # One verb's being commoner than another does not put it ahead in a change.
            rows = rows.drop("^lead.*$")
        frames["variables"] += [rows, unclear]
        if options.sentences:
            lines = concordance(variable, texts, int(tally["count"].sum()), options.seed).with_columns(pooled(groups))
            frames["variable_matches"].append(lines)
            frames["variable_examples"].append(examples(lines, options))
        notes += _notes(variable, tally, options)
    if variables and options.sentences and own_shards(texts.counts) is None:
        notes.append("Included or loaded counts add to the variables' figures, but not to their matches and sentences.")
    return {name: conformed(name, each) for name, each in frames.items()}, notes


def _tally(variable: Variable, texts: Texts) -> pl.DataFrame:
    """Return the tally in the texts that are compared, with each text as its row."""
    tally = texts.counts.variables[variable.key]
    rows = texts.rows(tally["text"])
    tally = tally.with_columns(text=rows, block=pl.col("block").cast(pl.Int64) * int(texts.design.kind == "block"))
    if variable.by_text:
        tally = tally.with_columns(group=texts.attribute(variable.by_text, variable.by_key).gather(rows))
    return tally.filter(texts.is_compared[rows])


def _series(variable: Variable, number: int, tally: pl.DataFrame, groups: list[str], texts: Texts) -> list[Series]:
    """Return a variant's share as a whole, and in each group."""
    variant = pl.col("variant")
    # A single variant in a context competes with whatever else stands there.
    in_total = pl.lit(not variable.is_frequency) & ((variant >= 0) | (len(variable.variants) == 1))
    cells = tally.select("text", "block", "group", count=_COUNT * (variant == number), total=_COUNT * in_total)
    if variable.is_frequency:
        cells = pl.concat([cells, _sizes(variable, groups, texts)], how="diagonal_relaxed").fill_null(0)
    series = []
    for group in (None, *groups):
        is_member = pl.col("group") == group if group is not None else pl.lit(True)
        # Every token of a text counts towards the frequency of each kind of match.
        is_member |= (_COUNT == 0) & (variable.is_frequency and variable.by_token is not None)
        labels = {"variable": variable.name, "variant": list(variable.variants)[number], "group": group}
        series.append(Series(labels, cells.filter(is_member), texts, variable.is_frequency))
    return series


def _sizes(variable: Variable, groups: list[str], texts: Texts) -> pl.DataFrame:
    """Return the tokens of each text as its `total`, dealt evenly to its blocks where those are resampled."""
    blocks = BLOCKS if texts.design.kind == "block" else 1
    text, block = np.divmod(np.flatnonzero(np.repeat(texts.is_compared, blocks)), blocks)
    total = (texts.counts.texts["tokens"].to_numpy()[text] + block) // blocks
    sizes = pl.DataFrame({"text": text, "block": block, "total": total})
    if variable.by_text:
        group = texts.attribute(variable.by_text, variable.by_key).gather(text)
        return sizes.with_columns(group=group).with_columns(pooled(groups))
    return sizes


def _notes(variable: Variable, tally: pl.DataFrame, options: Options) -> Iterator[str]:
    found = set(tally["variant"])
    if absent := [name for number, name in enumerate(variable.variants) if number not in found]:
        yield (
            f"The variable '{variable.name}' has no match of its own for {', '.join(map(repr, absent))}. Check the "
            "spelling and the tags. Several words go in a list, as in [icke, ej]."
        )
    if options.sentences and tally["count"].sum() > MAX_LINES:
        yield (
            f"The variable '{variable.name}' has {tally['count'].sum():,} matches. All are counted, but "
            f"variable_matches.tsv lists a random sample of about {MAX_LINES:,}."
        )
