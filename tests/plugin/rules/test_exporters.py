"""Plain `sparv run`: never stale, never damaging, and reading no more than it must."""

import os
import shutil
import signal
import subprocess
import sys
import time

import pytest

from sparv_gramprof import Counts
from sparv_gramprof.cli.sparv_command import SPARV
from sparv_gramprof.synthetic import write_corpus
from tests.corpus import Corpus, sentence


@pytest.fixture
def small(corpus):
    write_corpus(corpus.source, texts=12, length=40)
    corpus.configure(periods=["1800-1859", "1860-1919"])
    return corpus


def clean_exports(corpus):
    copy = corpus.folder.with_name("clean")
    shutil.rmtree(copy, ignore_errors=True)
    shutil.copytree(corpus.folder, copy, ignore=shutil.ignore_patterns("export", "sparv-workdir", ".snakemake"))
    clean = Corpus(copy, corpus.environment)
    clean.sparv()
    return clean.exports()


def test_changed_settings_read_no_source_and_give_what_a_clean_run_gives(small):
    small.write("parent.yaml", "sparv_gramprof: {periods: 20 years}")
    small.configure(sections={"parent": "parent.yaml"})
    output = small.sparv()
    assert "Read 12 of 12" in output and "export/sparv_gramprof/" in output
    first = small.exports()
    assert "Nothing to be done" in small.sparv()
    small.write("parent.yaml", "sparv_gramprof: {periods: century, method: paper, experiments: {a: {filter: 0}}}")
    assert "Read 0 of 12" in small.sparv()
    assert small.exports() == clean_exports(small) != first
    small.write("parent.yaml", "sparv_gramprof: {periods: 20 years}")
    small.sparv()
    assert small.exports() == first


def test_unlisted_words_are_told_without_a_warning(small):
    small.configure(periods="century", min_listed=100, labels="top")
    output = small.sparv("run", "sparv_gramprof:scores")
    assert "(see min_listed)" in output and "WARNING" not in output


def test_changed_sources_are_the_only_ones_read(small):
    small.sparv()
    small.write("source/later/new.conllu", sentence("new", date=1900))
    assert "Read 1 of 13" in small.sparv()
    replaced = small.source / "synthetic-01.conllu"
    before = replaced.stat()
    replaced.write_text(replaced.read_text().replace("lass", "lady"))
    os.utime(replaced, ns=(before.st_atime_ns, before.st_mtime_ns))
    (small.source / "synthetic-02.conllu").unlink()
    assert "Read 1 of 12" in small.sparv()
    assert small.exports() == clean_exports(small)


def test_a_changed_target_file_and_deleted_or_damaged_files_are_noticed(small):
    small.configure(periods="century", targets="targets.txt")
    small.write("targets.txt", "lass\n")
    small.sparv()
    small.write("targets.txt", "stab\nnowhere\n")
    output = small.sparv()
    assert "not in the corpus (1): nowhere" in output and "Read 0 of 12" in output
    assert small.table("scores")["lemma"].to_list() == ["stab", "nowhere"]
    whole = small.exports()
    (small.export / "profiles.tsv").unlink()
    next((small.export / "counts" / "cells").iterdir()).write_bytes(b"damaged")
    next(small.folder.glob("sparv-workdir/*.cache/tokens-*/*.parquet")).write_bytes(b"damaged")
    assert "Read 12 of 12" in small.sparv()
    assert small.exports() == whole


def test_errors_are_plain_and_leave_earlier_exports_whole(small):
    small.sparv()
    whole = small.exports()
    small.configure(perods="decade")
    assert "Did you mean 'periods'?" in small.sparv(fails=True)
    small.configure()
    small.write("source/bad.conllu", "1\ta\tb\n")
    assert "source/bad.conllu:1: expected 10 tab-separated columns, found 3" in small.sparv(fails=True)
    assert small.exports() == whole


def kill_when_changed(corpus, observe):
    """Start a run, and kill it as soon as something that can be observed has changed."""
    before, process, deadline = observe(), corpus.start(), time.monotonic() + 600
    while observe() == before and process.poll() is None and time.monotonic() < deadline:
        time.sleep(0.001)
    os.killpg(process.pid, signal.SIGKILL)
    process.communicate()
    assert process.returncode == -signal.SIGKILL and observe() != before


def test_killed_runs_damage_nothing(small):
    small.sparv()
    old = small.exports()
    small.configure(periods="20 years", fold_case=True)
    new = clean_exports(small)

    def counting():
        return set(small.folder.glob("sparv-workdir/sparv_gramprof.cache/*"))

    def writing():
        return set(small.export.glob(".*/*.tsv"))

    def replacing():
        return (small.export / "scores.tsv").read_bytes()

    for observe in (counting, writing, replacing):
        kill_when_changed(small, observe)
        now = small.exports()
        assert all(now[name] in (old[name], new[name]) for name in old.keys() & new.keys())
        assert Counts.load(small.export / "counts").texts["tokens"].sum() > 0
        small.sparv("run", "--unlock")
    small.sparv()
    assert small.exports() == new


def test_a_failed_write_damages_nothing(small):
    small.sparv()
    whole = small.exports()
    small.configure(periods="decade")
    limited = ["bash", "-c", 'trap "" XFSZ; ulimit -f 64; exec "$@"', "-", *SPARV, "run"]
    done = subprocess.run(limited, cwd=small.folder, env=small.environment, capture_output=True, text=True)
    assert done.returncode and "Check the free space" in done.stdout and "Traceback" not in done.stdout
    assert small.exports() == whole


def test_any_language_and_mixed_compression(small):
    subprocess.run([sys.executable, "-m", "gzip", small.source / "synthetic-01.conllu"], check=True)
    (small.source / "synthetic-01.conllu").unlink()
    small.configure(language="got", periods="century")
    assert "Read 12 of 12" in small.sparv("run", "sparv_gramprof:scores")
    assert not (small.export / "counts").exists() and not (small.export / "report.html").exists()
    small.configure(language="got", periods="50 years")
    assert "The tables are from an earlier run" in small.sparv("run", "sparv_gramprof:report")


def test_forbidding_sentences_also_removes_earlier_exports_that_quote_them(small):
    small.configure(periods="century", targets=["lass"])
    small.sparv()
    small.configure(periods="century", targets=["lass"], sentences=False)
    small.sparv("run", "sparv_gramprof:scores")
    assert {"examples.tsv", "report.html", "scores.xlsx"}.isdisjoint(small.exports())
    assert "scores.tsv" in small.exports()
