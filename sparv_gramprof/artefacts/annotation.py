"""Findings that the tagger and the lemmatiser account for."""

import polars as pl

from sparv_gramprof.artefacts.cases import ACCOUNTS_FOR, Cases, accounted_for, percent, points, shares, verdicts

_SHARED, _STRAY = 0.15, 0.15
_FEWEST_TOKENS, _FEWEST_EXPECTED = 10, 3
_REASSIGNED, _RETAGGED, _COMPLEMENTARY, _INFLECTED = 0.4, 0.7, 0.15, 0.05


def absent_under_another_word(cases: Cases) -> pl.DataFrame:
    """Find the new and lost words whose forms are there on the other side too, under another lemma or word class.

    Had the tagger treated each form there as here, the word would have Σ all_there · own / all_here tokens. It is an
    artefact if that gives three tokens or more, and either half of its frequency or nearly all of its forms.
    """
    own = pl.col("own")
    expected, at_its_rate = pl.col("all_there") * own / pl.col("all_here"), own * pl.col("scale")
    found = cases.absent_forms.group_by("case").agg(
        pl.col("form").sort_by(expected, "form").last(),
        pl.col("all_there").sort_by(expected, "form").last(),
        expected=expected.sum(),
        frequency=pl.min_horizontal(expected, at_its_rate).sum() / at_its_rate.sum(),
        covered=own.filter(expected >= (0.1 * at_its_rate).clip(upper_bound=_FEWEST_EXPECTED)).sum() / own.sum(),
    )
    is_frequent = pl.col("frequency") >= ACCOUNTS_FOR
    found = found.filter(pl.col("expected") >= _FEWEST_EXPECTED, is_frequent | (pl.col("covered") >= 0.8))
    reason = "lemma split: the form “{}” occurs {} times where the word is absent, with another lemma or word class"
    return verdicts(found, reason, "form", pl.col("all_there").cast(pl.Int64))


def reassigned_forms(cases: Cases) -> pl.DataFrame:
    """Find the changes that go away if the word gets the same part of each form's tokens on both sides."""
    part = [pl.col(f"own_{side}") / pl.col(f"all_{side}") for side in (0, 1)]
    moved = cases.own_forms.filter(pl.min_horizontal("all_0", "all_1") >= _FEWEST_TOKENS)
    moved = moved.with_columns(part_0=part[0], part_1=part[1]).filter((part[0] - part[1]).abs() >= _REASSIGNED)
    per_token = cases.own.group_by("case", "form").agg(pl.sum("count", "total") / pl.sum("tokens"))
    moved = moved.join(per_token, on=["case", "form"]).sort("case", pl.col("own_0") + pl.col("own_1"), "form")
    # The larger part is taken as the right one. The tokens that a side lacks are like the form's other tokens.
    added = [
        moved.select(
            "case",
            pl.col("count", "total") * (pl.max_horizontal(part) * pl.col(f"all_{side}") - pl.col(f"own_{side}")),
            side=side,
        )
        for side in (0, 1)
    ]
    adjusted = shares(pl.concat([cases.own.select(added[0].columns), *added], how="vertical_relaxed"))
    found = accounted_for(cases, adjusted).join(moved.unique("case", keep="last"), on="case")
    reason = "lemma split: {} of the tokens “{}” were given to this word before, and {} after"
    return verdicts(found, reason, percent("part_0"), "form", percent("part_1"))


