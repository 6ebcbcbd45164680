"""A config means what it says, whatever YAML would guess."""

import pytest
import yaml

from sparv_gramprof import GramprofError, Options
from sparv_gramprof.config.corpus_config import check_language, read_config
from sparv_gramprof.config.experiments import variants
from tests.conftest import ROOT

GUESSED = ["010", "1.10", "12:30", "1_000", "no", "On", "true", "0x1F", "+1", "1e+3", ".inf", "1850-01-01", "null"]


@pytest.fixture
def read(tmp_path):
    def read(text, name="config.yaml"):
        (tmp_path / name).write_text(text, encoding="utf-8")
        return read_config(tmp_path / name)

    return read


@pytest.fixture
def options(read):
    return lambda text: Options.of(read(f"sparv_gramprof: {{{text}}}")["sparv_gramprof"])


@pytest.mark.parametrize("word", GUESSED)
def test_words_and_labels_stay_as_written(options, word):
    found = options(f"where: {{a: {word}, {word} : [{word}]}}, targets: [{word}], periods: {{{word} : [{word}]}}")
    assert (found.where, found.targets, found.periods) == ({"a": word, word: [word]}, (word,), {word: [word]})


def test_other_options_get_their_types(options):
    found = options("sentences: no, min_count: 1_000, seed: 010, alpha: .10, stanza: {gpu: Off, language: no}, unit: ~")
    assert (found.sentences, found.min_count, found.seed, found.alpha, found.unit) == (False, 1000, 10, 0.1, None)
    assert (found.stanza.gpu, found.stanza.language) == (False, "no")
    assert options("korp: {protected: no, attributes: {pos: null}}").sentences
    with pytest.raises(GramprofError, match="min_count must be a whole number, not '12:30'"):
        options("min_count: 12:30")


def test_experiments_are_read_like_the_top_level(options):
    text = "unit: a, experiments: {no: {where: {b: 010}, pool_pos: yes}, 1.10: {grid: {unit: [null, on], seed: [07]}}}"
    runs = variants(options(text))
    assert (runs["no"].where, runs["no"].pool_pos) == ({"b": "010"}, True)
    assert [(name, run.unit) for name, run in runs.items()][1:] == [
        ("1.10-no_unit-seed7", None),
        ("1.10-on-seed7", "on"),
    ]


def test_a_repeated_key_is_refused_at_any_depth_and_in_a_parent(read):
    with pytest.raises(GramprofError, match=r"parent\.yaml:4: `sparv_gramprof` is already on line 1"):
        read("sparv_gramprof:\n  sentences: false\n\nsparv_gramprof:\n  periods: decade\n", "parent.yaml")
    with pytest.raises(GramprofError, match=r"parent\.yaml:4"):
        read("parent: [parent.yaml]")
    with pytest.raises(GramprofError, match=r"config\.yaml:1: `export.default` is already"):
        read("export: {default: [a], 'default': [b]}")


def test_anchors_may_be_merged_and_overridden(read):
    config = read("a: &a {seed: 1, sentences: no}\nsparv_gramprof: {<<: [*a, {sentences: yes}], seed: 2}")
    assert config["sparv_gramprof"] == {"seed": 2, "sentences": False}


@pytest.mark.parametrize("text", ["a: &a [*a]", "a: [", "- a", "a: {<<: 1}", "parent: config.yaml", "parent: nowhere"])
def test_a_faulty_config_is_explained(read, text):
    with pytest.raises(GramprofError):
        read(text)


def test_the_example_configs_mean_what_yaml_says():
    for path in ROOT.glob("corpus_configs/*/config.yaml"):
        ours, plain = read_config(path), yaml.safe_load(path.read_bytes())
        assert Options.of(ours["sparv_gramprof"]) == Options.of(plain["sparv_gramprof"]), path


@pytest.mark.parametrize(("language", "hint"), [("no", "nob for Bokmål"), ("sv", "Write swe"), ("German", "Write deu")])
def test_a_wrong_language_code_gets_the_right_one(read, language, hint):
    with pytest.raises(GramprofError, match=f"(?s)not '{language}'.*{hint}"):
        check_language(read(f"metadata: {{language: {language}}}"))


def test_dates_from_another_yaml_loader_are_text_too():
    settings = yaml.safe_load("periods: {1850-01-01: [1850-01-01, 1899-12-31]}")
    assert Options.of(settings).periods == {"1850-01-01": ["1850-01-01", "1899-12-31"]}
