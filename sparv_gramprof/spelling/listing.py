"""The tables that say what was merged: `respelled` and `spellings`."""

import polars as pl

from sparv_gramprof.spelling.mending import TAGGED, Mends


def respelled_tokens(pairs: pl.DataFrame, analyses: pl.DataFrame, mends: Mends) -> pl.DataFrame:
    """Return the table `respelled`: every token that has an old form or an old lemma, by how it was tagged."""
    is_old = pl.col("form").is_in(pairs["old"].implode()) | pl.col("lemma").is_in(mends.lemmas["lemma"].implode())
    tagged = analyses.filter(is_old).group_by(TAGGED).agg(pl.col("tokens").sum())
    mended = mends.feats.group_by(TAGGED).agg(mended=pl.col("tokens").sum())
    tagged = tagged.join(mended, on=TAGGED, how="left", nulls_equal=True)
    tagged = tagged.join(pairs, left_on="form", right_on="old", how="left")
    table = tagged.select(
        "rule",
        "tokens",
        "is_ending",
        pl.col("mended").fill_null(0),
        old="form",
        new=pl.coalesce("new", "form"),
        tagged_lemma="lemma",
        tagged_pos="pos",
    ).hstack(mends.of_words(tagged))
    return table.sort("lemma", "pos", -pl.col("tokens"), "old", "tagged_lemma", "tagged_pos")


def old_spellings(respelled: pl.DataFrame, mends: Mends, lemmas: pl.Series, aliases: dict[str, str]) -> pl.DataFrame:
    """Return each old spelling once: a lemma with the lemma that it counts as, or else a form with its new form.

    Args:
        respelled: The result of `respelled_tokens`.
        mends: What became of the tokens.
        lemmas: All that were counted. An alias for a form that is also one of them would move the wrong tokens.
        aliases: The user's.
    """
    respelled = respelled.drop_nulls("rule").sort(-pl.col("tokens"), "old", "tagged_lemma", "tagged_pos")
    rules = respelled.unique("tagged_lemma", keep="first").select("rule", "is_ending", lemma="tagged_lemma")
    merged = mends.lemmas.join(rules, on="lemma").rename({"lemma": "old", "to_lemma": "new"})
    forms = respelled.group_by("old").agg(pl.col("new", "rule", "is_ending").first(), pl.col("tokens").sum())
    forms = forms.filter(~pl.col("old").is_in(lemmas.implode()), ~pl.col("old").is_in(list(aliases)))
    forms = forms.with_columns(pl.col("new").replace(aliases | dict(merged.select("old", "new").rows())))
    found = pl.concat([merged, forms.select(merged.columns)])
    return found.filter(pl.col("old") != pl.col("new")).sort(-pl.col("tokens"), "old")
