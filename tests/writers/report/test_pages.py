"""Each kind of page in a real browser, under various settings."""

import dataclasses
import re
from xml.etree import ElementTree

import polars as pl
import pytest
from playwright.sync_api import expect

import sparv_gramprof as gramprof
from sparv_gramprof.writers.report import details
from tests.awkward import FORMULA, MARKUP, RENAMED, counted_by_hand, unpacked, write_awkward
from tests.browser import drawn, listed
from tests.replacing import BODY, SETTINGS, write_grouped, write_replacing
from tests.spelling import reform
from tests.variables import planted

pytestmark = pytest.mark.xdist_group("browser")
QUICK = {"max_permutations": 2000}


@pytest.fixture(scope="module")
def changes(synthetic_counts):
    return gramprof.score(synthetic_counts, periods="20 years", **QUICK)


@pytest.fixture(scope="module")
def html(changes):
    return gramprof.report(changes).html


def test_search_open_and_compare_by_keyboard(visit, html, changes):
    page = visit(html)
    expect(page.locator(".lede")).to_contain_text("60 texts and 6 periods, 1800–1919")
    expect(page.locator(".trust")).to_contain_text("shuffling whole texts")
    expect(page.locator(".trust")).to_contain_text("use of nouns in the definite form rose")
    assert drawn(page) >= 9
    page.keyboard.press("/")
    page.keyboard.type("LAS")
    expect(page.locator(".ranking .lemma").first).to_have_text("lass")
    page.keyboard.press("Enter")
    expect(page.locator(".headline")).to_have_text(gramprof.story(changes, "lass").headline)
    expect(page.locator(".chosen mark")).to_have_text([re.compile("lasses", re.I)] * 6)
    expect(page.locator(".stage .legend")).to_contain_text("all nouns")
    page.get_by_label("Compare with").fill("stab")
    page.keyboard.press("Enter")
    expect(page.locator("h1 .lemma")).to_have_text(["lass", "stab"])
    page.get_by_label("Show").first.select_option(label="Definite = Def")
    page.reload()
    expect(page.locator(".stage h3")).to_have_text(["Use of the word in the definite form"] * 2)
    left, right = (article.bounding_box() for article in page.locator("article").all())
    assert left["y"] == right["y"] and left["x"] + left["width"] < right["x"]


def test_filter_sort_and_pick(visit, html, changes):
    page, scores = visit(html, "words"), changes["scores"]
    assert listed(page) == scores["lemma"].to_list()
    expect(page.locator(".spark")).to_have_count(len(scores))
    page.get_by_label("Status", exact=True).select_option("changed")
    page.get_by_label("Part of speech").select_option("NOUN")
    page.get_by_label("Category").select_option("Definite")
    page.get_by_label("Frequency", exact=True).select_option("500")
    page.get_by_role("button", name="Tokens").click()
    wanted = scores.filter(pl.col("tokens") >= 500, status="changed", pos="NOUN", category="Definite")
    wanted = wanted.sort("tokens", descending=True, maintain_order=True)["lemma"].to_list()
    assert len(wanted) > 2 and listed(page) == wanted
    for box in page.locator(".pick input").all()[:3]:
        box.check()
    page.get_by_role("link", name="Compare").click()
    expect(page.locator("h1 .lemma")).to_have_text(wanted[1:3])
    page.go_back()
    expect(page.locator(".ranking .lemma")).to_have_text(wanted)


def test_the_downloaded_chart_shows_the_shares_in_the_sources(visit, html, synthetic):
    page = visit(html, "word", lemma="lass", show="Number = Plur")
    with page.expect_download() as download:
        page.locator(".stage .download").first.click()
    svg = ElementTree.parse(download.value.path()).getroot()
    assert svg.tag == "{http://www.w3.org/2000/svg}svg"
    assert {"lass (NOUN): Use of the word in the plural", "95% interval", "1860"} <= set(svg.itertext())
    ticks = {
        tick.text: float(re.search(r",([\d.]+)", tick.get("transform"))[1])
        for tick in svg.findall(".//*[@aria-label='y-axis tick label']/*")
    }
    dots = [float(dot.get("cy")) for dot in sorted(svg.findall(".//{*}circle"), key=lambda dot: float(dot.get("cx")))]
    shares = [0.2 * (y - ticks["0%"]) / (ticks["20%"] - ticks["0%"]) for y in dots]
    assert shares == pytest.approx([n / total for n, total in counted_by_hand(synthetic, "lass", "Number=Plur")])


