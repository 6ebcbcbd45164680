"""A fault in the config stops the commands that run our jobs, and no others."""

from tests.corpus import sentence

START = "import: {importer: 'sparv_gramprof:conllu'}\nexport: {default: ['sparv_gramprof:scores']}\n"


def test_a_repeated_section_is_refused_before_any_job(corpus):
    corpus.write("source/a.conllu", sentence("dog", date=1850))
    corpus.write("config.yaml", f"{START}sparv_gramprof: {{sentences: false}}\nsparv_gramprof: {{seed: 2}}\n")
    assert "config.yaml:4: `sparv_gramprof` is already on line 3" in corpus.sparv(fails=True)
    assert not (corpus.folder / "export").exists()
    assert corpus.sparv("files").endswith(" a")


def test_a_corpus_that_does_not_use_the_plugin_is_left_alone(corpus):
    corpus.write("source/a.xml", "<text>a</text>")
    corpus.write("config.yaml", "metadata: {id: a}\nmetadata: {id: b}\n")
    assert "xml_import:parse" in corpus.sparv("run-rule", "--dry-run", "xml_import:parse")
    assert not (corpus.folder / "sparv-workdir").exists()


def test_norwegian_gets_a_hint(corpus):
    corpus.write("source/a.conllu", sentence("hund", date=1850))
    corpus.write("config.yaml", f"{START}metadata: {{id: a, language: no}}\n")
    assert "Write nob for Bokmål" in corpus.sparv(fails=True)
