"""Counts and tokens as they are once the old forms are mended. No file changes, and nothing is counted again."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property, partial
from typing import NamedTuple

import numpy as np
import polars as pl

from sparv_gramprof.core.arrays import Coded, Ints, recode
from sparv_gramprof.core.strings import folded
from sparv_gramprof.model.counts import FEATS, FILLER, FORM, FUNCTION, PREPOSITION, WORD, Counts
from sparv_gramprof.model.parts import Part
from sparv_gramprof.model.shards import COUNTED_LEMMA, Shard
from sparv_gramprof.model.word_forms import ANALYSIS, forms_of_rows, labelled_cells
from sparv_gramprof.spelling.mending import Mends


class Refiling(NamedTuple):
    """What is to change in the counts.

    Attributes:
        mends: What becomes of the tokens of old forms.
        forms: The new spelling of each old form, for the family `form`.
        aliases: The word that each old spelling names, wherever users write words.
    """

    mends: Mends
    forms: dict[str, str]
    aliases: dict[str, str]


def refiled(counts: Counts, refiling: Refiling) -> Counts:
    """Return counts in which the tokens of old forms belong to the new words."""
    mends, _, aliases = refiling
    parts = [_RefiledPart(part.files, part.first_text, part.entries, refiling) for part in counts.parts]
    lexicon = counts.settings["lexicon"]
    settings = counts.settings | {"lexicon": lexicon | {"aliases": aliases | lexicon["aliases"]}}
    tokens = counts.tokens and replace(counts.tokens, as_counted=partial(_as_counted, counts.tokens.as_counted, mends))
    return replace(counts, parts=parts, settings=settings, tokens=tokens)


@dataclass(frozen=True)
class _Edits:
    """Rows of `words` with their new `lemma` and `pos`, and rows of `cells` with their new features."""

    rows: Ints
    words: pl.DataFrame
    cells: Ints
    feats: pl.Series
    first_new_label: int


@dataclass(frozen=True)
class _RefiledPart(Part):
    refiling: Refiling

    def read(self, table: str) -> pl.DataFrame:
        """Read one of `TABLES`, mended. Each cell with new features gets a label of its own, after the others."""
        found = super().read(table)
        if table == "words":
            return found.with_columns(found[new.name].scatter(self._edits.rows, new) for new in self._edits.words)
        if table == "cells":
            labels = self._edits.first_new_label + np.arange(len(self._edits.cells))
            return found.with_columns(found["label"].scatter(self._edits.cells, labels))
        if table == "labels":
            added = self._edits.feats.to_frame("value").with_columns(category=pl.lit(FEATS)).select(found.columns)
            return pl.concat([respelled_values(found, self.refiling), added])
        return found

    @cached_property
    def _edits(self) -> _Edits:
        words, labels, cells = (Part.read(self, table) for table in ("words", "labels", "cells"))
        forms, bundles = (labelled_cells(cells, labels, category) for category in (WORD, FEATS))
        words = words.select("lemma", "pos", form=forms_of_rows(forms.with_columns(form=folded(forms["value"])), words))
        rows = self.refiling.mends.may_move(*(Coded(np.arange(len(words)), words[name]) for name in ("form", "lemma")))
        bundles = bundles.filter(np.isin(bundles["word"].to_numpy(), rows)).rename({"value": "feats"})
        bundles = bundles.hstack(words[bundles["word"].to_numpy()])
        bundles = bundles.join(self.refiling.mends.feats, on=ANALYSIS, nulls_equal=True, maintain_order="left")
        return _Edits(
            rows,
            self.refiling.mends.of_words(words[rows]),
            bundles["cell"].to_numpy(),
            bundles["to_feats"],
            len(labels),
        )


def respelled_values(labels: pl.DataFrame, refiling: Refiling) -> pl.DataFrame:
    """Respell the values that are themselves lemmas or forms."""
    category, value, lemmas = pl.col("category"), pl.col("value"), refiling.mends.lemmas
    is_lemma = category.str.contains(f"^({FILLER}|{FUNCTION}):") | (category == PREPOSITION)
    for rows, old, new in (
        (is_lemma, lemmas["lemma"], lemmas["to_lemma"]),
        (category.str.starts_with(f"{FORM}:"), refiling.forms.keys(), refiling.forms.values()),
    ):
        if labels.select(rows.any()).item():
            labels = labels.with_columns(value=pl.when(rows).then(value.replace([*old], [*new])).otherwise(value))
    return labels


def _as_counted(as_counted: Callable[[Shard], Shard], mends: Mends, shard: Shard) -> Shard:
    return mended_shard(as_counted(shard), mends)


def mended_shard(shard: Shard, mends: Mends) -> Shard:
    """Give the tokens of a shard, as it was counted, the word and the features that they are scored with."""
    form = shard.column("form")
    columns = {"form": Coded(form.codes, folded(form.values)), "lemma": shard.column(COUNTED_LEMMA)}
    columns |= {name: shard.column(name) for name in ("pos", "feats")}
    rows = mends.may_move(columns["form"], columns["lemma"])
    if not len(rows):
        return shard
    tokens = pl.DataFrame({name: values.gather(codes[rows]) for name, (codes, values) in columns.items()})
    changed = {new.name: _with_values(columns[new.name], rows, new) for new in mends.of_analyses(tokens)}
    changed[COUNTED_LEMMA] = changed.pop("lemma")
    return shard.with_columns(changed)


def _with_values(column: Coded, rows: Ints, values: pl.Series) -> Coded:
    """Return a column with other values at some rows."""
    codes = column.codes.copy()
    codes[rows] = len(column.values) + np.arange(len(rows))
    return recode(Coded(codes, column.values), pl.concat([column.values, values]))
