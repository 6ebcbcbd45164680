"""Sparv's own presets. Their models cannot be had in a test, so these are dry runs, and check what is planned."""

import json
import re
import subprocess
import sys

import pytest

from sparv_gramprof.cli.sparv_command import SPARV

PLAN = """
import json, sys
from sparv.__main__ import main

assert main(["run", "--dry-run", "sparv_gramprof:scores", "cwb:vrt"])

from sparv_gramprof import Options
from sparv_gramprof.korp.names import korp_names
from sparv_gramprof.plugin.plan import NAMING, ROUTE
from sparv_gramprof.readers.standoff.reader import Standoff
from sparv_gramprof.readers.standoff.tokens import choose
from copy import deepcopy

route = deepcopy(ROUTE)
used = choose(Standoff(["text", *route.made], None, None, None), route.preferred, Options())
print(json.dumps([used, korp_names(used, {"text"}, deepcopy(NAMING), Options())]))
"""


def configure(corpus, presets, language="swe", variety=None):
    corpus.write("source/a.xml", '<text date="1850">Hunden skäller.</text>')
    program = str(corpus.write("program", ""))
    sections = {
        "metadata": {"id": "test", "language": language} | ({"variety": variety} if variety else {}),
        "import": {"importer": "xml_import:parse", "text_annotation": "text"},
        "export": {"annotations": presets},
        "classes": {"paragraph": "segment.paragraph"},
    }
    if language == "swe":
        sections |= {"hunpos": {"binary": program}, "swener": {"binary": program}, "wsd": {"jar": program}}
        sections |= {"malt": {"jar": program}}
    corpus.configure(sections=sections)


def plan(corpus):
    """Return the attribute that is counted for each role, and the name that queries use for it."""
    command = [sys.executable, *SPARV[1:3], "-c", PLAN]
    done = subprocess.run(command, cwd=corpus.folder, env=corpus.environment, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    used, names = json.loads(done.stdout.splitlines()[-1])
    return {role: name.partition(":")[2] for role, name in used.items() if ":" in name}, names


@pytest.mark.parametrize(
    ("presets", "variety", "counted", "in_korp"),
    [
        (
            ["SWE_DEFAULT.all"],
            None,
            {"lemma": "saldo.baseform2", "msd": "stanza.msd", "feats": "stanza.ufeats", "head": "stanza.dephead_ref"},
            {"lemma": "baseform", "pos": None, "msd": "msd", "feats": "ufeats", "head": "dephead_ref"},
        ),
        (
            ["SBX_DEFAULT.paragraph-no-date"],
            None,
            {"pos": "stanza.pos_hunpos_backoff", "msd": "stanza.msd_hunpos_backoff", "feats": "stanza.ufeats"},
            {"lemma": "lemma", "pos": None, "msd": "msd", "feats": "ufeats", "head": "dephead"},
        ),
        (
            ["SWE_1800.all"],
            "1800",
            {"lemma": "hist.baseform", "pos": "hunpos.pos", "msd": "hunpos.msd_hist", "feats": None},
            {"lemma": "baseform", "pos": None, "msd": "msd", "feats": None},
        ),
        (
            ["SBX_1800.paragraph-no-date"],
            "1800",
            {"msd": "hunpos.msd_hist", "feats": None, "deprel": "stanza.deprel", "head": "stanza.dephead_ref"},
            {"lemma": "lemma", "pos": None, "msd": "msd", "feats": None, "head": "dephead"},
        ),
        (
            ["HUNPOS.all", "MALT.all"],
            None,
            {"msd": "hunpos.msd", "feats": None, "head": "malt.dephead_ref", "ref": "malt.ref"},
            {"pos": None, "msd": "msd", "deprel": "deprel"},
        ),
    ],
)
def test_swedish_presets(corpus, presets, variety, counted, in_korp):
    configure(corpus, presets, variety=variety)
    used, names = plan(corpus)
    assert {role: used.get(role) for role in counted} == counted
    assert {role: names.get(role, role) for role in in_korp} == in_korp


def test_the_english_preset(corpus):
    configure(corpus, ["STANZA.token"], "eng")
    used, names = plan(corpus)
    assert (used["pos"], used["feats"], used["head"]) == ("stanza.upos", "stanza.ufeats", "stanza.dephead_ref")
    assert (names["pos"], names["feats"]) == ("upos", "ufeats")


def test_our_export_adds_no_job_to_a_preset(corpus):
    def jobs(export):
        return set(re.findall(r"\d (\w+:\w+)", corpus.sparv("run", "--dry-run", export)))

    configure(corpus, ["SWE_1800.all"], variety="1800")
    planned = jobs("sparv_gramprof:scores")
    assert "hunpos:msdtag_hist" in planned
    assert planned - jobs("xml_export:pretty") == {"sparv_gramprof:scores"}
