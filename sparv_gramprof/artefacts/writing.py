"""Findings that the way of writing accounts for: names, signs and word division."""

import numpy as np
import polars as pl

from sparv_gramprof.artefacts.cases import ACCOUNTS_FOR, Cases, percent, verdicts

_CAPITALISED = 0.9
_FUNCTION_WORD = 3e-4
"""The least frequency of a word that is written together with others for no other reason than habit."""


def names_and_signs(cases: Cases) -> pl.DataFrame:
    """Find the proper names, also where they are tagged as nouns, and the words that have no letter."""
    tokens = cases.attested.rows.with_columns(tokens=cases.attested.by_period.sum(axis=1))
    nouns = tokens.filter(pos="NOUN").select((pl.col("tokens") * pl.col("is_capitalised")).sum() / pl.sum("tokens"))
    capitals = cases.own_forms.group_by("case").agg(share=pl.sum("capitalised") / (pl.sum("own_0") + pl.sum("own_1")))
    words = cases.words.join(capitals, on="case")
    # German writes all nouns with a capital, as Danish did.
    is_noun = pl.col("word_class").is_in(["NOUN", "X"]) & bool(nouns.item() < 0.25)
    capitalised = words.filter(is_noun, pl.col("share") >= _CAPITALISED)
    return pl.concat(
        [
            verdicts(words.filter(word_class="PROPN"), "name: “{}” is tagged as a proper name", "lemma"),
            verdicts(capitalised, "name: {} of its tokens start with a capital", percent("share")),
            verdicts(words.filter(~pl.col("lemma").str.contains(r"\p{L}")), "typography: “{}” has no letters", "lemma"),
        ]
    )


def joined_words(cases: Cases) -> pl.DataFrame:
    """Find the new and lost words that are written as two on the other side.

    The rarer part must lose half of its tokens, and about as many as the whole word has. The other part must do so too,
    or be a function word. A long word that is made of two such common words is taken to be divided in any case.
    """
    words = cases.main_forms.with_columns(cut=pl.int_ranges(1, pl.col("form").str.len_chars())).explode("cut")
    words = words.drop_nulls("cut").with_columns(
        left=pl.col("form").str.head("cut"), right=pl.col("form").str.slice("cut")
    )
    left, right, whole = (cases.here_and_there(words, name) for name in ("left", "right", "form"))
    (here, there), other = np.where(left[1] < right[1], [left, right], [right, left])
    is_letter = words.select(pl.min_horizontal(pl.col("left", "right").str.len_chars()) == 1).to_series().to_numpy()
    is_partner = np.where(
        is_letter, other[1] >= 10 * _FUNCTION_WORD, other[1] >= np.minimum(_FUNCTION_WORD, 2 * other[0])
    )
    is_partner &= np.where(
        left[1] < right[1], *(words[part].str.len_chars().to_numpy() > 1 for part in ("left", "right"))
    )
    is_divided = (there >= 2 * here) & (there - here >= ACCOUNTS_FOR * whole[0]) & (there - here <= 3 * whole[0])
    is_phrase = (
        (there >= np.maximum(_FUNCTION_WORD, whole[0])) & (words["form"].str.len_chars() >= 6).to_numpy() & ~is_letter
    )
    return verdicts(
        words.filter((is_divided & is_partner) | is_phrase),
        "word division: it is written “{} {}” where it is absent",
        "left",
        "right",
    )


def absorbed_words(cases: Cases) -> pl.DataFrame:
    """Find the words that lose half of their tokens to compounds, as *ting* does when *någon ting* is closed up."""
    words = cases.own_forms.sort("case", pl.col("own_0") + pl.col("own_1"), "form").unique("case", keep="last")
    rates = cases.rates(words["case"], words["all_0", "all_1"].to_numpy().T)
    words = words.with_columns(here=rates.argmax(axis=0), lost=np.abs(rates[0] - rates[1]))
    words = words.filter(rates.max(axis=0) >= 2 * rates.min(axis=0), pl.col("form").str.len_chars() > 1)
    particles = cases.attested.forms.filter(pl.col("tokens") >= _FUNCTION_WORD * cases.period_tokens.sum()).select(
        other="form"
    )
    pairs = words.join(particles, how="cross")
    orders = (("form", "other"), ("other", "form"))
    pairs = pl.concat(pairs.with_columns(left=left, right=right) for left, right in orders)
    pairs = pairs.with_columns(joined=pl.col("left") + pl.col("right"))
    pairs = pairs.join(cases.attested.forms, left_on="joined", right_on="form", how="semi")
    # An ending is no word, even if it is spelled like one: the compound must be a word of another lemma.
    pairs = pairs.join(cases.own_forms, left_on=["case", "joined"], right_on=["case", "form"], how="anti")
    joined, other = (cases.here_and_there(pairs, name) for name in ("joined", "other"))
    gained = joined[1] - joined[0]
    pairs = pairs.with_columns(gained=gained).filter((joined[1] >= 5 * joined[0]) & (other[0] >= gained))
    found = pairs.sort("gained", "joined").group_by("case").agg(pl.last("left", "right", "lost"), pl.sum("gained"))
    found = found.filter(pl.col("gained") >= ACCOUNTS_FOR * pl.col("lost"))
    return verdicts(found, "word division: “{} {}” is written as one word on the other side", "left", "right")
