"""The names that attributes have in Korp."""

import pytest

from sparv_gramprof import GramprofError, Options
from sparv_gramprof.korp.names import Naming, korp_names
from sparv_gramprof.plugin.compat.export_names import VrtExport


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


@pytest.mark.parametrize("korp", [{"url": "javascript:alert(1)"}, {"attributes": {"lemma": 'x="y"'}}])
def test_wrong_korp_settings_are_refused(korp):
    with pytest.raises(GramprofError, match=r"sparv_gramprof\.korp\."):
        Options.of({"korp": korp})
