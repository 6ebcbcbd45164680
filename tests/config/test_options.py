"""Options as users type them."""

from pathlib import Path

import pytest
import yaml

from sparv_gramprof import GramprofError, Options
from sparv_gramprof.core.wordlists import read_rows


def test_a_method_is_a_bundle_whose_options_can_be_set_alone():
    options = Options.of({"method": "paper", "filter": 0})
    assert (options.distance, options.filter) == ("cosine", 0)
    assert options.override({"method": "calibrated"}).distance == "corrected"
    assert options.override({"filter": None}).filter == 5


def test_values_are_read_as_they_were_meant():
    options = Options.of(yaml.safe_load("{alpha: 1e-3, strata: genre, reference: 1800, targets: [1984, a], unit: }"))
    assert (options.alpha, options.strata, options.reference) == (0.001, ("genre",), "1800")
    assert (options.targets, options.unit) == (("1984", "a"), None)


@pytest.mark.parametrize(
    ("config", "message"),
    [
        ("min_cuont: 3", "(?s)sparv_gramprof.min_cuont is not an option.*Did you mean 'min_count'"),
        ("gold: {grade: a}", "Did you mean 'gold.graded'"),
        ("gold: a.tsv", "sparv_gramprof.gold must be a mapping"),
        ("method: papre", "method must be calibrated or paper"),
        ("min_count: 0", "at least 1"),
        ("min_count: 2.5", "a whole number"),
        ("alpha: .nan", "a number"),
        ("targets: [yes, no]", "put such words in quotes"),
    ],
)
def test_wrong_values_are_explained(config, message):
    with pytest.raises(GramprofError, match=message):
        Options.of(yaml.safe_load(config))


def test_a_protected_corpus_is_quoted_only_on_request():
    protected = {"korp": {"protected": True}}
    assert Options.of({}).sentences and Options.of(protected | {"sentences": True}).sentences
    assert not Options.of(protected).sentences and not Options.of({}).override(protected).sentences


def test_a_tilde_that_names_no_home_is_part_of_a_file_name(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("HOME", str(tmp_path))
    options = Options.of({"targets": "~$targets.txt", "aliases": "~/aliases.txt", "include": "~$other"})
    assert options.files == [Path("~$targets.txt"), tmp_path / "aliases.txt", Path("~$other")]
    Path("~$targets.txt").write_text("stab")
    assert read_rows("~$targets.txt")[0].cells == ["stab"]
