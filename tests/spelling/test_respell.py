import dataclasses
import shutil

import conllu
import polars as pl
import pytest
from polars.testing import assert_frame_equal

from sparv_gramprof import Counts, Options, count, score, story
from sparv_gramprof.collection.including import merge
from sparv_gramprof.counting.view import View
from sparv_gramprof.korp.token_results import TokenResults
from sparv_gramprof.readers.sources import find_sources
from sparv_gramprof.spelling import respell
from sparv_gramprof.writers.tables import write_tsv
from tests.korp.test_queries import hits
from tests.spelling.conftest import SETTINGS
from tests.spelling.reform import AT_REFORM, MISPARSED, PLAIN, RESPELLED, SHIFTED, VERBS, old, write_reform

WORD = RESPELLED[10]


def having(changes, *statuses):
    return set(changes["scores"].filter(pl.col("status").is_in(statuses))["lemma"])


def test_without_merging_the_reform_floods_the_findings(counts):
    changes = score(counts, **SETTINGS, spelling=False)
    assert having(changes, "changed", "new", "lost", "artefact") >= {*RESPELLED, *map(old, RESPELLED)}
    assert changes["spellings"].is_empty() and changes["reforms"].is_empty()
    assert score(counts, method="paper", periods="60 years")["spellings"].is_empty()


def test_only_the_real_changes_remain(changes):
    assert having(changes, "changed") == {*SHIFTED, AT_REFORM}
    assert having(changes, "new", "lost") == set()
    assert set(changes["scores"]["lemma"]) == {*RESPELLED, *PLAIN, *VERBS}
    found = changes["scores"].filter(status="changed").select("lemma", "category", "change_at").rows()
    assert set(found) == {*((word, "deprel", "1890-1899") for word in SHIFTED), (AT_REFORM, "Number", "1860-1869")}


def test_a_change_that_comes_with_the_spelling_is_an_artefact(changes):
    artefacts = changes["scores"].filter(status="artefact")
    assert set(artefacts["lemma"]) == set(MISPARSED)
    assert artefacts["reason"].str.starts_with("spelling").all()


def test_every_token_is_counted_once_for_its_true_word(changes, source):
    tokens = [word for path in source.iterdir() for each in conllu.parse(path.read_text()) for word in each]
    for lemma in RESPELLED[:6]:
        forms = [word["form"] for word in tokens if word["form"].removesuffix("ar") in (lemma, old(lemma))]
        assert changes["scores"].filter(lemma=lemma).select("pos", "tokens").rows() == [("NOUN", len(forms))]
        plurals = changes["profiles"].filter(lemma=lemma, value="Plur")["count"].sum()
        assert plurals == sum(form.endswith("ar") for form in forms)


def test_a_reform_is_one_finding_with_a_curve_and_a_date(changes):
    reforms = changes["reforms"].sort("change").select("change", "kind", "change_at", "words")
    assert reforms.rows() == [("ph → f", "spelling", "1860-1869", 12), ("q → k", "spelling", "1860-1869", 12)]
    assert changes["reform_curves"].filter(change="q → k")["share"].to_list() == [0] * 6 + [1] * 6
    assert {(old(word), word) for word in RESPELLED} <= set(changes["spellings"].select("old", "new").rows())


def test_texts_may_mix_the_spellings(tmp_path):
    changes = score(count(write_reform(tmp_path, mixed=True)), **SETTINGS)
    assert {(old(word), word) for word in RESPELLED} <= set(changes["spellings"].select("old", "new").rows())
    assert having(changes, "changed", "new", "lost") == {*SHIFTED, AT_REFORM}


def test_many_short_texts_are_pooled(tmp_path):
    for seed in range(5):
        write_reform(tmp_path / str(seed), texts=120, length=20, seed=seed)
    changes = score(count(tmp_path), **SETTINGS)
    assert len(changes["reforms"]) == 2
    assert having(changes, "changed", "new", "lost") == {*SHIFTED, AT_REFORM}


