"""Sparv plans for one source file when only our exporters run, and for all of them when anything else does."""

import os
from xml.etree import ElementTree

from tests.corpus import sentence

SPY = """
from pathlib import Path
from sparv.api import AllSourceFilenames, Export, exporter
from sparv_gramprof.plugin.compat.planning import snakefile, when_planned

def note():
    Path("planned").write_text(str(len(snakefile()["snake_storage"].source_files)))

@exporter("Lists the files")
def names(out: Export = Export("custom.spy/names"), files: AllSourceFilenames = AllSourceFilenames(),
          noted: str = when_planned(note)):
    Path(out).write_text(" ".join(sorted(files)))
"""


def test_other_modules_see_every_file_and_every_change(corpus):
    for year in (1850, 1900, 1950):
        corpus.write(f"source/{year}.conllu", sentence("dog", date=year))
    corpus.write("source/notes.md", "")
    corpus.write("spy.py", SPY)
    corpus.configure(periods="century", sections={"custom_annotations": [{"annotator": "custom.spy:names"}]})
    planned = corpus.folder / "planned"

    corpus.sparv("run", "sparv_gramprof:counts", "custom.spy:names", "xml_export:pretty")
    assert planned.read_text() == "3"
    assert (corpus.folder / "export/custom.spy/names").read_text() == "1850 1900 1950"

    for year in (1850, 1900):  # At most one of them is the file that Sparv is shown.
        os.utime(corpus.write(f"source/{year}.conllu", sentence("cat", date=year)), (1e9, 1e9))
    output = corpus.sparv()
    assert planned.read_text() == "1"
    assert "Read 2 of 3 source files" in output and "'notes.md'" in output

    corpus.sparv("run", "xml_export:pretty")
    exported = sorted(corpus.folder.glob("export/xml_export.*/*.xml"))
    assert [ElementTree.parse(path).getroot()[0][0].text for path in exported] == ["cat", "cat", "dog"]
