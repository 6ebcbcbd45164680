"""The manual agrees with the code, and the promise about exported counts holds."""

import re

from sparv_gramprof import Counts, score
from sparv_gramprof.config.reference import reference
from sparv_gramprof.model.changes import SCHEMAS
from sparv_gramprof.model.variables import VARIABLE_SCHEMAS
from tests.conftest import ROOT

PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").glob("*.md"))]


def test_the_option_reference_is_current():
    assert (ROOT / "docs/options.md").read_text(encoding="utf-8") == "\n".join(reference()) + "\n", "run `make docs`"


def test_links_lead_somewhere():
    broken = []
    for page in PAGES:
        for file, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text(encoding="utf-8")):
            target = page.parent / (file or page.name)
            headings = re.findall(r"^#+ (.*)", target.read_text(encoding="utf-8"), re.M) if anchor else []
            anchors = {"", *(re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings)}
            broken += [] if target.exists() and anchor in anchors else [(page.name, file, anchor)]
    assert broken == []


def test_every_table_is_described():
    manual = "".join(page.read_text(encoding="utf-8") for page in PAGES)
    assert [name for name in SCHEMAS | VARIABLE_SCHEMAS if f"{name}.tsv" not in manual] == []


def test_counts_in_format_1_open_whole():
    counts = Counts.load(ROOT / "tests/counts-format-1")
    assert counts.texts.select("name", "tokens", "@date").rows() == [("early", 3, "1800"), ("late", 2, "1900")]
    profiles = score(counts, periods="century")["profiles"].filter(lemma="dog", category="Number")
    assert profiles.select("period", "value", "count").rows() == [("1800-1899", "Plur", 2), ("1900-1999", "Sing", 1)]
