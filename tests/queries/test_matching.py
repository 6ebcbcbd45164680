import shutil
import subprocess
from random import Random

import pytest

from sparv_gramprof.queries.grammar import QueryError
from sparv_gramprof.queries.matching import find, fits
from sparv_gramprof.queries.parsing import parse
from tests.queries import naive

SENTENCES = naive.corpus(Random(1), 40)
TOKENS = naive.coded(SENTENCES)


def spans(query, tokens=TOKENS):
    found = find(parse(query), tokens)
    return list(zip(found.first.tolist(), found.last.tolist(), strict=True))


def written(text, **columns):
    words = [dict.fromkeys(naive.VALUES, "_") | {"word": word} for word in text.split(" ")]
    for name, values in columns.items():
        for word, value in zip(words, values, strict=True):
            word[name] = value
    return naive.coded([words])


def test_cqp_queries_match_as_a_naive_matcher_does():
    random, matched = Random(2), 0
    for _ in range(200):
        query, expected = naive.cqp_query(random)
        assert spans(query) == expected(SENTENCES), query
        matched += bool(expected(SENTENCES))
    assert matched > 100


@pytest.mark.slow
def test_grew_requests_and_their_variants_match_as_a_naive_matcher_does():
    random, divided = Random(3), 0
    for _ in range(200):
        names = ["A", "B", "C"][: random.randint(1, 3)]
        context, matches = naive.grew_request(random, [], names)
        variant, extensions = naive.grew_request(random, names, ["D"] * random.randint(0, 1))
        expected = {
            tuple(start + at[name] for name in names): bool(extensions(words, at))
            for start, words in zip(TOKENS.shard.starts, SENTENCES, strict=False)
            for at in matches(words, {})
        }
        found = find(parse(context), TOKENS)
        rows = list(zip(*(found.nodes[name] for name in names), strict=True))
        assert sorted(rows) == sorted(expected), context
        assert fits(parse(variant, names), found, TOKENS).tolist() == [expected[row] for row in rows], variant
        divided += len(set(expected.values())) == 2
    assert divided > 30


@pytest.mark.skipif(not shutil.which("cqp"), reason="needs the Corpus Workbench's cqp")
def test_cqp_queries_match_as_in_the_corpus_workbench(tmp_path):
    def line(word):
        feats = "|" if word["feats"] == "_" else f"|{word['feats']}|"
        return "\t".join((word | {"feats": feats})[name] for name in naive.VALUES) + "\n"

    vrt = "".join(f"<s>\n{''.join(map(line, words))}</s>\n" for words in SENTENCES)
    columns = [argument for name in list(naive.VALUES)[1:] for argument in ("-P", name)]
    encode = ["cwb-encode", "-c", "utf8", "-d", tmp_path, "-R", tmp_path / "test", *columns, "-S", "s"]
    subprocess.run(encode, input=vrt.encode(), check=True)
    subprocess.run(["cwb-makeall", "-r", tmp_path, "TEST"], check=True, capture_output=True)
    random = Random(4)
    for _ in range(1000):
        query, _ = naive.cqp_query(random)
        script = f"TEST; Found = {query} within s; dump Found;\n"
        output = subprocess.run(["cqp", "-c", "-r", tmp_path], input=script, capture_output=True, text=True)
        assert not output.stderr, query
        assert spans(query) == [tuple(map(int, row.split()[:2])) for row in output.stdout.splitlines()[1:]], query


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ("på grund av", [(0, 2), (6, 6)]),
        ("pa\u030a\xa0 GRUND", [(0, 1)]),
        ("t.ex.", [(3, 3)]),
        ('"', [(4, 4)]),
        ('"""" []', [(4, 5)]),
        ("'grund' within s;", [(1, 1)]),
        ('[word="t.ex."%l]', [(3, 3)]),
        ('[word="t.ex."]', [(3, 3), (5, 5)]),
        ('[word="av" | word="grund" & word="x"]', [(2, 2)]),
    ],
)
def test_phrases_are_literal_and_queries_are_not(query, expected):
    words = ["På", "grund", "av", "t.ex.", '"', "tvexa", "på grund av"]
    assert spans(query, written("- - - - - - -", word=words)) == expected


def test_any_member_of_a_set_is_a_lemma_and_a_missing_value_is_undefined():
    tokens = written("a b c d", lemma=["|ta|ta upp|", "ta", "|", None])
    assert spans('[lemma="ta"]', tokens) == spans("pattern { X [lemma=ta] }", tokens) == [(0, 0), (1, 1)]
    assert spans('[lemma not contains "ta.*"]', tokens) == [(2, 2), (3, 3)]
    assert spans("pattern { X [!lemma] }", tokens) == [(3, 3)]


def test_labels_name_tokens_and_a_sequence_can_lie_in_a_context():
    tokens = written("vi är här och vi nu äro här")
    found = find(parse('"vi" gap:[]? v:"är.?"'), tokens)
    assert (found.nodes["v"].tolist(), found.nodes["gap"].tolist()) == ([1, 6], [-1, 5])
    assert [fits(parse(word), found, tokens).tolist() for word in ("äro", "här")] == [[False, True], [False, False]]


def test_the_root_has_an_edge():
    roots = [(row, row) for row in (TOKENS.shard.head < 0).nonzero()[0]]
    assert spans("pattern { R -[root]-> V }") == spans("pattern { * -[root]-> V } % the root") == roots


@pytest.mark.parametrize(
    ("query", "position", "remedy"),
    [
        ('"vi" []* "är"', 8, r"\{0,5\}"),
        ('"vi" []{0,500} "är"', 8, "Lower its bound"),
        ('[word="vi"', 11, "Close every bracket"),
        ("[word=vi]", 7, "quotation marks"),
        ("[word=“vi”]", 7, "straight quotation marks"),
        ('word="vi"', 5, "single quotes round the whole query"),
        ('[word="vi"%d]', 11, "%c"),
        ('[word="(?!a)b"]', 7, "Look-around"),
        ('<s> "vi"', 1, "Structural tags"),
        ('[word="vi" & _.text_year="1900"]', 14, "`where`"),
        ('"vi"?', 1, "required"),
        ("[" + "!" * 5000 + 'word="a"]', 1, "Simplify"),
        ("pattern { V ->> O }", 15, "Paths"),
        ("pattern { V []; V << X }", 22, "The nodes are V"),
        ("pattern { V []; W []; V.lemma = W.lemma }", 34, "cannot be compared"),
        ("global { is_tree }", 1, "`where`"),
        ("V << O", 1, "pattern {"),
        ("without { V [] }", 1, "Start with one"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_anything_else_is_refused_with_its_position_and_a_remedy(query, position, remedy):
    with pytest.raises(QueryError, match=f"(?s)at character {position} of.*{remedy}"):
        parse(query)


def test_an_unknown_attribute_and_an_exploding_query_are_refused():
    with pytest.raises(QueryError, match="Did you mean 'lemma'"):
        spans('[lema="a"]')
    with pytest.raises(QueryError, match="Did you mean 'Number'"):
        spans("pattern { X [!NUMBER] }")
    with pytest.raises(QueryError, match="combinations"):
        spans("pattern { A []; B []; C []; D [] }", written(" ".join("a" * 200)))
