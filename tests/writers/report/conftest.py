import dataclasses

import pytest

import sparv_gramprof as gramprof
from tests.browser import launcher
from tests.replies import RARE


@pytest.fixture(scope="package")
def browsers():
    with launcher() as launch:
        yield launch


@pytest.fixture(scope="package")
def replies_html(replies):
    """A report that has no room for the rare words."""
    settings = replies.run["settings"] | {"report_words": len(replies["scores"]) - len(RARE)}
    run = replies.run | {"corpus": {"name": "Replies"}, "settings": settings}
    return gramprof.report(dataclasses.replace(replies, run=run)).html
