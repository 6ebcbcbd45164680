"""What stamps rest on: Sparv removes a job's declared outputs first, and overlooks a changed setting."""

EXPORTER = '''"""An exporter that writes its setting, or fails."""
from pathlib import Path
from sparv.api import Config, Export, SparvErrorMessage, exporter

@exporter("Write", config=[Config("custom.tools.word", description="What to write")])
def write(out: Export = Export("custom.tools/out.txt"), word: str = Config("custom.tools.word")):
    if word == "fail":
        raise SparvErrorMessage("failed")
    Path(out).write_text(word)
'''


def test_a_plain_exporter_goes_stale_and_loses_its_export(corpus):
    """If this fails on a new Sparv, stamps may no longer be needed. `rules/test_exporters.py` checks that they work."""

    def run(word, *arguments, **expected):
        sections = {"custom_annotations": [{"annotator": "custom.tools:write"}], "custom": {"tools": {"word": word}}}
        corpus.configure("xml_import:parse", sections=sections)
        return corpus.sparv("run-rule", "custom.tools:write", *arguments, **expected)

    corpus.write("tools.py", EXPORTER)
    corpus.write("source/a.xml", "<text/>")
    run("first")
    assert "Nothing to be done" in run("second")
    run("fail", "--force", fails=True)
    assert not (corpus.folder / "export/custom.tools/out.txt").exists()
