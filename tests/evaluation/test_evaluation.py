"""Gold files, metrics, baselines and category importance, against SciPy and scikit-learn."""

from types import SimpleNamespace

import numpy as np
import polars as pl
import pytest
from polars.testing import assert_frame_equal
from scipy.stats import bootstrap, spearmanr
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import accuracy_score, f1_score
from sklearn.preprocessing import scale

from sparv_gramprof import GramprofError, count, load, score
from sparv_gramprof.config.groups.evaluation import GoldOptions
from sparv_gramprof.evaluation import metrics
from sparv_gramprof.evaluation.gold import read_gold
from sparv_gramprof.evaluation.regression import Regression, held_out_predictions
from sparv_gramprof.model.changes import EVALUATION_SCHEMAS
from sparv_gramprof.writers.tables import write_tables
from tests.corpus import sentence
from tests.paper_oracle import paper, vector_distance, vectors
from tests.profiles import random_profiles, write_gold, write_profiles


@pytest.fixture(scope="module")
def task(tmp_path_factory):
    folder = tmp_path_factory.mktemp("task")
    morph, synt = random_profiles(seed=5)
    scores, changed = paper(morph, synt)
    random = np.random.default_rng(1)
    graded = {word: round(value + random.normal(0, 0.2), 1) for word, value in scores.items()}
    binary = {word: int(value > 0.8) for word, value in graded.items()}
    gold = {"graded": write_gold(folder / "graded.tsv", graded), "binary": write_gold(folder / "binary.tsv", binary)}
    counts = count(write_profiles(folder / "source", morph, synt), "profiles_json")
    changes = score(counts, method="paper", gold=gold)
    return SimpleNamespace(**locals())


def figure(changes, metric, experiment="default", **where):
    return changes["evaluation"].filter(experiment=experiment, metric=metric, **where).row(named=True)


def rho(scores, gold):
    return pytest.approx(spearmanr([scores[word] for word in gold], list(gold.values())).statistic, abs=1e-6)


def macro_f1(gold, predicted):
    return f1_score(gold, predicted, average="macro")


def test_metrics_agree_with_scipy_and_scikit_learn(task):
    gold, predicted = list(task.binary.values()), [word in task.changed for word in task.binary]
    assert task.changes["evaluation"].columns[:6] == ["experiment", "metric", "value", "low", "high", "n"]
    assert figure(task.changes, "spearman")["value"] == rho(task.scores, task.graded)
    assert figure(task.changes, "accuracy")["value"] == pytest.approx(accuracy_score(gold, predicted), abs=1e-6)
    assert figure(task.changes, "f1")["value"] == pytest.approx(macro_f1(gold, predicted), abs=1e-6)


def test_the_evaluation_is_loaded_as_it_was_written(task, tmp_path):
    write_tables(task.changes, tmp_path)
    loaded = load(tmp_path)
    for name in EVALUATION_SCHEMAS:
        assert_frame_equal(loaded[name], task.changes[name])


def test_a_weighted_sample_equals_the_drawn_words():
    random = np.random.default_rng(2)
    graded, binary = random.integers(5, size=(2, 12)) / 4, random.integers(2, size=(2, 12)) / 1
    for drawn in [*random.integers(12, size=(30, 12)), np.flatnonzero(binary.sum(axis=0) == 0)]:
        weights = np.bincount(drawn, minlength=12)[None] / 1
        assert metrics.spearman(*graded, weights)[0] == pytest.approx(spearmanr(*graded[:, drawn])[0], nan_ok=True)
        assert metrics.accuracy(*binary, weights)[0] == pytest.approx(accuracy_score(*binary[:, drawn]))
        assert metrics.macro_f1(*binary, weights)[0] == pytest.approx(macro_f1(*binary[:, drawn]))


def test_the_interval_agrees_with_scipys_bootstrap(task):
    pair = [task.scores[word] for word in task.graded], list(task.graded.values())
    expected = bootstrap(
        pair, lambda a, b: spearmanr(a, b)[0], paired=True, method="percentile", n_resamples=2000, random_state=0
    )
    found = figure(task.changes, "spearman")
    assert (found["low"], found["high"]) == pytest.approx(expected.confidence_interval, abs=0.05)


def test_baselines(task):
    sizes = np.array([[sum(period[word].values()) for word in task.graded] for period in task.morph])
    difference = np.abs(np.subtract(*(sizes / sizes.sum(axis=1, keepdims=True))))
    labels = np.array(list(task.binary.values()))
    frequency = dict(zip(task.graded, difference, strict=True))
    assert figure(task.changes, "spearman", "baseline:frequency")["value"] == rho(frequency, task.graded)
    assert figure(task.changes, "accuracy", "baseline:frequency")["value"] == pytest.approx(
        accuracy_score(labels, difference > difference.mean()), abs=1e-6
    )
    assert figure(task.changes, "accuracy", "baseline:majority")["value"] == pytest.approx(
        max(labels.mean(), 1 - labels.mean()), abs=1e-6
    )