def test_corpus_text_stays_text(visit, synthetic, tmp_path_factory):
    counts = gramprof.count(write_awkward(synthetic, tmp_path_factory.mktemp("awkward")))
    changes = gramprof.score(counts, periods={MARKUP: "1800-1859", "a to b": "1860-1919"}, **QUICK)
    queries = {"lemma": MARKUP, "pos": "NOUN", "side": ["before", "after"], "cqp": MARKUP}
    queries = pl.DataFrame(queries | {"url": ["javascript:window.broken=1", "https://korp.example/#?cqp=x"]})
    run = changes.run | {"corpus": {"name": MARKUP}}
    changes = dataclasses.replace(changes, tables={**changes.tables, "queries": queries}, notes=[MARKUP], run=run)
    page = visit(gramprof.report(changes).html)
    expect(page.locator(".brand strong, .caution")).to_have_text([MARKUP] * 2)
    for lemma in (FORMULA, RENAMED["lantern"], "hårbour", MARKUP):
        page.locator("#search").fill(lemma.replace("å", "a"))
        page.locator(".ranking a").click()
        expect(page.locator("h1 .lemma")).to_have_text(lemma)
        assert drawn(page) > 3
    expect(page.locator("mark").first).to_have_text(MARKUP)
    expect(page.locator(".query code")).to_have_text([MARKUP] * 2)
    expect(page.locator(".query a")).to_have_attribute("href", "https://korp.example/#?cqp=x")
    expect(page.locator("img")).to_have_count(0)


@pytest.mark.parametrize(
    ("options", "shown", "absent"),
    [
        ({"method": "paper", "periods": ["1800-1859", "1860-1919"]}, "not tested against chance", "95% interval"),
        ({"periods": "year", "targets": ["lass", "unicorn"], "sentences": False}, "plural fell", "A sample of"),
        ({"periods": "40 years", "compare": "consecutive"}, "Pair by pair", "Word picture"),
        ({"periods": "40 years", "method": "semantic", "targets": ["lass", "stab"]}, "Word picture", "Pair by pair"),
    ],
    ids=["paper", "targets by year", "pairs", "semantic"],
)
def test_other_settings_on_a_narrow_screen(visit, synthetic, options, shown, absent):
    changes = gramprof.score(gramprof.count(synthetic, **options), **options, **QUICK)
    page = visit(gramprof.report(changes).html)
    page.set_viewport_size({"width": 360, "height": 700})
    last = changes["scores"]["lemma"][-1]
    for address in ("", "words", f"compare?lemma={last}&lemma=lass", "word?lemma=lass"):
        page.evaluate("address => location.hash = `#/${address}`", address)
        expect(page.locator("main")).to_have_attribute("data-page", address.partition("?")[0] or "overview")
        assert drawn(page) or address == "words"
        page.wait_for_function("document.documentElement.scrollWidth <= 360")
    text = page.locator("main").inner_text()
    assert shown in text and absent not in text
    assert bool(page.locator("main blockquote").count()) == options.get("sentences", True)


def test_experiments_against_gold(visit, synthetic_counts, changes, tmp_path):
    words = changes["scores"].filter(pos="NOUN", status="changed")["lemma"].head(12)
    for name, values in (("graded", range(12, 0, -1)), ("binary", [1] * 6 + [0] * 6)):
        (tmp_path / name).write_text("".join(f"{word}\t{value}\n" for word, value in zip(words, values, strict=True)))
    gold = {"graded": tmp_path / "graded", "binary": tmp_path / "binary", "resamples": 100}
    options = {"periods": "20 years", "gold": gold, "experiments": {"cosine": {"distance": "cosine"}}}
    changes = gramprof.score(synthetic_counts, **options, **QUICK)
    page = visit(gramprof.report(changes).html, "experiments")
    assert drawn(page) == 5
    rho = changes["evaluation"].filter(experiment="cosine", metric="spearman")["value"].item()
    expect(page.locator("figure", has_text="Spearman").first).to_contain_text(f"{rho:.3f}")
    expect(page.locator("section", has_text="Category importance")).to_contain_text("deprel")


def test_a_report_that_is_cut_says_so(visit, synthetic_counts, monkeypatch):
    monkeypatch.setattr(details, "BUDGET", 5000)
    changes = gramprof.score(synthetic_counts, periods="20 years", report_words=40, **QUICK)
    html = gramprof.report(changes).html
    data = unpacked(html)
    findings = changes["scores"].filter(pl.col("status") != "no_evidence")["lemma"].to_list()
    assert len(data["index"]["lemma"]) == 40 and data["index"]["lemma"][: len(findings)] == findings
    assert set(data["shard-0"]["series"]["id"]) == set(range(data["meta"]["pages"])) < set(range(10))
    page = visit(html, "word", lemma=findings[-1])
    expect(page.locator(".headline")).to_have_text(gramprof.story(changes, findings[-1]).headline)
    expect(page.locator(".stage")).to_contain_text("no charts")
    page.evaluate("location.hash = '#/word?lemma=unicorn'")
    expect(page.locator("main")).to_contain_text(f"lists 40 of {len(changes['scores'])} words")


