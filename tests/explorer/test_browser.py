"""A study in a real browser, against the real server."""

import re
from queue import SimpleQueue
from urllib.parse import urlencode

import polars as pl
import pytest
from playwright.sync_api import expect

from sparv_gramprof.cli.explore import open_browser
from tests.awkward import MARKUP

pytestmark = pytest.mark.xdist_group("explorer")


@pytest.fixture
def explore(browser, served):
    """Open a page. Afterwards, no script may have failed, and no request may have gone elsewhere."""
    context, faults = browser.new_context(permissions=["clipboard-read", "clipboard-write"]), []
    page = context.new_page()
    page.on("pageerror", lambda error: faults.append(error.stack))
    page.on("request", lambda asked: asked.url.startswith((served.address, "data:", "blob:")) or faults.append(asked))

    def open_page(address="", **parameters):
        page.goto(f"{served.address}#/{address}?{urlencode(parameters)}")
        page.wait_for_selector("main[data-page]", state="attached")
        return page

    yield open_page
    assert page.evaluate("window.broken") is None
    context.close()
    assert not faults


def lines_shown(page):
    expect(page.locator("main")).to_have_attribute("data-page", "lines")
    expect(page.locator(".count")).to_have_text(re.compile(r"lines?$"))
    expect(page.locator(".lines-results")).to_have_attribute("aria-busy", "false")
    return int(page.locator(".count").inner_text().split()[-2].replace(",", ""))


def test_the_browser_is_started_without_the_secret_on_its_command_line(browser, served, tmp_path, monkeypatch):
    monkeypatch.setattr("webbrowser.open", (opened := SimpleQueue()).put)
    open_browser(served.address, tmp_path)
    page = browser.new_page()
    page.goto(address := opened.get(timeout=30), wait_until="commit")
    expect(page.get_by_role("link", name="Try a variable")).to_be_visible()
    assert served.address.split("/")[-2] not in address
    page.close()


def test_a_dot_leads_to_its_lines_which_are_sorted_and_saved(explore, served):
    rows = served.corpus.table("profiles").filter(lemma="lass", category="Number", value="Plur")
    page = explore("word", lemma="lass", pos="NOUN", show="Number = Plur")
    page.locator(".stage .plot a").first.click()
    assert lines_shown(page) == rows["count"][0]
    assert set(page.locator(".kwic .line mark").all_inner_texts()) <= {"lasses", "Lasses"}
    page.get_by_role("button", name="After", exact=True).press("Enter")
    expect(page.locator("th.right")).to_have_attribute("aria-sort", "ascending")
    expect(page.locator("th.right button")).to_be_focused()
    after = page.locator(".kwic .line .right").all_inner_texts()
    assert after == sorted(after, key=lambda text: text.lower().split()[:3])
    with page.expect_download() as download:
        page.get_by_role("link", name="Download TSV").click()
    saved = pl.read_csv(download.value.path(), separator="\t")
    assert (len(saved), saved["right"].to_list()[: len(after)]) == (rows["count"][0], after)
    page.locator(".kwic .line button").first.press("Enter")
    expect(page.locator(".kwic .whole:visible")).to_contain_text(saved["author"][0])
    page.get_by_label("Period", exact=True).select_option("")
    expect(page.locator(".count")).to_have_text(f"{rows['count'].sum()} lines")
    page.reload()
    assert lines_shown(page) == rows["count"].sum()


def test_the_bars_and_dots_of_each_chart_have_as_many_lines_as_they_count(explore, served):
    page, table = explore("word", lemma="lass", pos="NOUN"), served.corpus.table
    first = table("periods")["period"][0]
    word = {"lemma": "lass", "period": first}
    form, count = table("forms").filter(**word).select("form", "count").row(0)
    expected = {
        "lass (NOUN)": table("frequencies").filter(**word)["count"].item(),
        f"lass (NOUN) · word = {form}": count,
        "lass (NOUN) · deprel = obj": table("profiles").filter(category="deprel", value="obj", **word)["count"].item(),
    }
    for name, count in expected.items():
        page.locator(f'.plot [aria-label="Lines: {name} · {first.replace("-", "–")}"]').first.click()
        assert lines_shown(page) == count
        page.go_back()
    explore("variable", name="number", variant="many")
    page.locator(".stage .plot a").first.press("Enter")
    shown, text = lines_shown(page), page.locator(".kwic td.text").first.inner_text()
    assert shown == table("variable_texts").filter(variant="many", text=text)["count"].item()
    explore()
    page.locator('.plot [aria-label^="Lines: all tokens"]').first.click()
    assert lines_shown(page) == table("periods")["tokens"][0]


