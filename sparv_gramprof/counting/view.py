"""A batch as integer codes, worked out when first needed and shared by the feature families."""

from functools import cached_property
from typing import NamedTuple

import numpy as np
import polars as pl

from sparv_gramprof.arrays import Bools, Coded, Ints, encode, pairs
from sparv_gramprof.errors import ConfigError
from sparv_gramprof.lexicon import Lexicon


class Words(NamedTuple):
    """Each token's row in a table of `lemma` and `pos`."""

    codes: Ints
    table: pl.DataFrame


def recode(column: Coded, values: pl.Series) -> Coded:
    """Give a column new values, one for each old one, and merge those that became equal."""
    if values is column.values or values.equals(column.values):
        return column
    merged = encode(values)
    return Coded(merged.codes[column.codes], merged.values)


class View:
    """The tokens of one batch."""

    def __init__(self, tokens: pl.DataFrame, lexicon: Lexicon, wanted: pl.Series | None) -> None:
        self.tokens, self.lexicon, self._wanted = tokens, lexicon, wanted
        self._columns: dict[str, Coded] = {}

    def column(self, name: str) -> Coded:
        """Return a token attribute."""
        if name not in self.tokens.columns:
            raise ConfigError(f"The tokens have no attribute '{name}'.", hint="Check lemma_attribute and attributes.")
        if name not in self._columns:
            self._columns[name] = encode(self.tokens[name])
        return self._columns[name]

    @cached_property
    def _chosen(self) -> Coded:
        lemmas = self.column(self.lexicon.attribute)
        return lemmas if self.lexicon.attribute == "form" else recode(lemmas, self.lexicon.choose(lemmas.values))

    @cached_property
    def has_lemma(self) -> Bools:
        """Whether each token's lemma is known."""
        return self._chosen.values.is_not_null().to_numpy()[self._chosen.codes]

    @cached_property
    def lemmas(self) -> Coded:
        """Each token's lemma by the lexicon's rules, or its form where that is unknown. Empty if it is not counted."""
        codes, values = self._chosen
        if len(unknown := np.flatnonzero(~self.has_lemma)):
            forms = encode(self.tokens["form"].gather(unknown))
            codes = codes.copy()
            codes[unknown] = len(values) + forms.codes
            values = pl.concat([values, forms.values])
            return recode(Coded(codes, values.clear()), self.lexicon.spell(values))
        return recode(self._chosen, self.lexicon.spell(values))

    @cached_property
    def words(self) -> Words:
        """The words that tokens are counted for. Those that were not asked for share a null lemma."""
        lemmas = self.lemmas
        kept = lemmas.values != "" if self._wanted is None else lemmas.values.is_in(self._wanted.implode())
        if not kept.all():
            lemmas = recode(lemmas, pl.select(pl.when(kept).then(lemmas.values)).to_series())
        pos = self.column("pos")
        codes, lemma_codes, pos_codes = pairs(lemmas.codes, pos.codes)
        return Words(
            codes, pl.DataFrame({"lemma": lemmas.values.gather(lemma_codes), "pos": pos.values.gather(pos_codes)})
        )

    @cached_property
    def named(self) -> Ints:
        """The rows of the tokens that are counted under their own lemma."""
        return np.flatnonzero(self.words.table["lemma"].is_not_null().to_numpy()[self.words.codes])

    @cached_property
    def is_parsed(self) -> Bools:
        """Whether each token has a head and a relation. Some tools write a head for tokens that they did not parse."""
        return (self.tokens["head"].is_not_null() & self.tokens["deprel"].is_not_null()).to_numpy()

    @cached_property
    def arcs(self) -> tuple[Ints, Ints]:
        """The rows of the tokens whose head is a token of their sentence, and the rows of those heads."""
        head = self.tokens["head"].fill_null(0).to_numpy()
        sentence = self.tokens["sentence"].to_numpy()
        rows = np.flatnonzero((head > 0) & self.is_parsed)
        heads = rows + head[rows] - self.tokens["id"].to_numpy()[rows]
        inside = (heads < len(head)) & (sentence.take(heads, mode="clip") == sentence[rows])
        return (rows, heads) if inside.all() else (rows[inside], heads[inside])
