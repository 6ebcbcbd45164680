import os
from pathlib import Path

import pytest

from sparv_gramprof import count, score
from sparv_gramprof.cli.sparv_command import private_setup
from sparv_gramprof.synthetic import write_corpus
from tests.browser import browser, browsers, visit  # noqa: F401
from tests.corpus import Corpus
from tests.replies import SETTINGS, write_replies

ROOT = Path(__file__).parent.parent
SLOW_FIXTURES = {"sparv_env", "data", "browser", "server"}


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Mark the tests that use Sparv, real data, the browser or the database. `make quick` leaves them out."""
    for item in items:
        if SLOW_FIXTURES.intersection(item.fixturenames):
            item.add_marker(pytest.mark.slow)


@pytest.fixture(scope="session")
def data():
    """The folder with real corpora and gold labels."""
    if not os.environ.get("GRAMPROF_DATA"):
        pytest.skip("set GRAMPROF_DATA to a folder with the real corpora (see docs/development.md)")
    return Path(os.environ["GRAMPROF_DATA"]).absolute()


@pytest.fixture(scope="session")
def sparv_env(tmp_path_factory):
    """An environment with a Sparv setup of its own, which runs this checkout."""
    return private_setup(tmp_path_factory.mktemp("sparv")) | {"PYTHONPATH": str(ROOT), "COLUMNS": "500"}


@pytest.fixture
def corpus(tmp_path, sparv_env):
    """An empty corpus directory."""
    return Corpus(tmp_path / "corpus", sparv_env)


@pytest.fixture(scope="session")
def synthetic(tmp_path_factory):
    """A folder with the demo's synthetic corpus."""
    folder = tmp_path_factory.mktemp("synthetic")
    write_corpus(folder)
    return folder


@pytest.fixture(scope="session")
def synthetic_counts(synthetic):
    return count(synthetic)


@pytest.fixture(scope="session")
def replies_counts(tmp_path_factory):
    return count(write_replies(tmp_path_factory.mktemp("replies")))


@pytest.fixture(scope="session")
def replies(replies_counts):
    """The results for the corpus of `tests/replies.py`."""
    return score(replies_counts, **SETTINGS)


@pytest.fixture(scope="session")
def icepahc_counts(data):
    return count(data / "icepahc")
