"""Reports of runs against gold labels."""

import dataclasses
import json

import polars as pl
import pytest
from playwright.sync_api import expect

import sparv_gramprof as gramprof
from tests.browser import drawn, in_both

pytestmark = [pytest.mark.xdist_group("browser"), in_both]
PREFIX = "grid-bundles-cosine-universal-average-change_point-filter-"


@pytest.fixture(scope="module")
def counted_elsewhere(tmp_path_factory):
    """Profiles as the paper's authors publish them: without texts, parts of speech or other words."""
    folder, words = tmp_path_factory.mktemp("profiles"), [f"word{number}" for number in range(12)]
    for period in (1, 2):
        plurals = {word: {"Number=Sing": 50, "Number=Plur": 5 + 4 * i * (period - 1)} for i, word in enumerate(words)}
        for kind in ("morph", "synt", "reverse_synt"):
            profiles = plurals if kind == "morph" else {word: {"obj": 20} for word in words}
            (folder / f"corpus{period}_{kind}.json").write_text(json.dumps(profiles))
    gold = tmp_path_factory.mktemp("gold") / "graded.txt"
    gold.write_text("".join(f"{word}\t{i}\n" for i, word in enumerate(words)))
    settings = {"path_pattern": r"^(?P<period>corpus\d)", "period_attribute": "period", "method": "paper"}
    settings |= {"gold": {"graded": gold, "resamples": 100}, "experiments": {"jsd": {"distance": "jsd"}}}
    return gramprof.score(gramprof.count(folder, "profiles_json", **settings), **settings)


def test_the_overview_claims_only_what_was_measured(visit, counted_elsewhere):
    page = visit(gramprof.report(counted_elsewhere).html)
    assert drawn(page) > 1
    text = page.locator("main").inner_text()
    assert "The strongest changes" in text
    assert not any(claim in text for claim in ("word class", "One text", "2 texts", "have a lemma"))


def test_many_experiments_are_sorted_named_in_full_and_all_there(visit, counted_elsewhere):
    tables, rho = dict(counted_elsewhere.tables), pl.Series([(number * 7 % 720) / 1000 for number in range(720)])
    for name, column in (("evaluation", "value"), ("experiments", "spearman")):
        table = tables[name].with_columns(pl.lit(0.1).alias(column))
        many = table.filter(experiment="jsd")[[0] * 720]
        many = many.with_columns(
            rho.alias(column), experiment=pl.Series([f"{PREFIX}{number}" for number in range(720)])
        )
        tables[name] = pl.concat([many, table])
    page = visit(gramprof.report(dataclasses.replace(counted_elsewhere, tables=tables)).html, "experiments")
    drawn(page)
    best = f"{PREFIX}{rho.arg_max()}"
    expect(page.locator(".best-settings strong")).to_have_text(best)
    expect(page.locator(".experiments tbody tr")).to_have_count(722)
    expect(page.locator(".experiments tr", has=page.locator(".best")).locator("td").first).to_have_text(best)
    card = page.locator(".card", has_text="Spearman").first
    names = card.locator("[aria-label=text]").first.locator("text").all_text_contents()
    assert names[0] == f"{best} (best)" and len(set(names)) == len(names)
    assert {"default", "baseline:frequency"} <= set(names)
    expect(card).to_contain_text("the best 12 of 722 experiments")
