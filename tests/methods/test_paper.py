"""The paper's method against its published figures, and against an independent computation."""

import tracemalloc
from collections import Counter
from itertools import product
from pathlib import Path

import numpy as np
import polars as pl
import pytest
import ruptures
import yaml
from scipy.stats import spearmanr

from benchmarks.paper import CONFIGS, cells, lay_out
from sparv_gramprof import GramprofError, count, score
from sparv_gramprof.config.groups.scoring import METHODS
from sparv_gramprof.stats.ranking import ranking_break
from tests.embeddings.planes import MODEL
from tests.paper_oracle import paper, vector_distance, vectors
from tests.profiles import random_profiles, write_profiles

CELLS = {"english": 18, "german": 18, "latin": 18, "swedish": 18, "italian": 9, "russian": 27}
CORRELATIONS = {
    "english": {"deprel": 0.331},
    "latin": {"Number": 0.304, "Degree": 0.301},
    "swedish": {"Number": 0.402, "Mood": 0.397},
    "russian": {"Case": 0.327, "deprel": 0.279},
}


@pytest.mark.parametrize("language", CONFIGS)
def test_the_corpus_configs_reproduce_the_paper(language, data, corpus):
    lay_out(language, data, corpus.folder)
    output = corpus.sparv()
    found = cells(language, data, corpus.folder)
    assert len(found) == CELLS[language]
    assert found["value"].to_list() == pytest.approx(found["from_counts"].to_list(), abs=0.001)
    importance = corpus.table("importance").filter(experiment="default")
    importance = importance.filter(pl.col("periods").fill_null("corpus1 to corpus3") == "corpus1 to corpus3")
    for category, expected in CORRELATIONS.get(language, {}).items():
        assert importance.filter(category=category)["spearman"].item() == pytest.approx(expected, abs=0.001)
    assert ("Pachtzins (absent before)" in output) == (language == "german")
    if language in ("english", "german", "latin"):
        # The official scorer gets the same from the answer files.
        answers, gold = (
            dict(line.split("\t") for line in (folder / "graded.txt").read_text().splitlines())
            for folder in (corpus.export / "experiments" / "separated-max" / "answers", corpus.folder / "truth")
        )
        assert answers.keys() == gold.keys()
        rho = spearmanr([float(answers[word]) for word in gold], list(map(float, gold.values()))).statistic
        assert rho == pytest.approx(found.filter(task="graded", setting="separated-max")["value"].item(), abs=1e-6)


def test_a_corpus_config_also_takes_a_parsed_corpus(data, tmp_path, monkeypatch):
    lay_out("swedish", data, tmp_path)
    monkeypatch.chdir(tmp_path)
    settings = yaml.safe_load((tmp_path / "config.yaml").read_bytes())["sparv_gramprof"]
    changes = score(count(data / "usages" / "swedish", **settings), **settings)
    assert changes["periods"]["period"].to_list() == ["corpus1", "corpus2"]
    morph, synt = ([{word: Counter() for word in Path("targets.txt").read_text().split()} for _ in "12"] for _ in "ms")
    for period, file in enumerate(sorted((data / "usages" / "swedish").glob("*.conllu"))):
        for row in (line.split("\t") for line in file.read_text().split("\n") if line[:1].isdigit()):
            if row[2] in morph[period]:
                morph[period][row[2]][row[5]] += 1
                synt[period][row[2]][row[7]] += 1
    assert scores_of(changes) == pytest.approx(paper(morph, synt)[0])
    assert changes["evaluation"].filter(experiment="separated-max")["n"].to_list() == [31, 31, 31]


def test_gold_is_evaluated_under_every_method(data):
    settings = {"period_attribute": "corpus", "path_pattern": "(?P<corpus>[12])", "max_permutations": 99}
    gold = {task: data / "gold" / "swedish" / f"{task}.tsv" for task in ("graded", "binary")}
    labels = dict(line.split() for line in gold["graded"].read_text().splitlines())
    settings |= {"targets": list(labels), "gold": gold}
    settings |= {"embeddings": {"model": MODEL, "usages": 20}}
    experiments = {method: {"method": method} for method in METHODS}
    counts = count(data / "usages" / "swedish", **settings, experiments=experiments)
    compared = score(counts, **settings, experiments=experiments)["experiments"]
    for method in METHODS:
        scores = scores_of(score(counts, **settings, method=method))
        expected = spearmanr([scores[word] for word in labels], list(map(float, labels.values()))).statistic
        assert compared.filter(experiment=method)["spearman"].item() == pytest.approx(expected, abs=1e-6)


