"""The methods paragraph says what this run did, and nothing else."""

import re

import pytest
import yaml

import sparv_gramprof as gramprof
from tests.conftest import ROOT
from tests.variables import planted

TESTED = {"periods": "20 years", "unit": "text", "max_permutations": 200}


@pytest.fixture(scope="module")
def counts(tmp_path_factory):
    planted.write_planted(folder := tmp_path_factory.mktemp("planted"))
    return gramprof.count(folder, families=["morphology", "syntax", "dependent", "function", "filler"])


@pytest.mark.slow
@pytest.mark.parametrize(
    ("settings", "said", "unsaid", "cited"),
    [
        (
            TESTED | {"alpha": 0.01, "strata": ["genre"], "variables": {"negation": planted.NEGATION}},
            ["4,800 tokens in 40 texts, in 7 periods", "whole texts between the periods within each genre", "of 1%"],
            ["Sparv (", "respellings", "left out", "cosine"],
            ["benjamini1995", "genovese2006", "truong2020"],
        ),
        (
            {"method": "paper", "periods": "20 years", "where": {"genre": "law"}},
            ["left out 20 texts", "first period was compared with the last", "cosine", "maximum", "not tested"],
            ["permuting", "dependents", "false discovery"],
            ["truong2020"],
        ),
        (
            TESTED | {"method": "semantic", "targets": ["se"], "period_attribute": "genre", "periods": None},
            ["2 groups by genre", "1 target word,", "overlap", "sum of the squares"],
            ["weighted", "dated", "morphological"],
            ["benjamini1995"],
        ),
    ],
)
def test_the_paragraph_follows_the_settings(counts, settings, said, unsaid, cited):
    citation = gramprof.cite(gramprof.score(counts, **settings))
    assert [words for words in [*said, *unsaid] if words in citation.paragraph] == said
    assert re.findall(r"@\w+\{(\w+),", citation.bibtex) == ["gramprof", "giulianelli2021", *cited]
    assert citation.bibtex.count("{") == citation.bibtex.count("}")


def test_the_citation_file_has_this_version():
    assert yaml.safe_load((ROOT / "CITATION.cff").read_bytes())["version"] == gramprof.__version__
