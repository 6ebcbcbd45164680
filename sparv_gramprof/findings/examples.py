"""Drawing the sentences behind findings from the token store."""

import numpy as np
import polars as pl

from sparv_gramprof.config import Options
from sparv_gramprof.core.parallel import ordered_map
from sparv_gramprof.counting.occurrences import occurrences
from sparv_gramprof.counting.tallying import block_of
from sparv_gramprof.model.counts import FEATS, Counts
from sparv_gramprof.model.shards import QUOTE, Shard
from sparv_gramprof.profiles.table import Table

_DRAWN = pl.Schema(
    {"want": pl.UInt32, **dict.fromkeys(["text", "block", "shard", "token"], pl.Int64), "lot": pl.Float64}
)


def draw_examples(table: Table, derived: pl.DataFrame, wanted: pl.DataFrame, options: Options) -> pl.DataFrame:
    """Return sentences from different texts (or blocks, where those are the units) for each side of each finding.

    Each token draws a random number, and the lowest win. So the usual forms of a word are the ones usually shown.

    Args:
        table: The counts.
        derived: The `category` and `value` that each `label` of the table adds to.
        wanted: `word`, `side`, `category` and `value` (null for any token), and the periods `first` to `last`.
        options: How many to draw, and the seed.
    """
    counts, period = table.counts, table.design.placing.period
    wanted = wanted.with_row_index("want").with_columns(pl.col("word").cast(pl.Int64))
    cells = _cells(table, derived, wanted)
    first, last = wanted["first"].to_numpy(), wanted["last"].to_numpy()

    def draw(numbered: tuple[int, Shard]) -> pl.DataFrame:
        number, shard = numbered
        if (period[shard.sentences["text"].to_numpy()] < 0).all():
            return _DRAWN.to_frame()
        want, token = (column.to_numpy() for column in occurrences(counts, shard, cells).select("want", "token"))
        step = period[shard.text[token]]
        fits = (step >= first[want]) & (step <= last[want])
        want, token = want[fits], token[fits]
        block = block_of(shard)[shard.sentence[token]] * (table.design.kind == "block")
        lot = np.random.default_rng([options.seed, number]).random(len(shard))[token]
        columns = [want, shard.text[token], block, np.full(len(token), number), token, lot]
        return _winners(pl.DataFrame(dict(zip(_DRAWN, columns, strict=True)), _DRAWN), options.examples)

    drawn = _DRAWN.to_frame()
    for more in ordered_map(draw, enumerate(counts.shards())):
        drawn = _winners(pl.concat([drawn, more]), options.examples)
    chosen = _quoted(drawn, counts).join(wanted, on="want")
    text = chosen["text"].to_numpy()
    chosen = chosen.with_columns(
        step=period[text], file=counts.texts["source"].gather(text), text=counts.texts["name"].gather(text)
    )
    chosen = chosen.with_columns(period=pl.Series(table.periods).gather(chosen["step"]))
    chosen = chosen.sort("want", "step", "file", "text", "block", "lot")
    return chosen.hstack(table.words.select("lemma", "pos")[chosen["word"].to_numpy()]).with_columns(word="form")


def _cells(table: Table, derived: pl.DataFrame, wanted: pl.DataFrame) -> pl.DataFrame:
    """Return the `lemma`, `pos`, `category` and `value`, as they were counted, of the tokens that serve each `want`."""
    derived = derived.join(wanted, on=["category", "value"])
    any_value = wanted.filter(pl.col("value").is_null())
    is_bundle = (table.labels["category"] == FEATS).to_numpy()
    rows = np.flatnonzero(is_bundle[table.label] & np.isin(table.word, any_value["word"]))
    bundles = pl.DataFrame({"word": table.word[rows], "label": table.label[rows].astype(np.uint32)})
    cells = pl.concat(each.select("want", "word", "label") for each in (derived, bundles.join(any_value, on="word")))
    members = table.vocabulary.members.select(pl.col("word").cast(pl.Int64), "lemma", "pos")
    return cells.hstack(table.labels[cells["label"].to_numpy()]).join(members, on="word").drop("word", "label")


def _winners(drawn: pl.DataFrame, number: int) -> pl.DataFrame:
    """Keep the lowest lots of each want, and only one from each unit."""
    drawn = drawn.sort("lot").unique(["want", "text", "block"], keep="first", maintain_order=True)
    return drawn.filter(pl.col("lot").cum_count().over("want") <= number)


def _quoted(drawn: pl.DataFrame, counts: Counts) -> pl.DataFrame:
    """Add the sentence of each token."""

    def quote(numbered: tuple[int, Shard]) -> pl.DataFrame:
        here = drawn.filter(shard=numbered[0])
        return here.hstack(numbered[1].quote(here["token"].to_numpy()))

    used = set(drawn["shard"].unique())
    quoted = ordered_map(quote, (each for each in enumerate(counts.shards()) if each[0] in used))
    return pl.concat([_DRAWN.to_frame().hstack(QUOTE.to_frame()), *quoted])