def test_importance_agrees_with_scipy_and_scikit_learn(task):
    importance = task.changes["importance"]
    assert importance["category"].to_list() == ["Case", "Mood", "Number", "deprel"]
    features = np.array(
        [
            [
                *(
                    vector_distance(*(vectors(period[word], "categories")[name] for period in task.morph), "cosine", 5)
                    for name in ("Case", "Mood", "Number")
                ),
                vector_distance(*(period[word] for period in task.synt), "cosine", 5),
            ]
            for word in task.graded
        ]
    )
    for column, row in zip(features.T, importance.to_dicts(), strict=True):
        expected = spearmanr(column, list(task.graded.values()))
        assert (row["spearman"], row["p"]) == pytest.approx((expected.statistic, expected.pvalue), rel=1e-3)
    labels = list(task.binary.values())
    model = LogisticRegression(class_weight="balanced", solver="liblinear", tol=1e-9).fit(scale(features), labels)
    assert importance["weight"].to_list() == pytest.approx(model.coef_[0], abs=1e-4)
    training = task.changes["regression"].filter(tested_on="training")["value"].to_list()
    predicted = model.predict(scale(features))
    assert training == pytest.approx([accuracy_score(labels, predicted), macro_f1(labels, predicted)], abs=1e-6)
    assert task.changes["regression"].filter(tested_on="held_out")["metric"].to_list() == ["accuracy", "f1"]


def test_cross_validation_sees_through_a_memorised_fit():
    random = np.random.default_rng(0)
    noise, labels = random.normal(size=(80, 120)), np.arange(80) % 2 / 1
    assert (Regression(noise, labels).predict(noise) == labels).all()
    assert (held_out_predictions(noise, labels, seed=1) == labels).mean() < 0.7
    assert (held_out_predictions(noise[:, :3] + 5 * labels[:, None], labels, seed=1) == labels).all()


def test_gold_words_without_a_score_are_counted_and_named(task, tmp_path):
    gold = write_gold(tmp_path / "gold.tsv", task.graded | {"unicorn": 1})
    changes = score(task.counts, method="paper", gold={"graded": gold})
    assert changes["unscored"].select("word", "reason", "counted").rows() == [
        ("w29", "absent before", True),
        ("unicorn", "not in the results", False),
    ]
    assert [figure(changes, "spearman")[name] for name in ("n", "unscored")] == [30, 2]
    assert all(word in " ".join(changes.notes) for word in ("w29", "unicorn"))
    omitted = figure(score(task.counts, method="paper", gold={"graded": gold, "unscored": "omit"}), "spearman")
    assert omitted["n"] == 29
    assert omitted["value"] == rho(task.scores, {word: task.graded[word] for word in task.graded if word != "w29"})


@pytest.mark.parametrize("method", ["calibrated", "paper"])
@pytest.mark.parametrize("targets", [None, "graded"])
def test_any_method_is_evaluated_with_or_without_targets(task, method, targets):
    changes = score(
        task.counts, method=method, gold=task.gold, max_permutations=999, targets=targets and list(task.graded)
    )
    scores = dict(changes["scores"].select("lemma", pl.col("score").fill_null(0)).rows())
    assert figure(changes, "spearman")["value"] == rho(scores, task.graded)


def test_reversed_gold_for_each_pair_of_three_periods(tmp_path):
    morph, synt = random_profiles(seed=7, periods=3)
    counts = count(write_profiles(tmp_path / "source", morph, synt), "profiles_json")
    values = np.random.default_rng(0).random((3, 30))
    columns = {word: "\t".join(map(str, row)) for word, row in zip(morph[0], values.T, strict=True)}
    pairs = {"corpus1 to corpus2": (0, 1), "corpus3-corpus2": (1, 2), "corpus1 -> corpus3": (0, 2)}
    graded = dict.fromkeys(pairs, write_gold(tmp_path / "gold.tsv", columns))
    changes = score(counts, method="paper", gold={"graded": graded, "reversed": True})
    for (a, b), column in zip(pairs.values(), values, strict=True):
        scores, _ = paper([morph[a], morph[b]], [synt[a], synt[b]])
        found = figure(changes, "spearman", periods=f"corpus{a + 1} to corpus{b + 1}")
        assert found["value"] == rho(scores, dict(zip(morph[0], -column, strict=True)))
    with pytest.raises(GramprofError, match=r"'corpus1 to corpus4' is not a pair(.|\n)*corpus1, corpus2, corpus3"):
        score(counts, method="paper", gold={"graded": {"corpus1 to corpus4": "gold.tsv"}})


@pytest.fixture(scope="module")
def dated(tmp_path_factory):
    """Four nouns whose plural grows by the decade, each at its own rate, and a rare verb that is spelt like one."""
    folder = tmp_path_factory.mktemp("dated")
    for step in range(3):
        plurals = {"a": 0, "b": 2 * step, "c": 4 * step, "d": 8 * step}
        words = [f"{w}|{w}|NOUN|Number={'Plur' if i < n else 'Sing'}" for w, n in plurals.items() for i in range(20)]
        words += [f"a|a|VERB|Mood={'Sub' if step else 'Ind'}"] * 8
        (folder / f"{step}.conllu").write_text("".join(sentence(word, date=1900 + 10 * step) for word in words))
    return count(folder)