def test_words_beyond_the_report_have_pages_also_on_a_phone(explore, served):
    rare = served.corpus.table("scores").filter(pl.col("tokens") > 1, pos="NOUN").sort("tokens").row(0, named=True)
    page = explore()
    page.set_viewport_size({"width": 375, "height": 700})
    page.locator("#search").fill(rare["lemma"])
    page.locator(".served-words").get_by_role("link", name=f"{rare['lemma']} NOUN", exact=True).click()
    expect(page.locator(".headline")).to_contain_text(rare["lemma"])
    expect(page.locator(".stage .plot svg")).to_be_visible()
    page.get_by_role("link", name=f"All {rare['tokens']} lines").click()
    assert lines_shown(page) == rare["tokens"]
    assert page.evaluate("document.documentElement.scrollWidth") <= 375
    explore("word", lemma=MARKUP)
    page.get_by_role("link", name="Its line", exact=True).click()
    expect(page.locator(".kwic .line mark")).to_have_text(MARKUP)


def test_a_verdict_is_written_shown_and_filtered(explore, review):
    review.write_text("lemma;pos;verdict;note;who\nstab;NOUN;unsure;;me\n")
    page = explore("word", lemma="lass", pos="NOUN")
    page.get_by_label("Your verdict").select_option("real")
    page.get_by_label("Note", exact=True).fill(MARKUP)
    page.keyboard.press("Enter")
    expect(page.locator(".review-note")).to_contain_text(MARKUP)
    expect(page.locator(".title .verdict")).to_contain_text("real")
    assert review.read_text().startswith("lemma;pos;verdict;note;who\nstab;NOUN;unsure;;me\nlass;NOUN;real;")
    review.write_text(edited := review.read_text().replace("real", "by hand"))
    page.get_by_label("Your verdict").select_option("artefact")
    expect(page.get_by_role("alert")).to_contain_text("has changed since this page was loaded")
    assert review.read_text() == edited
    explore("words").reload()
    page.get_by_label("Verdict", exact=True).select_option("by hand")
    expect(page.locator(".ranking .lemma")).to_have_text(["lass"])


def test_a_variable_is_tried_and_copied_and_the_run_is_described(explore, served):
    page = explore("try")
    page.get_by_label("Name", exact=True).fill("girls")
    page.get_by_label("Its words or query").first.fill('[lemma="lass"')
    page.keyboard.press("Enter")
    expect(page.get_by_role("alert")).to_contain_text("girls")
    page.get_by_label("Variant", exact=True).first.fill("lass")
    page.get_by_label("Its words or query").first.fill('[lemma="lass"]')
    page.get_by_label("Its words or query").last.fill("the, a")
    page.keyboard.press("Enter")
    page.get_by_role("button", name="Copy for the config").click()
    expect(page.get_by_text("Copied.")).to_be_visible()
    assert page.evaluate("navigator.clipboard.readText()").startswith("    girls:\n      variants:\n        lass: '[")
    page.reload()
    page.get_by_label("Show", exact=True).select_option("lass")
    page.get_by_role("link", name="All lines of “lass”").click()
    assert lines_shown(page) == served.corpus.table("scores").filter(lemma="lass")["tokens"].item()
    page.get_by_role("link", name="Methods").click()
    expect(page.locator("p.methods")).to_contain_text("in 3 periods")
    expect(page.locator("pre")).to_contain_text("@inproceedings{giulianelli2021")