def test_the_notebook_chart(visit, changes):
    frame = visit(gramprof.chart(changes, "stab")._repr_html_()).frame_locator("iframe")
    expect(frame.locator(".headline")).to_have_text(gramprof.story(changes, "stab").headline)
    expect(frame.locator(".stage circle")).to_have_count(6)
    frame.get_by_label("Show").select_option(label="frequency")
    expect(frame.locator(".stage h3")).to_have_text("Tokens per million")


def test_a_variables_page_has_its_texts_curve_groups_and_sentences(visit, tmp_path):
    planted.write_planted(tmp_path / "source")
    variables = {MARKUP: planted.NEGATION, "absent": {"variants": ["aldrig", "nej"]}, "often": {"variants": "inte"}}
    korp = {"url": "https://korp.example/"}
    changes = gramprof.score(
        gramprof.count(tmp_path / "source"), variables=variables, by="genre", korp=korp, **planted.SETTINGS
    )
    html = gramprof.report(changes).html
    page = visit(html)
    page.get_by_role("link", name=MARKUP).click()
    expect(page.locator("h1")).to_have_text(MARKUP)
    chart = page.locator(".stage svg")
    expect(chart.locator("[aria-label=dot] circle")).to_have_count(40)
    expect(chart.locator("[aria-label=area] path")).to_have_count(1)
    expect(chart.locator("[aria-label=text]")).to_have_text(f"{changes['variables']['midpoint'][0]:.0f}")
    expect(page.locator(".evidence")).to_contain_text("“letter” leads “law”")
    expect(page.locator(".side").first.locator("mark")).to_have_text(["inte"] * 6)
    expect(page.locator(".side").last.locator("mark")).to_have_text([re.compile("icke|ej", re.I)] * 6)
    expect(page.get_by_role("link", name="Search in Korp")).to_have_count(2)
    page.get_by_label("Show").select_option("old")
    page.reload()
    expect(page.locator(".headline")).to_contain_text("“old” fell")
    for name in ("absent", "often"):
        expect(visit(html, "variable", name=name).locator("h1")).to_have_text(name)
    expect(visit(html, "word", lemma="se").get_by_role("heading", name="By genre")).to_be_visible()
    page.goto("about:blank")
    expect(visit(gramprof.chart(changes, "often").html, "variable").locator(".stage svg circle")).to_have_count(40)


def test_trends_and_replacements_lead_to_their_words(visit, tmp_path):
    page = visit(gramprof.report(gramprof.score(gramprof.count(write_replacing(tmp_path)), **SETTINGS)).html)
    drawn(page)
    rising, falling = (set(card.locator(".lemma").all_inner_texts()) for card in page.locator(".trends").all())
    assert (rising, falling) == ({"while", "engine", "because"}, {"whilst", "carriage", "thus"})
    expect(page.locator(".replacement p")).to_have_text("whilst SCONJ seems to give way to while SCONJ.")
    page.get_by_text("See all falling words").click()
    expect(page.get_by_label("Trend", exact=True)).to_have_value("falling")
    assert set(listed(page)) == falling
    page.locator(".ranking a", has_text="whilst").click()
    expect(page.locator(".headline")).to_contain_text("became rarer")
    expect(page.locator(".stage h3")).to_have_text("Tokens per million")
    expect(page.locator(".side h3")).to_have_text(["Before 1800–1859", "After 1860–1919"])
    assert set(page.locator("blockquote mark").all_inner_texts()) == {"whilst"}
    expect(page.locator(".replacement .plot svg")).to_have_count(1)


def test_a_group_is_shown_in_the_overview_and_on_its_words_pages(visit, tmp_path):
    changes = gramprof.score(gramprof.count(write_grouped(tmp_path)), periods="20 years", unit="text")
    page = visit(gramprof.report(changes).html)
    drawn(page)
    expect(page.locator(".group > p:not(.members)")).to_have_text(changes["groups"]["description"].to_list())
    page.locator(".members").get_by_text("arm").click()
    expect(page.locator("h1")).to_contain_text("arm")
    assert set(page.locator(".members .lemma").all_inner_texts()) == set(BODY)
    expect(page.locator(".group .plot svg")).to_have_count(1)
    page.get_by_text("all 4 →").click()
    expect(page.locator(".count")).to_have_text("4 words")
    assert set(listed(page)) == set(BODY)


def test_a_reform_has_one_card_and_an_old_spelling_finds_its_word(visit, tmp_path):
    counts = gramprof.count(reform.write_reform(tmp_path / "source", ending=True))
    html = gramprof.report(gramprof.score(counts, periods="decade", **QUICK)).html
    page = visit(html)
    drawn(page)
    expect(page.locator(".reform .plot > svg")).to_have_count(3)
    expect(page.locator(".reform", has_text="q → k")).to_contain_text("0% in 1800–1859, and 100% in 1860–1917")
    word = reform.RESPELLED[0]
    assert listed(visit(html, "words", q=reform.old(word))) == [word]
