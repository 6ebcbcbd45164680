"""Reading the token store."""

import conllu
import numpy as np
import pytest

from sparv_gramprof import Counts, count
from sparv_gramprof.collection.including import merge
from sparv_gramprof.readers import stream
from sparv_gramprof.store import joining
from tests.conftest import ROOT
from tests.corpus import sentence
from tests.readers.conllu.test_reader import random_text


@pytest.mark.parametrize("seed", range(3))
def test_the_shards_hold_what_the_conllu_package_reads(tmp_path, monkeypatch, seed):
    monkeypatch.setattr(joining, "FEWEST_TOKENS", 300)
    monkeypatch.setattr(stream, "CHUNK_BYTES", 5_000)
    (tmp_path / "a.conllu").write_text(text := random_text(seed))
    sentences = [[word for word in each if isinstance(word["id"], int)] for each in conllu.parse(text)]
    expected = [
        (word["id"], word["form"], words[word["head"] - 1]["form"] if word["head"] and word["deprel"] != "_" else None)
        for words in sentences
        for word in words
    ]
    found, shards = [], list(count(tmp_path).shards())
    for shard in shards:
        forms = shard.column("form").decoded().to_list()
        found += zip(shard.id.tolist(), forms, [forms[row] if row >= 0 else None for row in shard.head], strict=True)
    assert len(shards) > 1 and found == expected


def test_a_quotation_stays_within_its_sentence(tmp_path):
    (tmp_path / "a.conllu").write_text(sentence(*"abcde", sent_id="first") + sentence(*"fg"))
    (shard,) = count(tmp_path).shards()
    assert shard.quote(np.array([5, 3, 1]), last=np.array([6, 3, 2]), context=2).rows() == [
        ("2", 1, "", "f g", "", None),
        ("first", 4, "b c", "d", "e", "left"),
        ("first", 2, "a", "b c", "d e", None),
    ]


def test_texts_are_rows_of_the_counts_in_a_collection_and_exports_have_no_tokens(tmp_path):
    for folder, name in [("own", "b"), ("own", "d"), ("other", "a"), ("other", "c")]:
        (tmp_path / folder).mkdir(exist_ok=True)
        (tmp_path / folder / f"{name}.conllu").write_text(sentence(name))
    count(tmp_path / "other").save(tmp_path / "saved")
    loaded = Counts.load(tmp_path / "saved")
    assert loaded.tokens is None and list(loaded.shards()) == []
    merged = merge({"own": count(tmp_path / "own"), "other": loaded})
    (shard,) = merged.shards()
    assert shard.text.tolist() == [1, 3]
    assert merged.texts["name"].gather(shard.text).to_list() == shard.column("form").decoded().to_list()


def test_the_example_in_the_manual(tmp_path):
    (tmp_path / "a.conllu").write_text(sentence("bark|bark|VERB", "dogs|dog|NOUN|Number=Plur"))
    names = {"np": np, "counts": count(tmp_path)}
    exec((ROOT / "docs/store.md").read_text().split("```python")[1].split("```")[0], names)
    assert names["heads"].tolist() == [0] and names["texts"]["name"].to_list() == ["a"]
    assert names["lines"].select("left", "form").rows() == [("bark", "dogs")]
