"""A result depends on its own settings and its own word, and not on what is scored beside it."""

import numpy as np
import polars as pl
import pytest
from polars.testing import assert_frame_equal

from sparv_gramprof import GramprofError, Options, count, report, score, story
from sparv_gramprof.config.experiments import variants
from sparv_gramprof.findings.scorer import Scorer
from sparv_gramprof.synthetic import write_corpus
from tests.corpus import sentence
from tests.profiles import random_profiles, write_profiles

CHOICES = {
    "method": ["calibrated", "paper", "semantic", "slots"],
    "families": [["morphology"], ["morphology", "syntax"], ["syntax", "filler", "form"]],
    "crossed": [["Number+Definite"], None],
    "combine": ["morphology", "syntax", "average", "max", "squares"],
    "combine_categories": ["max", "mean"],
    "morphology": ["categories", "features", "bundles"],
    "exclude_categories": [["Number"], ["deprel"]],
    "relations": ["universal", "groups"],
    "max_values": [2, 25],
    "targets": [["lass"], ["lass", "stab", "watch"]],
    "exclude_pos": [["VERB"], ["DET"]],
    "pool_pos": [True, False],
    "min_count": [5, 200],
    "periods": ["40 years", {"a": "1800-1859", "b": "1860-1919"}],
    "compare": ["all", "first_last", "consecutive", "reference"],
    "unit": ["text", "block"],
    "seed": [1, 2],
    "distance": ["corrected", "cosine", "jsd"],
    "filter": [0, 10],
    "margin": [0, 2],
    "labels": ["test", "top"],
    "alpha": [0.01, 0.2],
    "min_texts": [2, 6],
    "max_permutations": [99, 400],
}


@pytest.fixture(scope="module")
def small(tmp_path_factory):
    folder = tmp_path_factory.mktemp("small")
    write_corpus(folder, texts=24, length=60, files=1)
    return folder


def assert_as_alone(folder, settings, experiments):
    options = Options.of(settings | {"experiments": experiments})
    shared = Scorer(count(folder, **settings, experiments=experiments))
    shared.score(options, details=False)
    for name, variant in variants(options).items():
        own = settings | experiments[name]
        alone, beside = Scorer(count(folder, **own)).score(Options.of(own), False), shared.score(variant, False)
        for table in ("scores", "categories", "contributions", "changepoints", "pairs", "periods"):
            assert_frame_equal(beside[table], alone[table], abs_tol=2e-6)


def test_an_experiment_with_one_family_leaves_the_crossed_categories_out(small):
    settings = {"families": ["morphology"], "crossed": ["Number+Definite"], "max_permutations": 99}
    assert_as_alone(small, settings, {"one": {"combine": "morphology"}})


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.slow
def test_any_experiment_equals_the_same_settings_alone(small, seed):
    random = np.random.default_rng(seed)

    def some(keys):
        return {str(key): CHOICES[key][random.integers(len(CHOICES[key]))] for key in keys}

    settings = {"max_permutations": 99} | some(random.choice(list(CHOICES), 4, replace=False))
    # Every option is changed by some experiment, beside few others, so that a stale intermediate result would show.
    groups = np.array_split(random.permutation(list(CHOICES)), 10)
    assert_as_alone(small, settings, {f"e{number}": some(keys) for number, keys in enumerate(groups)})


def test_the_order_of_a_mapping_of_periods_is_part_of_the_settings(small):
    settings = {"period_attribute": "date", "method": "paper"}
    years = count(small).texts["@date"].unique().sort().to_list()
    periods = {"early": years[:10], "late": years[10:]}
    assert_as_alone(small, settings | {"periods": periods}, {"back": {"periods": dict(reversed(periods.items()))}})


