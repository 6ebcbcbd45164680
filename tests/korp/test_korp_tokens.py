"""Results on tokens, and queries that find the tokens behind a finding."""

import re
import shutil
import subprocess
from urllib.parse import parse_qs, urlsplit
from xml.etree import ElementTree

import conllu
import polars as pl
import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st

from sparv_gramprof import GramprofError, Options, count, score
from sparv_gramprof.korp.cqp import among
from sparv_gramprof.korp.names import Naming, korp_names
from sparv_gramprof.korp.token_results import TokenResults, read_scores
from sparv_gramprof.plugin.compat.export_names import VrtExport
from sparv_gramprof.readers.sources import find_sources
from sparv_gramprof.synthetic import write_corpus
from sparv_gramprof.writers.tables import write_tsv
from tests.corpus import sentence

OURS = [f"<token>:sparv_gramprof.{name}" for name in ("score", "status", "category", "head_word")]
COLUMNS = ["word", "deprel", "feats", "head", "lemma", "pos", "ref", "category", "head_word", "score", "status"]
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


def read_vrt(folder):
    tokens = []
    for line in (line for path in folder.iterdir() for line in path.read_text(encoding="utf-8").split("\n")):
        if line.startswith("<text "):
            text = {f"text_{name}": value for name, value in re.findall(r'(\w+)="([^"]*)"', line)}
        elif not line.startswith("<"):
            tokens.append(dict(zip(COLUMNS, line.split("\t"), strict=True)) | text)
    return tokens


def queries(source, kind="conllu", **options):
    counts = count(source, kind, **options)
    return score(counts, **options)["queries"]


def test_exports_carry_the_results_and_follow_the_settings(corpus):
    write_corpus(corpus.source, texts=24, length=80, files=1)
    corpus.write("korp/attributes/positional/none.yaml", "")
    exports = ["sparv_gramprof:scores", "cwb:vrt", "xml_export:pretty", "korp:config"]
    sections = {"export": {"default": exports, "annotations": OURS}, "korp": {"config_dir": "korp"}}
    sections["metadata"] = {"id": "test", "language": "eng", "name": {"eng": "Synthetic"}}
    corpus.configure(sections=sections, periods="60 years", alpha=0.5, korp={"url": "https://example.org/?mode=a#?x"})
    corpus.sparv()

    scores = {(row["lemma"], row["pos"]): row for row in corpus.table("scores").to_dicts()}
    tokens = read_vrt(corpus.folder / "export/cwb.vrt")
    assert "changed" in {token["status"] for token in tokens}
    for token in tokens:
        row = scores[token["lemma"], token["pos"]]
        assert (token["status"], token["category"]) == (row["status"], row["category"] or "")
        assert float(token["score"] or -1) == pytest.approx(-1 if row["score"] is None else row["score"], abs=6e-4)
    xml = ElementTree.parse(next((corpus.folder / "export/xml_export.pretty").iterdir()))
    assert [token.get("status") for token in xml.iter("token")] == [token["status"] for token in tokens]
    config = yaml.safe_load((corpus.folder / "export/korp.config/test.yaml").read_bytes())
    labels = {name: set(each["label"]) for entry in config["pos_attributes"] for name, each in entry.items()}
    assert labels == {name: {"eng", "swe"} for name in ("score", "status", "category", "head_word")}

    found = corpus.table("queries").to_dicts()
    for query in found:
        assert hits(query["cqp"], tokens) == query["hits"], query
        address = urlsplit(query["url"])
        assert address.query == "mode=a"
        assert parse_qs(address.fragment[1:]) == {
            "corpus": ["test"],
            "search_tab": ["2"],
            "search": [f"cqp|{query['cqp']}"],
        }
    assert found[0]["hits"] == scores[found[0]["lemma"], found[0]["pos"]]["count_before"]

    variants = [
        {"families": ["dependent"], "relations": "groups"},
        {"morphology": "bundles", "families": ["morphology"]},
        {"morphology": "features", "pool_pos": True, "exclude_pos": ["VERB"], "compare": "consecutive"},
        {"families": ["form", "crossed"], "where": {"author": [f"author-{n}" for n in range(2, 12)]}},
    ]
    for options in variants:
        names = {"attributes": {"head_word": "head_word"}}
        table = queries(corpus.source, periods="40 years", labels="top", top_share=0.2, korp=names, **options)
        assert table["hits"].count() > 3, options
        for cqp, expected in table.drop_nulls("hits").select("cqp", "hits").head(12).rows():
            assert hits(cqp, tokens) == expected, cqp

    sections["export"]["default"] = ["cwb:vrt"]
    corpus.configure(sections=sections, periods="60 years", targets=[tokens[0]["lemma"]])
    shutil.rmtree(corpus.folder / ".snakemake")
    corpus.sparv()
    again = read_vrt(corpus.folder / "export/cwb.vrt")
    assert [bool(token["status"]) for token in again] == [token["lemma"] == tokens[0]["lemma"] for token in tokens]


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
    for cqp, expected in changes["queries"].select("cqp", "hits").head(6).rows():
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


