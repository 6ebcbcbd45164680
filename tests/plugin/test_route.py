"""Corpora that Sparv imports or annotates."""

import os
import re
import shutil
from xml.etree import ElementTree
from xml.sax.saxutils import escape, quoteattr

import conllu
import polars as pl
import pytest

from tests.conftest import ROOT
from tests.corpus import sentence

TEXTS = {
    "early": sentence("Dogs|dog|NOUN|Number=Plur|2|nsubj", "bark|bark|VERB|_|0|root", newdoc="a", date="1850")
    + sentence("_|_|SYM|_|0|root", "<&|_|X|_|_|_")
    + sentence("dogs|dog|NOUN|Case=Acc+Number=Plur|0|root", newdoc="b", date="1860"),
    "sub/late": sentence("a|a|DET|_|2|det", "dog|dog|NOUN|Number=Sing|0|root", newdoc="c", date="1950"),
}
OPTIONS = {"periods": ["1800-1899", "1900-1999"], "min_count": 1}
TABLES = ["profiles.tsv", "scores.tsv", "periods.tsv", "frequencies.tsv"]


def as_xml(text):
    """The same texts in the way of Sparv's exports."""
    lines = []
    for each in conllu.parse(text):
        if "newdoc id" in each.metadata:
            lines += ["</text>"] * bool(lines) + [
                f'<text id="{each.metadata["newdoc id"]}" date="{each.metadata["date"]}">'
            ]
        lines.append("<sentence>")
        for word in each:
            feats = "".join(f"{key}={value}|" for key, value in (word["feats"] or {}).items())
            values = {"lemma": word["lemma"], "upos": word["upos"], "ufeats": f"|{feats}", "ref": f"{word['id']:02}"}
            values |= {"dephead": f"{word['head']:02}" if word["head"] else "", "deprel": word["deprel"]}
            attributes = " ".join(f"{key}={quoteattr(value)}" for key, value in values.items())
            lines.append(f"<token {attributes}>{escape(word['form'])}</token>")
        lines.append("</sentence>")
    return "\n".join(["<corpus>", *lines, "</text></corpus>"])


def periods(corpus):
    return dict(corpus.table("periods").select("period", "tokens").rows())


@pytest.mark.parametrize("importer", ["xml_import:parse", "sbx_conllu:parse"])
def test_sparvs_importers_give_the_same_tables_as_conllu(corpus, importer):
    for name, text in TEXTS.items():
        corpus.write(f"source/{name}.conllu", text)
        corpus.write(f"xml/{name}.xml", as_xml(text))
    corpus.configure(**OPTIONS)
    corpus.sparv("run", "sparv_gramprof:scores")
    expected = {name: corpus.exports()[name] for name in TABLES}
    assert b"dog\tNOUN\t1800-1899\tNumber\tPlur\t2\t" in expected["profiles.tsv"]

    folder = "xml" if importer.startswith("xml") else "source"
    corpus.configure(sections={"import": {"importer": importer, "source_dir": folder}}, **OPTIONS)
    output = corpus.sparv("run", "sparv_gramprof:scores")
    assert {name: corpus.exports()[name] for name in TABLES} == expected
    assert f"lemma = {corpus.record()['corpus']['annotations']['lemma']};" in output


def old_swedish(date, tag="NN.UTR.SIN.IND.NOM"):
    return f'<text när="{date}"><s><w pos="NN" msd="{tag}" lemma="|hund|">hund</w></s></text>'


