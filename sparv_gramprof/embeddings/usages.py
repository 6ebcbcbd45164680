"""Sampling the usages of words from the token store, evenly over the periods and the texts."""

from typing import NamedTuple

import numpy as np
import polars as pl

from sparv_gramprof.core.arrays import Bools, Ints, scrambled, spans
from sparv_gramprof.core.parallel import ordered_map
from sparv_gramprof.counting.families import observe
from sparv_gramprof.counting.tallying import block_of
from sparv_gramprof.counting.view import View
from sparv_gramprof.model.counts import COLLOCATE, FILLER
from sparv_gramprof.model.shards import Shard
from sparv_gramprof.profiles.table import Table

BACKGROUND = -1
"""The `word` of a sample of all content words, which shows what is ordinary in the corpus and in each period."""

_BACKGROUND_USAGES = 1000
_WINDOW = 10
_NOT_CONTENT = "ADP ADV AUX CCONJ DET INTJ NUM PART PRON PUNCT SCONJ SYM X".split()  # noqa: SIM905
_DRAWN = pl.Schema(
    {**dict.fromkeys(["word", "period", "column", "text", "shard", "token"], pl.Int64), "lot": pl.UInt64}
)


class Usages(NamedTuple):
    """Sampled tokens.

    Attributes:
        rows: A row per usage, ordered by `word` and `column` (of the design). It also has `period`, `text`, the
            `lemma`, and the columns of `QUOTE`.
        facts: The `category` and `value` of all that is observed about each `usage`, which is one of the `rows`.
    """

    rows: pl.DataFrame
    facts: pl.DataFrame


def is_content(words: pl.DataFrame) -> Bools:
    """Tell which rows of `lemma` and `pos` are content words. Without a part of speech, all with a letter are."""
    is_other = pl.col("pos").is_in(_NOT_CONTENT).fill_null(False)
    return words.select(pl.col("lemma").str.contains(r"\p{L}").fill_null(False) & ~is_other).to_series().to_numpy()


def sample_usages(table: Table, words: Ints, per_word: int) -> Usages:
    """Sample some words of a table, and the `BACKGROUND`.

    Each token draws a lot from the seed and its place. In each period, every unit gives its lowest lot before any gives
    its second lowest, so that a long text counts no more than a short one.
    """
    counts, design = table.counts, table.design
    assert counts.tokens is not None
    as_counted, periods = counts.tokens.as_counted, len(np.unique(design.period))
    members = table.vocabulary.members.cast({"word": pl.Int64}).filter(pl.col("word").is_in(words.tolist()))
    total = pl.when(pl.col("word") == BACKGROUND).then(_BACKGROUND_USAGES).otherwise(per_word)
    quota = (total / min(periods, 10)).ceil()

    def draw(numbered: tuple[int, Shard]) -> pl.DataFrame:
        shard = as_counted(numbered[1])
        codes, known = View(shard, None).words
        column = design.column[shard.text, shard.per_token(block_of(shard))].astype(np.int64)
        # A word's tokens may belong to several targets, such as `plane` and `plane_nn`.
        owners = known.with_row_index("code").join(members, on=["lemma", "pos"], nulls_equal=True)
        background = pl.DataFrame({"code": np.flatnonzero(is_content(known)), "word": BACKGROUND})
        owners = pl.concat([owners.select("code", "word"), background], how="vertical_relaxed")
        tokens = pl.DataFrame(
            {"code": codes, "column": column, "text": shard.text, "lot": _lots(shard, table.settings.seed)}
        )
        tokens = tokens.with_row_index("token").filter(pl.col("column") >= 0).join(owners, on="code")
        tokens = tokens.with_columns(period=design.period[tokens["column"].to_numpy()], shard=numbered[0])
        return _winners(tokens.select(_DRAWN.names()).cast(_DRAWN), quota)

    drawn = _DRAWN.to_frame()
    for more in ordered_map(draw, enumerate(counts.shards())):
        drawn = _winners(pl.concat([drawn, more]), quota)
    drawn = drawn.sort("word", "column", "lot").with_row_index("usage")

    def describe(numbered: tuple[int, Shard]) -> Usages:
        return _described(View(as_counted(numbered[1]), None), drawn.filter(shard=numbered[0]))

    used = set(drawn["shard"].unique())
    parts = list(ordered_map(describe, (each for each in enumerate(counts.shards()) if each[0] in used)))
    rows = pl.concat(part.rows for part in parts).sort("usage")
    return Usages(rows, pl.concat(part.facts for part in parts).unique().sort(pl.all()))


def _lots(shard: Shard, seed: int) -> Ints:
    """Return a random number for each token that depends only on the seed and on its place in its text."""
    lots: Ints = np.full(len(shard), seed).astype(np.uint64)
    for place in (shard.text, shard.per_token(shard.sentences["position"].to_numpy()), shard.id):
        lots = scrambled(lots + place.astype(np.uint64) + np.uint64(1))
        lots ^= lots >> np.uint64(32)
    return scrambled(lots)


def _winners(drawn: pl.DataFrame, quota: pl.Expr) -> pl.DataFrame:
    """Keep the first tokens of each word and period, where the columns take turns.

    Later tokens can only push these back, so applying this piece by piece gives the same as applying it once.
    """
    drawn = drawn.sort("lot").with_columns(turn=pl.int_range(pl.len()).over("word", "column"))
    drawn = drawn.filter(pl.col("turn") < quota).sort("turn", maintain_order=True)
    return drawn.filter(pl.int_range(pl.len()).over("word", "period") < quota).drop("turn")


def _described(view: View, drawn: pl.DataFrame) -> Usages:
    """Add the sentences of some tokens of one shard, and gather their grammar and their neighbours."""
    token = drawn["token"].to_numpy()
    is_drawn = np.isin(np.arange(len(view.shard)), token)
    view.named = np.flatnonzero(is_drawn)
    facts = [_neighbours(view, view.named)]
    for rows, codes, labels, _ in observe(view, ["syntax", "construction", FILLER], ()):
        kept = is_drawn[rows]
        facts.append(labels[codes[kept]].with_columns(token=rows[kept]))
    observed = pl.concat(facts, how="vertical_relaxed").drop_nulls().join(drawn.select("token", "usage"), on="token")
    lemma = view.words.table["lemma"].gather(view.words.codes[token])
    return Usages(drawn.hstack([lemma, *view.shard.quote(token)]), observed.select("usage", "category", "value"))


def _neighbours(view: View, token: Ints) -> pl.DataFrame:
    """Return the lemmas of the other content words near each token, in its sentence."""
    starts, sentence = view.shard.starts, view.shard.sentence[token]
    first, end = np.maximum(token - _WINDOW, starts[sentence]), np.minimum(token + _WINDOW + 1, starts[sentence + 1])
    near, token = spans(first, end - first), np.repeat(token, end - first)
    (codes, words), lemma = view.words, view.lemmas.codes
    kept = is_content(words)[codes[near]] & (lemma[near] != lemma[token])
    return pl.DataFrame(
        {"category": COLLOCATE, "value": words["lemma"].gather(codes[near[kept]]), "token": token[kept]}
    )
