"""Drawing the sentences behind findings from the token store."""

from collections.abc import Iterable, Iterator

import numpy as np
import polars as pl

from sparv_gramprof.core.arrays import Ints, run_starts, spans
from sparv_gramprof.core.parallel import ordered_map
from sparv_gramprof.counting.occurrences import CellSearch
from sparv_gramprof.counting.tallying import block_of
from sparv_gramprof.findings.analysis import Analysis
from sparv_gramprof.findings.trends import trend_sides
from sparv_gramprof.model.changes import IS_NOTABLE, IS_TREND_ONLY
from sparv_gramprof.model.counts import FEATS, Counts
from sparv_gramprof.model.shards import QUOTE, Shard
from sparv_gramprof.profiles.table import Table

_OF_OTHERS = 2
"""Sentences on each side for a finding's other values. Those of other words get one."""
_HITS_SAMPLED, _TOKENS_SAMPLED = 30, 500
"""Those are drawn from a sample with about this many hits, which for a word without a finding has at most this size."""
_DRAWN = pl.Schema(
    {
        "want": pl.UInt32,
        **dict.fromkeys(["text", "block", "shard", "token", "partner_token"], pl.Int64),
        "lot": pl.Float64,
    }
)
_PARTNER = pl.Schema({"partner": pl.String, "partner_offset": pl.Int64})


def example_tables(analysis: Analysis, scores: pl.DataFrame, values: pl.DataFrame) -> dict[str, pl.DataFrame]:
    """Return `examples`, for the findings, and `value_examples`, for the other `values`."""
    notable, options = scores.filter(IS_NOTABLE | IS_TREND_ONLY).with_row_index("rank"), analysis.options
    if not (options.sentences and options.examples and len(notable) + len(values)):
        return {}
    is_drawn = pl.col("is_finding") & pl.col("word").is_in(notable.filter(~IS_TREND_ONLY)["word"].implode())
    number = pl.when(pl.col("is_notable") | pl.col("is_needed")).then(_OF_OTHERS).otherwise(1)
    others = values.filter(~is_drawn).with_columns(number=number.clip(upper_bound=options.examples))
    main = _in_order([*trend_sides(notable, analysis), *_sides(notable.filter(~IS_TREND_ONLY), analysis)])
    others = _in_order(_sides(others, analysis, "number", "is_notable", "^(count|total)_.*$"))
    count, total = (
        pl.when(side="before").then(f"{name}_before").otherwise(f"{name}_after") for name in ("count", "total")
    )
    sampled = pl.min_horizontal(1, _HITS_SAMPLED / count, pl.when(~pl.col("is_notable")).then(_TOKENS_SAMPLED / total))
    others = others.filter(count > 0).with_columns(is_main=False, sampled=sampled)
    wanted = pl.concat([main.with_columns(number=options.examples, is_main=True), others], how="diagonal_relaxed")
    drawn = draw_examples(analysis.table, analysis.vectors.derived, wanted, options.seed)
    return {"examples": drawn.filter("is_main"), "value_examples": drawn.filter(~pl.col("is_main"))}


def _sides(rows: pl.DataFrame, analysis: Analysis, *kept: str) -> Iterator[pl.DataFrame]:
    """Yield what to draw for some values of words: the periods before each row's `split`, and those after it."""
    for of_pair, assessment in analysis.by_pair(rows):
        periods, split = assessment.comparison.periods, of_pair["split"].fill_null(1).to_numpy()
        named = of_pair.select("rank", "word", "category", "value", *kept)
        yield named.with_columns(side=pl.lit("before"), first=int(periods[0]), last=periods[split - 1])
        yield named.with_columns(side=pl.lit("after"), first=periods[split], last=int(periods[-1]))


def _in_order(sides: Iterable[pl.DataFrame]) -> pl.DataFrame:
    return pl.concat(sides, how="vertical_relaxed").sort("rank", maintain_order=True).drop("rank")


