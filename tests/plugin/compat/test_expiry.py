"""Sparv redoes an annotation when a setting behind it changes, and only then."""

import re

from tests.plugin.test_route import OPTIONS

TAGGER = '''"""A tagger with a setting for its results and one for its speed."""
from sparv.api import Annotation, Config, Output, annotator

KEYS = [Config("custom.tools.ending", "s", description="."), Config("custom.tools.batch_size", 1, description=".")]

@annotator("Tag", config=KEYS)
def tag(
    word: Annotation = Annotation("<token:word>"),
    out: Output = Output("<token>:custom.tools.feats", cls="token:ufeats"),
    ending: str = Config("custom.tools.ending"),
    batch_size: int = Config("custom.tools.batch_size"),
):
    out.write(["|Number=Plur|" if form.endswith(ending) else "|Number=Sing|" for form in word.read()])
'''


def test_settings_of_annotators_that_we_depend_on(corpus):
    def configure(segmenter="whitespace", **tools):
        segment = {"sentence_chunk": "text", "sentence_segmenter": "blanklines", "token_segmenter": segmenter}
        sections = {
            "import": {"importer": "xml_import:parse", "text_annotation": "text"},
            # These segmenters use no model, but Sparv wants the files to exist.
            "segment": segment | dict.fromkeys(["sentence_model", "tokenizer_config", "token_list"], "tools.py"),
            "custom_annotations": [{"annotator": "custom.tools:tag"}],
            "custom": {"tools": tools},
            "export": {"default": ["sparv_gramprof:scores"], "annotations": ["<token>:custom.tools.feats"]},
        }
        corpus.configure(sections=sections, **OPTIONS)

    def planned():
        return set(re.findall(r"\d ([\w.]+:\w+)", corpus.sparv("run", "--dry-run"))) - {"sparv_gramprof:scores"}

    def plurals():
        corpus.sparv()
        return sorted(corpus.table("profiles").filter(value="Plur", count=1)["lemma"])

    corpus.write("tools.py", TAGGER)
    corpus.write("source/a.xml", '<all><text year="1850">dogs cats</text> <text year="1950">oxen</text></all>')
    configure()
    assert plurals() == ["cats", "dogs"]
    configure(ending="en")
    assert planned() == {"custom.tools:tag"}
    configure(batch_size=5)
    assert planned() == set()
    configure("linebreaks")
    assert plurals() == ["dogs cats"]
    assert planned() == set()
