"""A word's page, and two words side by side."""

import re

import pytest
from playwright.sync_api import expect

import sparv_gramprof as gramprof
from tests.browser import drawn, in_both
from tests.replies import SETTINGS

pytestmark = [pytest.mark.xdist_group("browser"), in_both]


@pytest.fixture(scope="module")
def fillers(tmp_path_factory):
    """Each object of “pay” but two occurs once, and so do all its subjects but one. Ten slots change more."""
    folder = tmp_path_factory.mktemp("fillers")
    for year in range(1800, 1920, 5):
        late, text = year >= 1860, f"# newdoc id = t{year}\n# date = {year}\n"
        for number in range(12):
            subject = "king" if year < 1810 and not number else f"man{year}x{number}"
            thing = ("tax" if late else "tithe") if number < 10 else f"thing{year}x{number}"
            words = [("pay", "VERB", 0, "root"), (subject, "NOUN", 1, "nsubj"), (thing, "NOUN", 1, "obj")]
            words += [(f"{slot}{late * (number < 6)}", "NOUN", 1, f"obl:{slot}") for slot in "abcdefghij"]
            rows = (
                f"{i}\t{w}\t{w}\t{pos}\t_\t_\t{head}\t{role}\t_\t_\n" for i, (w, pos, head, role) in enumerate(words, 1)
            )
            text += "".join(rows) + "\n"
        (folder / f"{year}.conllu").write_text(text)
    settings = SETTINGS | {"families": ["filler"], "targets": ["pay"]}
    changes = gramprof.score(gramprof.count(folder, **settings), **settings)
    return changes, gramprof.report(changes).html


def test_sentences_and_queries_follow_the_chart(visit, replies_html):
    page = visit(replies_html, "word", lemma="reply")
    before, after = page.locator(".sentences .side").all()
    page.get_by_label("Show").select_option("deprel = obj")
    expect(after.locator(".chosen h4")).to_have_text("deprel = obj 40 of 40, 100%")
    expect(after.locator(".chosen mark").first).to_have_text("replies")
    expect(after.locator(".query code")).to_contain_text('deprel = "obj"')
    expect(before.locator(".chosen")).to_contain_text("never used so")
    expect(before.locator(".counterpart h4")).to_have_text("Instead: deprel = nsubj 60 of 60, 100%")
    expect(before.locator(".counterpart blockquote p").first).to_have_text(re.compile(r"reply( la){30}\s+…"))
    expect(page.locator(".command code")).to_have_text("gramprof lines reply --pos NOUN --value deprel=obj")
    page.get_by_role("button", name="amod", exact=True).click()
    expect(after.locator(".chosen .partner").first).to_have_text("kind")
    expect(after.locator(".chosen blockquote p").first).to_have_text("saw kind 🙂 🙂 replies")
    page.get_by_label("Show").select_option("frequency")
    expect(before.locator("mark").first).to_have_text("reply")


def test_a_word_without_a_finding_has_sentences_and_its_terms_explained(visit, replies_html):
    page = visit(replies_html, "word", lemma="house", show="deprel = obl")
    expect(page.locator(".chosen mark")).to_have_text(["house"] * 4)
    page.get_by_text("What the figures mean").click()
    for explanation in (
        "0 is no difference",
        "share of false alarms",
        "which here is whole texts",
        "Percentage points",
    ):
        expect(page.locator(".terms").get_by_text(explanation)).to_be_visible()


def test_two_words_have_one_measure_on_one_scale(visit, replies_html):
    page = visit(replies_html, "compare", lemma=["hat", "reply"])
    expect(page.locator(".stage h3")).to_have_text([re.compile("in the (singular|plural)")] * 2)
    assert len(set(page.locator(".stage h3").all_inner_texts())) == 1
    page = visit(replies_html, "compare", lemma=["reply", "house"], show="frequency")
    expect(page.locator("h1 .lemma")).to_have_text(["reply", "house"])
    for shown in ("frequency", "deprel = obj"):
        page.get_by_label("Show").first.select_option(shown)
        drawn(page)
        left, right = page.locator(".stage [aria-label='y-axis tick label']").all_text_contents()
        assert left == right
    expect(page.locator(".stage").last.locator("[aria-label=dot] circle")).to_have_count(5)
    expect(page.locator(".stage").last).not_to_contain_text("at most")


def test_fillers_are_told_truly_and_the_finding_leads_the_word_picture(visit, fillers):
    changes, html = fillers
    finding = changes["scores"].row(0, named=True)
    page = visit(html, "word", lemma="pay")
    expect(page.locator(".slot").first.locator("th").first).to_have_text(finding["category"].removeprefix("filler:"))
    expect(page.locator(".slot .lemma").first).to_have_text(finding["value"])
    expect(page.locator(".chosen .partner").first).to_have_text(finding["value"])
    assert changes["word_picture"].filter(slot="nsubj")["filler"].to_list() == ["king"]
    expect(page.locator(".constant")).to_have_count(0)
    expect(page.locator("figure", has_text="filler:nsubj").last.locator(".key")).to_have_text(["king", "other values"])
