"""Moving counts to and from the format of the paper's scripts, and the answer files."""

import gzip
import json
from collections import Counter, defaultdict

import conllu
import pytest
from polars.testing import assert_frame_equal

from sparv_gramprof import GramprofError, count, score
from sparv_gramprof.readers import profiles_json
from tests.corpus import sentence
from tests.profiles import random_profiles, write_profiles


def tally(text):
    """The three kinds of profile, by lemma and part of speech."""
    found = defaultdict(lambda: defaultdict(Counter))
    for tokens in conllu.parse(text, field_parsers={"feats": lambda line, i: line[i]}):
        for token in tokens:
            found["morph"][token["lemma"], token["upos"]][token["feats"]] += 1
            found["synt"][token["lemma"], token["upos"]][token["deprel"]] += 1
            if token["head"]:
                head = tokens[token["head"] - 1]
                found["reverse_synt"][head["lemma"], head["upos"]][token["deprel"]] += 1
    return found


TEXTS = {
    1850: sentence("stab|stab|VERB|Tense=Past|0|root", "åar|å|NOUN|Case=Nom+Number=Plur|1|nsubj:pass") * 3
    + sentence("stab|stab|NOUN|Number=Sing|0|root", 'a"b|a"b|X|_|1|dep') * 2,
    1950: sentence("stab|stab|NOUN|Number=Plur|0|root", "å|å|NOUN|Case=Nom+Number=Sing|1|nmod") * 4
    + sentence("stab|stab|VERB|Tense=Past|0|root", "stab|stab|NOUN|Number=Sing|1|obj", "ny|ny|ADJ|_|2|amod"),
}


@pytest.mark.parametrize(
    ("settings", "keys"),
    [
        (
            {"targets": ["stab_nn", "å", 'a"b', "unicorn"]},
            {"stab": ("stab", "NOUN"), "å": ("å", "NOUN"), 'a"b': ('a"b', "X"), "unicorn": None},
        ),
        (
            {"profiles_json": True, "pool_pos": False},
            {f"{w}_{pos}": (w, pos) for text in TEXTS.values() for w, pos in tally(text)["morph"]},
        ),
    ],
)
def test_exported_counts_are_right_and_score_the_same_when_read_back(corpus, settings, keys):
    for year, text in TEXTS.items():
        corpus.write(f"source/{year}.conllu", f"# date = {year}\n{text}")
    corpus.configure(method="paper", periods="century", labels="top", **settings)
    corpus.sparv("run", "sparv_gramprof:scores")
    folder = corpus.export / "profiles_json"
    for number, text in enumerate(TEXTS.values(), 1):
        for kind, profiles in tally(text).items():
            expected = {key: profiles[word] for key, word in keys.items()}
            assert json.loads((folder / f"corpus{number}_{kind}.json").read_bytes()) == expected
    assert corpus.table("profiles_json/corpora")["period"].to_list() == ["1800-1899", "1900-1999"]
    again = score(count(folder, "profiles_json"), method="paper", labels="top", **settings)["scores"]
    columns = ["lemma", "pos", "score", "tokens", "category", "value"]
    assert_frame_equal(again[columns], corpus.table("scores")[columns], check_row_order=False)
    if "targets" in settings:
        graded, binary = (
            dict(line.split("\t") for line in (corpus.export / "answers" / name).read_text().splitlines())
            for name in ("graded.txt", "binary.txt")
        )
        assert binary == {"å": "1", "stab_nn": "0", 'a"b': "0", "unicorn": "0"}
        assert {word: float(value) for word, value in graded.items()} == pytest.approx(
            {"å": 1, "stab_nn": 1 - 1 / 17**0.5, 'a"b': 0, "unicorn": 0}
        )


@pytest.fixture
def source(tmp_path):
    return write_profiles(tmp_path, *random_profiles(seed=1))


def paper_scores(source, **settings):
    return score(count(source, "profiles_json", **settings), method="paper", **settings)["scores"]


def test_compression_and_a_byte_order_mark_change_nothing(source):
    plain = paper_scores(source)
    file = source / "corpus1_morph.json"
    (source / "corpus1_morph.json.gz").write_bytes(gzip.compress(b"\xef\xbb\xbf" + file.read_bytes()))
    file.unlink()
    assert_frame_equal(paper_scores(source), plain)


def test_two_sets_of_counts_in_one_folder_are_not_mixed(source):
    plain = paper_scores(source)
    for number in (1, 2):
        (source / f"stanza_corpus{number}_morph.json").write_text('{"w00": {"Case=Nom": 500}}')
    with pytest.raises(GramprofError, match=r"more than one set(.|\n)*periods: \[corpus1, corpus2\]"):
        paper_scores(source)
    assert_frame_equal(paper_scores(source, periods=["corpus1", "corpus2"]), plain)


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("notes.json", b"{}", "says neither the period"),
        ("corpus3_synt.json", b"{}", "no corpus3_morph.json beside it"),
        ("corpus1_morph.json", b'{"a": {"_": 1},\n', "not JSON.*line 2"),
        ("corpus1_morph.json", b"[1]", "expected an object"),
        ("corpus1_morph.json", b'{"a": 0.4}', "expected counts for 'a'"),
        ("corpus1_morph.json", b'{"a": {"_": -1}}', "'a' has -1 for '_'"),
        ("corpus1_morph.json", b'{"a": {"_": 0.5}}', "'a' has 0.5 for '_'"),
        ("corpus1_morph.json", b'{"a": {"_": "1"}}', "'a' has '1' for '_'"),
        ("corpus1_morph.json", b'{"a": {"_": 2e9}, "b": {"_": 2e9}}', "add up to more than"),
        ("corpus1_morph.json", b'{"\xe5": {}}', "not UTF-8"),
        ("corpus1_morph.json", rb'{"a\ud800": {"_": 1}}', "half of a character"),
        pytest.param("corpus1_morph.json", b'{"a": {"_": %s}}' % (b"1" * 5000), "not a count from 0", id="digits"),
    ],
)
def test_a_bad_file_is_named(source, name, content, message):
    (source / name).write_bytes(content)
    with pytest.raises(GramprofError, match=f"{name}.*{message}"):
        count(source, "profiles_json")


def test_the_size_limit_holds_for_the_unpacked_file(tmp_path, monkeypatch):
    monkeypatch.setattr(profiles_json, "MAX_BYTES", 1000)
    (tmp_path / "corpus1_morph.json.gz").write_bytes(gzip.compress(b" " * 999 + b"{}"))
    with pytest.raises(GramprofError, match="more than 1,000 bytes"):
        count(tmp_path, "profiles_json")
