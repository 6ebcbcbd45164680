"""A chart as SVG, and its numbers as CSV."""

import csv
import dataclasses
import io
import json
import re
from xml.etree import ElementTree

import polars as pl
import pytest

import sparv_gramprof as gramprof
from tests.awkward import FORMULA
from tests.browser import drawn, in_both, saved

pytestmark = pytest.mark.xdist_group("browser")
LONG = f'{FORMULA}, "a\x1b" {"very long " * 12}{"x" * 120}'


@pytest.fixture(scope="module")
def renamed(replies):
    """The report with another name for “hat”."""
    name = pl.col("lemma").replace("hat", LONG)
    tables = {key: table.with_columns(name) if "lemma" in table else table for key, table in replies.tables.items()}
    return gramprof.report(
        dataclasses.replace(replies, tables=tables, run=replies.run | {"corpus": {"name": "Replies"}})
    ).html


def rows_of(text):
    assert text.startswith("\ufeff")
    return list(csv.DictReader(io.StringIO(text[1:])))


@in_both
def test_the_csv_has_the_tables_numbers_and_no_formula(visit, renamed, replies):
    page = visit(renamed, "word", lemma=LONG, show="Number = Plur")
    rows = rows_of(*saved(page, page.locator(".stage").get_by_role("button", name="CSV")))
    expected = replies["profiles"].filter(lemma="hat", value="Plur")
    assert [(row["period"], int(row["count"])) for row in rows] == expected.select("period", "count").rows()
    for column in ("share", "low", "high"):
        assert [float(row[column]) for row in rows] == pytest.approx(expected[column].to_list(), abs=0.001)
    assert {row["lemma"] for row in rows} == {f"'{LONG}"}


@in_both
def test_the_svg_is_fit_to_print(visit, renamed):
    page = visit(renamed, "word", lemma=LONG, show="frequency")
    (text,) = saved(page, page.locator(".stage").get_by_role("button", name="SVG"))
    words = " ".join(ElementTree.fromstring(text).itertext())
    assert words.count("very long") >= 11 and "Tokens per million" in words
    assert "Replies: " in words and "25 texts" in words
    assert "150 in all (1800–1819: 30; 1820–1839: 30; 1860–1879: 30;" in words
    assert words.count("no texts") == 2
    overflow = """text => {
        document.body.innerHTML = text;
        const sheet = document.querySelector("svg").getBoundingClientRect();
        const isInside = (box) => box.left >= sheet.left && box.right <= sheet.right && box.bottom <= sheet.bottom;
        return [...document.querySelectorAll("text")].filter((each) => !isInside(each.getBoundingClientRect())).length;
    }"""
    assert page.evaluate(overflow, text) == 0


@pytest.mark.parametrize("address", [("", {}), ("word", {"lemma": "reply"})], ids=["overview", "word"])
def test_every_chart_is_saved_with_its_numbers_and_a_key_for_each_colour(visit, replies_html, address):
    page = visit(replies_html, address[0], **address[1])
    drawn(page)
    assert page.locator(".plot").count() == page.locator(".downloads").count() > 4
    files = saved(page, page.locator(".download"))
    for svg, table in zip(files[::2], files[1::2], strict=True):
        assert len(table.splitlines()) > 2 and not re.search("NaN|undefined", json.dumps([svg, table]))
        root = ElementTree.fromstring(svg)
        keys = {key.get("stroke") for key in root.findall("{*}path")}
        lines = {mark.get("stroke") for mark in root.findall("{*}svg/*[@aria-label='line']")}
        assert lines <= keys and "Replies: " in svg
