"""Counts with different tagsets are not pooled."""

import pytest

from sparv_gramprof import GramprofError, count
from tests.collection.test_including import export, include
from tests.corpus import sentence

UD = ["dogs|dog|NOUN|Number=Plur|2|nsubj", "bit|bite|VERB|Tense=Past|0|root", "cat|cat|NOUN|Number=Sing|2|obj"]


def pool(tmp_path, changes, **settings):
    early, late = (sentence(*UD, date=date) * 40 for date in (1850, 1950))
    for old, new in changes.items():
        late = late.replace(old, new)
    return include(export(tmp_path / "a", {"1.conllu": early}), export(tmp_path / "b", {"2.conllu": late}), **settings)


@pytest.mark.parametrize(
    ("changes", "reason", "remedy"),
    [
        (
            {"nsubj": "SS", "obj": "OO", "root": "ROOT"},
            "nsubj, obj, root against OO, ROOT, SS",
            {"families": "morphology"},
        ),
        ({"obj": "dobj"}, "relations: obj against dobj", {"families": "morphology"}),
        ({"NOUN": "subst", "VERB": "fin"}, "parts of speech: NOUN, VERB against subst, fin", {"pool_pos": True}),
        ({"Number=": "NUM="}, "features: Number=Plur, Number=Sing against NUM=", {"families": "syntax"}),
    ],
)
def test_another_tagset_is_refused_where_it_is_used(tmp_path, changes, reason, remedy):
    with pytest.raises(GramprofError, match=f"a/counts and .*b/counts have different tagsets.*{reason}"):
        pool(tmp_path, changes)
    assert len(pool(tmp_path, changes, **remedy).sources) == 2


@pytest.mark.parametrize("changes", [{"Past": "Pres"}, {"obj": "obl"}, {"NOUN": "PRON"}, {"Tense=Past": "_"}])
def test_even_a_complete_change_within_a_tagset_is_pooled(tmp_path, changes):
    assert len(pool(tmp_path, changes).sources) == 2


def test_real_texts_are_told_apart_by_tagset_and_not_by_age(tmp_path, data):
    def saved(path, kind="conllu", **settings):
        count(path, kind, **settings).save(tmp_path / path.name)
        return tmp_path / path.name

    icelandic = sorted((data / "icepahc").iterdir())
    assert len(include(*map(saved, icelandic[::10])).sources) == 7
    novel = min((data / "sv-novels").iterdir(), key=lambda path: path.stat().st_size)
    with pytest.raises(GramprofError, match="different tagsets"):
        include(saved(novel), saved(data / "korp-formats/sparv_xml_export.xml", "sparv_xml"))
