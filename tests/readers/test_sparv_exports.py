"""Files that Sparv's own exporters write give the same counts as the corpus that they came from."""

import random

import pytest

from sparv_gramprof import count
from tests.corpus import Corpus

TEXTS = 24
ANNOTATIONS = ["sentence", "token", *(f"token:{name}" for name in ["lemma", "pos", "msd", "ref", "dephead", "deprel"])]


def source_text(number, generator):
    def sentence():
        noun, tag = generator.choice([("båt", "SIN"), ("båtar", "PLU")])
        words = [
            (noun, "båt", f"NN.UTR.{tag}.IND.NOM", 2, "SS"),
            ("går", "gå", "VB.PRS.AKT", "", "ROOT"),
            ("i", "i", "PP", 2, "RA"),
            ("is", "is", "NN.UTR.SIN.IND.NOM", 3, "PA"),
            ("och", "och", "KN", 4, "++"),
        ]
        tokens = (
            f'<token lemma="|{lemma}|" pos="{msd[:2]}" msd="{msd}" ref="{ref}" dephead="{head}" deprel="{deprel}">'
            f"{word}</token>\n"
            for ref, (word, lemma, msd, head, deprel) in enumerate(words, 1)
        )
        return f"<sentence>\n{''.join(tokens)}</sentence>\n"

    # Texts share titles, and are told apart by their dates.
    return f'<text title="Bok {number % 5}" date="{1850 + number}">\n{"".join(sentence() for _ in range(9))}</text>\n'


@pytest.fixture(scope="module")
def exported(tmp_path_factory, sparv_env):
    corpus, generator = Corpus(tmp_path_factory.mktemp("exports"), sparv_env), random.Random(1)
    corpus.write("source/a.xml", f"<corpus>\n{''.join(source_text(n, generator) for n in range(TEXTS))}</corpus>\n")
    classes = {"token:baseform": "lemma", "token:pos": "pos", "token:msd": "msd", "token:dephead_ref": "dephead"}
    classes |= {"token:ref": "ref", "token:deprel": "deprel"}
    sections = {
        "import": {"importer": "xml_import:parse", "text_annotation": "text"},
        "xml_import": {"elements": [*ANNOTATIONS, "text", "text:title", "text:date"]},
        "classes": {"token": "token", "sentence": "sentence"} | {key: f"token:{name}" for key, name in classes.items()},
        "export": {"annotations": ["<sentence>:misc.id"], "scramble_on": "<sentence>"},
        "conll_export": {"conll_fields": {"feats": ""}},
    }
    corpus.configure(language="swe", sections=sections)
    corpus.sparv("run", "conll_export:conllu", "xml_export:scrambled", "cwb:vrt_scrambled")
    return corpus.folder


def by_date(counts):
    frame = counts.to_frame()
    frame = frame.with_columns(text=counts.texts["@date"].gather(frame["text"]))
    return sorted(frame.rows()), sorted(counts.texts["@date", "@title", "tokens"].rows())


@pytest.mark.parametrize(
    ("folder", "kind"),
    [("conll_export", "conllu"), ("xml_export.scrambled", "sparv_xml"), ("cwb.vrt_scrambled", "vrt")],
)
def test_an_export_counts_as_its_source(exported, folder, kind):
    families = ["morphology", "syntax", "construction", "function"]
    columns = ["word", "dephead", "deprel", "lemma", "msd", "pos", "ref"]
    original = count(exported / "source", "sparv_xml", families=families)
    counts = count(exported / "export" / folder, kind, families=families, columns=columns)
    assert len(counts.texts) == TEXTS
    assert by_date(counts) == by_date(original)
    found = set(counts.to_frame().select("lemma", "category", "value").rows())
    assert {("is", "construction:preposition", "i"), ("gå", "construction:frame", "SS")} <= found
    assert ("is", "function:++", "och") in found


def test_a_scrambled_export_keeps_its_texts_through_sparvs_own_importer(exported, corpus):
    corpus.write("source/a.xml", (exported / "export/xml_export.scrambled/a_export.xml").read_bytes())
    corpus.configure(sections={"import": {"importer": "xml_import:parse", "text_annotation": "text"}})
    corpus.sparv("run", "sparv_gramprof:scores")
    assert corpus.table("periods")["texts"].sum() == TEXTS
