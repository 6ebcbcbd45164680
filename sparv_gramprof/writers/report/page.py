"""Putting the page together."""

import base64
from collections.abc import Mapping
from pathlib import Path

from jinja2 import Environment, StrictUndefined

from sparv_gramprof.model.changes import Changes
from sparv_gramprof.writers.prose.senses import described_senses
from sparv_gramprof.writers.prose.story import tell
from sparv_gramprof.writers.prose.summary import summarise
from sparv_gramprof.writers.prose.variable_story import tell_variable
from sparv_gramprof.writers.report.payload import blocks
from sparv_gramprof.writers.shortlist import IS_FINDING

_FOLDER = Path(__file__).parent
_SCRIPTS = [
    *("dom", "names", "hooks", "data", "badges", "terms", "review", "search"),
    *(
        f"charts/{name}"
        for name in ("figure", "saving", "timeline", "shares", "frequencies", "curves", "rows", "sparkline")
    ),
    *(f"word/{name}" for name in ("senses", "stage", "evidence", "sentences", "profile", "forms", "subsets", "page")),
    *(f"pages/{name}" for name in ("trends", "groups", "reforms", "variables", "corpus", "overview")),
    *(f"pages/{name}" for name in ("filters", "columns", "ranking", "experiments")),
    "app",
]
"""They are joined into one module, in this order, and so share their top-level names."""
_WITHOUT_SCRIPTS = 30


def page(changes: Changes, most: int, embedded: bool = False, served: Mapping[str, str] | None = None) -> str:
    """Return the report with at most `most` words. An embedded one shows only its first word's story and chart.

    A page that is `served` gets a further `script` and `style`, and may ask its server for more.
    """
    template = Environment(autoescape=True, undefined=StrictUndefined).from_string(_text("page.html"))
    findings = changes["scores"].filter(IS_FINDING | embedded).head(_WITHOUT_SCRIPTS)
    variables = [tell_variable(changes, name)[0] for name in changes.run.get("variables", ())]
    senses = described_senses(changes)
    return template.render(
        summary=summarise(changes),
        notes=changes.notes,
        stories=[*variables, *(tell(row, changes.run, senses) for row in findings.iter_rows(named=True))],
        blocks=blocks(changes, most),
        embedded=embedded,
        served=served,
        scripts=_SCRIPTS,
        text=_text,
        font=_font,
    )


def _text(name: str) -> str:
    return (_FOLDER / name).read_text(encoding="utf-8")


def _font(name: str) -> str:
    data = base64.b64encode((_FOLDER / "vendor" / f"{name}-wght-normal.woff2").read_bytes())
    return f"url(data:font/woff2;base64,{data.decode()})"
