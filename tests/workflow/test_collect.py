"""`gramprof collect` and its workflow."""

import shutil
import subprocess
import sys

import pytest

from sparv_gramprof import score
from sparv_gramprof.workflow.corpora import CorpusDirectory
from sparv_gramprof.writers.tables import write_tsv
from tests.collection.test_including import CAT, DOG
from tests.corpus import Corpus


def collect(corpus, *arguments, fails=False):
    script = "import sys; from sparv_gramprof.cli import main; sys.exit(main())"
    command = [sys.executable, "-c", script, "collect", *map(str, arguments)]
    done = subprocess.run(command, cwd=corpus.folder, env=corpus.environment, capture_output=True, text=True)
    output = done.stdout + done.stderr
    assert bool(done.returncode) == fails and "Traceback" not in output, output
    return " ".join(output.split())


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


def test_collect_refuses_a_repeated_key_in_the_collection_or_in_a_corpus(corpus, tmp_path, sparv_env):
    part = Corpus(tmp_path / "part", sparv_env)
    twice = "sparv_gramprof: {sentences: false, include: ../part}\nsparv_gramprof: {periods: decade}\n"
    for each in (corpus, part):
        each.write("config.yaml", twice)
    assert "corpus/config.yaml:2: `sparv_gramprof` is already on line 1" in collect(corpus, fails=True)
    corpus.configure(include="../part")
    assert "part/config.yaml:2: `sparv_gramprof` is already on line 1" in collect(corpus, fails=True)


@pytest.mark.parametrize("account", ["naiss2024-5-07", "2024-22-123"])
def test_resources_reach_slurm_as_they_were_typed(corpus, tmp_path, sparv_env, account):
    """Slurm's commands are stand-ins. `sbatch` notes its arguments and refuses the job."""
    Corpus(tmp_path / "part", sparv_env).configure()
    corpus.configure(include="../part")
    scripts = {"sbatch": f'echo "$@" > {tmp_path}/submitted; exit 1', "sacctmgr": f"echo {account}", "sacct": ""}
    for name, script in scripts.items():
        corpus.write(f"bin/{name}", f"#!/bin/sh\n{script}\n").chmod(0o755)
    corpus.environment = sparv_env | {"PATH": f"{corpus.folder}/bin:{sparv_env['PATH']}", "USER": "someone"}
    resources = [f"slurm_account={account}", "slurm_partition=010", "count:runtime=2h", "slurm_extra='--qos=a-1'"]
    collect(corpus, "--slurm", *(f"--resource={each}" for each in [*resources, "score:mem_mb=1"]), fails=True)
    assert (
        f"-A {account} -p 010 -t 120 --mem 16000 --cpus-per-task=4 --qos=a-1 " in (tmp_path / "submitted").read_text()
    )
