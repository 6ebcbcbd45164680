"""Groups of words that move the same way at the same time."""

import numpy as np
import polars as pl
import pytest

import sparv_gramprof as gramprof
from sparv_gramprof.cli import main
from sparv_gramprof.writers.tables import write_tables
from tests.replacing import BODY, KIN, write_grouped


@pytest.fixture(scope="module")
def counts(tmp_path_factory):
    return gramprof.count(write_grouped(tmp_path_factory.mktemp("grouped")))


@pytest.fixture(scope="module")
def changes(counts):
    return gramprof.score(counts, periods="20 years", unit="text")


def members(changes):
    return [set(words.split(", ")) for words in changes["groups"]["words"]]


def test_words_are_grouped_by_what_moved_which_way_and_when(changes):
    assert sorted(members(changes), key=len) == [{"horse", "carriage"}, set(KIN), set(BODY)]
    scores = changes["scores"]
    assert scores.filter(lemma="lass").select("status", "group").row(0) == ("changed", None)
    assert scores.filter(pl.col("status") != "changed")["group"].is_null().all()
    assert [set(scores.filter(group=group)["lemma"]) for group in changes["groups"]["group"]] == members(changes)


def test_a_group_is_named_by_the_mean_of_its_words_shares(changes):
    group = changes["groups"].row(0, named=True)
    assert (group["group"], group["size"], group["change_at"]) == (1, 4, "1840-1859")
    rows = changes["profiles"].filter(pl.col("lemma").is_in(BODY), pl.col("period") < "1840", category="Definite")
    shares = rows.group_by("lemma").agg(pl.col("count").filter(value=group["value"]).sum() / pl.sum("count"))
    assert group["share_before"] == pytest.approx(np.mean(shares["count"].to_numpy()), abs=1e-5)
    assert "these 4 nouns in the " in group["description"] and "definite form" in group["description"]
    assert group["description"].endswith(f"to {group['share_after']:.0%} in 1840–1919.")


def test_pairs_of_periods_are_grouped_by_their_pair(counts):
    changes = gramprof.score(counts, periods="40 years", unit="text", compare="consecutive")
    assert set(BODY) in members(changes) and set(KIN) in members(changes)


def test_untested_words_are_not_grouped(counts):
    assert gramprof.score(counts, periods="20 years", method="paper")["groups"].is_empty()


def test_similar_lists_the_fellows(changes):
    assert set(gramprof.similar(changes, "arm")["lemma"]) == set(BODY) - {"arm"}
    assert gramprof.similar(changes, "lass").is_empty()


def test_the_command_lists_the_fellows_or_says_why_there_are_none(changes, tmp_path, capsys):
    write_tables(changes, tmp_path)

    def printed(lemma, status=0):
        assert main(["similar", lemma, str(tmp_path)]) == status
        return " ".join("".join(capsys.readouterr()).split())

    output = printed("arm")
    assert changes["groups"]["description"][0] in output
    assert all(f"{lemma} NOUN" in output for lemma in BODY) and "mother" not in output
    assert "is in no group: no word" in printed("lass")
    assert "its status is no_evidence" in printed("house")
    assert "Did you mean: arm" in printed("armm", status=1)
