"""How far each unit writes each respelled word in its older spellings."""

from dataclasses import dataclass
from typing import Self

import numpy as np
import polars as pl
from scipy.sparse import csr_array

from sparv_gramprof.core.arrays import Bools, Floats, Ints, ratio
from sparv_gramprof.core.matrices import summing
from sparv_gramprof.core.strings import folded
from sparv_gramprof.model.counts import FEATS, WORD
from sparv_gramprof.profiles.table import Table

MOST_SPELLINGS = 4
"""How many older spellings of a word are told apart, such as *sjelf* and *själf* for *själv*."""
_PSEUDO_TOKENS = 0.01


@dataclass(frozen=True)
class OldSpellings:
    """The older spellings of some words. A spelling of a word is its forms that the same rules apply to.

    Attributes:
        row: Each word's row in the arrays below, or -1 if none of its tokens were respelled.
        share: Words by spellings by units: of the forms that can have the spelling, the share of tokens that have it.
        reach: Words by spellings: the share of the word's tokens that have such a form, in the units with
            the spelling or in those without, whichever is larger.
        excess: The table's rows by spellings: how many more tokens the tagger gives a bundle of features in the old
            spelling than in the new, as a share of the word's tokens. None if the counts do not say.
    """

    row: Ints
    share: Floats
    reach: Floats
    excess: csr_array | None

    @classmethod
    def of(cls, table: Table, wanted: Bools) -> Self | None:
        """Return the spellings of the words that are wanted, or None if none of them has several."""
        if (old := table.respelled.old_forms) is None:
            return None
        members = table.vocabulary.members.select("word", "lemma", "pos")
        members = members.filter(wanted[members["word"].to_numpy()])
        bundles = old.words.join(members, on=["lemma", "pos"], nulls_equal=True)
        if not len(bundles):
            return None
        pairs, tokens = bundles.unique(["word", "form", "lemma", "pos"]), pl.col("tokens")
        spellings = pairs.group_by("word", "rule").agg(tokens.sum()).sort("word", -tokens, "rule")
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
        forms = _rows(table, WORD, spellings)
        forms = forms.with_columns(form=folded(forms["value"]))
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
        reach = np.zeros(share.shape[:2], np.float32)
        share[row, rank], reach[row, rank] = shares, np.maximum(*parts)
        spellings = spellings.with_columns(scale=reach[row, rank] / spellings["tokens"].to_numpy())
        return cls(rows, share, reach, _excess(table, bundles, spellings))


def _excess(table: Table, bundles: pl.DataFrame, spellings: pl.DataFrame) -> csr_array | None:
    """Return `OldSpellings.excess`, given the `excess` of each old form's bundles, and each spelling's `scale`."""
    if bundles["feats"].has_nulls():
        return None
    found = bundles.join(spellings.drop("tokens", "row"), on=["word", "rule"])
    found = found.join(_rows(table, FEATS, spellings), left_on=["word", "feats"], right_on=["word", "value"])
    found = found.sort("row", "rank", "form", "lemma", "pos")
    excess = found.select(pl.col("excess") * pl.col("tokens") * pl.col("scale")).to_series().to_numpy()
    return csr_array((excess, (found["row"], found["rank"])), shape=(len(table.word), MOST_SPELLINGS))


def _columns_to_units(table: Table, column: Ints) -> Floats:
    """Return the share of the tokens in each column of a `Usage` that each unit has, given each text's column."""
    text, block = np.nonzero((table.design.column >= 0) & (column >= 0)[:, None])
    tokens = np.zeros((column.max() + 1, len(table.design.period)))
    np.add.at(tokens, (column[text], table.design.column[text, block]), table.counts.texts["tokens"].to_numpy()[text])
    return ratio(tokens, tokens.sum(axis=1, keepdims=True))


def _rows(table: Table, category: str, spellings: pl.DataFrame) -> pl.DataFrame:
    """Return the `row` of the table that counts each `value` of a category, for each `word` that has spellings."""
    is_wanted = (table.labels["category"] == category).to_numpy()[table.label]
    rows = np.flatnonzero(is_wanted & np.isin(table.word, spellings["word"].to_numpy()))
    values = table.labels["value"].gather(table.label[rows])
    return pl.DataFrame({"row": rows, "word": table.word[rows].astype(np.uint32), "value": values})


def _by_unit(table: Table, rows: pl.DataFrame, forms: pl.DataFrame, spellings: int) -> Floats:
    """Return spellings by units: the tokens of the forms that are listed for each `spelling`."""
    found = forms.select("spelling", "word", "form").unique().join(rows, on=["word", "form"])
    gather = summing(found["spelling"].to_numpy(), found["row"].to_numpy(), (spellings, len(table.word)))
    return (gather @ table.matrix).toarray()
