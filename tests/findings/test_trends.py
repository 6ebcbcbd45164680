"""Trends in frequency: what is called one, what is not, and how it is told."""

import numpy as np
import polars as pl
import pytest
from scipy.stats import pearsonr, poisson

import sparv_gramprof as gramprof
from sparv_gramprof.stats.significance.frequency import DISPERSION, UnitFrequencies
from sparv_gramprof.stats.significance.permutation import PermutationTest
from sparv_gramprof.stats.significance.shuffles import Shuffles
from tests.replacing import CHANGE_YEAR, SETTINGS, write_replacing


@pytest.fixture(scope="module")
def counts(tmp_path_factory):
    return gramprof.count(write_replacing(tmp_path_factory.mktemp("replacing")))


@pytest.fixture(scope="module")
def changes(counts):
    return gramprof.score(counts, **SETTINGS)


def word(changes, lemma):
    return changes["scores"].filter(lemma=lemma).row(0, named=True)


def test_only_the_planted_trends_are_found(changes):
    found = changes["scores"].drop_nulls("trend")
    assert dict(found.select("lemma", "trend").rows()) == {
        **dict.fromkeys(["whilst", "carriage", "thus"], "falling"),
        **dict.fromkeys(["while", "engine", "because"], "rising"),
    }
    assert set(found["trend_at"]) == {"1860-1879"}


def test_a_small_difference_is_no_trend_however_sure(changes):
    assert word(changes, "and")["trend_q"] < 0.01
    assert 1.1 < word(changes, "and")["trend_ratio"] < 1.5


def test_one_text_full_of_a_word_is_no_trend(changes):
    assert word(changes, "whale")["trend_ratio"] > 3
    assert word(changes, "whale")["trend_p"] > 0.05


def test_another_tag_for_the_same_form_is_no_trend_whichever_the_targets(counts, changes):
    for scored in (changes, gramprof.score(counts, **SETTINGS, targets=["my\tDET"])):
        found = scored["scores"].filter(lemma="my", pos="DET").row(0, named=True)
        assert found["trend"] is None and found["trend_q"] < 0.01
        assert "the annotation accounts for that" in str(gramprof.story(scored, "my", "DET"))


def test_the_ratio_agrees_with_the_frequencies(counts):
    changes = gramprof.score(counts, **SETTINGS | {"strata": []})
    rows = changes["frequencies"].filter(lemma="whilst").join(changes["periods"], on="period")
    sides = rows.group_by(late=pl.col("period") >= str(CHANGE_YEAR)).agg(pl.sum("count") / pl.sum("tokens"))
    before, after = sides.sort("late")["count"]
    found = word(changes, "whilst")
    assert found["trend_ratio"] == pytest.approx(after / before, rel=1e-4)
    assert (found["per_million_before"], found["per_million_after"]) == pytest.approx((1e6 * before, 1e6 * after))


def test_a_shift_in_genre_is_no_trend_within_strata(counts, changes):
    assert word(changes, "amen")["trend"] is None
    assert word(gramprof.score(counts, **SETTINGS | {"strata": []}), "amen")["trend"] == "falling"


def test_a_trend_does_not_depend_on_the_other_targets(tmp_path, changes):
    settings = SETTINGS | {"targets": ["whilst", "whale", "and"]}
    alone = gramprof.score(gramprof.count(write_replacing(tmp_path), **settings), **settings)
    for lemma in settings["targets"]:
        for column in ("trend", "trend_ratio", "trend_at", "per_million_after"):
            assert word(alone, lemma)[column] == word(changes, lemma)[column]
    assert word(alone, "whale")["trend_p"] == word(changes, "whale")["trend_p"]


def test_the_story_sentences_and_queries_are_about_the_trend(changes):
    story = gramprof.story(changes, "whilst")
    assert story.headline.startswith("“whilst” became rarer, with ") and story.headline.endswith(" in 1860–1919.")
    assert "no evidence that its grammar changed" in str(story)
    examples = changes["examples"].filter(lemma="whilst")
    assert set(examples.select("side", pl.col("period") >= str(CHANGE_YEAR)).rows()) == {
        ("before", False),
        ("after", True),
    }
    counts = changes["frequencies"].filter(lemma="whilst")["count"]
    assert changes["queries"].filter(lemma="whilst")["hits"].to_list() == [counts[:3].sum(), counts[3:].sum()]


def test_only_rivals_that_avoid_each_other_are_replacements(changes):
    assert changes["replacements"].select("lemma", "replaced_by").rows() == [("whilst", "while")]
    assert "seems to give way to “while”" in str(gramprof.story(changes, "whilst"))
    assert "seems to replace “whilst”" in str(gramprof.story(changes, "while"))


def test_avoidance_is_the_rank_correlation_within_periods_and_strata(counts, changes):
    texts = counts.texts.select("tokens", cell=pl.struct("@genre", pl.col("@date").cast(int) // 20))
    tokens = counts.to_frame().filter(category="deprel").group_by("text", "lemma").agg(pl.sum("count"))
    tokens = tokens.pivot("lemma", index="text", values="count").fill_null(0)
    texts = texts.with_row_index("text").cast({"text": pl.Int64}).join(tokens, on="text")
    ranks = texts.with_columns((pl.col("whilst", "while") / pl.col("tokens")).rank())
    residuals = ranks.select(pl.col("whilst", "while") - pl.col("whilst", "while").mean().over("cell"))
    assert changes["replacements"]["correlation"].item() == pytest.approx(pearsonr(*residuals).statistic, abs=1e-3)


def test_ranked_labels_test_no_trends(counts):
    assert gramprof.score(counts, periods="20 years", method="paper")["scores"]["trend_q"].is_null().all()


def test_the_statistic_follows_its_equation():
    random = np.random.default_rng(0)
    step, sizes = np.repeat(np.arange(4), 5), random.uniform(500, 5000, 20)
    counts = poisson.rvs(sizes * (1 + step) / 500, random_state=random)
    weight = 1 / (1 + DISPERSION * sizes * counts.sum() / sizes.sum())
    expected = sizes * (weight @ counts) / (weight @ sizes)
    terms = weight * (counts - expected) * (step - np.average(step, weights=weight * expected))
    residuals = UnitFrequencies(counts[None].astype(np.float32), sizes, step, step * 0).residuals(np.arange(1))
    found = residuals.statistics(Shuffles(step, step * 0, np.arange(20), 0).observed())
    assert found.item() == pytest.approx(abs(terms.sum()) / np.sqrt(terms @ terms), rel=1e-2)


@pytest.mark.parametrize("growth", [1, 10])
def test_bursty_words_without_a_trend_are_calibrated_also_if_texts_grow(growth):
    random, words = np.random.default_rng(1), 2000
    step = np.repeat(np.arange(6), 15)
    sizes = random.lognormal(9, 0.5, len(step)) * growth ** (step / 5)
    rates = 10 ** random.uniform(-4.3, -2.5, (words, 1)) * random.gamma(1, 1, (words, len(step)))
    frequencies = UnitFrequencies(random.poisson(rates * sizes).astype(np.float32), sizes, step, step * 0)
    test = PermutationTest(Shuffles(step, step * 0, np.arange(len(step)), 0), words, words, 0.05, 500)
    test.settle([test.start(frequencies.residuals(np.arange(words)))], words, 1)
    assert 0.03 <= np.mean(test.p_values() < 0.05) <= 0.07
