"""Each token's share of the results."""

import polars as pl

from sparv_gramprof import Options
from sparv_gramprof.korp.token_results import TokenResults, read_scores
from sparv_gramprof.readers.sources import find_sources
from sparv_gramprof.writers.tables import write_tsv
from tests.corpus import sentence


def test_tokens_are_looked_up_as_they_were_counted(corpus):
    words = [("a", "Hufvud", "NOUN"), ("b", "|huvud|x|", "VERB"), ("huvud", "_", "NOUN"), ("c", "NA", "NOUN")]
    corpus.write("source/1.conllu", sentence(*words, date=1850))
    options = Options.of({"fold_case": True, "aliases": corpus.write("aliases.txt", "hufvud\thuvud")})
    rows = [("huvud", "NOUN", "huvud_nn", 0.12345, "changed", "Number"), ("na", None, "NA", None, "new", None)]
    scores = pl.DataFrame(rows, ["lemma", "pos", "target", "score", "status", "category"], orient="row")
    write_tsv(scores, corpus.folder / "scores.tsv")
    (source,) = find_sources(corpus.source, "conllu", options)
    assert TokenResults(*read_scores(corpus.folder / "scores.tsv"), options).of(source).rows() == [
        ("0.123", "changed", "Number", None),
        (None, None, None, "huvud_NOUN"),
        ("0.123", "changed", "Number", "huvud_NOUN"),
        (None, "new", None, "huvud_NOUN"),
    ]
