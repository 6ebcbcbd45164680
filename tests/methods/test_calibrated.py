"""The default method: is it real, how, when, and whose change is it?"""

from itertools import combinations

import numpy as np
import polars as pl
import pytest
from scipy.spatial.distance import jensenshannon

from benchmarks.calibration import default_correlations, false_alarms, power
from benchmarks.harness import ICEPAHC_PATTERN
from sparv_gramprof import GramprofError, count, score
from sparv_gramprof.synthetic import write_corpus
from tests.corpus import sentence

OLD_AND_NEW = {"path_pattern": ICEPAHC_PATTERN, "periods": ["1150-1499", "1800-2008"]}


def nouns(lemma, singular, plural, parsed=True):
    arc = "0|root" if parsed else "_|_"
    return "".join(
        sentence(f"{lemma}|{lemma}|NOUN|Number={number}|{arc}") * times
        for number, times in (("Sing", singular), ("Plur", plural))
    )


@pytest.fixture
def scored(tmp_path):
    """Score texts given as (year, CoNLL-U) or (year, CoNLL-U, attributes)."""

    def scored(texts, counting=None, **options):
        written = (
            sentence("x|x|X", newdoc=f"t{n}", date=year, **dict(*more)) + body
            for n, (year, body, *more) in enumerate(texts)
        )
        (tmp_path / "a.conllu").write_text("".join(written))
        return score(count(tmp_path, **counting or {}), **{"periods": "year"} | options)

    return scored


def word(changes, lemma, table="scores"):
    return changes[table].filter(lemma=lemma).row(0, named=True)


@pytest.fixture(scope="module")
def demo(synthetic_counts):
    return score(synthetic_counts, periods="20 years")


def test_the_planted_changes_lead_the_demo(demo):
    top = demo["scores"].head(2).select("lemma", "status", "origin", "category", "value", "change_at")
    assert set(top.rows()) == {
        ("lass", "changed", "own", "Number", "Plur", "1860-1879"),
        ("stab", "changed", "own", "deprel", "obl", "1860-1879"),
    }
    assert (word(demo, "telegraph")["status"], word(demo, "telegraph")["change_at"]) == ("new", "1860-1879")
    assert word(demo, "harpoon")["status"] == "no_evidence"
    assert word(demo, "harpoon")["top_text_share"] > 0.5


def test_shared_drift_is_shown_as_drift(demo, synthetic_counts):
    others = demo["scores"].filter(~pl.col("lemma").is_in(["lass", "stab"]), pos="NOUN", status="changed")
    assert len(others) > 25
    assert (others["origin"] == "drift").sum() > 0.8 * len(others)
    assert (others["origin"] == "own").sum() <= 1
    definite = demo["word_classes"].filter(pos="NOUN", value="Def")["share"]
    assert definite[-1] - definite[0] > 0.15
    assert set(score(synthetic_counts, rank_by="own_score")["scores"]["lemma"][:2]) == {"lass", "stab"}


def test_examples_show_the_value_in_different_texts(demo, synthetic):
    examples = demo["examples"].filter(lemma="lass")
    assert examples["side"].to_list() == ["before"] * 3 + ["after"] * 3
    assert examples["text"].n_unique() == 6
    for row in examples.iter_rows(named=True):
        lines = (synthetic / row["file"]).read_text().split(f"# sent_id = {row['sentence_id']}\n")[1].splitlines()
        assert lines[0] == f"# text = {row['left']} {row['word']} {row['right']}"
        assert lines[row["position"]].startswith(f"{row['position']}\tlasses\tlass\t")
        assert (row["period"] < "1860") == (row["side"] == "before")


def test_one_file_or_many_give_the_same_results(demo, tmp_path):
    write_corpus(tmp_path, files=1)
    single = score(count(tmp_path), periods="20 years")
    for table in ("scores", "profiles", "categories", "frequencies", "changepoints", "periods"):
        assert single[table].equals(demo[table])


def test_pairs_of_periods(synthetic_counts):
    options = {"periods": "20 years", "targets": ["stab", "watch"], "categories": ["deprel", "Tense"]}
    consecutive = score(synthetic_counts, compare="consecutive", **options)
    assert consecutive["pairs"].filter(status="changed").select("lemma", "before", "after").rows() == [
        ("stab", "1840-1859", "1860-1879")
    ]
    assert word(consecutive, "stab")["change_at"] == "1860-1879"
    against = score(synthetic_counts, compare="reference", reference="1820-1839", **options)["pairs"]
    assert sorted(against.filter(status="changed")["after"]) == ["1860-1879", "1880-1899", "1900-1919"]
    ends = word(score(synthetic_counts, compare="first_last", **options), "stab")
    assert (ends["before"], ends["after"], ends["texts"]) == ("1800-1819", "1900-1919", 20)


