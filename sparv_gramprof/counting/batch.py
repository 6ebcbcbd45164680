"""Counting one batch."""

from dataclasses import dataclass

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
            which is a row of `tokens`; `sentences` has each sentence's `start` there, and its `id`.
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
    segment = (text * BLOCKS + block_of(position))[sentence]
    tallies = [_tally(found, view.words, segment) for found in observe(view, plan.families, plan.attributes)]
    tallies.append(_tally(word_forms(view), view.words, segment - segment % BLOCKS))
    quoted = np.zeros(len(text), bool)
    quoted[sentence[view.named]] = True
    kept = quoted[sentence]
    row = np.cumsum(kept, dtype=np.uint32) - kept
    names = batch.sentences["id"].fill_null(pl.Series(position + 1).cast(pl.String))
    starts = run_starts(sentence[kept])
    return Counted(
        pl.concat(cells for cells, _ in tallies),
        _sizes(batch, view, text),
        {
            "entries": pl.DataFrame({"token": row[np.concatenate([first for _, first in tallies])]}),
            "tokens": batch.tokens.select("form").filter(kept),
            "sentences": pl.DataFrame({"start": starts.astype(np.uint32), "id": names.gather(sentence[kept][starts])}),
        },
    )


def _tally(found: Observed, words: Words, segment: Ints) -> tuple[pl.DataFrame, Ints]:
    """Count observations by word, label and segment. Return the cells, and a token for each entry."""
    rows, codes = found.rows, found.codes
    if found.labels["value"].has_nulls():
        known = found.labels["value"].is_not_null().to_numpy()[codes]
        rows, codes = rows[known], codes[known]
    order = np.argsort(segment[rows], kind="stable")
    rows = rows[order]
    # One sort of plain integers, with the observation's rank in the low bits, is several times faster than grouping.
    bits = len(rows).bit_length()
    keys = np.sort(((words.codes[rows] * len(found.labels) + codes[order]) << bits) | np.arange(len(rows)))
    cell, rows = keys >> bits, rows[keys & (2**bits - 1)]
    segments = segment[rows]
    starts = run_starts(cell, segments)
    cell, segments = cell[starts], segments[starts]
    entries = {"text": segments // BLOCKS, "block": segments % BLOCKS, "count": np.diff(starts, append=len(rows))}
    word, label = np.divmod(cell[run_starts(cell)], max(len(found.labels), 1))
    return words.table[word].hstack(found.labels[label]).hstack(_nest(cell, entries)), rows[starts]


def _nest(cell: Ints, entries: dict[str, Ints]) -> pl.DataFrame:
    flat = pl.DataFrame(entries).cast(_LISTS).with_columns(cell=pl.Series(cell).set_sorted())  # type: ignore[arg-type]
    nested = flat.group_by("cell", maintain_order=True).agg(pl.col("count").sum().alias("total"), *_LISTS)
    return nested.drop("cell").cast({"total": pl.UInt64})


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
    nested = _nest(np.arange(len(counts)), {"text": zeros, "block": zeros, "count": counts["count"].to_numpy()})
    category, count = pl.col("category"), pl.col("count").cast(pl.Int64)
    sizes = counts.select(
        text=pl.lit(0, pl.Int64),
        tokens=count.filter(category == FEATS).sum(),
        skipped=pl.lit(0, pl.Int64),
        with_lemma=count.filter(category == FEATS).sum(),
        with_features=count.filter(category == FEATS, pl.col("value") != NO_FEATS).sum(),
        with_parse=count.filter(category == DEPREL).sum(),
    )
    return Counted(counts.select(CELL).hstack(nested), sizes, {})
