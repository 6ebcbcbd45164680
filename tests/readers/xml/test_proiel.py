"""PROIEL's XML and its CoNLL-X."""

import pytest

XML = """<?xml version="1.0"?>
<proiel export-time="2023-04-26T14:10:41+02:00">
<source id="tale" language="lat"><title>A tale</title><printed-text-date>1960</printed-text-date>
<chronology-composition>c. 50 BC</chronology-composition>
<div id="1"><title>Chapter</title><sentence id="7">
<token id="901" form="nautae" lemma="nauta" part-of-speech="Nb" morphology="-p---mn--i" head-id="903" relation="sub"/>
<token id="902" empty-token-sort="C" head-id="903" relation="obj"/>
<token id="903" form="vident" lemma="video" part-of-speech="V-" morphology="3ppia----i" relation="pred">
<slash target-id="901" relation="xsub"/></token>
<token id="904" form="non" lemma="non" part-of-speech="Df" morphology="---------n" head-id="902" relation="aux"/>
</sentence><sentence id="8"><token id="905" empty-token-sort="V" relation="pred"/></sentence></div></source></proiel>"""
CONLL = """1\tnautae\tnauta\tN\tNb\tNUMBp|GENDm|CASEn\t2\tsub\t_\t_
2\tvident\tvideo\tV\tV-\tPERS3|NUMBp|TENSp|MOODi|VOICa\t0\tpred\t_\t_
3\tnon\tnon\tD\tDf\tINFLn\t_\taux\t_\t_
"""


@pytest.mark.parametrize(("content", "name"), [(XML, "a.xml"), (CONLL, "a.conll")])
def test_words_have_ud_tags_and_empty_nodes_do_not_count(read, content, name):
    assert read(content, name)["id", "lemma", "pos", "feats", "head", "deprel"].rows() == [
        (1, "nauta", "NOUN", "Case=Nom|Gender=Masc|Number=Plur", 2, "sub"),
        (2, "video", "VERB", "Mood=Ind|Number=Plur|Person=3|Tense=Pres|Voice=Act", 0, "pred"),
        (3, "non", "ADV", "_", None, "aux"),
    ]


def test_the_only_date_is_that_of_composition(read):
    row = read(XML, "a.xml").row(0, named=True)
    assert (row["name"], row["@title"], row["@date"]) == ("tale", "A tale", "c. 50 BC")
    assert not any("2023" in str(value) or "1960" in str(value) for value in row.values())
