"""Counting one batch."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import polars as pl

from sparv_gramprof.arrays import Ints, run_starts
from sparv_gramprof.counting.families import bundles, observe, word_forms
from sparv_gramprof.counting.observed import Observed
from sparv_gramprof.counting.plan import Plan
from sparv_gramprof.counting.view import View, Words
from sparv_gramprof.counts import BLOCKS, CELL, DEPREL, FEATS, NO_FEATS, TEXT_SIZES
from sparv_gramprof.tokens import Batch, Tally

_LISTS = {"text": pl.UInt32, "block": pl.UInt8, "count": pl.UInt32}


@dataclass(frozen=True)
class Counted:
    """The counts of one batch.

    Attributes:
        cells: The table of a `Part`.
        sizes: `text` and `TEXT_SIZES`.
        quotes: Tables from which example sentences can be drawn. `entries` has a `token` for each entry of `cells`,
            which is a row of `tokens`; that gives a row of `forms`; `sentences` has each one's `start` and `id`.
    """

    cells: pl.DataFrame
    sizes: pl.DataFrame
    quotes: dict[str, pl.DataFrame]


def block_of(position: Ints) -> Ints:
    """Deal runs of sentences to blocks in turn, by their position in the text.

    The runs double in length after each round, so the blocks are about equal and mostly contiguous however long the
    text turns out to be.
    """
    rounds = np.maximum(np.frexp(position // BLOCKS)[1] - 1, 0)
    return (position >> rounds) % BLOCKS


def count_batch(batch: Batch, position: Ints, plan: Plan) -> Counted:
    """Count a batch, given each sentence's position in its text."""
    view = View(batch.tokens, plan.lexicon, None if plan.lemmas is None else pl.Series(plan.lemmas, dtype=pl.String))
    sentence = batch.tokens["sentence"].to_numpy()
    text = batch.sentences["text"].to_numpy().astype(np.int64)
    order = _Order.of(batch, view, (text * BLOCKS + block_of(position))[sentence])
    tallies = [_tally(found, view.words, order, order.block) for found in observe(view, plan.families, plan.attributes)]
    tallies.append(_tally(word_forms(view), view.words, order, np.zeros_like(order.block)))
    entries = {name: np.concatenate([each[name] for _, each in tallies]) for name in tallies[0][1]}
    quoted = np.zeros(len(text), bool)
    quoted[sentence[view.named]] = True
    kept = quoted[sentence]
    row = np.cumsum(kept, dtype=np.uint32) - kept
    names = batch.sentences["id"].fill_null(pl.Series(position + 1).cast(pl.String))
    starts, forms = run_starts(sentence[kept]), view.column("form")
    return Counted(
        _nest(pl.concat(cells for cells, _ in tallies), entries),
        _sizes(batch, view, text),
        {
            "entries": pl.DataFrame({"token": row[entries["token"]]}),
            "tokens": pl.DataFrame({"form": forms.codes[kept].astype(np.uint32)}),
            "forms": pl.DataFrame({"form": forms.values}),
            "sentences": pl.DataFrame({"start": starts.astype(np.uint32), "id": names.gather(sentence[kept][starts])}),
        },
    )


class _Order(NamedTuple):
    """The tokens in the order of text and block: each token's `rank` there, and the rest by rank."""

    rank: Ints
    token: Ints
    text: Ints
    block: Ints
    weight: Ints | None

    @classmethod
    def of(cls, batch: Batch, view: View, segment: Ints) -> "_Order":
        token = np.argsort(segment, kind="stable").astype(np.int32)
        rank = np.empty_like(token)
        rank[token] = np.arange(len(token), dtype=np.int32)
        weight = None
        if "weight" in batch.sentences.columns:
            weight = batch.sentences["weight"].to_numpy()[batch.tokens["sentence"].to_numpy()]
            weight[view.named] = 1
            weight = weight[token]
        text, block = np.divmod(segment[token], BLOCKS)
        return cls(rank, token, text.astype(np.uint32), block.astype(np.uint8), weight)


