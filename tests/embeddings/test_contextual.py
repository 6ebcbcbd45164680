"""`method: contextual` as a whole, with a small real model."""

import re

import numpy as np
import polars as pl
import pytest
from playwright.sync_api import expect
from scipy.stats import chi2_contingency

import sparv_gramprof as gramprof
from sparv_gramprof.embeddings.cache import VectorCache
from sparv_gramprof.errors import ConfigError
from sparv_gramprof.findings import sense_courses
from tests.embeddings.planes import FRAMES, SETTINGS, TARGETS, write_planes

pytestmark = [pytest.mark.slow, pytest.mark.xdist_group("embeddings")]


def test_a_new_sense_is_a_change_and_steady_polysemy_is_not(meanings):
    scores = meanings["scores"].rows_by_key("lemma", named=True, unique=True)
    assert [scores[word]["status"] for word in TARGETS] == ["changed", "no_evidence", "no_evidence"]
    assert (scores["plane"]["change_at"], scores["plane"]["category"]) == ("1920-1939", "Number")
    assert scores["bank"]["score"] > 1.5 * scores["dog"]["score"]
    parts = {(lemma, part): score for lemma, _, part, score in meanings["contributions"].rows()}
    assert parts["plane", "shift"] + parts["plane", "diversity"] == pytest.approx(scores["plane"]["score"], abs=1e-5)
    assert parts["bank", "shift"] < 0.01 < 0.05 < parts["plane", "shift"]


def test_the_senses_are_those_that_were_planted(meanings):
    senses = meanings["senses"]
    assert dict(senses.group_by("lemma").agg(pl.max("sense")).rows()) == {"plane": 2, "bank": 2, "dog": 1}
    assert senses.filter(pl.col("lemma") != "plane")["trend"].is_null().all()
    new = senses.filter(trend="new")
    assert new["period"].to_list() == ["1880-1899", "1900-1919", "1920-1939", "1940-1959"]
    assert new["share"].to_list() == pytest.approx([0, 0, 0.7, 0.7], abs=0.2)
    assert new["change_at"][0] == "1920-1939"
    assert set(new["collocates"][0].split("; ")) <= set(" ".join(FRAMES["aircraft"]).split())
    quoted = meanings["sense_examples"].filter(lemma="plane", sense=new["sense"][0])
    assert quoted["text"].n_unique() == 3
    assert quoted["left"].str.contains("catch|board").all()


def test_the_evidence_for_a_trait_is_scipys(meanings):
    trait = meanings["sense_traits"].filter(lemma="plane", kind="grammar", value="Plur").row(0, named=True)
    size = meanings["senses"].filter(lemma="plane", sense=trait["sense"])["count"].sum()
    table = [[trait["count"], size - trait["count"]], [0, 80 - size]]
    assert trait["g2"] == pytest.approx(chi2_contingency(table, False, "log-likelihood").statistic)


def test_the_story_tells_the_new_sense_by_its_grammar(meanings):
    story = gramprof.story(meanings, "plane")
    assert story.headline.startswith("“plane” gained a sense in 1920–1939, in which it is an object of “")
    assert "“catch”" in story.headline and "“board”" in story.headline
    assert "it is used in the plural" in str(story)


def test_the_words_page_shows_its_senses(meanings, visit):
    page = visit(gramprof.report(meanings).html, "word", lemma="plane")
    expect(page.locator(".stage")).to_contain_text("Senses in the sample")
    cards = page.locator("section", has=page.get_by_role("heading", name="Senses", exact=True)).locator(".card")
    expect(cards).to_have_count(2)
    expect(cards.last).to_contain_text("new in 1920–1939")
    expect(cards.last.locator("mark")).to_have_text(["plane"] * 3)
    page.get_by_label("Show").select_option(label="frequency")
    expect(page.locator(".stage")).to_contain_text("Tokens per million")
    expect(visit(gramprof.report(meanings).html).locator(".finding")).to_contain_text("gained a sense")


def test_a_score_does_not_depend_on_the_other_targets(planes, meanings):
    alone = gramprof.score(planes, targets=["bank", "nowhere"], **SETTINGS)["scores"]
    assert alone["score"].to_list() == [pytest.approx(meanings["scores"].filter(lemma="bank")["score"][0]), None]
    assert gramprof.score(planes, targets=["nowhere"], **SETTINGS)["scores"]["status"].to_list() == ["too_rare"]


def test_without_targets_findings_and_common_content_words_are_read(planes):
    settings = SETTINGS | {"embeddings": SETTINGS["embeddings"] | {"words": 2}, "compare": "consecutive"}
    changes = gramprof.score(planes, **settings)
    assert changes["scores"].drop_nulls("score")["lemma"].to_list() == ["plane", "bank"]
    assert changes["scores"].filter(lemma="dog")["status"][0] == "not_examined"
    assert changes["pairs"].filter(status="changed").select("lemma", "after").rows() == [("plane", "1920-1939")]


def test_text_without_tags_or_a_parse_is_dated_and_told(tmp_path):
    for path in write_planes(tmp_path).iterdir():
        path.write_text(re.sub(r"(?m)^(\d+\t\w+\t\w+)\t.*", r"\1" + "\t_" * 7, path.read_text()))
    changes = gramprof.score(gramprof.count(tmp_path), targets=["plane"], **SETTINGS)
    assert changes["scores"].select("status", "change_at", "category").row(0) == ("changed", "1920-1939", None)
    assert "gained a sense in 1920–1939, in which it occurs near" in gramprof.story(changes, "plane").headline
    assert gramprof.report(changes).html


def test_a_sense_that_only_shows_with_the_word_hidden_is_found(planes, monkeypatch):
    """The model is replaced by one that tells the senses apart faintly by the word, and clearly by the gap."""

    def vectors(cache, usages, progress):
        random = np.random.default_rng(1)
        is_plane = (usages["lemma"] == "plane").to_numpy()[:, None]
        is_aircraft = is_plane & usages["left"].str.contains("catch|board").to_numpy()[:, None]
        word, sense, noise = random.normal(size=300), random.normal(size=300), random.normal(size=(len(usages), 300))
        return noise + is_plane * word + is_aircraft * sense * (2 if cache._masked else 0.4)

    monkeypatch.setattr(VectorCache, "vectors", vectors)
    senses = gramprof.score(planes, targets=["plane"], **SETTINGS)["senses"]
    assert senses.filter(trend="new")["share"].to_list() == pytest.approx([0, 0, 0.7, 0.7], abs=0.2)
    monkeypatch.setattr(sense_courses, "_with_turnover", lambda *arguments: None)
    assert gramprof.score(planes, targets=["plane"], **SETTINGS)["senses"]["sense"].max() == 1


def test_counts_without_sentences_are_refused(planes, tmp_path):
    planes.save(tmp_path)
    with pytest.raises(ConfigError, match="reads sentences"):
        gramprof.score(gramprof.Counts.load(tmp_path), **SETTINGS)


def test_sparv_exports_senses_and_withdraws_their_sentences(corpus):
    write_planes(corpus.source)
    corpus.configure(targets=TARGETS, **SETTINGS)
    corpus.sparv()
    assert corpus.table("senses").filter(trend="new")["example"].str.contains(r"\[plane\]").to_list() == [True] * 4
    assert "gained a sense" in str(gramprof.story(gramprof.load(corpus.folder, "plane"), "plane"))
    corpus.configure(targets=TARGETS, sentences=False, **SETTINGS)
    corpus.sparv()
    assert corpus.table("senses")["example"].is_null().all()
    assert not [name for name, content in corpus.exports().items() if b"will board" in content]
