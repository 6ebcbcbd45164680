"""Several corpora scored together give what one corpus gives."""

import random
import shutil
import subprocess
import sys

import pytest
import yaml
from polars.testing import assert_frame_equal

from sparv_gramprof import GramprofError, Options, count, score
from sparv_gramprof.api.collection import with_included
from sparv_gramprof.synthetic import write_corpus
from sparv_gramprof.workflow.corpora import CorpusDirectory
from sparv_gramprof.writers.tables import write_tsv
from tests.corpus import Corpus, sentence

DOG = sentence("dogs|dog|NOUN|Number=Plur", date=1850)
CAT = sentence("cat|cat|NOUN|Number=Sing", date=1950)


def export(folder, files, **settings):
    """Count some files as a corpus of their own, and return its counts folder."""
    for name, content in files.items():
        (path := folder / "source" / name).parent.mkdir(parents=True, exist_ok=True)
        path.write_text(content, encoding="utf-8")
    counts = with_included(count(folder / "source", **settings), Options.of(settings), folder.name)
    counts.save(folder / "counts")
    return str(folder / "counts")


def include(*folders, own=None, **settings):
    return with_included(own, Options.of({"include": list(folders), **settings}), "all")


def collect(corpus, *arguments, fails=False):
    script = "import sys; from sparv_gramprof.cli import main; sys.exit(main())"
    command = [sys.executable, "-c", script, "collect", *map(str, arguments)]
    done = subprocess.run(command, cwd=corpus.folder, env=corpus.environment, capture_output=True, text=True)
    output = done.stdout + done.stderr
    assert bool(done.returncode) == fails and "Traceback" not in output, output
    return " ".join(output.split())


@pytest.mark.parametrize("seed", [1, 2])
def test_any_split_gives_the_tables_of_one_corpus(tmp_path, seed):
    write_corpus(tmp_path / "whole", texts=24, length=60, files=12, seed=seed)
    shares, lot = [{}, {}, {}], random.Random(seed)
    for number, path in enumerate(lot.sample(sorted((tmp_path / "whole").iterdir()), 12)):
        shares[number % 3][path.name] = path.read_text(encoding="utf-8")
    first, *others = (export(tmp_path / f"c{number}", files) for number, files in enumerate(shares))
    merged = include(*others, own=count(tmp_path / "c0" / "source")) if seed == 1 else include(*others, first)
    together, alone = (score(each, sentences=False) for each in (merged, count(tmp_path / "whole")))
    assert len(alone["scores"]) > 20
    for name in alone.tables:
        assert_frame_equal(together[name], alone[name], check_exact=True)


def test_each_corpus_brings_its_path_attributes_and_its_id(tmp_path):
    old = export(tmp_path / "old", {"a1850.conllu": sentence("dog")}, path_pattern=r"a(?P<date>\d+)")
    new = export(tmp_path / "new", {"1950/a1.conllu": sentence("dog", "dog")}, path_pattern=r"^(?P<date>\d+)/")
    counts = include(old, new)
    assert score(counts, periods="year")["periods"].filter(texts=1).select("period", "tokens").rows() == [
        ("1850", 1),
        ("1950", 2),
    ]
    assert score(counts, period_attribute="corpus")["periods"]["period"].to_list() == ["new", "old"]


def test_files_of_the_same_name_are_different_texts(tmp_path):
    counts = include(export(tmp_path / "a", {"1.conllu": DOG}), export(tmp_path / "b", {"1.conllu": CAT}))
    found = counts.to_frame().filter(category="feats")
    assert [(counts.texts["@date"][text], lemma) for text, lemma in found.select("text", "lemma").rows()] == [
        ("1850", "dog"),
        ("1950", "cat"),
    ]


@pytest.mark.parametrize(
    ("settings", "reason"),
    [
        ({"fold_case": True}, "fold_case: false against true"),
        ({"lemma_attribute": "form"}, "lemma_attribute: lemma against form"),
        ({"targets": ["cat"]}, r"targets: none against \[cat\]"),
        ({"families": ["morphology"]}, r"families: .* against \[morphology\]"),
    ],
)
def test_incompatible_counts_are_refused_with_the_reason(tmp_path, settings, reason):
    one, other = export(tmp_path / "a", {"1.conllu": DOG}), export(tmp_path / "b", {"2.conllu": CAT}, **settings)
    with pytest.raises(GramprofError, match=f"a/counts and .*b/counts .*incompatible.*{reason}"):
        include(one, other)


def test_a_rule_that_only_the_collection_sets_is_refused(tmp_path):
    with pytest.raises(GramprofError, match="fold_case: true against false"):
        include(export(tmp_path / "a", {"1.conllu": DOG}), fold_case=True)


def test_counts_are_never_included_twice(tmp_path):
    one, other = export(tmp_path / "a", {"1.conllu": DOG}), export(tmp_path / "b", {"2.conllu": CAT})
    shutil.copytree(one, tmp_path / "copy")
    include(one, other).save(tmp_path / "both")
    grown = export(tmp_path / "grown", {"1.conllu": DOG, "3.conllu": CAT})
    for again in (one, f"{one}/../counts", tmp_path / "copy", tmp_path / "both", grown):
        with pytest.raises(GramprofError, match="included twice"):
            include(one, again)
    with pytest.raises(GramprofError, match="included twice"):
        include(one, own=count(tmp_path / "a" / "source"))


