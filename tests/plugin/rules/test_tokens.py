"""Results on tokens, in Sparv's exports."""

import re
import shutil
from urllib.parse import parse_qs, urlsplit
from xml.etree import ElementTree

import pytest
import yaml

from sparv_gramprof.synthetic import write_corpus
from tests.korp.test_queries import hits, queries

OURS = [f"<token>:sparv_gramprof.{name}" for name in ("score", "status", "category", "head_word")]
COLUMNS = ["word", "deprel", "feats", "head", "lemma", "pos", "ref", "category", "head_word", "score", "status"]


def read_vrt(folder):
    tokens = []
    for line in (line for path in folder.iterdir() for line in path.read_text(encoding="utf-8").split("\n")):
        if line.startswith("<text "):
            text = {f"text_{name}": value for name, value in re.findall(r'(\w+)="([^"]*)"', line)}
        elif not line.startswith("<"):
            tokens.append(dict(zip(COLUMNS, line.split("\t"), strict=True)) | text)
    return tokens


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
