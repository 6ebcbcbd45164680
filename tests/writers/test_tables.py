"""The TSV files."""

import csv

import pandas as pd
import polars as pl

from sparv_gramprof import count, score
from sparv_gramprof.writers.tables import write_tsv
from tests.corpus import sentence


def test_tables_are_read_back_exactly(tmp_path):
    lemmas = ['"', 'a"b', "#", "NA", "null", "a b", "'", "=1+1", "\\", "0012"]
    (tmp_path / "a.conllu").write_text("".join(sentence(*zip(lemmas), date=year) for year in (1800, 1900)))
    write_tsv(score(count(tmp_path), copies="keep")["scores"], path := tmp_path / "scores.tsv")
    with path.open(newline="") as file:
        assert sorted(row["lemma"] for row in csv.DictReader(file, delimiter="\t")) == sorted(lemmas)
    assert sorted(pd.read_csv(path, sep="\t", keep_default_na=False)["lemma"]) == sorted(lemmas)
    assert sorted(pl.read_csv(path, separator="\t")["lemma"]) == sorted(lemmas)
