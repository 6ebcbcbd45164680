"""The shipped configs for CoNLL-U corpora, on the real data."""

import shutil
from collections import Counter

import conllu
import polars as pl

from tests.conftest import ROOT


def run(corpus, name, source, more=""):
    shutil.copy(ROOT / "corpus_configs" / name / "config.yaml", corpus.folder)
    with (corpus.folder / "config.yaml").open("a", encoding="utf-8") as config:
        config.write(more)
    corpus.source.symlink_to(source)
    corpus.sparv()


def test_icepahc_counts_equal_those_of_the_conllu_package(corpus, data):
    run(corpus, "icepahc", data / "icepahc", more="  spelling: false\n")
    expected = Counter()
    for path in corpus.source.iterdir():
        year = int(path.name[:4])
        if period := "1150-1499" if year < 1500 else "1800-2008" if year >= 1800 else None:
            for tokens in conllu.parse(path.read_text(encoding="utf-8")):
                for word in tokens.filter(id=lambda number: isinstance(number, int)):
                    lemma = word["form"] if word["lemma"] == "_" else word["lemma"]
                    values = (word["feats"] or {}) | {"deprel": word["deprel"]}
                    expected.update((lemma, word["upos"], period, *value) for value in values.items())
    profiles = corpus.table("profiles").filter(pl.col("category") != "dependent")
    assert {row[:5]: row[5] for row in profiles.rows()} == expected
    svar = corpus.table("scores").filter(lemma="svar", pos="NOUN")
    assert svar.select("value", "count_before", "total_before", "count_after", "total_after").row(0) == (
        "Plur",
        23,
        26,
        5,
        35,
    )
    order = corpus.table("variable_periods").filter(pl.col("group").is_null(), variable="object order")
    assert order.select("variant", "count").rows() == [("VO", 2508), ("VO", 2508), ("OV", 720), ("OV", 143)]


def test_swedish_novels(corpus, data):
    run(corpus, "sv-novels", data / "sv-novels")
    assert corpus.table("periods").select(pl.sum("texts", "tokens")).row(0) == (161, 6_094_345)
    assert corpus.table("scores").filter(status="changed")["q"].max() <= 0.05
    inte, older, because = corpus.table("variables").head(3).to_dicts()
    assert [row["count"] for row in (inte, older, because)] == [31_594, 30_977, 143]
    assert (round(inte["midpoint"]), round(inte["rate"], 1)) == (1903, 3.7)
    # The spelling reform of 1906 replaced hufvudet with huvudet.
    forms = corpus.table("forms").filter(lemma="huvud", pos="NOUN", form="huvudet")
    assert forms.filter(pl.col("period") > "1910")["count"].sum() > forms["count"].sum() / 2
