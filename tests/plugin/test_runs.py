"""Plain `sparv run`: never stale, never damaging, and reading no more than it must."""

import csv
import os
import random
import shutil
import signal
import subprocess
import sys
import time

import pandas as pd
import polars as pl
import pytest

from sparv_gramprof import Counts, GramprofError, Options, count, score
from sparv_gramprof.cli.sparv_command import SPARV
from sparv_gramprof.config.declare import declared
from sparv_gramprof.synthetic import write_corpus
from sparv_gramprof.writers.tables import write_tsv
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
    assert "not in the corpus (1): nowhere" in small.sparv()
    assert small.table("scores")["lemma"].to_list() == ["stab", "nowhere"]
    whole = small.exports()
    (small.export / "profiles.tsv").unlink()
    next((small.export / "counts" / "cells").iterdir()).write_bytes(b"damaged")
    next(small.folder.glob("sparv-workdir/*.cache/*/*.parquet")).write_bytes(b"damaged")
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


def test_killed_runs_damage_nothing(small):
    start = time.monotonic()
    small.sparv()
    duration, old = time.monotonic() - start, small.exports()
    small.configure(periods="20 years", fold_case=True)
    new, chance = clean_exports(small), random.Random(1)
    for _ in range(3):
        process = small.start()
        try:
            process.communicate(timeout=duration * chance.uniform(0.5, 1))
        except subprocess.TimeoutExpired:
            os.killpg(process.pid, signal.SIGKILL)
            process.communicate()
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


def test_sparv_describes_every_option(small):
    output = small.sparv("modules", "sparv_gramprof")
    assert [key for key, _ in declared(Options) if f"sparv_gramprof.{key} " not in output] == []


def test_tables_are_read_back_exactly(tmp_path):
    lemmas = ['"', 'a"b', "#", "NA", "null", "a b", "'", "=1+1", "\\", "0012"]
    (tmp_path / "a.conllu").write_text("".join(sentence(*zip(lemmas), date=year) for year in (1800, 1900)))
    write_tsv(score(count(tmp_path))["scores"], path := tmp_path / "scores.tsv")
    with path.open(newline="") as file:
        assert sorted(row["lemma"] for row in csv.DictReader(file, delimiter="\t")) == sorted(lemmas)
    assert sorted(pd.read_csv(path, sep="\t", keep_default_na=False)["lemma"]) == sorted(lemmas)
    assert sorted(pl.read_csv(path, separator="\t")["lemma"]) == sorted(lemmas)


def test_counts_open_whole_or_not_at_all(synthetic_counts, tmp_path):
    synthetic_counts.save(tmp_path)
    assert Counts.load(tmp_path).to_frame().equals(synthetic_counts.to_frame())
    next((tmp_path / "entries").iterdir()).unlink()
    with pytest.raises(GramprofError, match="missing or damaged"):
        Counts.load(tmp_path)


def test_loading_the_plugin_imports_nothing_heavy():
    heavy = {"numpy", "polars", "scipy", "stanza", "sparv.api.util"}
    script = f"import sys, sparv_gramprof.plugin; print({heavy} & sys.modules.keys())"
    assert subprocess.run([sys.executable, "-c", script], capture_output=True, text=True).stdout == "set()\n"


def test_forbidding_sentences_also_removes_earlier_exports_that_quote_them(small):
    small.configure(periods="century", targets=["lass"])
    small.sparv()
    small.configure(periods="century", targets=["lass"], sentences=False)
    small.sparv("run", "sparv_gramprof:scores")
    assert {"examples.tsv", "report.html", "scores.xlsx"}.isdisjoint(small.exports())
    assert "scores.tsv" in small.exports()
