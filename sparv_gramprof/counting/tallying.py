"""Counting one shard."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import polars as pl

from sparv_gramprof.core.arrays import Ints, encode, pairs, run_starts
from sparv_gramprof.counting.families import observe, word_forms
from sparv_gramprof.counting.lemmas import CHOSEN_LEMMA
from sparv_gramprof.counting.observed import Observed
from sparv_gramprof.counting.plan import Plan
from sparv_gramprof.counting.view import View, Words
from sparv_gramprof.model.counts import BLOCKS, CELL, DEPREL, FEATS, NO_FEATS, TEXT_SIZES
from sparv_gramprof.model.parts import TABLES
from sparv_gramprof.model.shards import Shard


@dataclass(frozen=True)
class Counted:
    """The counts of one shard.

    Attributes:
        tables: Those of a `Part`.
        sizes: `text` and `TEXT_SIZES`.
    """

    tables: dict[str, pl.DataFrame]
    sizes: pl.DataFrame


def block_of(shard: Shard) -> Ints:
    """Return each sentence's block. Runs of sentences go to the blocks in turn, by their position in the text.

    The runs double in length after each round, so the blocks are about equal and mostly contiguous however long the
    text turns out to be.
    """
    position = shard.sentences["position"].to_numpy()
    rounds = np.maximum(np.frexp(position // BLOCKS)[1] - 1, 0)
    return (position >> rounds) % BLOCKS


def count_shard(shard: Shard, plan: Plan) -> Counted:
    """Count the result of `as_counted`."""
    view = View(shard, plan.wanted)
    order, words = _Order.of(view), view.words_by_form()
    tallies = [_tally(found, words, order) for found in observe(view, plan.families, plan.attributes)]
    by_text = order._replace(block=np.zeros_like(order.block), weight=None)
    tallies.append(_tally(word_forms(view, of_all_words=plan.all_forms), words, by_text))
    for (_, columns), shift in zip(tallies, np.cumsum([0, *(len(labels) for labels, _ in tallies)]), strict=False):
        columns["label"] += shift
    columns = {name: np.concatenate([each[name] for _, each in tallies]) for name in tallies[0][1]}
    weight = None if order.weight is None else order.weight[order.rank]
    tokens = np.bincount(words.codes, weight, len(words.table))
    labels = pl.concat(labels for labels, _ in tallies)
    return Counted(_tables(words.table, tokens, labels, columns), _sizes(shard))


class _Order(NamedTuple):
    """The tokens sorted by text and block.

    Attributes:
        rank: Each token's place in that order. The other attributes are in that order.
        weight: How many times each token counts, if the source was skimmed.
    """

    rank: Ints
    text: Ints
    block: Ints
    weight: Ints | None

    @classmethod
    def of(cls, view: View) -> "_Order":
        shard = view.shard
        text, block, lengths = shard.sentences["text"].to_numpy(), block_of(shard), np.diff(shard.starts)
        sentences = np.argsort(text * BLOCKS + block, kind="stable")
        moved = np.empty(len(sentences), np.int64)
        moved[sentences] = np.cumsum(lengths[sentences]) - lengths[sentences]
        rank = np.arange(len(shard)) + shard.per_token(moved - shard.starts[:-1])

        def in_order(values: Ints) -> Ints:
            return np.repeat(values[sentences], lengths[sentences])

        weight = None
        if "weight" in shard.sentences.columns:
            weight = in_order(shard.sentences["weight"].to_numpy())
            weight[rank[view.named]] = 1
        return cls(rank, in_order(text.astype(np.uint32)), in_order(block.astype(np.uint8)), weight)


def _tally(found: Observed, words: Words, order: _Order) -> tuple[pl.DataFrame, dict[str, Ints]]:
    """Count observations. Return the labels that occur, and the columns of the cells and entries."""
    rank, codes = order.rank[found.rows], found.codes
    cell = words.codes[found.rows]
    cell *= len(found.labels)
    cell += codes
    if found.labels["value"].has_nulls() or order.weight is not None:
        counted = found.labels["value"].is_not_null().to_numpy()[codes]
        counted = counted if order.weight is None else counted & (order.weight[rank] > 0)
        rank, cell = rank[counted], cell[counted]
    # One sort of plain integers, with the token's rank in the low bits, is several times faster than grouping.
    bits = len(order.rank).bit_length()
    cell <<= bits
    cell |= rank
    cell.sort()
    rank = cell & (2**bits - 1)
    cell >>= bits
    text, block = order.text[rank], order.block[rank]
    starts = run_starts(cell, text, block)
    bounds = np.append(starts, len(rank))
    sums = bounds if order.weight is None else np.cumsum(np.append(0, order.weight[rank]))[bounds]
    cell = cell[starts]
    firsts = run_starts(cell)
    word, label = np.divmod(cell[firsts], max(len(found.labels), 1))
    occurs = np.zeros(len(found.labels), bool)
    occurs[label] = True
    return found.labels.filter(occurs), {
        "word": word,
        "label": (np.cumsum(occurs) - 1)[label],
        "entries": np.diff(firsts, append=len(starts)),
        "text": text[starts],
        "block": block[starts],
        "count": np.diff(sums),
    }


def _tables(
    words: pl.DataFrame, tokens: Ints, labels: pl.DataFrame, columns: dict[str, Ints]
) -> dict[str, pl.DataFrame]:
    """Return the tables of a `Part`, given each word's tokens and the columns of the cells and entries."""
    numbers = {
        table: pl.DataFrame([pl.Series(name, columns[name]).cast(kind) for name, kind in TABLES[table].items()])
        for table in ("cells", "entries")
    }
    return {"words": words.with_columns(pl.Series("tokens", tokens.astype(np.uint64))), "labels": labels, **numbers}