def split_paradigm(cases: Cases) -> pl.DataFrame:
    """Find the changes in a lemma that has only part of a paradigm, where a shorter lemma has the rest.

    The two must share forms, or one must gain tokens from the other, which nearly lacks either the value or its
    alternatives. Together they must hardly change.
    """
    relatives = cases.observed.drop_nulls("relative")
    own = cases.own.group_by("case").agg(own=pl.sum("count") / pl.sum("total"))
    other = relatives.group_by("case", "relative").agg(pl.sum("total"), other=pl.sum("count") / pl.sum("total"))
    lacks = pl.min_horizontal(pl.col("other") / pl.col("own"), (1 - pl.col("other")) / (1 - pl.col("own")))
    other = other.join(own, on="case").join(cases.words.filter("is_morphology"), on="case", how="semi")
    pooled = cases.own.drop("relative").join(other.select("case", "relative"), on="case").with_columns(count=0)
    pooled = pl.concat([pooled, relatives.with_columns(count="tokens")], how="diagonal_relaxed")
    turnover = shares(pooled.with_columns(total="tokens"), "relative").filter(pl.col("shift").abs() >= _SHARED)
    other = other.join(turnover, on=["case", "relative"], how="semi")
    complementary = other.filter(pl.col("total") >= 2 * _FEWEST_TOKENS, lacks <= _COMPLEMENTARY)
    forms = cases.own_forms.with_columns(own=pl.col("own_0") + pl.col("own_1")).with_columns(
        size=pl.sum("own").over("case")
    )
    forms = relatives.group_by("case", "relative", "form").agg(pl.sum("tokens")).join(forms, on=["case", "form"])
    sharing = forms.group_by("case", "relative").agg(shared=(pl.min_horizontal("tokens", "own") / pl.col("size")).sum())
    keys = pl.concat(
        each.select("case", "relative") for each in (complementary, sharing.filter(pl.col("shared") >= _SHARED))
    ).unique()
    both = [relatives.join(keys, on=keys.columns), cases.own.drop("relative").join(keys, on="case")]
    found = accounted_for(cases, shares(pl.concat(both, how="diagonal"), "relative"))
    reason = "lemma split: other forms of the word have the lemma “{}”, and with those the shift is {}"
    return verdicts(found, reason, "relative", points("shift"))


def stray_analysis(cases: Cases) -> pl.DataFrame:
    """Find the changes in a word that is a rare analysis of its forms, and so is mostly made of the tagger's doubts."""
    forms = cases.own_forms.join(cases.words.filter(status="changed"), on="case", how="semi")
    own, every = pl.col("own_0") + pl.col("own_1"), pl.col("all_0") + pl.col("all_1")
    found = forms.group_by("case").agg(
        pl.col("form").sort_by(own, "form").last(), part=(own * own / every).sum() / own.sum()
    )
    reason = "tagging: it is a rare analysis of forms such as “{}”, which get it in {} of their tokens"
    return verdicts(found.filter(pl.col("part") < _STRAY), reason, "form", percent("part"))


def retagged_form(cases: Cases) -> pl.DataFrame:
    """Find the changes in features that come from one form, which is tagged one way before and another way after.

    Features show in the form, so a real change moves tokens between forms. An ambiguous form may shift too, but it
    seldom turns over almost completely. In a word class whose forms do not inflect, the form says nothing.
    """
    forms = cases.attested.rows.with_columns(tokens=cases.attested.by_period.sum(axis=1)).drop_nulls("lemma")
    is_inflected = pl.col("form") != pl.col("lemma").str.to_lowercase()
    classes = forms.group_by("pos").agg(inflected=(pl.col("tokens") * is_inflected).sum() / pl.sum("tokens"))
    words = cases.words.join(classes, left_on="word_class", right_on="pos", nulls_equal=True)
    rows = cases.own.join(words.filter("is_morphology", pl.col("inflected") >= _INFLECTED), on="case", how="semi")
    turned = shares(rows.drop_nulls("form"), "form").filter(
        pl.min_horizontal("total_0", "total_1") >= _FEWEST_TOKENS, pl.col("shift").abs() >= _RETAGGED
    )
    usual = (pl.col("count_0") + pl.col("count_1")) / (pl.col("total_0") + pl.col("total_1"))
    steady = rows.join(turned.select("case", turned="form", usual=usual), on="case").with_columns(
        count=pl.when(pl.col("form") == pl.col("turned")).then(pl.col("usual") * pl.col("total")).otherwise("count")
    )
    found = (
        accounted_for(cases, shares(steady, "turned")).select("case", form="turned").join(turned, on=["case", "form"])
    )
    reason = "tagging: the same form, “{}”, has this value in {} of its tokens before and in {} after"
    return verdicts(found, reason, "form", percent("share_0"), percent("share_1"))
