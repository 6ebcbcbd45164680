import pytest

import sparv_gramprof as gramprof
from tests.embeddings.planes import SETTINGS, TARGETS, write_planes


@pytest.fixture(scope="session")
def planes(tmp_path_factory):
    return gramprof.count(write_planes(tmp_path_factory.mktemp("planes")))


@pytest.fixture(scope="session")
def meanings(planes):
    return gramprof.score(planes, targets=TARGETS, **SETTINGS)