def test_a_change_of_ending_is_a_finding_and_is_not_merged_away(tmp_path):
    settings = SETTINGS | {"families": ["morphology", "form"]}
    changes = score(count(write_reform(tmp_path, ending=True), **settings), **settings)
    endings = changes["reforms"].filter(kind="ending").select("change", "change_at", "words")
    assert endings.rows() == [("-o → -e", "1860-1869", len(VERBS))]
    assert not changes["spellings"]["old"].str.starts_with("be").any()
    # The family `form` sees the endings, and not the reform.
    assert having(changes, "changed") == {*VERBS, AT_REFORM}


def test_nothing_is_merged_without_a_reform(tmp_path, synthetic_counts):
    for counts in (count(write_reform(tmp_path, reform=False)), synthetic_counts):
        changes = score(counts, **SETTINGS, sentences=False)
        assert changes["respelled"].is_empty() and changes["reforms"].is_empty()


def test_shuffled_dates_give_no_dated_reform_and_no_wrong_pair(counts):
    small_p = []
    for seed in range(5):
        texts = counts.texts.with_columns(pl.col("@date").shuffle(seed))
        changes = score(dataclasses.replace(counts, texts=texts), **SETTINGS, sentences=False)
        assert changes["reforms"]["change_at"].is_null().all()
        assert all(old(first) == old(second) for first, second in changes["respelled"].select("old", "new").rows())
        assert having(changes, "new", "lost") == set()
        small_p.append((changes["scores"]["p"] < 0.05).mean())
    assert sum(small_p) / len(small_p) < 0.08


def test_a_target_in_either_spelling_gets_the_word_as_it_is_without_targets(source, changes):
    columns = ["lemma", "status", "tokens", "score", "category", "share_before", "share_after", "change_at"]
    words = [SHIFTED[0], MISPARSED[0]]
    expected = changes["scores"].filter(pl.col("lemma").is_in(words)).select(columns)
    for targets in (words, list(map(old, words))):
        found = score(count(source, targets=targets), **SETTINGS, targets=targets)["scores"]
        assert_frame_equal(found.select(columns), expected)
    assert story(changes, old(SHIFTED[0])) == story(changes, SHIFTED[0])


def test_the_table_of_spellings_works_as_aliases(source, changes, tmp_path):
    write_tsv(changes["spellings"], path := tmp_path / "spellings.tsv")
    counts = count(source, aliases=str(path))
    by_hand = score(counts, **SETTINGS, spelling=False, pool_pos=True)
    assert dict(by_hand["scores"].select("lemma", "tokens").rows()) == dict(changes["scores"]["lemma", "tokens"].rows())
    assert having(score(counts, **SETTINGS), "changed") == having(changes, "changed")


def test_aliases_win_and_can_keep_a_pair_apart(source, tmp_path):
    other = RESPELLED[11]
    (path := tmp_path / "aliases.tsv").write_text(f"{old(WORD)}\t{old(WORD)}\n{old(other)}\t{PLAIN[5]}\n")
    changes = score(count(source, aliases=str(path)), **SETTINGS)
    assert old(WORD) in set(changes["scores"]["lemma"])
    assert not {old(WORD), old(other)} & set(changes["spellings"]["old"])
    assert set(changes["respelled"].filter(old=old(other))["lemma"]) == {PLAIN[5]}


def test_a_collection_learns_what_no_member_could(source, changes, tmp_path):
    members = {}
    for name, is_early in (("early", True), ("late", False)):
        (tmp_path / name).mkdir()
        for path in (path for path in source.iterdir() if (path.stem < "1860") == is_early):
            shutil.copy(path, tmp_path / name)
        count(tmp_path / name).save(tmp_path / f"{name}-counts")
        members[name] = Counts.load(tmp_path / f"{name}-counts")
    together = score(merge(members), **SETTINGS)
    for table in ("scores", "spellings", "reforms", "profiles"):
        assert_frame_equal(together[table], changes[table])


