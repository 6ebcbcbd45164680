"""Sparv runs in a directory that only includes other corpora."""

import yaml

from tests.collection.test_including import CAT, DOG, export


def test_a_directory_without_sources_follows_the_counts_that_it_includes(corpus, tmp_path):
    export(tmp_path / "part-a", {"1.conllu": DOG})
    export(tmp_path / "part-b", {"2.conllu": CAT})
    config = {"metadata": {"id": "all"}, "export": {"default": ["sparv_gramprof:scores"]}}
    corpus.write("config.yaml", yaml.safe_dump(config | {"sparv_gramprof": {"include": "../part-*/counts"}}))
    assert "Included the counts of 2 corpora" in corpus.sparv()
    assert sorted(corpus.table("scores")["lemma"]) == ["cat", "dog"]

    export(tmp_path / "part-b", {"2.conllu": CAT.replace("cat", "cow")})
    corpus.sparv()
    assert sorted(corpus.table("scores")["lemma"]) == ["cow", "dog"]