def test_missing_and_damaged_counts_are_named(tmp_path):
    with pytest.raises(GramprofError, match=r"nowhere.* does not exist"):
        include(tmp_path / "nowhere*")
    folder = export(tmp_path / "a", {"1.conllu": DOG})
    next((tmp_path / "a/counts/cells").iterdir()).write_bytes(b"cut")
    with pytest.raises(GramprofError, match="missing or damaged"):
        include(folder)


def test_a_directory_without_sources_follows_the_counts_that_it_includes(corpus, tmp_path):
    export(tmp_path / "part-a", {"1.conllu": DOG})
    export(tmp_path / "part-b", {"2.conllu": CAT})
    config = {"metadata": {"id": "all"}, "export": {"default": ["sparv_gramprof:scores"]}}
    corpus.write("config.yaml", yaml.safe_dump(config | {"sparv_gramprof": {"include": "../part-*/counts"}}))
    assert "Included the counts of 2 corpora" in corpus.sparv()
    assert sorted(corpus.table("scores")["lemma"]) == ["cat", "dog"]

    export(tmp_path / "part-b", {"2.conllu": CAT.replace("cat", "cow")})
    corpus.sparv()
    assert sorted(corpus.table("scores")["lemma"]) == ["cow", "dog"]


def test_collect_redoes_only_what_failed_or_changed(corpus, tmp_path, sparv_env):
    good, bad = (Corpus(tmp_path / name, sparv_env) for name in ("part one", "part två"))
    for each, text in ((good, DOG), (bad, "1\tbroken\n")):
        each.configure()
        each.write("source/text.conllu", text)
    corpus.configure(include=["../part*"], sections={"export": {"default": ["sparv_gramprof:scores"]}})
    output = collect(corpus, fails=True)
    assert "part två failed" in output and "text.conllu:1" in output and "part one failed" not in output

    bad.write("source/text.conllu", CAT)
    assert "1 of 2 corpora to count" in collect(corpus)
    assert sorted(corpus.table("scores")["lemma"]) == ["cat", "dog"]
    assert collect(corpus) == "Nothing has changed."

    (corpus.export / "scores.tsv").unlink()
    assert "0 of 2 corpora to count" in collect(corpus, "--dry-run")
    shutil.rmtree(good.export / "counts")
    assert collect(corpus, "--dry-run").endswith(f"all to score. {good.folder}")


def test_collect_watches_parents_side_files_and_sources(corpus):
    corpus.write("config.yaml", "parent: ../shared.yaml\nimport: {source_dir: ../texts}")
    states = set()
    for name, content in [
        ("../shared.yaml", "sparv_gramprof: {aliases: ../aliases.txt}"),
        ("../aliases.txt", "a b"),
        ("../texts/1.conllu", DOG),
        ("../shared.yaml", "sparv_gramprof: {aliases: ../aliases.txt, fold_case: true}"),
        ("notes.txt", "This changes nothing."),
    ]:
        corpus.write(name, content)
        states.add(CorpusDirectory(corpus.folder).inputs())
    assert len(states) == 4


def test_collect_watches_inherited_files_and_takes_no_word_for_one(corpus):
    corpus.write("shared.yaml", "sparv_gramprof: {stanza: {dir: models}, experiments: {a: {targets: a.txt}}}")
    own = "{stanza: {workers: 2}, exclude: [., notes], experiments: {b: {}}, korp: {scores: scores.tsv}}"
    corpus.write("config.yaml", f"parent: shared.yaml\nsparv_gramprof: {own}")
    for name, is_watched in {"models/x": True, "a.txt": True, "notes": False, "scores.tsv": False, "2": False}.items():
        before = CorpusDirectory(corpus.folder).inputs()
        corpus.write(name, "x")
        assert (CorpusDirectory(corpus.folder).inputs() != before) == is_watched, name


def test_collect_explains_a_wrong_start(corpus):
    assert "is not a collection" in collect(corpus, fails=True)
    assert "nowhere is not a corpus directory" in collect(corpus, "nowhere", fails=True)
    corpus.configure(include=["../typo"])
    assert "../typo does not exist" in collect(corpus, fails=True)


def test_icepahc_in_four_corpora_scores_as_one(corpus, tmp_path, sparv_env, data, icepahc_counts):
    settings = {"path_pattern": r"(?P<date>\d{4})\.", "periods": ["1150-1499", "1800-2008"]}
    parts = [Corpus(tmp_path / f"part{number}", sparv_env) for number in range(4)]
    for number, part in enumerate(parts):
        part.configure(language="isl", **settings)
        part.source.mkdir()
        for path in sorted((data / "icepahc").iterdir())[number::4]:
            (part.source / path.name).symlink_to(path)
    collect(corpus, *(part.folder for part in parts))
    write_tsv(score(icepahc_counts, **settings)["scores"], tmp_path / "alone.tsv")
    assert (corpus.export / "scores.tsv").read_bytes() == (tmp_path / "alone.tsv").read_bytes()
