"""A disk that fills up at any point of a run. It is a small file system that only the test's own process sees."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from sparv_gramprof import Counts, GramprofError, Options
from sparv_gramprof.api.exporting import export
from sparv_gramprof.readers.sources import find_sources
from sparv_gramprof.synthetic import write_corpus
from tests.conftest import ROOT

MOUNTED = ["unshare", "-rm", "sh", "-c", 'mount -t tmpfs -o size=16m none "$0" && exec "$@"']


def run(source, folder, **settings):
    options, corpus = Options.of(settings), {"id": "test"}
    places = {"folder": folder / "export", "cache": folder / "cache"}
    groups = ["counts", "scores", "report"]
    export(find_sources(source, "conllu", options), options, groups, corpus=corpus, **places, progress=lambda *_: None)


def exports(folder):
    files = (path.relative_to(folder) for path in (folder / "export").rglob("*") if path.is_file())
    return {path: (folder / path).read_bytes() for path in files if not path.parts[1].startswith(".")}


def fill_up_in_steps(source, disk):
    new_settings = {"periods": "20 years", "exclude": ["stab"], "lemma_attribute": "form"}
    run(source, source.parent / "clean", **new_settings)
    new, failed = exports(source.parent / "clean"), []
    for free in (0, 60_000, 200_000, 500_000, 900_000, 1_300_000, 1_800_000):
        run(source, disk / "corpus", periods="century")
        old = exports(disk / "corpus")
        (disk / "ballast").write_bytes(bytes(shutil.disk_usage(disk).free - free))
        try:
            run(source, disk / "corpus", **new_settings)
        except GramprofError as error:
            assert "No space left" in str(error) and "Check the free space" in str(error), error
            failed.append(free)
        now = exports(disk / "corpus")
        assert all(now[path] in (old.get(path), new.get(path)) for path in now)
        assert old.keys() & new.keys() <= now.keys()
        assert Counts.load(disk / "corpus/export/counts").texts["tokens"].sum() > 0
        (disk / "ballast").unlink()
        run(source, disk / "corpus", **new_settings)
        assert exports(disk / "corpus") == new
    assert len(failed) >= 4, failed


@pytest.mark.slow
def test_a_full_disk_damages_nothing_and_the_next_run_equals_a_clean_one(tmp_path):
    (disk := tmp_path / "disk").mkdir()
    if not shutil.which("unshare") or subprocess.run([*MOUNTED, disk, "true"]).returncode:
        pytest.skip("this user may not mount a file system of their own")
    write_corpus(tmp_path / "source", texts=12, length=40)
    command = [*MOUNTED, disk, sys.executable, "-m", __name__, tmp_path / "source", disk]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr


if __name__ == "__main__":
    fill_up_in_steps(*map(Path, sys.argv[1:]))