def test_queries_use_the_exported_names():
    used = {"lemma": "saldo.baseform2", "msd": "stanza.msd", "pos": "stanza.pos", "deprel": "stanza.deprel"}
    used = {"token": "w", "text": "doc"} | {role: f"w:{name}" for role, name in used.items()}
    made = {"w:saldo.baseform2": "baseform", "w:stanza.msd": None, "w:stanza.pos": None, "doc:stanza.deprel": None}

    def names(in_source=(), swedish=False, **export):
        found = korp_names(used, {"w", "doc", *in_source}, Naming(VrtExport(made, **export), swedish), Options())
        return {role: name for role, name in found.items() if name}

    assert names(swedish=True) == {"lemma": "baseform", "msd": "msd", "text": "doc"}
    assert names(short=False, sparv_namespace="sb")["pos"] == "sb-stanza-pos"
    assert names(["w:pos"])["pos"] == "stanza-pos"
    assert names(["w:pos"], source_annotations=["w:pos as tag"])["pos"] == "pos"


def test_queries_follow_what_becomes_of_the_sources_attributes():
    def names(**export):
        return korp_names({}, (), Naming(VrtExport(**export)), Options.of({"attributes": ["sense"]}))

    assert names() == {}
    renamed = names(source_annotations=["token:lemma as base", "text:date as when", "not token:pos", "..."])
    assert renamed == {"lemma": "base", "date": "text_when", "pos": None}
    assert [names(source_namespace="src")[role] for role in ("lemma", "sense")] == ["src-lemma", "src-sense"]


def test_tokens_that_sparv_imported_get_their_results(corpus):
    def text(*words):
        tokens = " ".join(f'<w lemma="|{lemma}|" ufeats="|Number={number}|">{lemma}</w>' for lemma, number in words)
        return f'<text><s>{tokens}</s> <w lemma="|">!</w></text>'

    corpus.write("source/1850.xml", f"<all>{text(('a', 'Sing'), ('b', 'Sing'))}{text(('a', 'Sing'))}</all>")
    corpus.write("source/1950.xml", text(("a", "Plur"), ("b", "Sing")))
    annotations = [OURS[0], "<text>:sparv_gramprof.year as when"]
    sections = {
        "import": {"importer": "xml_import:parse", "text_annotation": "text"},
        "xml_import": {"elements": ["w", "s"]},
        "classes": {"token": "w", "sentence": "s"},
        "export": {"default": ["xml_export:pretty", "sparv_gramprof:scores"], "annotations": annotations},
        "cwb": {"source_annotations": ["w:ufeats as morph", "..."]},
    }
    corpus.configure(
        sections=sections, method="paper", combine="morphology", targets=["a", "b"], path_pattern=r"(?P<year>\d+)\.xml"
    )
    corpus.sparv()
    xml = ElementTree.parse(corpus.folder / "export/xml_export.pretty/1850_export.xml")
    assert [word.get("score") for word in xml.iter("w")] == ["1.0", "0.0", None, "1.0", None]
    assert [each.get("when") for each in xml.iter("text")] == ["1850", "1850"]
    assert corpus.table("queries")["cqp"][1].endswith('morph contains "Number=Plur" & _.text_when = "1950"]')


@pytest.mark.parametrize("korp", [{"url": "javascript:alert(1)"}, {"attributes": {"lemma": 'x="y"'}}])
def test_wrong_korp_settings_are_refused(korp):
    with pytest.raises(GramprofError, match=r"sparv_gramprof\.korp\."):
        Options.of({"korp": korp})


def test_tokens_are_looked_up_as_they_were_counted(corpus):
    words = [("a", "Hufvud", "NOUN"), ("b", "|huvud|x|", "VERB"), ("huvud", "_", "NOUN"), ("c", "NA", "NOUN")]
    corpus.write("source/1.conllu", sentence(*words, date=1850))
    options = Options.of({"fold_case": True, "aliases": corpus.write("aliases.txt", "hufvud\thuvud")})
    rows = [("huvud", "NOUN", "huvud_nn", 0.12345, "changed", "Number"), ("na", None, "NA", None, "new", None)]
    scores = pl.DataFrame(rows, ["lemma", "pos", "target", "score", "status", "category"], orient="row")
    write_tsv(scores, corpus.folder / "scores.tsv")
    (source,) = find_sources(corpus.source, "conllu", options)
    assert TokenResults(*read_scores(corpus.folder / "scores.tsv"), options).of(source).rows() == [
        ("0.123", "changed", "Number", None),
        (None, None, None, "huvud_NOUN"),
        ("0.123", "changed", "Number", "huvud_NOUN"),
        (None, "new", None, "huvud_NOUN"),
    ]
