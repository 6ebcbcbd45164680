"""Our importers give Sparv's own exporters annotations."""

import gzip
from xml.etree import ElementTree

from tests.corpus import sentence

FIRST = sentence(
    "Dogs|dog|NOUN|Number=Plur|2|nsubj", "bark|bark|VERB|_|0|root", newdoc="a", author="A & B", sent_id="s1"
)
SECOND = sentence("New York|New York|PROPN|Case=Nom+Number=Sing|0|root", newdoc="b", **{"../odd key": "x"})


def test_xml_and_vrt_exports_need_no_settings(corpus):
    corpus.write("source/sub/1850.conllu.gz", gzip.compress((FIRST + SECOND).encode()))
    corpus.write("source/1950.conllu.gz", gzip.compress(sentence("dog").encode()))
    corpus.write("source/1960.conllu.gz", gzip.compress(b""))
    dates = {"datetime_from": "<text>:date", "datetime_informat": "%Y"}
    export = {"default": ["xml_export:pretty", "cwb:vrt"]}
    xml = {"annotations": ["<text>:dateformat.dateto"]}
    corpus.configure(
        language="isl",
        path_pattern=r"(?P<date>\d{4})",
        sections={"dateformat": dates, "export": export, "xml_export": xml},
    )
    corpus.sparv()

    first, second = ElementTree.parse(corpus.folder / "export/xml_export.pretty/sub/1850_export.xml").getroot()
    assert first.attrib == {"id": "a", "author": "A & B", "date": "1850", "dateto": "18501231"}
    assert first[0].attrib == {"id": "s1"}
    assert [(token.text, token.attrib) for token in first[0]] == [
        ("Dogs", {"ref": "1", "lemma": "dog", "pos": "NOUN", "feats": "|Number=Plur|", "head": "2", "deprel": "nsubj"}),
        ("bark", {"ref": "2", "lemma": "bark", "pos": "VERB", "feats": "|", "deprel": "root"}),
    ]
    assert (second.get("____odd_key"), second[0][0].text) == ("x", "New York")
    lines = (corpus.folder / "export/cwb.vrt/1950.vrt").read_text().splitlines()
    assert [line.split()[0].rstrip(">") for line in lines] == ["<text", "<sentence", "dog", "</sentence", "</text"]
    assert lines[2].split("\t") == ["dog", "root", "|", "", "dog", "NOUN", "1"]


def test_our_own_exports_import_nothing(corpus):
    corpus.write("source/1850.conllu", FIRST)
    corpus.write("source/1950.conllu", FIRST)
    corpus.configure(path_pattern=r"(?P<date>\d{4})")
    corpus.sparv("run", "sparv_gramprof:counts")
    assert (corpus.export / "counts").is_dir()
    assert not list(corpus.folder.rglob("@text"))
