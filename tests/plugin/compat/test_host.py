"""Jobs get the config as it was written, although Sparv has read it in its own way."""

from tests.corpus import sentence
from tests.plugin.compat.test_planning import START

SECTION = """
sparv_gramprof:
  where: {code: 010}
  targets: [no, 1.10]
  sentences: no
  periods: {1850-01-01: 1850-01-01..1899-12-31, 1900: 1900-1999}
"""


def test_values_reach_the_job_as_written(corpus):
    texts = [(1860, "010"), (1960, "010"), (1960, "8")]
    corpus.write("source/a.conllu", "".join(sentence("no", "1.10", newdoc=t, date=t[0], code=t[1]) for t in texts))
    corpus.write("config.yaml", f"{START}metadata: {{id: a}}\nparent: parent.yaml")
    corpus.write("parent.yaml", SECTION)
    corpus.sparv()
    assert corpus.table("periods").select("period", "texts").rows() == [("1850-01-01", 1), ("1900", 1)]
    assert sorted(corpus.table("scores").select("lemma", "tokens").rows()) == [("1.10", 2), ("no", 2)]
    assert corpus.record()["settings"]["sentences"] is False

    corpus.write("parent.yaml", SECTION.replace("010", "8"))  # To Sparv, this is the same config.
    assert "only one period" in corpus.sparv(fails=True)
