"""Sparv takes one file ending and no braces, and its exporters still get every source."""

import gzip
from xml.etree import ElementTree

from tests.corpus import sentence


def test_mixed_endings_and_braces(corpus):
    corpus.write("source/1850.conllu", sentence("dog"))
    corpus.write("source/sub/1900.conllu.gz", gzip.compress(sentence("cat").encode()))
    braces = corpus.write("source/1950{x}.conllu", sentence("dog"))
    export = {
        "default": ["xml_export:pretty", "sparv_gramprof:scores"],
        "annotations": ["<token>:sparv_gramprof.status"],
    }
    corpus.configure(path_pattern=r"(?P<date>\d{4})(?P<rest>.*)", periods="century", sections={"export": export})
    assert "will not be processed" not in corpus.sparv()
    texts = [ElementTree.parse(path).getroot() for path in sorted(corpus.folder.glob("export/xml_export.*/**/*.xml"))]
    assert [(text.get("rest"), text[0][0].text, text[0][0].get("status")) for text in texts] == [
        (".conllu", "dog", "too_rare"),
        ("{x}.conllu", "dog", "too_rare"),
        (".conllu.gz", "cat", "too_rare"),
    ]

    braces.unlink()
    assert corpus.sparv("files").endswith("1850 sub/1900")
    corpus.write("source/sub/1900.conllu", sentence("cat"))
    assert "both 1900.conllu and 1900.conllu.gz" in corpus.sparv("run", "xml_export:pretty", fails=True)


def test_braces_are_refused_by_name_for_sparvs_importers(corpus):
    corpus.write("source/a{x}.xml", "<text>a</text>")
    corpus.configure("xml_import:parse")
    assert "source/a{x}.xml: Sparv cannot import a file with { or }" in corpus.sparv(fails=True)
