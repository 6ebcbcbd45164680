"""How far each unit writes each respelled word in its older spellings."""

from dataclasses import dataclass
from typing import Self

import numpy as np
import polars as pl

from sparv_gramprof.core.arrays import Floats, Ints, ratio
from sparv_gramprof.core.matrices import summing
from sparv_gramprof.lexicon.rules import folded
from sparv_gramprof.model.counts import WORD
from sparv_gramprof.profiles.table import Table

MOST_SPELLINGS = 4
"""How many older spellings of a word are told apart, such as *sjelf* and *själf* for *själv*."""
_PSEUDO_TOKENS = 0.01


@dataclass(frozen=True)
class OldSpellings:
    """The older spellings of the scorable words. A spelling of a word is its forms that the same rules apply to.

    Attributes:
        row: Each word's row in the arrays below, or -1 if none of its tokens were respelled.
        share: Words by spellings by units: of the forms that can have the spelling, the share of tokens that have it.
        reach: Words by spellings: the share of the word's tokens that have such a form, in the units with
            the spelling or in those without, whichever is larger.
        doubt: The same, times the share of those tokens whose features the spelling may have changed.
    """

    row: Ints
    share: Floats
    reach: Floats
    doubt: Floats

    @classmethod
    def of(cls, table: Table) -> Self | None:
        """Return the spellings, or None if no scorable word has several."""
        if (old := table.respelled.old_forms) is None:
            return None
        members = table.vocabulary.members.select("word", "lemma", "pos")
        members = members.filter(table.scorable[members["word"].to_numpy()])
        pairs = old.words.join(members, on=["lemma", "pos"], nulls_equal=True)
        if not len(pairs):
            return None
        tokens = pl.col("tokens")
        doubt = (pl.col("doubt") * tokens).sum() / tokens.sum()
        spellings = pairs.group_by("word", "rule").agg(tokens.sum(), doubt=doubt).sort("word", -tokens, "rule")
        spellings = spellings.with_columns(row=pl.col("word").rle_id(), rank=pl.int_range(pl.len()).over("word"))
        spellings = spellings.filter(pl.col("rank") < MOST_SPELLINGS).with_row_index("spelling")
        pairs = pairs.join(spellings.select("word", "rule", "spelling"), on=["word", "rule"])

        # An old form shows a unit's spelling even where the tagger gave its tokens to another word.
        used = pairs.select("spelling", "form").unique()
        shape = len(spellings), len(old.usage.forms)
        olds = summing(used["spelling"].to_numpy(), old.usage.rows(used["form"]), shape) @ old.usage.counts
        olds = olds @ _columns_to_units(table, old.usage.column)
        variants = pl.concat([pairs.select("word", "new", "form"), pairs.select("word", "new", form="new")]).unique()
        rivals = pairs.select("word", "new", "spelling").unique().join(variants, on=["word", "new"])
        forms = _form_rows(table, spellings["word"].to_numpy())
        own, touched = (_by_unit(table, forms, each, len(spellings)) for each in (pairs, rivals))
        chances = olds + touched - own
        # A unit without any of the forms is taken to spell them as it spells others.
        habit = ratio(olds.sum(axis=0), chances.sum(axis=0))
        shares = (olds + _PSEUDO_TOKENS * habit) / (chances + _PSEUDO_TOKENS)

        word, row, rank = (spellings[name].to_numpy() for name in ("word", "row", "rank"))
        totals = (table.token_sum[word] @ table.matrix).toarray()
        parts = [ratio((touched * side).sum(axis=1), (totals * side).sum(axis=1)) for side in (shares, 1 - shares)]
        rows = np.full(len(table.words), -1)
        rows[word] = row
        share = np.zeros((row[-1] + 1, MOST_SPELLINGS, len(habit)), np.float32)
        reach, doubts = np.zeros((2, *share.shape[:2]), np.float32)
        share[row, rank], reach[row, rank] = shares, np.maximum(*parts)
        doubts[row, rank] = reach[row, rank] * spellings["doubt"].to_numpy()
        return cls(rows, share, reach, doubts)


def _columns_to_units(table: Table, column: Ints) -> Floats:
    """Return the share of the tokens in each column of a `Usage` that each unit has, given each text's column."""
    text, block = np.nonzero((table.design.column >= 0) & (column >= 0)[:, None])
    tokens = np.zeros((column.max() + 1, len(table.design.period)))
    np.add.at(tokens, (column[text], table.design.column[text, block]), table.counts.texts["tokens"].to_numpy()[text])
    return ratio(tokens, tokens.sum(axis=1, keepdims=True))


def _form_rows(table: Table, words: Ints) -> pl.DataFrame:
    """Return the `row` of the table that counts each `form` of each of some words."""
    rows = np.flatnonzero((table.labels["category"] == WORD).to_numpy()[table.label] & np.isin(table.word, words))
    forms = folded(table.labels["value"].gather(table.label[rows]))
    return pl.DataFrame({"row": rows, "word": table.word[rows].astype(np.uint32), "form": forms})


def _by_unit(table: Table, rows: pl.DataFrame, forms: pl.DataFrame, spellings: int) -> Floats:
    """Return spellings by units: the tokens of the forms that are listed for each `spelling`."""
    found = forms.select("spelling", "word", "form").unique().join(rows, on=["word", "form"])
    gather = summing(found["spelling"].to_numpy(), found["row"].to_numpy(), (spellings, len(table.word)))
    return (gather @ table.matrix).toarray()
