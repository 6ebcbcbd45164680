"""Input past a limit is refused before it fills the memory."""

import gzip
import subprocess
import sys

import pytest

from tests.conftest import ROOT
from tests.corpus import sentence

CAPPED = """
import resource, sys
from pathlib import Path
from sparv_gramprof import GramprofError, count, score
resource.setrlimit(resource.RLIMIT_DATA, (2**31, 2**31))
for path in sorted(Path(sys.argv[1]).iterdir()):
    try:
        kind = {".vrt": "vrt", ".xml": "sparv_xml", ".conllu": "conllu", ".json": "profiles_json"}[path.suffixes[0]]
        count(path, kind, columns=["word"])
    except GramprofError as error:
        print(str(error).splitlines()[0])
counts = count(sys.argv[2])
grid = {key: list(range(1, 1000)) for key in ("seed", "min_count", "min_texts")}
for options in ({"periods": "month"}, {"experiments": {"grid": grid}}):
    try:
        score(counts, **options)
    except GramprofError as error:
        print(str(error).splitlines()[0])
"""


@pytest.mark.slow
def test_limits_hold_under_a_memory_cap(tmp_path):
    """Each file unpacks to 4 GB, twice the cap."""
    cases = {
        "a.vrt": (b"", b"a", "line is longer than"),
        "b.vrt": (b"<s>\n", b"a\n", "sentence has more than 100,000 words"),
        "c.vrt": (b"", b"".join(b"<e%d>\n" % number for number in range(300)), "more than 200 elements"),
        "d.xml": (b"", b"<a>", "more than 200 elements"),
        "e.xml": (b"<a><s>\n", b"<w>a</w>\n", "sentence has more than 100,000 words"),
        "f.xml": (b"<a><w>", b"a", "token is longer than"),
        "g.xml": (b'<a b="', b"a", "does not end within"),
        "h.xml": (b"<a>", b"".join(b'<w a%d="1"/>' % number for number in range(300)), "different attributes"),
        "i.conllu": (b"", b"a", "no end of a sentence"),
        "j.conllu": (b"", b"# note = a\n", "no end of a sentence"),
        "k.conllu": (b"", b"\t", "no end of a sentence"),
        "l_corpus1_morph.json": (b'{"a": "', b"a", "more than 200,000,000 bytes"),
    }
    (sources := tmp_path / "sources").mkdir()
    (dated := tmp_path / "a.conllu").write_text(sentence("a", date=-9000) + sentence("a", date=2000))
    for name, (start, unit, _) in cases.items():
        member = gzip.compress(unit * (2**24 // len(unit)))
        (sources / f"{name}.gz").write_bytes(gzip.compress(start) + member * 256)
    done = subprocess.run([sys.executable, "-c", CAPPED, sources, dated], cwd=ROOT, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    *refusals, periods, experiments = done.stdout.splitlines()
    for line, (name, (*_, message)) in zip(refusals, cases.items(), strict=True):
        assert name in line and message in line
    assert "the limit is 2,000" in periods and "the limit is 2,000" in experiments
