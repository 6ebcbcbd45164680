"""What counts as one word: lemma sets, case, aliases, targets and exclusions."""

import random
import unicodedata

import pytest

from sparv_gramprof import GramprofError, count, score
from sparv_gramprof.lexicon.rules import read_aliases, read_targets
from tests.corpus import sentence

PERIODS = {"periods": ["1800-1899", "1900-1999"], "min_count": 1}


@pytest.fixture
def saved(tmp_path):
    def saved(content, name="list.txt"):
        (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        return str(tmp_path / name)

    return saved


@pytest.fixture
def lemmas(saved):
    """The counted words of tokens given as (form, lemma)."""

    def lemmas(*words, **options):
        counted = count(saved(sentence(*words), "a.conllu"), **options).vocabulary().drop_nulls("lemma")
        return dict(counted.select("lemma", "tokens").rows())

    return lemmas


@pytest.fixture
def scores(saved):
    """The scores for the words of two periods."""

    def scores(early, late, **options):
        content = sentence(*early, newdoc="a", date=1850, genre="|fiction|drama|")
        content += sentence(*late, newdoc="b", date=1950, genre="fiction")
        content += sentence("news", newdoc="c", date=1950, genre="press") * ("where" in options)
        return score(count(saved(content, "a.conllu"), **options), **PERIODS, **options)["scores"]

    return scores


@pytest.mark.parametrize("space", [" ", "_"])
def test_lemma_sets(lemmas, space):
    words = [("fack", "|fack|fackförening|"), ("i", f"|i|i{space}dag|"), ("dag", f"|dag|i{space}dag:02|"), ("xyz", "|")]
    assert lemmas(*words) == {"fack": 1, "i": 1, "dag": 1, "xyz": 1}
    assert lemmas(*words, ambiguous_lemmas="joint") == {"fack|fackförening": 1, "i": 1, "dag": 1, "xyz": 1}
    assert lemmas(*words, ambiguous_lemmas="skip") == {"i": 1, "dag": 1, "xyz": 1}
    assert lemmas(*words, multiword_lemmas=True) == {"fack": 1, f"i{space}dag": 1, "xyz": 1}


def test_historical_baseforms_lose_their_lexicon_prefix(lemmas, scores, saved):
    words = [("a", "|dalinm--qvinna|swedbergm--qvinna|"), ("b", "|qvinna|"), ("c", "dalinm--qvinna"), ("d", "dem--och")]
    for policy in ("first", "joint", "skip"):
        assert lemmas(*words, ambiguous_lemmas=policy) == {"qvinna": 3, "dem--och": 1}
    assert lemmas(*words, aliases=saved("dalinm--qvinna\tkvinna"))["kvinna"] == 3
    assert lemmas(("a", "|dalinm--qvinna..nn.1|")) == {"dalinm--qvinna..nn.1": 1}
    for target in ("qvinna", "dalinm--qvinna"):
        assert scores(words, words, targets=[target])["tokens"].to_list() == [6]


def test_lemgrams_and_senses(lemmas):
    words = [("a", "|i..pp.1|i_dag..abm.1|"), ("b", "|dag..nn.1|i_dag..abm.1:1|"), ("c", "|förslag_2..nn.1|x..nn.1|")]
    assert lemmas(*words) == {"i..pp.1": 1, "dag..nn.1": 1, "förslag_2..nn.1": 1}
    assert lemmas(*words, multiword_lemmas=True) == {"i_dag..abm.1": 1, "förslag_2..nn.1": 1}
    senses = [("a", "|fack..1:0.83|fack..2:0.17|"), ("a", "|fack..1:-1.000|"), ("b", "|1945:1|")]
    assert lemmas(*senses) == {"fack..1": 2, "1945:1": 1}


def test_forms_and_case(lemmas):
    words = [("Ölen", "Öl"), ("öl", "öl"), ("NA", "_"), ("_", "_"), ("|", "|")]
    assert lemmas(*words) == {"Öl": 1, "öl": 1, "NA": 1, "_": 1, "|": 1}
    assert lemmas(*words, fold_case=True) == {"öl": 2, "na": 1, "_": 1, "|": 1}
    assert lemmas(*words[:2], lemma_attribute="form") == {"Ölen": 1, "öl": 1}


def test_aliases(lemmas, saved):
    words = [("a", lemma) for lemma in ("amo,", "amo", "hufwud", "hufvud", "huvud", "|hufvud|huvud|")]
    aliases = saved("amo,\tamo\nhufwud hufvud\nhufvud -> huvud\n")
    assert lemmas(*words, aliases=aliases, ambiguous_lemmas="skip") == {"amo": 2, "huvud": 4}
    for content, message in [("a\tb\nb\ta", "circle"), ("a\tb\na\tc", ":2: 'a' already counts as 'b'"), ("a", ":1:")]:
        with pytest.raises(GramprofError, match=message):
            lemmas(*words, aliases=saved(content))


def test_a_respelled_word_is_lost_and_new_until_it_has_an_alias(scores, saved):
    early, late = ["video"] * 40 + ["et"] * 40, ["uideo"] * 40 + ["et"] * 40
    found = scores(early, late, targets=["video", "uideo"], method="paper")
    assert sorted(found.select("lemma", "status").rows()) == [("uideo", "new"), ("video", "lost")]
    merged = scores(early, late, targets=["uideo"], aliases=saved("uideo\tvideo"))
    assert merged.select("lemma", "tokens").rows() == [("video", 80)]


def test_every_target_gets_a_row(scores, saved):
    words = ["får|få|VERB", "får|får|NOUN", "t|till och med|ADV", "u|i_dag|ADV", "och|och|CONJ", ("=1+1",), 'a"b', ".*"]
    decomposed = unicodedata.normalize("NFD", "får")
    present = ["får", "få_vb", "till_och_med", "i dag", "och CCONJ", "=1+1", 'a"b', ".*"]
    listed = "\r\n".join(["", f" {decomposed} ", "", *present, "få_nn", "x"])
    found = dict(scores(words, words, targets=saved(listed)).select("target", "tokens").rows())
    assert found == dict.fromkeys(present, 2) | {"få_nn": 0, "x": 0}


def test_pooling_exclusions_and_where(scores):
    words = ["a|a|NOUN", "a|a|VERB", "b|b|NOUN", "!|!|PUNCT"]

    def listed(**options):
        return sorted(scores(words, words, **options).select("lemma", "pos", "tokens").remove(tokens=0).rows())

    assert listed(exclude=["a_vb", "b"], exclude_pos=["PUNCT"]) == [("a", "NOUN", 2)]
    assert listed(pool_pos=True, where={"genre": "fiction"}) == [("!", None, 2), ("a", None, 4), ("b", None, 2)]


@pytest.mark.parametrize(
    "content",
    [
        "svår_ADJ\nattack_nn\nbok",
        "\ufeff# My words\r\nsvår adj\r\nattack\xa0NOUN \r\n\u200bbok\r\n",
        "svår\tadj\rattack\tNN\rbok\t\r",
        'sep=;\nMy words;;\n;;\nPOS;Lemma;Note\nADJ;"svår";x\nNOUN;attack;\n;bok;\n',
        "lemma,pos\nsvår, ADJ\nattack, NOUN\nbok,\n",
        "svår,ADJ\nattack,NOUN\nbok\n",
        "lemma\nsvår_ADJ\nattack_nn\nbok",
        "svår_ADJ\t0.5\nattack_nn\t1\nbok\t0,25\t-1",
    ],
)
def test_targets_as_people_save_them(saved, content):
    assert [word[1:] for word in read_targets(saved(content), "")] == [
        ("svår", "ADJ"),
        ("attack", "NOUN"),
        ("bok", None),
    ]


@pytest.mark.parametrize("content", ["word\ntarget\nlemma", "lemma\tNOUN\nword\tNOUN\n#\tSYM", 'amo,\n"\nNA'])
def test_words_that_look_like_markup_stay(saved, content):
    assert [word.lemma for word in read_targets(saved(content), "")] == [
        line.split("\t")[0] for line in content.split("\n")
    ]


@pytest.mark.parametrize(
    "content", ["variant lemma\nhvad vad", "\ufeffLemma;Variant;Note\r\nvad;hvad;old\r\n", '"hvad","vad"\n\n']
)
def test_aliases_as_people_save_them(saved, content):
    assert [alias[1:] for alias in read_aliases(saved(content))] == [("hvad", "vad")]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("bok, hus", ":1: expected a lemma and at most a part of speech"),
        ("a\nsvår".encode("cp1252"), ":2: this is not UTF-8"),
        ("bok".encode("utf-16-le"), ":1: this is not UTF-8"),
        ("a\n" + "b" * 10_001, ":2: the line has more than 10,000"),
        ("lemma\tpos\n\tNOUN", ":2: the word is missing"),
    ],
    ids=range(5),
)
def test_lists_that_cannot_be_read(saved, content, message):
    with pytest.raises(GramprofError, match=message):
        read_targets(saved(content), "")


def test_random_lists_give_words_from_the_file_or_an_error_with_a_line(saved):
    chance = random.Random(1)
    parts = ["a", "å", "lemma", "pos", "variant", "NOUN", "_nn", "1", "#", '"', ",", ";", " ", "\t", "\n", "\n", "\r"]
    for _ in range(2000):
        content = "".join(chance.choices(parts, k=chance.randint(0, 12)))
        for read in (
            lambda name: [word.lemma for word in read_targets(name, "")],
            lambda name: [a[1] for a in read_aliases(name)],
        ):
            try:
                words = read(saved(content))
            except GramprofError as error:
                assert "list.txt:" in str(error)
            else:
                assert all(word and word.replace('"', "") in content.replace('"', "") for word in words)
