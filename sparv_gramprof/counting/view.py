"""A batch as integer codes, which are shared by the feature families."""

from typing import NamedTuple

import numpy as np
import polars as pl

from sparv_gramprof.core.arrays import Bools, Coded, Ints, encode, pairs
from sparv_gramprof.errors import ConfigError
from sparv_gramprof.lexicon.rules import Lexicon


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
    """The tokens of one batch.

    Attributes:
        has_lemma: Whether each token's lemma is known.
        lemmas: Each token's lemma by the lexicon's rules, or else its form. Empty if it is not counted.
        words: The words that tokens are counted for. Those that were not asked for share a null lemma.
        named: The rows of the tokens that are counted under their own lemma.
        is_parsed: Whether each token has a head and a relation. Some tools write a head for a token they did not parse.
        arcs: The rows of the tokens whose head is a token of their sentence, and the rows of those heads.
    """

    def __init__(self, tokens: pl.DataFrame, lexicon: Lexicon, wanted: pl.Series | None) -> None:
        self.tokens = tokens
        self._columns: dict[str, Coded] = {}
        chosen = self.column(lexicon.attribute)
        chosen = chosen if lexicon.attribute == "form" else recode(chosen, lexicon.choose(chosen.values))
        self.has_lemma: Bools = chosen.values.is_not_null().to_numpy()[chosen.codes]
        self.lemmas = self._spelled(chosen, lexicon)
        self.words = self._words(wanted)
        self.named = np.flatnonzero(self.words.table["lemma"].is_not_null().to_numpy()[self.words.codes])
        self.is_parsed: Bools = (tokens["head"].is_not_null() & tokens["deprel"].is_not_null()).to_numpy()
        self.arcs = self._arcs()

    def column(self, name: str) -> Coded:
        """Return a token attribute."""
        if name not in self.tokens.columns:
            raise ConfigError(f"The tokens have no attribute '{name}'.", hint="Check lemma_attribute and attributes.")
        if name not in self._columns:
            self._columns[name] = encode(self.tokens[name])
        return self._columns[name]

    def _spelled(self, chosen: Coded, lexicon: Lexicon) -> Coded:
        codes, values = chosen
        if len(unknown := np.flatnonzero(~self.has_lemma)):
            forms = encode(self.tokens["form"].gather(unknown))
            codes = codes.copy()
            codes[unknown] = len(values) + forms.codes
            values = pl.concat([values, forms.values])
            return recode(Coded(codes, values.clear()), lexicon.spell(values))
        return recode(chosen, lexicon.spell(values))

    def _words(self, wanted: pl.Series | None) -> Words:
        lemmas = self.lemmas
        kept = lemmas.values != "" if wanted is None else lemmas.values.is_in(wanted.implode())
        if not kept.all():
            lemmas = recode(lemmas, pl.select(pl.when(kept).then(lemmas.values)).to_series())
        pos = self.column("pos")
        codes, lemma_codes, pos_codes = pairs(lemmas.codes, pos.codes)
        return Words(
            codes, pl.DataFrame({"lemma": lemmas.values.gather(lemma_codes), "pos": pos.values.gather(pos_codes)})
        )

    def _arcs(self) -> tuple[Ints, Ints]:
        head = self.tokens["head"].fill_null(0).to_numpy()
        sentence = self.tokens["sentence"].to_numpy()
        rows = np.flatnonzero((head > 0) & self.is_parsed)
        heads = rows + head[rows] - self.tokens["id"].to_numpy()[rows]
        inside = (heads < len(head)) & (sentence.take(heads, mode="clip") == sentence[rows])
        return (rows, heads) if inside.all() else (rows[inside], heads[inside])