def _sizes(shard: Shard) -> pl.DataFrame:
    """Return the shard's share of the `TEXT_SIZES` of each of its texts."""
    sentences, feats = shard.sentences, shard.column("feats")
    skipped = sentences["skipped"].fill_null(0).to_numpy() if "skipped" in sentences.columns else 0 * shard.starts[1:]
    has_features = (feats.values != NO_FEATS).to_numpy()[feats.codes]
    has = (shard.column(CHOSEN_LEMMA).is_known(), has_features, shard.column("deprel").is_known())
    by_sentence = [np.diff(shard.starts) + skipped, skipped]
    by_sentence += [
        np.diff(shard.starts) - np.diff(np.searchsorted(np.flatnonzero(~mask), shard.starts)) for mask in has
    ]
    texts, row = np.unique(sentences["text"].to_numpy(), return_inverse=True)
    sizes = [np.bincount(row, each).astype(np.int64) for each in by_sentence]
    return pl.DataFrame({"text": texts, **dict(zip(TEXT_SIZES, sizes, strict=True))})


def count_tally(counts: pl.DataFrame, plan: Plan) -> Counted:
    """Bring the counts of a `Tally` into the same form."""
    counts = counts.filter(pl.col("count") > 0)
    lemmas = plan.lexicon.spell(counts["lemma"])
    wanted = pl.lit(True) if plan.lemmas is None else pl.col("lemma").is_in(plan.lemmas)
    counts = counts.with_columns(lemmas).with_columns(pl.when(wanted).then("lemma"))
    counts = counts.group_by(CELL).agg(pl.col("count").sum()).sort(CELL)
    (word, words), (label, labels) = (_distinct(counts, *names) for names in (CELL[:2], CELL[2:]))
    zeros, numbers = np.zeros(len(counts), np.int64), counts["count"].to_numpy()
    columns = {"word": word, "label": label, "entries": zeros + 1, "text": zeros, "block": zeros, "count": numbers}
    tokens = np.bincount(word, numbers * (counts["category"] == FEATS).to_numpy(), len(words))
    category, count = pl.col("category"), pl.col("count").cast(pl.Int64)
    sizes = counts.select(
        text=pl.lit(0, pl.Int64),
        tokens=count.filter(category == FEATS).sum(),
        skipped=pl.lit(0, pl.Int64),
        with_lemma=count.filter(category == FEATS).sum(),
        with_features=count.filter(category == FEATS, pl.col("value") != NO_FEATS).sum(),
        with_parse=count.filter(category == DEPREL).sum(),
    )
    return Counted(_tables(words, tokens, labels, columns), sizes)


def _distinct(table: pl.DataFrame, *names: str) -> tuple[Ints, pl.DataFrame]:
    """Return each row's place among the distinct pairs of two columns, and those pairs, sorted."""
    first, second = (encode(table[name]) for name in names)
    codes, *halves = pairs(first.codes, second.codes)
    return codes, pl.DataFrame([first.values.gather(halves[0]), second.values.gather(halves[1])])
