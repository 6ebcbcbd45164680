"""Sparv lists our options, although no rule declares them one by one."""

from sparv_gramprof import Options
from sparv_gramprof.config.declare import declared


def test_sparv_describes_every_option(corpus):
    corpus.write("source/a.conllu", "")
    corpus.configure()
    output = corpus.sparv("modules", "sparv_gramprof")
    assert [key for key, _ in declared(Options) if f"sparv_gramprof.{key} " not in output] == []