@pytest.fixture(scope="module")
def profiles(tmp_path_factory):
    folder = tmp_path_factory.mktemp("profiles")
    morph, synt = random_profiles(seed=3)
    write_profiles(folder, morph, synt)
    return count(folder, "profiles_json"), morph, synt


def scores_of(changes):
    return dict(changes["scores"].select("lemma", pl.col("score").fill_null(0)).rows())


@pytest.mark.parametrize(
    ("morphology", "distance"), list(product(["bundles", "features", "categories"], ["cosine", "jsd"]))
)
@pytest.mark.slow
def test_every_choice_agrees_with_scipy_and_ruptures(profiles, morphology, distance):
    counts, morph, synt = profiles
    for number, (combine, percent) in enumerate(product(["morphology", "syntax", "average", "max"], [0, 5, 20])):
        settings = {"morphology": morphology, "distance": distance, "combine": combine, "filter": percent}
        settings |= {
            "labels": ["change_point", "top"][number % 2],
            "combine_categories": ["max", "mean"][number // 2 % 2],
        }
        changes = score(counts, method="paper", **settings)
        scores, changed = paper(morph, synt, **settings)
        assert scores_of(changes) == pytest.approx(scores, abs=1e-7), settings
        assert set(changes["scores"].filter(status="changed")["lemma"]) == changed, settings


def test_the_filter_drops_a_value_at_exactly_its_percentage(tmp_path):
    morph = [{"w": {"Number=Sing": 45, "Number=Plur": 5}}, {"w": {"Number=Sing": 50}}]
    counts = count(write_profiles(tmp_path, morph), "profiles_json")
    assert scores_of(score(counts, method="paper", filter=5)) == {"w": 0}
    assert scores_of(score(counts, method="paper", filter=4.9))["w"] == pytest.approx(1 - 45 / np.hypot(45, 5))


def test_categories_can_be_chosen_or_excluded(profiles):
    counts, morph, _ = profiles
    expected = {
        word: vector_distance(*(vectors(period[word], "categories")["Case"] for period in morph), "cosine", 5)
        for word in morph[0]
    }
    assert scores_of(score(counts, method="paper", categories=["Case"])) == pytest.approx(expected)
    others = ["Number", "Mood", "deprel"]
    assert scores_of(score(counts, method="paper", exclude_categories=others)) == pytest.approx(expected)


@pytest.mark.parametrize(
    ("relations", "before", "after"),
    [
        ("full", [6, 0, 1, 3], [1, 4, 4, 1]),
        ("universal", [6, 1, 3], [5, 4, 1]),
        ("groups", [7, 3], [9, 1]),
        ({"objects": ["obj", "obl"]}, [6, 0, 4], [1, 4, 5]),
    ],
)
def test_relations_can_be_grouped(tmp_path, relations, before, after):
    synt = [{"w": {"nsubj": 6, "obj": 1, "obl": 3}}, {"w": {"nsubj": 1, "nsubj:pass": 4, "obj": 4, "obl": 1}}]
    counts = count(write_profiles(tmp_path, [{"w": {"_": 10}}] * 2, synt), "profiles_json")
    expected = vector_distance(dict(enumerate(before)), dict(enumerate(after)), "cosine", 0)
    assert scores_of(score(counts, method="paper", filter=0, relations=relations))["w"] == pytest.approx(expected)


def test_a_relation_cannot_be_in_two_groups(profiles):
    with pytest.raises(GramprofError, match="'obj' in two groups"):
        score(profiles[0], method="paper", relations={"a": ["obj"], "b": ["obj"]})


def test_the_break_is_the_one_that_ruptures_finds():
    random = np.random.default_rng(0)
    for size in [*range(4, 60), 400]:
        uniform = random.random(size)
        for values in (uniform, uniform**8, uniform.round(1), uniform * (uniform > 0.8), np.exp(20 * uniform - 20)):
            ranking = -np.sort(-values)
            search = ruptures.Dynp(model="rbf", jump=1).fit(ranking)
            best, ours = search.predict(n_bkps=1), [ranking_break(ranking), size]
            assert ours == best or search.cost.sum_of_costs(ours) == pytest.approx(
                search.cost.sum_of_costs(best), abs=1e-12
            )


def test_a_long_ranking_needs_no_matrix_of_pairs():
    random = np.random.default_rng(0)
    ranking = -np.sort(-np.concatenate([0.9 + random.random(31_234) / 100, random.random(68_766) / 100]))
    tracemalloc.start()
    try:
        assert ranking_break(ranking) == 31_234
        assert tracemalloc.get_traced_memory()[1] < 300 * len(ranking)
    finally:
        tracemalloc.stop()
