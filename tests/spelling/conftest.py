import pytest

from sparv_gramprof import count, score
from tests.spelling.reform import write_reform

SETTINGS = {"periods": "decade", "families": ["morphology", "syntax"], "unit": "text", "alpha": 0.01}


@pytest.fixture(scope="session")
def source(tmp_path_factory):
    return write_reform(tmp_path_factory.mktemp("reform"))


@pytest.fixture(scope="session")
def counts(source):
    return count(source)


@pytest.fixture(scope="session")
def changes(counts):
    return score(counts, **SETTINGS)
