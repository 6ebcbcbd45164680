"""Counting one batch."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import polars as pl

from sparv_gramprof.core.arrays import Ints, factorise, hashed, run_starts
from sparv_gramprof.counting.families import bundles, observe, word_forms
from sparv_gramprof.counting.joining import Joined
from sparv_gramprof.counting.observed import Observed
from sparv_gramprof.counting.plan import Plan
from sparv_gramprof.counting.view import View, Words
from sparv_gramprof.model.counts import BLOCKS, CELL, DEPREL, FEATS, NO_FEATS, TEXT_SIZES
from sparv_gramprof.model.parts import TABLES
from sparv_gramprof.model.tokens import Tally


@dataclass(frozen=True)
class Counted:
    """The counts of one batch.

    Attributes:
        tables: Those of a `Part`.
        sizes: `text` and `TEXT_SIZES`.
        quotes: Tables from which example sentences can be drawn. `entries` has a `token` for each counted entry,
            which is a row of `tokens`; that gives a row of `forms`; `sentences` has each one's `start` and `id`.
    """

    tables: dict[str, pl.DataFrame]
    sizes: pl.DataFrame
    quotes: dict[str, pl.DataFrame]


def block_of(position: Ints) -> Ints:
    """Deal runs of sentences to blocks in turn, by their position in the text.

    The runs double in length after each round, so the blocks are about equal and mostly contiguous however long the
    text turns out to be.
    """
    rounds = np.maximum(np.frexp(position // BLOCKS)[1] - 1, 0)
    return (position >> rounds) % BLOCKS


def count_batch(batch: Joined, view: View, plan: Plan) -> Counted:
    """Count a batch."""
    sentence, position = batch.tokens["sentence"].to_numpy(), batch.position
    text = batch.sentences["text"].to_numpy().astype(np.int64)
    order = _Order.of(batch, view, (text * BLOCKS + block_of(position))[sentence])
    tallies = [_tally(found, view.words, order, order.block) for found in observe(view, plan.families, plan.attributes)]
    tallies.append(_tally(word_forms(view), view.words, order, np.zeros_like(order.block)))
    for (_, columns), shift in zip(tallies, np.cumsum([0, *(len(labels) for labels, _ in tallies)]), strict=False):
        columns["label"] += shift
    columns = {name: np.concatenate([each[name] for _, each in tallies]) for name in tallies[0][1]}
    tokens = np.bincount(view.words.codes[order.token], order.weight, len(view.words.table))
    quoted = np.zeros(len(text), bool)
    quoted[sentence[view.named]] = True
    kept = quoted[sentence]
    row = np.cumsum(kept, dtype=np.uint32) - kept
    names = batch.sentences["id"].fill_null(pl.Series(position + 1).cast(pl.String))
    starts, forms = run_starts(sentence[kept]), view.column("form")
    return Counted(
        _tables(view.words.table, tokens, pl.concat(labels for labels, _ in tallies), columns),
        _sizes(batch, view, text),
        {
            "entries": pl.DataFrame({"token": row[columns["token"]]}),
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
    def of(cls, batch: Joined, view: View, segment: Ints) -> "_Order":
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
    """Count observations. Return the labels that occur, and the columns of the cells and entries, with a `token`."""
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
    occurs = np.zeros(len(found.labels), bool)
    occurs[label] = True
    return found.labels.filter(occurs), {
        "word": word,
        "label": (np.cumsum(occurs) - 1)[label],
        "entries": np.diff(firsts, append=len(starts)),
        "text": text[starts],
        "block": block[starts],
        "count": np.diff(sums[starts], append=sums[-1]),
        "token": order.token[rank[starts]],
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


def _sizes(batch: Joined, view: View, text: Ints) -> pl.DataFrame:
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
    (word, words), (label, labels) = (factorise(hashed(counts, *names)) for names in (CELL[:2], CELL[2:]))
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
    return Counted(_tables(counts[words, CELL[:2]], tokens, counts[labels, CELL[2:]], columns), sizes, {})
