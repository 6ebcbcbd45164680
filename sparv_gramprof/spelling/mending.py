"""Deciding which word, and which features, the tokens of an old form are counted with.

A tagger knows the new spelling better, so what it makes of the new form is the measure. A token keeps its own analysis
if the new form has that too, and otherwise gets the nearest one that the new form has.
"""

from dataclasses import dataclass
from typing import Self

import numpy as np
import polars as pl

from sparv_gramprof.core.arrays import Coded, Ints
from sparv_gramprof.model.word_forms import ANALYSIS

TAGGED = ANALYSIS[:3]
"""A form with the word that the tagger gave it."""

_LEAST_SHARE, _LEAST_RATIO = 0.02, 0.1
_ENOUGH_TOKENS = 20
_SAME_LEMMA, _SAME_POS = 3.0, 2.0
_NAME_SHARE, _NAME_TOKENS = 0.8, 5
_MULTIWORD = "[^ _][ _][^ _]"
_MOSTLY = 2 / 3

_IS_PLAUSIBLE = pl.col("new_tokens") >= pl.min_horizontal(
    _LEAST_SHARE * pl.col("new_total"), _LEAST_RATIO * pl.col("tokens")
)
"""Whether the new form has an analysis often enough for it to be more than a slip of the tagger."""


@dataclass(frozen=True)
class Mends:
    """What becomes of the tokens of old forms.

    Attributes:
        words: For each of `TAGGED`, the `new` form, the `rule`, the `to_lemma` and `to_pos` that it counts for, and
            its `tokens`.
        feats: For each `ANALYSIS` whose features are replaced, `to_feats` and its `tokens`.
        lemmas: Each `lemma` that only old spellings gave rise to, and the `to_lemma` that all its tokens count for.
    """

    words: pl.DataFrame
    feats: pl.DataFrame
    lemmas: pl.DataFrame

    @classmethod
    def of(cls, pairs: pl.DataFrame, analyses: pl.DataFrame, aliases: dict[str, str]) -> Self:
        """Mend the old forms.

        Args:
            pairs: `old` and `new` forms, their `rule`, and whether each pair `is_ending`.
            analyses: The `tokens` of each `ANALYSIS`.
            aliases: The user's. No token leaves a lemma that they name.
        """
        tagged = analyses.group_by(TAGGED).agg(pl.col("tokens").sum())
        named = list(aliases.values())
        apart = [lemma for variant, lemma in aliases.items() if variant == lemma]
        words = _words(pairs, tagged.filter(~pl.col("lemma").is_in(apart)), tagged, named)
        lemmas = _lemmas(words, tagged, pairs)
        if analyses["feats"].has_nulls():
            # Such counts have one row for all forms of a lemma, so a lemma can only move whole.
            words, analyses = words.with_columns(to_lemma="lemma", to_pos="pos"), analyses.clear()
        # A token that kept an old lemma goes with the rest of that lemma.
        words = words.with_columns(pl.col("to_lemma").replace(lemmas["lemma"], lemmas["to_lemma"]))
        return cls(words.sort(TAGGED), _feats(words, analyses), lemmas)

    @classmethod
    def of_table(cls, respelled: pl.DataFrame) -> Self:
        """Return the moves that the table `respelled` records. It does not say what became of features."""
        moves = {"form": "old", "lemma": "tagged_lemma", "pos": "tagged_pos", "to_lemma": "lemma", "to_pos": "pos"}
        feats, lemmas = (dict.fromkeys(names, pl.String) for names in ([*ANALYSIS, "to_feats"], ["lemma", "to_lemma"]))
        return cls(respelled.select(**moves), pl.DataFrame(schema=feats), pl.DataFrame(schema=lemmas))

    def may_move(self, forms: Coded, lemmas: Coded) -> Ints:
        """Return the rows that have an old form or an old lemma."""
        is_old_form, is_old_lemma = (
            values.is_in(old.implode()).fill_null(False).to_numpy()[codes]
            for (codes, values), old in ((forms, self.words["form"]), (lemmas, self.lemmas["lemma"]))
        )
        return np.flatnonzero(is_old_form | is_old_lemma)

    def of_analyses(self, analyses: pl.DataFrame) -> pl.DataFrame:
        """Return the `lemma`, `pos` and `feats` that each row of `ANALYSIS` is counted with."""
        found = analyses.select(ANALYSIS).join(
            self.feats, on=ANALYSIS, how="left", nulls_equal=True, maintain_order="left"
        )
        return self.of_words(analyses).with_columns(found.select(feats=pl.coalesce("to_feats", "feats")))

    def of_words(self, tagged: pl.DataFrame) -> pl.DataFrame:
        """Return the `lemma` and `pos` that each row of `TAGGED` counts for."""
        words = self.words.select(*TAGGED, "to_lemma", "to_pos")
        found = tagged.join(words, on=TAGGED, how="left", nulls_equal=True, maintain_order="left")
        is_old = pl.col("to_lemma").is_not_null()
        return found.select(
            lemma=pl.coalesce("to_lemma", pl.col("lemma").replace(self.lemmas["lemma"], self.lemmas["to_lemma"])),
            pos=pl.when(is_old).then("to_pos").otherwise("pos"),
        )


