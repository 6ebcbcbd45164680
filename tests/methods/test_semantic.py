import random
import shutil
from collections import Counter, defaultdict

import numpy as np
import polars as pl
import pytest
from scipy.spatial.distance import jensenshannon
from scipy.stats import spearmanr

from benchmarks.semantic import PERIODS as CORPORA
from sparv_gramprof import count, score
from sparv_gramprof.stats.overlap import SAMPLE, mismatch
from tests.conftest import ROOT
from tests.corpus import sentence
from tests.counting.test_families import ALL, noun_with, run, write

NOUNS = ["plane", "tree", "lane"]


@pytest.fixture(scope="module")
def usages(tmp_path_factory):
    """A folder in which only `plane` gets new neighbours, and each noun's slots and fillers in each period."""
    rng, slots, texts = random.Random(0), defaultdict(lambda: (Counter(), Counter())), ["", ""]
    for side in (0, 1):
        for noun in NOUNS:
            for _ in range(150):
                shift = 5 * (noun == "plane" and side)
                adjective, verb = (f"{kind}{int(rng.expovariate(0.3)) + shift}" for kind in "av")
                article = rng.choice(["the", "a"]) if not shift else "this"
                texts[side] += sentence(
                    f"{verb}|{verb}|VERB|_|0|root",
                    f"{article}|{article}|DET|_|4|det",
                    f"{adjective}|{adjective}|ADJ|_|4|amod",
                    f"{noun}|{noun}|NOUN|Number={rng.choice(['Sing', 'Plur'])}|1|obj",
                )
                for slot, filler in (("amod", adjective), ("obj-of", verb), ("det", article)):
                    slots[noun, slot][side][filler] += 1
    return write(tmp_path_factory.mktemp("usages"), *texts), slots


def distance_by_drawing(before, after, rng):
    pairs = [(Counter(rng.sample(before, SAMPLE)) & Counter(rng.sample(after, SAMPLE))).total() for _ in range(1500)]
    return 1 - np.log1p(np.mean(pairs)) / np.log1p(SAMPLE)


def test_overlap_is_what_drawing_samples_gives(usages):
    folder, slots = usages
    rng = random.Random(0)
    changes = run(folder, method="semantic", targets=NOUNS)
    assert changes["scores"].select("lemma", "status").row(0) == ("plane", "changed")
    parts = {(lemma, family): value for lemma, _, family, value in changes["contributions"].rows()}
    for noun in NOUNS:
        sides = [list((slots[noun, "amod"][side] + slots[noun, "obj-of"][side]).elements()) for side in (0, 1)]
        drawn = distance_by_drawing(*sides, rng)
        assert np.sqrt(parts[noun, "filler"] + parts[noun, "diversity"]) == pytest.approx(drawn, abs=0.005)
        mixed = sides[0] + sides[1]
        samples = (rng.sample(mixed, 2 * SAMPLE) for _ in range(1500))
        pairs = np.mean([(Counter(both[:SAMPLE]) & Counter(both[SAMPLE:])).total() for both in samples])
        unchanged = min(1 - np.log1p(pairs) / np.log1p(SAMPLE), drawn)
        assert np.sqrt(parts[noun, "diversity"]) == pytest.approx(unchanged, abs=0.005)


def test_overlap_does_not_follow_frequency():
    rng, shares = np.random.default_rng(0), 1 / np.arange(10, 2000)
    means = []
    for sizes in ((60, 60), (60, 3000), (3000, 3000), (25, 3000)):
        counts = np.stack([rng.multinomial(size, shares / shares.sum(), 100) for size in sizes]).astype(float)
        word, filler = np.nonzero(counts.sum(axis=0))
        means.append(mismatch(word, counts[:, word, filler], counts.sum(axis=2))[0].mean())
    assert np.ptp(means[:3]) < 0.02
    # Half a sample is filled up with the usual share, 4 pairs of 50.
    assert means[2] < means[3] < 1 - np.log1p(4) / np.log1p(SAMPLE)


def test_the_per_slot_method(usages):
    folder, slots = usages
    changes = run(folder, method="slots", targets=NOUNS)
    expected = {}
    for (noun, slot), (before, after) in slots.items():
        fillers = [filler for filler, n in (before + after).items() if n > 1]
        vectors = ([side[filler] for filler in fillers] for side in (before, after))
        expected[noun, f"filler:{slot}"] = jensenshannon(*vectors, base=2) ** 2
    found = {(lemma, name): value for lemma, name, value in changes["categories"]["lemma", "category", "score"].rows()}
    assert found == pytest.approx(expected, abs=1e-6)
    high = [value for value in expected.values() if value > 0.5]
    assert 0 < len(high) < 4
    assert changes["scores"]["score"].to_list() == pytest.approx([np.mean(high), 0, 0], abs=1e-6)


@pytest.mark.parametrize("settings", [{}, {"method": "paper"}, {"method": "semantic"}, {"families": ALL}])
@pytest.mark.slow
def test_contributions_add_up_to_the_score(usages, settings):
    changes = run(usages[0], **settings)
    sums = changes["contributions"].group_by("lemma").agg(pl.sum("score"))
    assert changes["contributions"]["score"].min() >= 0
    assert dict(sums.rows()) == pytest.approx(dict(changes["scores"]["lemma", "score"].drop_nulls().rows()), abs=1e-5)


def test_a_score_does_not_depend_on_the_other_targets(usages):
    scores = [run(usages[0], method="semantic", targets=targets)["scores"] for targets in (["tree"], NOUNS, None)]
    assert len({table.filter(lemma="tree")["score"].item() for table in scores}) == 1


def test_a_word_whose_fillers_never_repeat_has_the_full_distance(tmp_path):
    write(tmp_path, *("".join(noun_with(f"{side}{number}") for number in range(60)) for side in "ab"))
    changes = run(tmp_path, method="semantic", targets=["plane"])
    assert dict(changes["contributions"]["family", "score"].rows()) == {"diversity": 1, "filler": 0}


def test_the_config_beats_the_paper_on_swedish(corpus, data):
    shutil.copy(ROOT / "corpus_configs" / "meaning-change" / "config.yaml", corpus.folder)
    shutil.copytree(data / "usages" / "swedish", corpus.source)
    gold = corpus.write("truth/graded.txt", (data / "gold" / "swedish" / "graded.tsv").read_bytes())
    gold = dict(line.split() for line in gold.read_text(encoding="utf-8").splitlines())
    corpus.write("targets.txt", "\n".join(gold))
    corpus.sparv()
    scores, rho = corpus.table("scores"), dict(corpus.table("evaluation")["experiment", "value"].rows())
    expected = spearmanr(scores["score"], [float(gold[target]) for target in scores["target"]]).statistic
    assert rho["default"] == pytest.approx(expected, abs=1e-4)
    assert rho["default"] > max(rho["paper"], rho["slots"])
    assert set(corpus.table("word_picture")["lemma"]) == set(gold)


def test_every_word_of_the_unlabelled_set_gets_a_score(data):
    settings = CORPORA | {"method": "semantic", "targets": data / "gold" / "norwegian2-targets.txt"}
    scores = score(count(data / "usages" / "norwegian2", **settings), **settings)["scores"]
    assert set(scores["target"]) == set(settings["targets"].read_text(encoding="utf-8").split())
    assert scores["score"].fill_null(0).min() > 0