def draw_examples(table: Table, derived: pl.DataFrame, wanted: pl.DataFrame, seed: int) -> pl.DataFrame:
    """Return sentences from different texts (or blocks, where those are the units) for each side of each finding.

    Each token draws a random number, and the lowest win. So the usual forms of a word are the ones usually shown.

    Args:
        table: The counts.
        derived: The `category` and `value` that each `label` of the table adds to.
        wanted: `word`, `side`, `category` and `value` (null for any token), the periods `first` to `last`, the
            `number` to draw, and the share of the tokens that is `sampled` (null for all).
        seed: Of the random numbers.
    """
    counts, period = table.counts, table.design.timeline.period
    wanted = wanted.with_row_index("want").with_columns(pl.col("word").cast(pl.Int64))
    cells = _cells(table, derived, wanted)
    search, want_of = CellSearch(counts, cells), cells["want"].to_numpy()
    first, last, most = (wanted[name].to_numpy() for name in ("first", "last", "number"))
    # These fall as winners are found. That only saves work, so it does not matter when a thread sees it.
    to_beat = wanted["sampled"].fill_null(1).to_numpy().copy()

    def draw(numbered: tuple[int, Shard]) -> pl.DataFrame:
        number, shard = numbered
        steps = period[shard.sentences["text"].to_numpy()]
        if (steps < 0).all():
            return _DRAWN.to_frame()
        is_due = (first <= steps.max()) & (last >= steps.min())
        lots = np.random.default_rng([seed, number]).random(len(shard))
        row, token, partner = search.find(shard, lots, np.where(is_due, to_beat, -1)[want_of])
        want, step, lot = want_of[row], period[shard.text[token]], lots[token]
        fits = (step >= first[want]) & (step <= last[want])
        want, token, partner, lot = want[fits], token[fits], partner[fits], lot[fits]
        block = block_of(shard)[shard.sentence[token]] * (table.design.kind == "block")
        columns = [want, shard.text[token], block, np.full(len(token), number), token, partner, lot]
        return _winners(pl.DataFrame(dict(zip(_DRAWN, columns, strict=True)), _DRAWN), most)

    drawn = [_DRAWN.to_frame()]
    for more in ordered_map(draw, enumerate(counts.shards())):
        drawn.append(more)
        if sum(map(len, drawn)) > 2 * len(drawn[0]):
            drawn = [_winners(pl.concat(drawn), most)]
            full = drawn[0].group_by("want").agg(pl.len(), pl.col("lot").max())
            full = full.filter(pl.col("len") == most[full["want"].to_numpy()])
            to_beat[full["want"].to_numpy()] = full["lot"].to_numpy()
    chosen = _quoted(_winners(pl.concat(drawn), most), counts).join(wanted, on="want")
    text = chosen["text"].to_numpy()
    chosen = chosen.with_columns(
        step=period[text], file=counts.texts["source"].gather(text), text=counts.texts["name"].gather(text)
    )
    chosen = chosen.with_columns(period=pl.Series(table.periods).gather(chosen["step"]))
    chosen = chosen.sort("want", "step", "file", "text", "block", "lot")
    return chosen.hstack(table.words.select("lemma", "pos")[chosen["word"].to_numpy()]).with_columns(word="form")


def _cells(table: Table, derived: pl.DataFrame, wanted: pl.DataFrame) -> pl.DataFrame:
    """Return the `lemma`, `pos`, `category` and `value`, as they were counted, of the tokens that serve each `want`."""
    rows = np.flatnonzero(np.isin(table.word, wanted["word"], kind="table"))
    attested = pl.DataFrame({"word": table.word[rows], "label": table.label[rows].astype(np.uint32)})
    wanted = wanted.select("want", "word", "category", "value")
    of_values = attested.join(derived, on="label").join(wanted, on=["word", "category", "value"])
    is_bundle = (table.labels["category"] == FEATS).to_numpy()[table.label[rows]]
    of_any = attested.filter(is_bundle).join(wanted.filter(pl.col("value").is_null()), on="word")
    cells = pl.concat(each.select("want", "word", "label") for each in (of_values, of_any))
    members = table.vocabulary.members.select(pl.col("word").cast(pl.Int64), "lemma", "pos")
    return cells.hstack(table.labels[cells["label"].to_numpy()]).join(members, on="word").drop("word", "label")


def _winners(drawn: pl.DataFrame, most: Ints) -> pl.DataFrame:
    """Keep the lowest lots of each want, and only one from each unit."""
    drawn = drawn.sort("want", "lot", "partner_token")
    drawn = drawn.unique(["want", "text", "block"], keep="first", maintain_order=True)
    want = drawn["want"].to_numpy()
    starts = run_starts(want)
    return drawn[spans(starts, np.minimum(np.diff(starts, append=len(want)), most[want[starts]]))]


def _quoted(drawn: pl.DataFrame, counts: Counts) -> pl.DataFrame:
    """Add the sentence of each token."""

    def quote(numbered: tuple[int, Shard]) -> pl.DataFrame:
        here, shard = drawn.filter(shard=numbered[0]), numbered[1]
        token, partner = here["token"].to_numpy(), here["partner_token"].to_numpy()
        return here.hstack(shard.quote(token)).hstack(_partners(shard, token, partner))

    used = set(drawn["shard"].unique())
    quoted = ordered_map(quote, (each for each in enumerate(counts.shards()) if each[0] in used))
    return pl.concat([_DRAWN.to_frame().hstack(QUOTE.to_frame()).hstack(_PARTNER.to_frame()), *quoted])


def _partners(shard: Shard, token: Ints, partner: Ints) -> pl.DataFrame:
    """Return each token's `partner`, if it has one, and how many characters after the token's start that begins."""
    other = np.where(partner < 0, token, partner)
    codes, forms = shard.column("form")
    widths = (forms.str.len_chars() + 1).fill_null(0).cast(pl.Int64).to_numpy()[codes]
    starts = np.cumsum(widths) - widths
    columns = {"partner": forms.gather(codes[other]), "partner_offset": pl.Series(starts[other] - starts[token])}
    return pl.DataFrame(columns, _PARTNER).select(pl.when(pl.Series(partner >= 0)).then(pl.all()))