@pytest.mark.parametrize("settings", [{}, {"method": "paper", "combine": "average"}, {"families": ["syntax", "form"]}])
def test_a_score_does_not_depend_on_the_other_targets(tmp_path, settings):
    """The preposition has neither features nor dependents nor a second form, and the verb has all three."""
    texts = [
        sentence("x|x|X", newdoc=f"t{n}", date=1800 + n // 8)
        + sentence(f"saw{n % 2}|see|VERB|Tense=Past|0|root", f"um|um|ADP|_|1|{'case' if n < 8 else 'mark'}") * 9
        for n in range(16)
    ]
    (tmp_path / "a.conllu").write_text("".join(texts))
    found = []
    for targets in (["um"], ["um", "see"], None):
        options = settings | {"periods": "year", "targets": targets}
        found.append(score(count(tmp_path, **options), **options)["scores"].filter(lemma="um")["score"].item())
    assert found[0] == found[1] == found[2] > 0


def test_nor_does_the_choice_between_two_strong_pairs(tmp_path):
    random, texts = np.random.default_rng(1), []
    for n in range(60):
        texts.append(sentence("x|x|X", newdoc=f"t{n}", date=1800 + n // 20))
        for word in range(12):
            plurals = random.binomial(10, 0.6 if n // 20 == 1 else 0.25)
            for number, times in (("Plur", plurals), ("Sing", 10 - plurals)):
                texts.append(sentence(f"w{word}|w{word}|NOUN|Number={number}") * times)
    (tmp_path / "a.conllu").write_text("".join(texts))
    counts, settings = count(tmp_path), {"periods": "year", "compare": "consecutive", "unit": "text", "examples": 0}
    # Other targets change how many permutations are drawn, as this limit does.
    few, many = (score(counts, **settings, max_permutations=most)["scores"].sort("lemma") for most in (999, 6000))
    assert (few["status"] == "changed").sum() == 12
    assert_frame_equal(few.select("score", "after"), many.select("score", "after"))


def test_nor_does_it_in_imported_counts(tmp_path):
    folder = write_profiles(tmp_path, *random_profiles(seed=3))
    alone, beside = (
        score(count(folder, "profiles_json", targets=targets), targets=targets, max_permutations=99)["scores"]
        .filter(lemma="w05")
        .select("score", "own_score", "shift_low", "p")
        for targets in (["w05"], ["w01", "w05", "w09"])
    )
    assert_frame_equal(alone, beside)


@pytest.mark.parametrize("imported", [False, True])
@pytest.mark.slow
def test_results_do_not_follow_the_hash_function_of_polars(small, tmp_path, monkeypatch, imported):
    source = (write_profiles(tmp_path, *random_profiles(seed=3)), "profiles_json") if imported else (small,)
    settings = {"max_permutations": 99} | ({} if imported else {"families": ["morphology", "syntax", "filler"]})
    first = score(count(*source, **settings), **settings)
    page, usual = report(first).html, pl.Series.hash
    monkeypatch.setattr(pl.Series, "hash", lambda column, seed=0: usual(column, seed + 77))
    second = score(count(*source, **settings), **settings)
    for name, table in first.tables.items():
        assert_frame_equal(second[name], table, check_exact=True)
    assert report(second).html == page


@pytest.mark.parametrize("content", [None, "", "\n \n"])
def test_a_list_of_targets_without_words_is_refused(synthetic_counts, tmp_path, content):
    (tmp_path / "targets.txt").write_text(content or "")
    with pytest.raises(GramprofError, match="targets"):
        score(synthetic_counts, targets=[] if content is None else tmp_path / "targets.txt")


@pytest.mark.parametrize("option", [{"exclude": ["lass"]}, {"exclude_pos": ["NOUN"]}])
@pytest.mark.parametrize("method", ["calibrated", "paper"])
def test_an_excluded_target_says_so(synthetic_counts, option, method):
    changes = score(synthetic_counts, targets=["lass", "unicorn"], method=method, **option)
    reason = f"left out by {next(iter(option))}"
    assert dict(changes["scores"].select("lemma", "reason").rows()) == {
        "lass": reason,
        "unicorn": "not in these periods",
    }
    assert reason in story(changes, "lass").headline
    assert "Targets that are not in the corpus (1): unicorn" in changes.notes