def _words(pairs: pl.DataFrame, movable: pl.DataFrame, tagged: pl.DataFrame, named: list[str]) -> pl.DataFrame:
    """Choose the word for each old form as it was tagged."""
    lemma, to_lemma = pl.col("lemma"), pl.col("to_lemma")
    modern = tagged.join(pairs, left_on="form", right_on="old", how="anti")
    known = modern.group_by("lemma").agg(known=pl.col("tokens").sum())
    choices = tagged.join(pairs, left_on="form", right_on="new", how="semi").select(
        new="form", to_lemma="lemma", to_pos="pos", new_tokens="tokens", new_total=pl.col("tokens").sum().over("form")
    )
    words = movable.join(pairs.select("new", "rule", "is_ending", form="old"), on="form")
    # A lemma that only repeats the form is a tagger's guess, and says nothing about which word it is.
    lower = lemma.str.to_lowercase()
    respelled = pl.when(lower == pl.col("form")).then(pl.lit("")).otherwise(lower.replace(pairs["old"], pairs["new"]))
    words = words.with_columns(respelled=respelled)
    words = words.join(known, on="lemma", how="left").join(choices, on="new")
    same_lemma = (to_lemma == lemma) | (to_lemma.str.to_lowercase() == pl.col("respelled"))
    same_pos = pl.col("to_pos").eq_missing(pl.col("pos"))
    likelihood = pl.col("new_tokens").log() + _SAME_LEMMA * same_lemma + _SAME_POS * same_pos
    words = words.with_columns(is_own=same_lemma & same_pos & _IS_PLAUSIBLE, likelihood=likelihood)
    best = words.sort("is_own", "likelihood", "to_lemma", "to_pos", descending=True).unique(TAGGED, keep="first")

    tokens = pl.col("tokens").sum().over("form")
    capitals = (pl.col("tokens") * _has_capital(lemma)).sum().over("form")
    is_name = (capitals >= _NAME_SHARE * tokens) & (tokens >= _NAME_TOKENS)
    is_rare = pl.col("new_total") < _ENOUGH_TOKENS
    stays = (
        (lemma.is_in(named) & (to_lemma != lemma))
        # A form that nearly always has a capital is a name, such as Brandt, and not the word brant.
        | (is_name & ~_has_capital(to_lemma))
        # A multiword lemma, such as a full name, belongs to a context and not to the form.
        | (lemma.str.contains(_MULTIWORD) | to_lemma.str.contains(_MULTIWORD))
        # The tagger knew the ending, so what it says of the token may be the very change that is studied.
        | (pl.col("is_ending") & (to_lemma == lemma))
        # A rare new form says less about the tagger than a lemma that other forms have too.
        | (is_rare & ((to_lemma == lemma) | (~same_lemma & (pl.col("known").fill_null(0) > pl.col("new_total")))))
    )
    kept = {f"to_{name}": pl.when(stays).then(name).otherwise(f"to_{name}") for name in ("lemma", "pos")}
    return best.select(*TAGGED, "new", "rule", "is_ending", "tokens", **kept)


def _has_capital(words: pl.Expr) -> pl.Expr:
    return words.str.contains(r"^\p{Lu}")


def _lemmas(words: pl.DataFrame, tagged: pl.DataFrame, pairs: pl.DataFrame) -> pl.DataFrame:
    """Find the lemmas that most of their tokens leave, and that no new form has."""
    leaving = words.filter(pl.col("lemma") != pl.col("to_lemma"))
    moved = leaving.group_by("lemma", "to_lemma").agg(pl.col("tokens").sum())
    moved = moved.with_columns(moved=pl.col("tokens").sum().over("lemma"))
    moved = moved.sort("tokens", "to_lemma", descending=True).unique("lemma", keep="first")
    totals = tagged.group_by("lemma").agg(total=pl.col("tokens").sum())
    moved = moved.join(totals, on="lemma").filter(pl.col("moved") >= _MOSTLY * pl.col("total"))
    moved = moved.filter(~pl.col("lemma").is_in(leaving["to_lemma"].implode()))
    modern = tagged.join(pairs, left_on="form", right_on="new", how="semi")
    modern = modern.group_by("lemma").agg(modern=pl.col("tokens").sum())
    moved = moved.join(modern, on="lemma", how="left").filter(pl.col("modern").is_null())
    return moved.select("lemma", "to_lemma", tokens="total").sort("lemma")


def _feats(words: pl.DataFrame, analyses: pl.DataFrame) -> pl.DataFrame:
    """Choose other features for the analyses of old forms that the new form does not have."""
    word = ["new", "to_lemma", "to_pos"]
    choices = analyses.join(words, left_on="form", right_on="new", how="semi")
    choices = choices.with_columns(new_total=pl.col("tokens").sum().over(TAGGED))
    choices = choices.rename(dict(zip([*ANALYSIS, "tokens"], [*word, "to_feats", "new_tokens"], strict=True)))
    found = analyses.join(words.drop("tokens"), on=TAGGED, nulls_equal=True).join(choices, on=word, nulls_equal=True)
    same_lemma, same_pos = pl.col("lemma") == pl.col("to_lemma"), pl.col("pos").eq_missing(pl.col("to_pos"))
    is_trusted = same_lemma & (pl.col("is_ending") | (same_pos & (pl.col("new_total") < _ENOUGH_TOKENS)))
    shared = pl.col("feats").str.split("|").list.set_intersection(pl.col("to_feats").str.split("|")).list.len()
    found = found.filter(~is_trusted).with_columns(
        is_own=(pl.col("feats") == pl.col("to_feats")) & _IS_PLAUSIBLE, likelihood=pl.col("new_tokens").log() + shared
    )
    best = found.sort("is_own", "likelihood", "to_feats", descending=True).unique(ANALYSIS, keep="first")
    return best.filter(pl.col("feats") != pl.col("to_feats")).select(*ANALYSIS, "to_feats", "tokens").sort(ANALYSIS)
