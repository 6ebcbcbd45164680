"""The status, score, shift, drift, date and headline of a finding agree with each other."""

import numpy as np
import polars as pl
import pytest

from benchmarks.harness import ICEPAHC_PATTERN
from sparv_gramprof import count, report, score, story
from tests.corpus import sentence


def tokens(lemma, **cases):
    return "".join(sentence(f"{lemma}|{lemma}|NOUN|Case={case}") * int(times) for case, times in cases.items())


@pytest.fixture
def scored(tmp_path):
    """Score texts given as (attributes, CoNLL-U)."""

    def scored(texts, **options):
        written = (sentence("x|x|X", newdoc=f"t{n}", **attributes) + body for n, (attributes, body) in enumerate(texts))
        (tmp_path / "a.conllu").write_text("".join(written))
        options = {"unit": "text", "copies": "keep", "max_permutations": 3000} | options
        return score(count(tmp_path, **options), **options)

    return scored


def row(changes, lemma):
    return changes["scores"].filter(lemma=lemma).row(0, named=True)


def assert_adds_up(changes):
    categories = changes["categories"].select("lemma", "pos", "category", category_score="score")
    changed = changes["scores"].filter(status="changed").join(categories, on=["lemma", "pos", "category"])
    shift, predicted = pl.col("share_after") - pl.col("share_before"), pl.col("share_before") + pl.col("class_shift")
    order = pl.Enum(changes["periods"]["period"])
    date, earliest, latest = (pl.col(f"change_at{end}").cast(order) for end in ("", "_low", "_high"))
    holds = changed.select(
        scores=(pl.col("score") > 0) & (pl.col("category_score") > 0),
        shift=pl.col("shift_low") * pl.col("shift_high") > 0,
        drift=predicted.is_between(-1e-6, 1 + 1e-6),
        origin=pl.col("origin").ne_missing("own") | (pl.col("class_shift") / shift < 1),
        date=(earliest <= date) & (date <= latest),
    )
    without_shift = changes["scores"].filter(pl.col("category").is_null(), status="changed")
    assert len(holds) > 20 and len(without_shift) < len(holds) / 20
    assert (without_shift["score"] > 0).all() and not without_shift["reason"].has_nulls()
    assert holds.fill_null(False).select(pl.all().all()).row(0, named=True) == dict.fromkeys(holds.columns, True)
    assert changed["q"].value_counts()["count"].max() < len(changed) / 2


def test_the_findings_of_the_demo_add_up(synthetic_counts):
    assert_adds_up(score(synthetic_counts, periods="20 years", examples=0))


@pytest.mark.parametrize("periods", [["1150-1499", "1800-2008"], "century"])
def test_the_findings_in_icelandic_add_up(icepahc_counts, periods):
    changes = score(icepahc_counts, path_pattern=ICEPAHC_PATTERN, periods=periods, examples=0)
    assert_adds_up(changes)
    assert story(changes, *changes["scores"].select("lemma", "pos").row(0)).headline.endswith("–2008.")


