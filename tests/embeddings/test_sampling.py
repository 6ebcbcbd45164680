"""Sampling usages and grouping them, which needs no model."""

import numpy as np
import polars as pl
import pytest

import sparv_gramprof as gramprof
from sparv_gramprof.embeddings.clusters import joined, senses
from sparv_gramprof.embeddings.space import comparable
from sparv_gramprof.embeddings.usages import sample_usages
from sparv_gramprof.findings.scorer import Scorer
from tests.corpus import sentence


def test_a_long_text_gives_no_more_usages_than_its_turn(tmp_path):
    for number, length in enumerate([300, 5, 5, 2, 40, 40]):
        head = f"# newdoc id = {number}\n# date = {1800 + 100 * (number > 3)}\n"
        (tmp_path / f"{number}.conllu").write_text(head + "".join(sentence(f"w{n}", "cats|cat") for n in range(length)))
    scorer = Scorer(gramprof.count(tmp_path))

    def sample(seed):
        options = gramprof.Options.of({"targets": ["cat"], "unit": "text", "copies": "keep", "seed": seed})
        return sample_usages(scorer.table(options), np.array([0]), 40).rows.filter(word=0)

    first = sample(1)
    assert first.group_by("text").len().sort("text")["len"].to_list() == [8, 5, 5, 2, 10, 10]
    assert first.select(pl.col("form", "lemma").unique()).row(0) == ("cats", "cat")
    assert first.equals(sample(1))
    assert len(first.filter(text=0).join(sample(2), on=["text", "left"])) <= 2


@pytest.mark.parametrize("sizes", [[120], [90, 30], [60, 40, 20]])
def test_planted_groups_are_found_and_no_others(sizes):
    random, true = np.random.default_rng(1), np.repeat(np.arange(len(sizes)), sizes)
    vectors = random.normal(size=200) + random.normal(size=(len(sizes), 200))[true] + random.normal(size=(120, 200))
    vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)
    assert (senses(vectors, np.arange(120)) == true).all()
    assert not senses(vectors, true).any()  # A group from a single text is no sense.


def test_alike_groups_are_joined_within_their_kind():
    random, group = np.random.default_rng(1), np.repeat(np.arange(4), [30, 30, 20, 10])
    vectors = random.normal(size=(2, 200))[(group == 3).astype(int)] + random.normal(size=(90, 200))
    vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)
    assert joined(vectors, group, (group == 2).astype(int)).tolist() == [0] * 60 + [1] * 20 + [2] * 10


def test_what_all_words_of_a_period_share_is_taken_out():
    random, period = np.random.default_rng(1), np.repeat([0, 1], 500)
    spelling = random.normal(size=50)
    background = random.normal(size=(1000, 50)) + period[:, None] * spelling
    word = 2 * random.normal(size=50)
    before, after = comparable(np.array([word, word + spelling]), background, period)
    assert before @ after > 0.99