def test_counts_with_one_row_for_each_lemma_are_merged_lemma_by_lemma(source, changes, monkeypatch):
    monkeypatch.setattr(View, "words_by_form", lambda view: view.words)
    found = score(count(source), **SETTINGS, sentences=False)
    assert_frame_equal(found["spellings"], changes["spellings"])
    assert set(found["scores"]["lemma"]) == set(changes["scores"]["lemma"])
    assert set(SHIFTED) <= having(found, "changed") <= {*SHIFTED, AT_REFORM}


def test_examples_include_the_old_spelling(changes):
    forms = changes["examples"].filter(lemma=AT_REFORM).select("side", "word").unique()
    assert set(forms.rows()) <= {
        (side, spell(AT_REFORM) + end) for side, spell in (("before", old), ("after", str)) for end in ("", "ar")
    }
    assert set(forms["side"]) == {"before", "after"}


def test_queries_find_the_tokens_that_were_counted(changes, source):
    tokens = [
        {**word, "word": word["form"], "pos": word["upos"], "text_date": path.stem, "feats": "|"}
        for path in source.iterdir()
        for each in conllu.parse(path.read_text())
        for word in each
    ]
    queries = changes["queries"].filter(lemma=SHIFTED[0])
    assert [hits(cqp, tokens) for cqp in queries["cqp"]] == queries["hits"].to_list()
    # Korp has the features that the tagger gave, so it cannot select the mended ones.
    assert changes["queries"].filter(lemma=AT_REFORM)["hits"].to_list() == [None, None]


def test_tokens_in_the_old_spelling_are_annotated_with_their_word(changes, source):
    options = Options.of({})
    first = find_sources(source, "conllu", options)[0]
    found = TokenResults(changes["scores"], changes["respelled"], options).of(first)
    forms = [word["form"] for each in conllu.parse((source / first.name).read_text()) for word in each]
    statuses = {status for form, status in zip(forms, found["status"], strict=True) if form.startswith(old(AT_REFORM))}
    assert statuses == {"changed"} and not found["status"].has_nulls()


def test_what_was_learned_is_kept_until_the_periods_change(counts, changes, tmp_path, monkeypatch):
    cached = dataclasses.replace(counts, cache=tmp_path)
    score(cached, **SETTINGS, sentences=False)
    monkeypatch.setattr(respell, "read_usage", lambda *_: pytest.fail("learned again"))
    assert_frame_equal(score(cached, **SETTINGS, sentences=False)["scores"], changes["scores"])
    with pytest.raises(pytest.fail.Exception):
        score(cached, **SETTINGS | {"periods": "20 years"})


def test_a_run_exports_the_spellings_and_follows_the_option(corpus):
    write_reform(corpus.source)
    corpus.configure(**SETTINGS)
    corpus.sparv()
    assert (corpus.export / "spellings.tsv").read_text().startswith("old\tnew\trule\ttokens\n")
    assert len(corpus.table("reforms")) == 2 and old(WORD) not in corpus.table("scores")["lemma"]
    corpus.configure(**SETTINGS, spelling=False)
    corpus.sparv()
    assert corpus.table("spellings").is_empty() and old(WORD) in corpus.table("scores")["lemma"]


def test_swedish_novels(data):
    settings = {"path_pattern": r"LB_(?P<author>[^_]+)_.*_(?P<date>\d{4})_", "periods": "decade"}
    changes = score(count(data / "sv-novels"), **settings, targets=["lif_nn", "jemte_ADP", "bröst_nn"], sentences=False)
    status = dict(changes["scores"].select("lemma", "status").rows())
    assert status["bröst"] == "changed" and status["jämte"] == "artefact" and "liv" in status
    assert {"hv → v", "fv → v", "-ne → -na", "voro → var"} <= set(changes["reforms"]["change"])
    merged = dict(changes["spellings"].select("old", "new").rows())
    assert merged["hufvud"] == "huvud" and merged["stadna"] == "stanna" and not {"far", "men", "voro"} & set(merged)