def test_a_change_in_a_rare_value_has_a_score(scored):
    texts = [({"date": 1800 + n // 15}, tokens("w", Nom=60, Gen=4 * (n >= 15))) for n in range(30)]
    changes = scored(texts, periods="year", families="morphology")
    found = row(changes, "w")
    assert (found["status"], found["value"]) == ("changed", "Gen")
    # The plain distance between 0% and 6.25% is 0.179.
    assert 0.05 < found["score"] < 0.179


def test_a_clear_shift_is_told_rather_than_a_larger_unclear_one(scored):
    def text(n):
        """One early text is full of accusatives."""
        return tokens("w", Nom=40 - 5 * (n >= 15), Acc=10 + 160 * (n == 0), Gen=5 * (n >= 15))

    found = row(scored([({"date": 1800 + n // 15}, text(n)) for n in range(30)], periods="year"), "w")
    assert (found["status"], found["value"]) == ("changed", "Gen") and found["shift_low"] > 0
    # The accusative falls from 310 of 910 to 150 of 750, which is more.
    assert found["share_after"] - found["share_before"] < 310 / 910 - 150 / 750


def test_a_change_that_the_mix_of_genres_hides_claims_no_shift(scored):
    """The genitive rises by 20 points in both genres, while the one that has less of it takes over."""
    texts = []
    for year, laws in ((1800, 14), (1801, 6)):
        for n in range(20):
            genitives = (12 if n < laws else 2) + 4 * (year - 1800)
            attributes = {"date": year, "genre": "law" if n < laws else "saga"}
            texts.append((attributes, tokens("w", Nom=20 - genitives, Gen=genitives)))
    changes = scored(texts, periods="year", strata="genre")
    assert row(changes, "w")["status"] == "changed" and row(changes, "w")["score"] > 0
    assert story(changes, "w").headline == "The profile of “w” changed, but no single share in Case moved clearly."
    assert row(changes, "w")["value"] is None and row(changes, "w")["shift_low"] is None
    assert "but no single share" in report(changes).html


def test_drift_cannot_push_a_share_past_100_percent(scored):
    def text(is_late):
        return tokens("w", Nom=20 - 10 * is_late, Gen=10 * is_late) + tokens(
            "o", Nom=10 + 20 * is_late, Gen=30 - 20 * is_late
        )

    found = row(scored([({"date": 1800 + n // 10}, text(n >= 10)) for n in range(20)], periods="year"), "w")
    assert (found["status"], found["class_shift"], found["origin"]) == ("changed", 0, "own")


def test_a_word_that_lags_behind_its_class_does_not_go_beyond_it(scored):
    def text(is_late):
        return tokens("w", Nom=30 - 8 * is_late, Gen=10 + 8 * is_late) + tokens(
            "o", Nom=30 - 24 * is_late, Gen=10 + 24 * is_late
        )

    changes = scored([({"date": 1800 + n // 10}, text(n >= 10)) for n in range(20)], periods="year")
    assert row(changes, "w")["own_q"] < 0.05
    assert (row(changes, "w")["origin"], row(changes, "o")["origin"]) == ("drift", "own")
    assert "goes beyond" not in str(story(changes, "w")) and "does depart from them" in str(story(changes, "w"))


def test_the_strongest_words_have_q_values_of_their_own(scored):
    random = np.random.default_rng(1)

    def text(is_late):
        genitives = random.binomial(20, 0.3 + is_late * np.array([0.15, 0.25, 0.5]))
        return "".join(tokens(f"w{n}", Nom=20 - k, Gen=k) for n, k in enumerate(genitives))

    changes = scored([({"date": 1800 + n // 30}, text(n >= 30)) for n in range(60)], periods="year")
    weak, middle, strong = (row(changes, f"w{n}")["p"] for n in range(3))
    assert strong != middle and max(strong, middle) < weak < 1 / 3000
    assert " × 10⁻" in str(story(changes, "w2"))


def test_a_break_is_not_dated_to_a_period_of_one_text(scored):
    years = [1850] * 8 + [1860] * 8 + [1870] + [1880] * 8 + [1890] * 8
    texts = [({"date": year}, tokens("w", Nom=10, Gen=2 if year < 1870 else 20)) for year in years]
    changes = scored(texts, periods="decade")
    expected = [("1880-1889", "1870-1879", "1880-1889")]
    for table in ("scores", "changepoints"):
        assert (
            changes[table].filter(lemma="w").select("change_at", "change_at_low", "change_at_high").rows() == expected
        )
    assert "dated to 1880–1889, and the 95% interval is 1870–1889." in str(story(changes, "w"))


def test_a_new_word_may_have_come_in_a_thin_period_before_its_first_use(scored):
    years = [1850] * 30 + [1860] + [1870] * 30
    texts = [
        ({"date": year}, tokens("w", Nom=3 * (year == 1870) * (n % 2), Gen=0) + tokens("o", Nom=9))
        for n, year in enumerate(years)
    ]
    found = row(scored(texts, periods="decade"), "w")
    assert [found[f"change_at{end}"] for end in ("_low", "", "_high")] == ["1860-1869", "1870-1879", "1870-1879"]


@pytest.mark.parametrize(
    ("values", "options", "ending"),
    [
        ([1450, 1650, 2008], {"periods": "century"}, "rose from 10% in 1400–1499 to 50% in 1600–2008."),
        ([1870, 1885, 1940], {"periods": ["1860-1879", "1880-1899", "1940"]}, "in 1860–1879 to 50% in 1880–1940."),
        ([1810, 1860, 1870], {"periods": {"old": "1800-1849", "new": "1850-1899"}}, "1800–1849 to 50% in 1850–1899."),
        (["2020-01-05", "2020-02-05", "2020-03-05"], {"periods": "month"}, "to 50% in February 2020–March 2020."),
        (["200 BC", "100 BC", "50"], {"periods": "century"}, "in 200 BC–101 BC to 50% in 100 BC–50."),
        (["f", "m", "m"], {"period_attribute": "gender"}, "is 10% where gender is “f”, but 50% where gender is “m”."),
        (["a", "b", "c"], {"period_attribute": "genre"}, "but 50% where genre is “b” or “c”."),
        (["c1", "c2", "c3"], {"period_attribute": "period"}, "from 10% in “c1” to 50% in “c2” through “c3”."),
        ([1850, 1860, 1870], {"period_attribute": "decade"}, "from 10% in 1850 to 50% in 1860–1870."),
    ],
)
def test_a_headline_names_its_periods_as_a_writer_would(scored, values, options, ending):
    attribute = options.get("period_attribute", "date")
    texts = [
        ({attribute: value}, tokens("w", Nom=5, Gen=5) if step else tokens("w", Nom=9, Gen=1))
        for step, value in enumerate(values)
        for _ in range(8)
    ]
    assert story(scored(texts, max_permutations=499, **options), "w").headline.endswith(ending)