def _tally(found: Observed, words: Words, order: _Order, block: Ints) -> tuple[pl.DataFrame, dict[str, Ints]]:
    """Count observations. Return the cells, and their entries with a token for each."""
    rank, codes = order.rank[found.rows], found.codes
    cell = words.codes[found.rows] * len(found.labels) + codes
    if found.labels["value"].has_nulls() or order.weight is not None:
        counted = found.labels["value"].is_not_null().to_numpy()[codes]
        counted = counted if order.weight is None else counted & (order.weight[rank] > 0)
        rank, cell = rank[counted], cell[counted]
    # One sort of plain integers, with the token's rank in the low bits, is several times faster than grouping.
    bits = len(order.rank).bit_length()
    keys = cell << bits
    keys |= rank
    keys.sort()
    cell, rank = keys >> bits, keys & (2**bits - 1)
    text, block = order.text[rank], block[rank]
    starts = run_starts(cell, text, block)
    sums = np.arange(len(rank) + 1) if order.weight is None else np.cumsum(np.append(0, order.weight[rank]))
    cell = cell[starts]
    firsts = run_starts(cell)
    word, label = np.divmod(cell[firsts], max(len(found.labels), 1))
    columns = [*(column.gather(word) for column in words.table), *(column.gather(label) for column in found.labels)]
    return pl.DataFrame(columns), {
        "length": np.diff(firsts, append=len(starts)),
        "text": text[starts],
        "block": block[starts],
        "count": np.diff(sums[starts], append=sums[-1]),
        "token": order.token[rank[starts]],
    }


def _nest(cells: pl.DataFrame, entries: dict[str, Ints]) -> pl.DataFrame:
    """Give each cell its total, and its entries as lists."""
    cell = pl.Series("cell", np.repeat(np.arange(len(cells), dtype=np.uint32), entries["length"])).set_sorted()
    flat = pl.DataFrame([cell, *(pl.Series(name, entries[name]).cast(kind) for name, kind in _LISTS.items())])
    total = pl.col("count").sum().cast(pl.UInt64).alias("total")
    nested = flat.lazy().group_by("cell", maintain_order=True).agg(total, *_LISTS).collect(engine="in-memory")
    return cells.hstack(nested.get_columns()[1:])


def _sizes(batch: Batch, view: View, text: Ints) -> pl.DataFrame:
    first = int(text[0])
    of_token = (text - first)[batch.tokens["sentence"].to_numpy()]
    length = int(text[-1]) - first + 1
    feats = bundles(view)
    skipped = np.zeros(length, np.int64)
    if "skipped" in batch.sentences.columns:
        np.add.at(skipped, text - first, batch.sentences["skipped"].fill_null(0).to_numpy())
    has = (view.has_lemma, (feats.values != NO_FEATS).to_numpy()[feats.codes], batch.tokens["deprel"].is_not_null())
    sizes = [np.bincount(of_token, minlength=length) + skipped, skipped]
    sizes += [np.bincount(of_token[np.asarray(mask)], minlength=length) for mask in has]
    return pl.DataFrame({"text": np.arange(length) + first, **dict(zip(TEXT_SIZES, sizes, strict=True))})


def count_tally(tally: Tally, plan: Plan) -> Counted:
    """Bring counts that were made elsewhere into the same form."""
    counts = tally.counts.filter(pl.col("count") > 0)
    lemmas = plan.lexicon.spell(counts["lemma"])
    wanted = pl.lit(True) if plan.lemmas is None else pl.col("lemma").is_in(plan.lemmas)
    counts = counts.with_columns(lemmas).with_columns(pl.when(wanted).then("lemma"))
    counts = counts.group_by(CELL).agg(pl.col("count").sum()).sort(CELL)
    zeros = np.zeros(len(counts), np.int64)
    entries = {"length": zeros + 1, "text": zeros, "block": zeros, "count": counts["count"].to_numpy()}
    category, count = pl.col("category"), pl.col("count").cast(pl.Int64)
    sizes = counts.select(
        text=pl.lit(0, pl.Int64),
        tokens=count.filter(category == FEATS).sum(),
        skipped=pl.lit(0, pl.Int64),
        with_lemma=count.filter(category == FEATS).sum(),
        with_features=count.filter(category == FEATS, pl.col("value") != NO_FEATS).sum(),
        with_parse=count.filter(category == DEPREL).sum(),
    )
    return Counted(_nest(counts.select(CELL), entries), sizes, {})
