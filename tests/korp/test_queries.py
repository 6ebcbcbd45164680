"""Queries that find the tokens behind a finding."""

import re
import shutil
import subprocess

import conllu
import polars as pl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sparv_gramprof import count, score
from sparv_gramprof.korp.cqp import among
from sparv_gramprof.synthetic import write_corpus
from tests.corpus import sentence

HOSTILE = ["</script>", "'; DROP", "=1+1", 'a"b', ".*", "a\\", "i dag", "[x]|(y"]


def hits(query, tokens):
    """Evaluate a query for one token. A token is a dictionary, with its text's attributes."""

    def to_python(match):
        if match[5]:
            return f"(t[{match[5]!r}].count('|') - 1 == {match[6]})"
        pattern = match[3].replace('""', '"')
        pattern = ("(?i)" if match[4] else "") + (rf".*\|{pattern}\|.*" if match[2] == "contains" else pattern)
        return f"(bool(re.fullmatch({pattern!r}, t[{match[1]!r}])) == {match[2] != '!='})"

    test = r'(?:_\.)?(\w+) (=|!=|contains) "((?:[^"\\]|""|\\.)*)"( %c)?|ambiguity\((\w+)\) = (\d+)'
    fits = eval(f"lambda t: {re.sub(test, to_python, query[1:-1])}", {"re": re})
    return sum(map(fits, tokens))


def queries(source, kind="conllu", **options):
    counts = count(source, kind, **options)
    return score(counts, **options)["queries"]


@pytest.fixture
def hostile(corpus):
    """Lemma number n has n + 1 plurals in 1950, and none in 1850."""
    for year, plurals in ((1850, 0), (1950, 1)):
        words = [("w", lemma, "NOUN", "Number=Sing") for lemma in HOSTILE for _ in range(20)]
        words += [("w", w, "NOUN", "Number=Plur") for n, w in enumerate(HOSTILE) for _ in range(plurals * (n + 1))]
        corpus.write(f"source/{year}.conllu", sentence(*words, date=year))
    return {"targets": HOSTILE, "families": ["morphology"], "method": "paper", "filter": 0, "labels": "top"}


def test_odd_lemmas_stay_text_in_queries(corpus, hostile):
    tokens = [{"lemma": lemma, "feats": "|Number=Plur|", "text_date": "1950"} for lemma in HOSTILE]
    for lemma, cqp in queries(corpus.source, **hostile).filter(side="after").select("lemma", "cqp").rows():
        # A target with a space is also searched as a phrase. The last alternative is the one for a single token.
        cqp = "[" + cqp.removesuffix(")").rpartition("] | [")[2] if lemma in ("i dag", "'; DROP") else cqp
        assert [token["lemma"] for token in tokens if hits(cqp, [token])] == [lemma]


@pytest.mark.skipif(not shutil.which("cqp"), reason="needs the Corpus Workbench")
def test_odd_lemmas_in_the_corpus_workbench(corpus, hostile):
    corpus.configure(sections={"export": {"default": ["sparv_gramprof:scores", "cwb:encode"]}}, **hostile)
    corpus.sparv()
    found = corpus.table("queries").filter(side="after")
    script = "TEST;\n" + "".join(f"Q = {cqp}; size Q;\n" for cqp in found["cqp"])
    command = ["cqp", "-c", "-r", corpus.folder / "export/cwb.encoded/registry"]
    sizes = subprocess.run(command, input=script, capture_output=True, text=True).stdout.splitlines()[1:]
    assert dict(zip(found["lemma"], map(int, sizes), strict=True)) == {w: n + 1 for n, w in enumerate(HOSTILE)}


def test_copies_that_were_left_out_are_not_among_the_hits(corpus):
    write_corpus(corpus.source, texts=24, length=80, files=24)
    for path in sorted(corpus.source.iterdir())[::5]:
        # Copies are recognised by their rare words, of which the synthetic language has few.
        path.write_text(path.read_text() + sentence(*(f"{path.stem}-{number}" for number in range(30))))
        path.with_stem(f"{path.stem}b").write_text(re.sub("(# newdoc id = .*)", r"\1-reprint", path.read_text()))
    tokens, text = [], {}
    for each in (each for path in corpus.source.iterdir() for each in conllu.parse(path.read_text())):
        if "newdoc id" in each.metadata:
            text = {"text_id": each.metadata["newdoc id"], "text_date": each.metadata["date"]}
        for word in each:
            feats = "|" + "".join(f"{key}={value}|" for key, value in (word["feats"] or {}).items())
            tokens.append({**word, "pos": word["upos"], "feats": feats, **text})
    changes = score(count(corpus.source), periods="60 years", families=["morphology"], alpha=0.5)
    assert len(changes["left_out"]) == 5 and changes["queries"]["hits"].count() > 3
    for cqp, expected in changes["queries"].filter(pl.col("hits") > 0).select("cqp", "hits").head(6).rows():
        assert "_.text_id != " in cqp and hits(cqp, tokens) == expected


def test_queries_do_not_ask_for_ud_tags_where_korp_has_others(corpus):
    for year, tag in ((1850, "NN"), (1950, "NNS")):
        corpus.write(f"source/{year}.xml", f'<text year="{year}"><w lemma="a" pos="{tag}" deprel="{tag}x">a</w></text>')
    corpus.configure("xml_import:parse", method="paper", targets=["a_nn"])
    corpus.sparv("run", "sparv_gramprof:scores")
    assert [("pos" in cqp, hits) for cqp, hits in corpus.table("queries").select("cqp", "hits").rows()] == [
        (False, None)
    ] * 2


def test_queries_for_sets_of_lemmas_and_suc_tags(corpus):
    singular, plural = "NN.NEU.SIN.IND.NOM", "NN.NEU.PLU.IND.NOM"
    rows = [("1850", "huvud", "|huvud|", singular)] * 9 + [("1850", "hufvud", "|", plural)] * 2
    rows += [("1950", "huvuden", "|dalinm--huvud|huva|", plural)] * 3 + [("1950", "huvud", "|huvud|", singular)] * 4
    rows += [("1950", "huvor", "|huva|huvud|", plural), ("1950", "huvud", "|huvud|", "VB.INF.AKT")]
    lines = "".join(f'<text year="{year}">\n{word}\t{lemma}\t{msd}\n</text>\n' for year, word, lemma, msd in rows)
    found = queries(
        corpus.write("corpus.vrt", lines),
        "vrt",
        columns=["word", "lemma", "msd"],
        targets=["huvud_nn"],
        aliases=corpus.write("aliases.txt", "hufvud\thuvud"),
        korp={"attributes": {"msd": "msd"}},
    )
    tokens = [dict(zip(["text_year", "word", "lemma", "msd"], row, strict=True)) for row in rows]
    assert [hits(cqp, tokens) for cqp in found["cqp"]] == found["hits"].to_list() == [2, 3]


@settings(derandomize=True, deadline=None)
@given(st.dictionaries(st.text('01."', min_size=1, max_size=5), st.booleans(), min_size=30))
def test_a_shortened_pattern_selects_the_same_values(values):
    wanted = [value for value in values if values[value]] or ["x"]
    pattern = among(wanted, set(values).difference(wanted))
    assert {value: bool(hits(f'[a = "{pattern}"]', [{"a": value}])) for value in values} == values
