"""One real Sparv run, and the real command that serves it."""

import subprocess
import sys
from contextlib import contextmanager
from typing import NamedTuple

import pytest

from sparv_gramprof.synthetic import write_corpus
from tests.awkward import FORMULA, MARKUP
from tests.corpus import Corpus, sentence

VARIABLES = {
    "number": {"variants": {"one": '[feats contains "Number=Sing"]', "many": '[feats contains "Number=Plur"]'}}
}
SETTINGS = {"periods": "40 years", "max_permutations": 2000, "report_words": 12, "review": "review.csv"}


class Served(NamedTuple):
    corpus: Corpus
    address: str
    process: subprocess.Popen


@contextmanager
def serving(corpus):
    command = [sys.executable, "-c", "from sparv_gramprof.cli import main; raise SystemExit(main())"]
    arguments = ["explore", "--no-browser", str(corpus.folder)]
    with subprocess.Popen([*command, *arguments], env=corpus.environment, stdout=subprocess.PIPE, text=True) as process:
        try:
            yield Served(corpus, process.stdout.readline().strip(), process)
        finally:
            process.terminate()
    assert process.returncode == 0


@pytest.fixture(scope="package")
def served(tmp_path_factory, sparv_env):
    corpus = Corpus(tmp_path_factory.mktemp("served"), sparv_env)
    write_corpus(corpus.source, texts=30, length=120, files=2)
    awkward = sentence((FORMULA, FORMULA), (MARKUP, MARKUP), newdoc="awkward", date=1850)
    corpus.write("source/awkward.conllu", awkward)
    corpus.configure(**SETTINGS, variables=VARIABLES)
    corpus.sparv()
    with serving(corpus) as found:
        yield found


@pytest.fixture
def review(served):
    """The table of verdicts, which is removed after the test."""
    yield (path := served.corpus.folder / SETTINGS["review"])
    path.unlink(missing_ok=True)
