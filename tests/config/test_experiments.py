"""Experiments and grids."""

import json

import pytest
from polars.testing import assert_frame_equal
from scipy.stats import spearmanr

from sparv_gramprof import GramprofError, Options, count, score
from sparv_gramprof.config.experiments import variants
from tests.corpus import sentence
from tests.paper_oracle import paper
from tests.profiles import random_profiles, write_gold, write_profiles


def expand(experiments, **settings):
    return variants(Options.of({"experiments": experiments, **settings}))


def test_a_grid_runs_every_combination_under_a_name_that_tells_its_values():
    grid = {"filter": [0, 2.5], "categories": [["Case", "Number"], []]}
    found = expand({"g": {"distance": "jsd", "grid": grid}, "grid": {"pool_pos": [True, False]}, 5: None}, seed=9)
    assert list(found) == [
        *("g-filter0-Case+Number", "g-filter0-no_categories", "g-filter2.5-Case+Number", "g-filter2.5-no_categories"),
        *("grid-pool_pos", "grid-no_pool_pos", "5"),
    ]
    chosen = found["g-filter2.5-Case+Number"]
    assert (chosen.filter, chosen.categories, chosen.distance, chosen.seed) == (2.5, ("Case", "Number"), "jsd", 9)


def test_an_experiment_gets_the_defaults_of_its_own_method_and_null_resets():
    found = expand({"test": {"method": "calibrated"}, "reset": {"filter": None}}, method="paper", filter=2)
    assert (found["test"].labels, found["test"].filter, found["reset"].filter) == ("test", 2, 5)


def test_an_experiment_changes_one_key_of_a_section_and_keeps_the_rest():
    gold = {"graded": "a.tsv", "binary": "b.tsv"}
    found = expand({"other": {"gold": {"graded": "c.tsv"}}, "less": {"gold": {"binary": None}}}, gold=gold)
    assert [(each.gold.graded, each.gold.binary) for each in found.values()] == [("c.tsv", "b.tsv"), ("a.tsv", None)]


@pytest.mark.parametrize(
    ("experiments", "message"),
    [
        ({"a": {"distanse": "jsd"}}, r"experiments.a.distanse is not an option.\nDid you mean 'distance'"),
        ({"a": {"grid": {"filtre": [1]}}}, "Did you mean 'filter'"),
        ({"a": {"gird": {"filter": [1]}}}, "Did you mean 'grid'"),
        ({"a": {"gold": {"grade": "x"}}}, "Did you mean 'gold.graded'"),
        ({"a": {"distance": "euclid"}}, "experiments.a.distance must be"),
        ({"a": {"filter": [0, 5]}}, r"experiments.a.filter must be(.|\n)*under `grid`"),
        ({"distance": "jsd"}, "Give each experiment a name"),
        ({"a": {"grid": [1]}}, "grid must be a mapping"),
        ({"a": {"grid": {"filter": []}}}, "has no values"),
        ({"a": {"filter": 1, "grid": {"filter": [2]}}}, "both in the grid and beside it"),
        ({"a": {"grid": {"seed": list(range(1000)), "min_count": list(range(1, 1001))}}}, "1,000,000; the limit"),
        ({"../a": {}}, "cannot be the name of a folder"),
        ({"a": {}, "A": {}}, "'A' is taken"),
        ({"default": {}}, "'default' is taken"),
        ({"a": {"fold_case": True}}, "would need other counts"),
        ({"a": {"examples": 1}}, "holds for the whole run"),
        ({"a": {"experiments": {"b": {}}}}, "holds for the whole run"),
    ],
)
def test_a_wrong_experiment_is_refused_with_a_remedy(experiments, message):
    with pytest.raises(GramprofError, match=message):
        expand(experiments)


def test_an_error_in_scoring_names_the_experiment(tmp_path):
    counts = count(write_profiles(tmp_path, *random_profiles(seed=1)), "profiles_json")
    with pytest.raises(GramprofError, match=r"In the experiment 'x'(.|\n)*Did you mean 'Number'"):
        score(counts, method="paper", experiments={"x": {"categories": ["Numbr"]}})


def test_the_counts_serve_experiments_with_other_words_and_attributes(tmp_path):
    text = "".join(
        sentence(*[f"{word}|{word}"] * size, date=year, register=register)
        for year in (1900, 1950)
        for register, word, size in (("high", "a", 1), ("low", "a", 2), ("low", "b", 3))
    )
    (tmp_path / "all.conllu").write_text(text.replace("NOUN\t_", "NOUN\tNN"))
    overrides = {"where": {"register": "low"}, "attributes": ["xpos"], "targets": ["a", "b"]}
    settings = {"method": "paper", "periods": "decade", "targets": ["a"]}
    counts = count(tmp_path, **settings, experiments={"low": overrides})
    changes = score(counts, **settings | overrides)
    assert dict(changes["scores"].select("lemma", "tokens").rows()) == {"a": 4, "b": 6}
    assert "xpos" in changes["categories"]["category"]


def test_experiments_through_sparv(corpus):
    morph, synt = random_profiles(seed=2)
    write_profiles(corpus.source, morph, synt)
    gold = dict(zip(morph[0], range(30), strict=True))
    write_gold(corpus.folder / "gold.tsv", gold)
    experiments = {
        "tested": {"method": "calibrated", "max_permutations": 999},
        "g": {"grid": {"distance": ["jsd", "cosine"], "filter": [0, 5]}},
    }
    settings = {"method": "paper", "gold": {"graded": "gold.tsv"}}
    corpus.configure("sparv_gramprof:profiles_json", **settings, experiments=experiments)
    corpus.sparv()

    table = corpus.table("experiments")
    names = ["g-jsd-filter0", "g-jsd-filter5", "g-cosine-filter0", "g-cosine-filter5"]
    assert table["experiment"].to_list() == ["default", "tested", *names]
    assert corpus.table("evaluation")["experiment"].to_list() == ["default", "tested", *names, "baseline:frequency"]
    (default, default_changed), (scores, changed) = paper(morph, synt), paper(morph, synt, distance="jsd", filter=0)
    row = table.filter(experiment="g-jsd-filter0").row(named=True)
    assert row == {
        "experiment": "g-jsd-filter0",
        "spearman": pytest.approx(spearmanr(list(scores.values()), list(gold.values()))[0], abs=1e-6),
        "scored": 29,
        "changed": len(changed),
        "changed_in_default_too": len(changed & default_changed),
        "agreement": pytest.approx(spearmanr(list(scores.values())[:-1], list(default.values())[:-1])[0], abs=1e-6),
        "settings": "distance: jsd, filter: 0.0",
    }
    alone = score(count(corpus.source, "profiles_json"), max_permutations=999)
    assert_frame_equal(corpus.table("experiments/tested/scores"), alone["scores"])
    assert json.loads((corpus.export / "experiments/g-jsd-filter0/run.json").read_bytes())["settings"]["filter"] == 0

    # An edit to the gold file alone is noticed.
    write_gold(corpus.folder / "gold.tsv", {word: -value for word, value in gold.items()})
    corpus.sparv()
    assert corpus.table("experiments")["spearman"].to_list() == (-table["spearman"]).to_list()

    corpus.configure("sparv_gramprof:profiles_json", **settings, experiments={"g": {"filtr": 1}})
    before = corpus.exports()
    assert "Did you mean 'filter'?" in corpus.sparv(fails=True)
    assert corpus.exports() == before

    corpus.configure("sparv_gramprof:profiles_json", method="paper")
    corpus.sparv()
    assert not [name for name in corpus.exports() if name.startswith(("experiments", "evaluation", "importance"))]