def test_p_is_that_of_an_exact_test_over_texts(scored):
    plurals = np.array([2, 5, 3, 6, 4, 7, 5, 8, 9, 4])
    found = word(scored([(1800 + n // 5, nouns("w", 12 - k, k)) for n, k in enumerate(plurals)]), "w")
    shifts = [abs(2 * plurals[list(early)].sum() - plurals.sum()) for early in combinations(range(10), 5)]
    assert found["p"] == pytest.approx(np.mean(np.array(shifts) >= shifts[0]), rel=0.5)
    assert (found["count_before"], found["total_before"], found["count_after"]) in ((20, 60, 33), (40, 60, 27))


def test_small_p_values_resolve(scored):
    texts = [(1800 + n // 20, nouns("w", 9, 1) if n < 20 else nouns("w", 1, 9)) for n in range(40)]
    assert word(scored(texts), "w")["p"] < 1e-4
    assert word(scored(texts, max_permutations=99), "w")["p"] == 0.01


def test_the_score_is_the_distance_less_chance(scored):
    texts = [(1800 + n // 10, nouns("w", 900, 100) if n < 10 else nouns("w", 500, 500)) for n in range(20)]
    expected = jensenshannon([9, 1], [5, 5], base=2)
    assert expected - 0.01 < word(scored(texts, combine="max"), "w")["score"] < expected


def test_a_break_at_the_third_of_twelve_periods_and_none_in_a_flat_series(scored):
    random = np.random.default_rng(1)

    def drawn(lemma, share):
        plural = random.binomial(20, share)
        return nouns(lemma, 20 - plural, plural)

    texts = [
        (
            1800 + step,
            drawn("step", 0.7 if step < 2 else 0.2)
            + drawn("flat", 0.4)
            + drawn("twice", 0.8 if 4 <= step < 9 else 0.1),
        )
        for step in range(12)
        for _ in range(5)
    ]
    breaks = scored(texts)["changepoints"].select("lemma", "change_at").rows()
    assert sorted(breaks) == [("step", "1802"), ("twice", "1804"), ("twice", "1809")]


def test_a_respelling_is_lost_and_new_but_a_rare_absence_is_chance(scored):
    texts = [
        (1800 + n // 10, nouns("video" if n < 10 else "uideo", 5, 0) + nouns("burst", 30 * (n == 12), 0))
        for n in range(20)
    ]
    found = scored(texts)["scores"].filter(pos="NOUN").select("lemma", "status", "score").rows()
    assert found == [("uideo", "new", None), ("video", "lost", None), ("burst", "too_rare", None)]


def test_unparsed_tokens_show_in_coverage_and_are_no_change(scored):
    changes = scored([(1800 + n // 10, nouns("w", 20, 10) + nouns("w", 20, 10, parsed=n < 10)) for n in range(20)])
    assert changes["periods"]["parse_coverage"].to_list() == pytest.approx([1, 31 / 61], abs=1e-6)
    assert (word(changes, "w")["status"], word(changes, "w")["score"]) == ("no_evidence", 0)
    assert changes["coverage"].filter("jump").select("period", "category").rows() == [("1801", "deprel")]


def test_too_few_texts_are_said_to_be_so(scored):
    texts = [(1800 + n // 3, nouns("w", 90, 10) if n < 3 else nouns("w", 10, 90)) for n in range(6)]
    changes = scored(texts)
    assert (word(changes, "w")["status"], word(changes, "w")["reason"]) == ("too_rare", "too few texts in the corpus")
    assert any("p cannot fall below 0.1." in note for note in changes.notes)


def test_blocks_stand_in_where_there_are_no_texts(scored):
    changes = scored([(1800, nouns("w", 4, 1) * 60), (1801, nouns("w", 1, 4) * 60)])
    assert (changes.run["unit"], word(changes, "w")["status"]) == ("block", "changed")
    assert any("blocks of sentences were resampled" in note for note in changes.notes)


def test_strata_and_units_remove_what_genre_and_authors_explain(scored):
    texts = [
        (
            year,
            nouns("w", *((18, 2) if genre == "law" else (2, 18))),
            {"genre": genre, "author": f"{year}{genre}{n % 2}"},
        )
        for year, laws in ((1800, 16), (1801, 4))
        for n, genre in enumerate(["law"] * laws + ["saga"] * (20 - laws))
    ]
    statuses = [
        word(scored(texts, **options), "w")["status"] for options in ({}, {"strata": "genre"}, {"unit": "author"})
    ]
    assert statuses == ["artefact", "no_evidence", "no_evidence"]


def test_a_word_that_only_grows_commoner_is_not_changed(scored):
    random = np.random.default_rng(1)

    def text(chance):
        used = [f"w{n}" for n in range(100) if random.random() < chance]
        return "".join(
            nouns(lemma, 6 - k, k)
            for lemma, k in zip(used, random.binomial(6, random.beta(1, 2, len(used))), strict=True)
        )

    scores = scored([(1800 + n // 30, text(0.25 if n < 30 else 0.95)) for n in range(60)])["scores"]
    assert (scores["p"] < 0.05).mean() < 0.12


@pytest.mark.slow
def test_thousands_of_texts_are_pooled(tmp_path):
    write_corpus(tmp_path, texts=5000, length=3, files=2)
    changes = score(count(tmp_path), periods="20 years", rank_by="own_score")
    assert set(changes["scores"].filter(origin="own")["lemma"][:2]) == {"lass", "stab"}
    assert changes["periods"]["units"].sum() == 5000


def test_results_follow_from_the_seed(synthetic_counts, demo):
    assert score(synthetic_counts, periods="20 years")["scores"].equals(demo["scores"])
    assert not score(synthetic_counts, periods="20 years", seed=2)["scores"]["p"].equals(demo["scores"]["p"])


def test_the_order_of_the_files_does_not_matter(synthetic, synthetic_counts, demo, tmp_path):
    for number, name in enumerate(reversed(synthetic_counts.sources)):
        (tmp_path / f"{number:04}.conllu").write_bytes((synthetic / name).read_bytes())
    counts = count(tmp_path)
    assert counts.texts["name"].to_list() != synthetic_counts.texts["name"].to_list()
    assert score(counts, periods="20 years")["scores"].equals(demo["scores"])


def test_every_word_without_evidence_was_tested(demo):
    without = demo["scores"].filter(status="no_evidence")
    assert not without["p"].has_nulls() and not without["q"].has_nulls()
    assert set(without.filter(reason="no category varies").select("p", "q").rows()) == {(1, 1)}


def test_known_changes_in_icelandic(icepahc_counts):
    scores = score(icepahc_counts, **OLD_AND_NEW)["scores"]
    for lemma, pos in (("svar", "NOUN"), ("virða", "VERB"), ("raun", "NOUN")):
        assert scores.filter(lemma=lemma, pos=pos)["status"].item() == "changed"
    bishop = scores.filter(lemma="biskup", pos="NOUN").row(0, named=True)
    assert bishop["category"] != "Mood"
    assert bishop["top_text_share"] == pytest.approx(258 / 296, abs=1e-6)


@pytest.mark.parametrize("periods", [OLD_AND_NEW["periods"], "century"])
def test_shuffled_dates_raise_few_alarms(icepahc_counts, periods):
    rates = false_alarms(icepahc_counts, 4, "text", path_pattern=ICEPAHC_PATTERN, periods=periods)
    assert 0.03 <= rates["small_p"] <= 0.07
    assert 0.03 <= rates["own_small_p"] <= 0.07
    assert rates["clean"] >= 0.5


def test_planted_shifts_are_found_and_dated(data, icepahc_counts):
    # The false discovery rate is a mean, and one planting has only a few dozen discoveries.
    runs = [power(data / "icepahc", icepahc_counts, 10, 100, seed) for seed in range(3)]
    rates = pl.DataFrame(runs).mean().row(0, named=True)
    assert rates["found"] >= 0.8 and rates["false"] <= 0.1 and rates["dated"] >= 0.8


def test_a_pair_from_a_long_series_keeps_its_power(scored):
    texts = [(1900 + n // 12, nouns("w", 3, 0) if n < 480 else nouns("w", 0, 3)) for n in range(960)]
    assert word(scored(texts, compare="first_last"), "w")["status"] == "changed"


def test_a_head_without_a_relation_is_no_parse(scored):
    texts = [
        (
            1800 + n // 10,
            sentence(f"see|see|VERB|_|0|{'root' if n < 10 else '_'}", f"it|it|PRON|_|1|{'obj' if n < 10 else '_'}") * 5,
        )
        for n in range(20)
    ]
    found = scored(texts, counting={"families": ["construction"]}, families=["construction"])
    assert found["profiles"].filter(lemma="see")["period"].unique().to_list() == ["1800"]


def test_the_default_score_ranks_the_published_counts_as_well_as_the_paper(data):
    assert np.mean(list(default_correlations(data).values())) >= 0.27


@pytest.mark.parametrize(
    ("counting", "scoring", "message"),
    [({}, {"fold_case": True}, "made with another value"), ({"attributes": "feats"}, {}, "counted already")],
)
def test_options_that_the_counts_cannot_honour_are_refused(scored, counting, scoring, message):
    with pytest.raises(GramprofError, match=message):
        scored([(1800, ""), (1801, "")], counting=counting, **scoring)
