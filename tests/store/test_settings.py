"""No setting about words, families, attributes or targets reads a source again."""

import polars as pl
import pytest

from sparv_gramprof import GramprofError, Options, score
from sparv_gramprof.api import counting
from sparv_gramprof.readers.sources import find_sources

CONLLU = """# date = 1800
1\tDogs\tDog\tNOUN\tNNS\tNumber=Plur\t2\tnsubj\t2:nsubj\tGloss=hund|SpaceAfter=No
2\tbark\tbark\tVERB\t_\tTense=Pres\t0\troot\t_\t_
"""
VRT = """<!-- #vrt positional-attributes: word baseform/ upos msd lex/ wsd-sense/ compwf/ -->
<text date="1800">
Dogs\t|Dog|\tNOUN\tNN.UTR.PLU.IND.NOM\t|dog..nn.1|\t|dog..1:0.9|\t|do+gs|
bark\t|bark|\tVERB\tVB.PRS.AKT\t|\t_\t|
</text>
"""
XML = """<text date="1800">
<token baseform="|Dog|" upos="NOUN" msd="NN.UTR.PLU.IND.NOM" saldo.lemgram="|dog..nn.1|" ne="x">Dogs</token>
<token baseform="|bark|" upos="VERB" msd="VB.PRS.AKT">bark</token>
</text>
"""
FILES = {"conllu": ("a.conllu", CONLLU), "vrt": ("a.vrt", VRT), "sparv_xml": ("a.xml", XML)}


def run(folder, kind="conllu", **settings):
    options = Options.of(settings)
    sources = find_sources(folder / "source", kind, options)
    return counting.count_sources(sources, options, folder / "cache", lambda done, total: None)


def prepared(folder, kind="conllu"):
    (folder / "source").mkdir()
    name, content = FILES[kind]
    (folder / "source" / name).write_text(content)
    assert run(folder, kind)[1] == [name]
    return folder


@pytest.mark.parametrize(
    ("kind", "settings", "category", "expected"),
    [
        ("conllu", {"fold_case": True}, "word", [("bark", "bark"), ("dog", "Dogs")]),
        ("conllu", {"targets": ["Dog"], "method": "semantic"}, "filler:nsubj-of", [("Dog", "bark")]),
        ("conllu", {"families": ["form"]}, "form:Number=Plur", [("Dog", "dogs")]),
        ("conllu", {"attributes": ["xpos"]}, "xpos", [("Dog", "NNS")]),
        ("conllu", {"attributes": ["deps"]}, "deps", [("Dog", "2:nsubj")]),
        ("conllu", {"attributes": ["SpaceAfter"]}, "SpaceAfter", [("Dog", "No")]),
        ("conllu", {"lemma_attribute": "Gloss"}, "word", [("bark", "bark"), ("hund", "Dogs")]),
        ("vrt", {"attributes": ["sense"]}, "sense", [("Dog", "|dog..1|")]),
        ("vrt", {"attributes": ["msd"]}, "msd", [("Dog", "NN.UTR.PLU.IND.NOM"), ("bark", "VB.PRS.AKT")]),
        ("vrt", {"attributes": ["upos"]}, "upos", [("Dog", "NOUN"), ("bark", "VERB")]),
        ("vrt", {"lemma_attribute": "lemgram"}, "word", [("bark", "bark"), ("dog..nn.1", "Dogs")]),
        ("sparv_xml", {"lemma_attribute": "lex"}, "word", [("bark", "bark"), ("dog..nn.1", "Dogs")]),
        ("sparv_xml", {"attributes": ["ne"]}, "ne", [("Dog", "x")]),
    ],
)
def test_a_setting_is_served_from_the_store(tmp_path, kind, settings, category, expected):
    counts, read = run(prepared(tmp_path, kind), kind, **settings)
    assert read == []
    assert counts.to_frame().drop_nulls("lemma").filter(category=category).select("lemma", "value").rows() == expected


def test_compound_analyses_are_read_on_demand(tmp_path):
    counts, read = run(prepared(tmp_path, "vrt"), "vrt", attributes=["compwf"])
    assert read == ["a.vrt"] and counts.to_frame().filter(category="compwf")["value"].to_list() == ["|do+gs|"]


def test_an_attribute_that_no_token_has_is_refused(tmp_path):
    with pytest.raises(GramprofError, match=r"attributes: the tokens have no attribute 'xpso'.\nDid you mean 'xpos'"):
        run(prepared(tmp_path), attributes=["xpso"])


@pytest.mark.parametrize(("method", "others"), [("calibrated", ["bark"]), ("paper", [])])
def test_the_test_gets_the_forms_of_words_that_are_not_targets(tmp_path, method, others):
    counts, _ = run(prepared(tmp_path), targets=["Dog"], method=method, spelling=False)
    assert counts.to_frame().filter(pl.col("lemma").is_null(), category="word")["value"].to_list() == others
    assert counts.has_all_forms == bool(others)


def test_the_forms_of_other_words_are_in_no_table(tmp_path):
    (tmp_path / "source").mkdir()
    for year in (1800, 1900):
        (tmp_path / "source" / f"{year}.conllu").write_text(CONLLU.replace("1800", str(year)))
    settings = {"targets": ["Dog"], "periods": "century", "sentences": False}
    tables = score(run(tmp_path, **settings)[0], **settings).tables
    assert not [name for name, table in tables.items() if "bark" in table.write_json()]


@pytest.mark.parametrize(
    ("settings", "skims"), [({}, False), ({"method": "paper"}, True), ({"skim": True}, True)], ids=str
)
def test_only_a_run_without_the_test_skims_unasked(tmp_path, monkeypatch, settings, skims):
    monkeypatch.setattr(counting, "_FEWEST_BYTES", 0)
    (tmp_path / "source").mkdir()
    (tmp_path / "source" / "a.conllu").write_text(f"{CONLLU}\n" * 40)
    assert bool(run(tmp_path, targets=["cat"], **settings)[0].texts["skipped"].sum()) == skims
    counts, _ = run(tmp_path, targets=["bark"], **settings)
    assert counts.vocabulary().filter(lemma="bark")["tokens"].to_list() == [40]