def test_suc_tags_and_dateformat_are_never_stale(corpus):
    def run(informat):
        sections = {
            "import": {"importer": "xml_import:parse", "text_annotation": "text"},
            "xml_import": {"elements": ["text:när"]},
            "dateformat": {"datetime_from": "text:när", "datetime_informat": informat},
        }
        corpus.configure(language="swe", sections=sections, periods="month", min_count=1)
        return corpus.sparv("run", "sparv_gramprof:scores")

    def numbers():
        return corpus.table("profiles").filter(category="Number", pos="NOUN", count=1).select("period", "value").rows()

    first = corpus.write("source/a.xml", old_swedish("01/02/1893"))
    second = corpus.write("source/b.xml", old_swedish("03/04/1893"))
    output = run("%d/%m/%Y")
    assert "no dependency parse, so morphology alone" in output and "msd = w:msd" in output
    assert numbers() == [("1893-02", "Sing"), ("1893-04", "Sing")]

    imported = (corpus.folder / "sparv-workdir/a/@text").stat().st_mtime_ns
    first.chmod(0o600)
    second.write_text(old_swedish("03/04/1893", "NN.UTR.PLU.IND.NOM"))
    os.utime(second, (1e9, 1e9))
    run("%m/%d/%Y")
    assert numbers() == [("1893-01", "Sing"), ("1893-03", "Plur")]
    assert (corpus.folder / "sparv-workdir/a/@text").stat().st_mtime_ns == imported

    # A setting of the importer asks for a new import, unless it is taken back in time.
    config = (corpus.folder / "config.yaml").read_text()
    corpus.write("config.yaml", config.replace("xml_import:\n", "xml_import:\n  skip: ['note:@contents']\n"))
    assert "2 xml_import:parse" in corpus.sparv("run", "--dry-run", "sparv_gramprof:scores")
    corpus.write("config.yaml", config)
    assert "xml_import:parse" not in corpus.sparv("run", "--dry-run", "sparv_gramprof:scores")


def test_raw_text_starts_no_parser_and_says_how_to_get_one(corpus):
    corpus.write("source/1850.txt", "Hunden skäller.")
    corpus.configure("text_import:parse", "swe")
    output = corpus.sparv(fails=True)
    assert "no grammar to profile" in output and "token: sparv_gramprof.token" in output


TAGGER = '''"""A tagger, and a parser that must not be started."""
from sparv.api import Annotation, Output, annotator

@annotator("Tag")
def tag(
    word: Annotation = Annotation("<token:word>"),
    lemma: Output = Output("<token>:custom.tools.lemma", cls="token:baseform"),
    feats: Output = Output("<token>:custom.tools.feats", cls="token:ufeats"),
):
    lemma.write([f"|{form.rstrip('s')}|" for form in word.read()])
    feats.write(["|Number=Plur|" if form.endswith("s") else "|Number=Sing|" for form in word.read()])

@annotator("Parse")
def parse(t: Annotation = Annotation("<token>"), out: Output = Output("<token>:custom.tools.r", cls="token:deprel")):
    raise RuntimeError("started")
'''


def test_a_pipelines_annotations_are_found_by_class(corpus):
    corpus.write("tools.py", TAGGER)
    corpus.write("source/a.xml", '<text><letter year="1850">dogs dogs</letter> <letter year="1950">dog</letter></text>')
    segment = {"sentence_chunk": "letter", "sentence_segmenter": "blanklines", "token_segmenter": "whitespace"}
    sections = {
        "import": {"importer": "xml_import:parse", "text_annotation": "text"},
        # These segmenters use no model, but Sparv wants the files to exist.
        "segment": segment | dict.fromkeys(["sentence_model", "tokenizer_config", "token_list"], "tools.py"),
        "xml_import": {"elements": ["letter"]},
        "custom_annotations": [{"annotator": "custom.tools:tag"}],
        "export": {"annotations": ["<token>:custom.tools.lemma"]},
    }
    corpus.configure(sections=sections, **OPTIONS)
    output = corpus.sparv("run", "sparv_gramprof:scores")
    assert "feats = segment.token:custom.tools.feats" in output
    counted = corpus.table("profiles").filter(lemma="dog", category="Number").select("period", "value", "count")
    assert [row for row in counted.rows() if row[2]] == [("1800-1899", "Plur", 2), ("1900-1999", "Sing", 1)]


def test_the_sparv_annotated_config(corpus, data):
    shutil.copy(ROOT / "corpus_configs/sparv-annotated/config.yaml", corpus.folder)
    plurals = []
    for year in (1950, 1965):
        root = ElementTree.parse(data / f"korp-formats/sou_sparv3_xml/sou_{year}_1.xml").getroot()
        del root[300:]
        corpus.write(f"source/sou_{year}_1.xml", ElementTree.tostring(root, "utf-8"))
        plurals.append(sum(bool(re.match(r"NN\.\w+\.PLU\.", word.get("msd"))) for word in root.iter("w")))
    corpus.sparv("run", "sparv_gramprof:scores")
    found = corpus.table("profiles").filter(pos="NOUN", category="Number", value="Plur")
    assert found.group_by("period").agg(pl.sum("count")).sort("period")["count"].to_list() == plurals