@pytest.mark.parametrize(
    ("periods", "pair"),
    [
        ("decade", "1900-1909-1910-1919"),
        (["1900-1905", "1906-1915", "1916-1930"], "1900-1905 to 1916-1930"),
        ({"old": "1900-1909", "mid": "1910-1919", "new": "1920-1929"}, "mid, new"),
    ],
)
def test_gold_for_a_pair_of_dated_periods(dated, tmp_path, periods, pair):
    gold = write_gold(tmp_path / "gold.tsv", {"a_nn": 0, "b": 1, "c": 2, "d": 3})
    changes = score(dated, method="paper", pool_pos=False, filter=0, periods=periods, gold={"graded": {pair: gold}})
    assert figure(changes, "spearman")["value"] == 1


@pytest.mark.parametrize(("word", "expected"), [("a", 1), ("a_nn", 1), ("a\tNOUN", 1), ("a_vb", -0.2)])
def test_a_gold_word_finds_its_part_of_speech(dated, tmp_path, word, expected):
    gold = write_gold(tmp_path / "gold.tsv", {word: 0, "b": 1, "c": 2, "d": 3})
    changes = score(dated, method="paper", pool_pos=False, periods="decade", gold={"graded": gold})
    assert figure(changes, "spearman")["value"] == pytest.approx(expected)


@pytest.mark.parametrize(
    "text",
    [
        "\ufeffa\t0.5\r\nb\t1\r\n\r\nc\t2e0\r\nd\t3\r\nd\t3\r\n",
        "word;change\na;0,5\nb;1\nc;2\nd;3",
        "lemma,score\na,-0.5\nb,1\nc,2\nd,3\n",
        "id,change_binary,change_graded,lemma,note\n1,1,0,a,\n2,0,1,b,checked\n3,0,2,c,\n4,1,3,d,\n",
        "word\tmean of three raters\na\t0\nb\t1\nc\t2\nd\t3\n",
        "a 0,5\nb 1,0\nc 2,25\nd 3,0\n",
        "a\tNOUN\t0\nb\t\t1\nc\t\t2\nd\tNOUN\t3\n",
        "word,pos,gold\na,,0\nb,,1\nc,,2\nd,,3\n",
        "# my labels\na 0.5\nb  1\nc 2\nd 3\n",
        "Change ratings\n\nword\tgold\na\t0\nb\t1\nc\t2\nd\t3\n",
    ],
)
def test_gold_as_people_save_it(dated, tmp_path, text):
    (tmp_path / "gold.txt").write_bytes(text.encode())
    changes = score(dated, method="paper", pool_pos=False, periods="decade", gold={"graded": tmp_path / "gold.txt"})
    assert [figure(changes, "spearman")[name] for name in ("value", "n", "unscored")] == [1, 4, 0]


@pytest.mark.parametrize(
    ("kind", "text", "message"),
    [
        ("graded", "a\t1\nb\thigh\n", "gold.txt:2: expected a word and a number"),
        ("graded", "a\t1\nb\n", "gold.txt:2: expected a word and a number"),
        ("graded", "a\tnan\nb\t1\n", "gold.txt:1: expected a word and a number"),
        ("graded", "a\nb\t1\n", "gold.txt:1: expected a word and a number"),
        ("graded", "a\thigh\nb\t1\n", "gold.txt:1: expected a word and a number"),
        ("graded", "a\t\t120\nb\t0.3\t\n", "gold.txt:1: 'a' has an empty cell"),
        ("graded", "a\t1\t2\t3\n", "column per pair"),
        ("graded", "a\t1\na\t2\n", "gold.txt:2: 'a' already has another value"),
        ("graded", "\n", "no line with a word and a number"),
        ("graded", "x\t1\ny\t2\n", "none of its words, such as 'x'"),
        ("binary", "a\t1\nb\t0.4\n", "gold.txt:2: expected 0 or 1"),
    ],
)
def test_bad_gold_is_refused_with_its_place(dated, tmp_path, kind, text, message):
    (tmp_path / "gold.txt").write_text(text)
    with pytest.raises(GramprofError, match=message):
        score(dated, method="paper", periods="decade", gold={kind: tmp_path / "gold.txt"})


def test_a_comma_after_a_word_that_ends_in_a_number_still_separates(tmp_path):
    (tmp_path / "gold.csv").write_text("a,0\nb,0\ncatch 22,1\n")
    (gold,) = read_gold(GoldOptions(binary=str(tmp_path / "gold.csv")), [])
    assert ([word.lemma for word in gold.words], list(gold.values)) == (["a", "b", "catch 22"], [0, 0, 1])


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("labels", [{"a": 1}, {"a": 1, "b": 1, "c": 1}])
def test_an_undefined_correlation_is_missing(dated, tmp_path, labels):
    gold = write_gold(tmp_path / "gold.tsv", labels)
    changes = score(dated, method="paper", periods="decade", gold={"graded": gold, "binary": gold})
    assert [figure(changes, "spearman")[name] for name in ("value", "low", "n")] == [None, None, len(labels)]
    assert changes["importance"]["weight"].is_null().all()
