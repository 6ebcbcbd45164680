"""The list of words: search, filters, order and the reader's place."""

import dataclasses
import re

import polars as pl
import pytest
from playwright.sync_api import expect

import sparv_gramprof as gramprof
from tests.browser import PHONE, in_both, listed
from tests.replies import RARE

pytestmark = [pytest.mark.xdist_group("browser"), in_both]


def report_with(changes, **columns):
    scores = changes["scores"].with_columns(**columns)
    return gramprof.report(dataclasses.replace(changes, tables={**changes.tables, "scores": scores})).html


def test_dates_filter_and_shifts_sort_by_size(visit, replies):
    after = pl.col("lemma").replace_strict({"reply": 0.7, "hat": 0.1, "see": 0.4}, default=0.5)
    page = visit(report_with(replies, share_before=0.5, share_after=after), "words", status="changed")
    page.get_by_role("button", name="Share").click()
    assert listed(page) == ["hat", "reply", "see"]
    page.get_by_label("From", exact=True).select_option(label="1820–1839")
    page.get_by_label("To", exact=True).select_option(label="1860–1879")
    page.reload()
    expect(page.locator(".ranking .lemma")).to_have_text(["hat"])
    expect(page.get_by_label("To", exact=True)).to_have_value("1860-1879")


def test_enter_opens_the_exact_match_or_the_lemma_of_a_form(visit, replies_html):
    page = visit(replies_html, "words", sort="tokens", order="descending")
    for typed, first, opened in [("reply", "counterreply", "reply NOUN"), ("Replies", "reply", "reply NOUN")]:
        page.locator("#search").fill(typed)
        expect(page.locator(".ranking .lemma").first).to_have_text(first)
        page.keyboard.press("Enter")
        expect(page.locator("h1")).to_have_text(opened)
        page.go_back()
        expect(page.locator("#search")).to_have_value(typed)
    expect(page.locator(".found")).to_have_text("“Replies” is a form of reply NOUN.")
    page.locator("#search").fill("house")
    page.keyboard.press("Enter")
    expect(page.locator("h1")).to_have_text("house NOUN")


def test_a_hidden_word_is_explained_with_a_way_out(visit, replies_html):
    page = visit(replies_html, "words", status="changed", q="counterreply")
    expect(page.locator(".found")).to_contain_text("counterreply NOUN is hidden by the filter Status")
    page.get_by_role("link", name="Search without filters").click()
    expect(page.locator(".ranking .lemma")).to_have_text(["counterreply"])
    page.locator("#search").fill(RARE[0])
    expect(page.locator(".notes")).to_contain_text("It may be among the words that are left out")


def test_a_list_agrees_with_its_tile_or_says_why_not(visit, replies_html, replies):
    page = visit(replies_html)
    for status, count in replies["scores"]["status"].value_counts().rows():
        page.locator(f".tile.{status}", has_text=str(count)).click()
        if status == "too_rare":
            expect(page.locator(".found")).to_contain_text(f"lists none of the {count} words with this status")
        else:
            expect(page.locator(".count")).to_have_text(re.compile(f"^{count} words?$"))
        page.go_back()
    expect(page.locator(".tile.too_rare")).to_contain_text("none listed here")


def test_own_change_is_of_changed_words_and_has_its_own_category(visit, replies):
    is_own = pl.col("lemma").is_in(["hat", "counterreply"])
    html = report_with(replies, origin=pl.when(is_own).then(pl.lit("own")), own_category=pl.lit("deprel"))
    page = visit(html, "words", origin="own")
    assert listed(page) == ["hat"]
    page.get_by_label("Category").select_option("Number")
    assert listed(page) == []
    page.get_by_label("Category").select_option("deprel")
    expect(page.locator("td.what")).to_contain_text("own change in deprel")


@pytest.mark.parametrize("screen", [PHONE, {"width": 820, "height": 1100}], ids=["phone", "tablet"])
def test_a_small_screen_shows_every_column_and_can_sort(visit, replies_html, screen):
    page = visit(replies_html, "words", status="changed")
    page.set_viewport_size(screen)
    page.get_by_label("Sort by").select_option(label="When, ascending")
    assert listed(page)[0] == "hat"
    for column in ("what", "shift", "when", "score", "q", "tokens"):
        box = page.locator(f"td.{column}").first.bounding_box()
        assert box["width"] > 0 and box["x"] + box["width"] <= screen["width"]


def test_the_place_in_the_list_and_the_focus_are_kept(visit, replies_html):
    page = visit(replies_html, "words")
    page.get_by_role("button", name="Show more").focus()
    page.keyboard.press("Enter")
    row = page.locator(".ranking a").nth(100)
    expect(row).to_be_focused()
    top, lemma = row.bounding_box()["y"], listed(page)[100]
    page.keyboard.press("Enter")
    expect(page.locator("h1 .lemma")).to_have_text(lemma)
    expect(page.locator("main")).to_have_css("outline-style", "none")
    page.go_back()
    expect(row).to_be_focused()
    assert row.bounding_box()["y"] == pytest.approx(top, abs=2)
