"""Tagsets and feature syntaxes, against analyses taken from each tagset's documentation."""

import polars as pl
import pytest

from sparv_gramprof import count, score
from sparv_gramprof.readers.tagsets import fill_from_msd
from tests.corpus import sentence


def converted(**columns):
    return fill_from_msd(pl.DataFrame(columns, dict.fromkeys(columns, pl.String)))["pos", "feats"].rows()


@pytest.mark.parametrize(
    "written",
    [
        "Case=Nom Number=Sing",
        "Case=Nom,Number=Sing",
        "Case=Nom; Number=Sing",
        "|Case=Nom|Number=Sing|",
        "Case=Nom|Number=Sing|SpaceAfter=No|XPOS=Ncmsn|ModernForm=x",
        "Case:Nom|Number:Sing",
        "NUMBs|CASEn|INFLi",
        "Nom.Sg",
        "N;NOM;SG",
        "-s----n--i",
    ],
)
@pytest.mark.parametrize("column", ["feats", "msd"])
def test_every_syntax_gives_the_same_features(written, column):
    assert converted(pos=["NOUN"], **{column: [written]}) == [("NOUN", "Case=Nom|Number=Sing")]


@pytest.mark.parametrize(
    ("tag", "pos", "feats"),
    [
        ("UPosTag=NOUN|Case=Acc,Dat", "NOUN", "Case=Acc,Dat"),
        ("UPosTag=PUNCT", "PUNCT", "_"),
        ("NUM_Sg|CASE_Nom", None, "CASE=Nom|NUM=Sg"),
        ("A1|grn1|casA|gen1", None, "cas=A|gen=1|grn=1"),
        ("PR 1/3S IND VFIN", None, "Mood=Ind|Number=Sing|Person=1,3|Tense=Pres|VerbForm=Fin"),
        ("KN", "CCONJ", "_"),
        ("v3sria---", "VERB", "Mood=Ind|Number=Sing|Person=3|Tense=Perf|Voice=Act"),
        ("NNFP2-----A----", "NOUN", "Case=Gen|Gender=Fem|Number=Plur|Polarity=Pos"),
        ("Ncfpg", "NOUN", "Case=Gen|Gender=Fem|Number=Plur"),
        ("Vmer3s", "VERB", "V3=e|V4=r|V5=3|V6=s"),
        ("VER:pres", None, "msd=VER:pres"),
    ],
)
def test_whole_tags(tag, pos, feats):
    assert converted(msd=[tag]) == [(pos, feats)]


@pytest.mark.parametrize("tags", ["NN NNS IN .", "NN NNS IN SENT", "nn1 nn2_vvz@ ii21 y", "NN1-VVB NN2 PRP PUN"])
def test_singular_and_plural_are_one_word_class(tags):
    expected = [("NOUN", "Number=Sing"), ("NOUN", "Number=Plur"), ("ADP", "_"), ("PUNCT", "_")]
    assert converted(pos=tags.split()) == expected


def test_the_other_tags_decide_what_a_shared_tag_means():
    assert converted(pos=["IN", "MAD"])[0] == ("INTJ", "_")
    assert converted(pos=["IN", "VBD"])[0] == ("ADP", "_")
    assert converted(pos=["NN", "Subst", "Verb"])[0] == ("NN", None)


def test_a_word_is_not_split_where_pos_and_msd_disagree():
    tags = converted(pos=["JJ", "JJ", "KN"], msd=["JJ.POS.UTR.SIN.IND.NOM", "PC.PRF.UTR.SIN.IND.NOM", "KN"])
    assert [pos for pos, _ in tags] == ["ADJ", "ADJ", "CCONJ"]


def test_tags_that_cannot_be_split_are_named(tmp_path):
    texts = "".join(f'<text date="{year}">\na\tQ|7|zz\n</text>\n' for year in (1800, 1900))
    (tmp_path / "a.vrt").write_text(texts)
    changes = score(count(tmp_path, "vrt", columns=["word", "feats"]), min_count=1)
    assert changes["profiles"].select("category", "value").unique().rows() == [("msd", "Q.7.zz")]
    assert any("could not be split" in note for note in changes.notes)


def test_xpos_gives_features_where_conllu_has_none(tmp_path):
    text = sentence("boats|boat|NOUN", "sank|sink|VERB").replace("NOUN\t_", "NOUN\tNNS").replace("VERB\t_", "VERB\tVBD")
    (tmp_path / "a.conllu").write_text(text)
    assert count(tmp_path).to_frame().filter(lemma="boat", category="feats")["value"].to_list() == ["Number=Plur"]
