"""The values around a finding, with their sentences and queries."""

import polars as pl

import sparv_gramprof as gramprof
from sparv_gramprof.findings import values
from tests.replies import SETTINGS, YEARS

EARLY = sum(year < 1880 for year in YEARS)


def test_values_are_counted_on_the_findings_sides(replies):
    rows = replies["values"].filter(lemma="reply", category="deprel").sort("value")
    assert rows.select("value", "count_before", "count_after").rows() == [
        ("nsubj", 4 * EARLY, 0),
        ("obj", 0, 4 * (len(YEARS) - EARLY)),
    ]
    queries = pl.concat([replies["queries"], replies["value_queries"]], how="diagonal").filter(lemma="reply")
    assert queries.filter(pl.col("cqp").str.contains('"obj"'))["hits"].to_list() == [0, rows["count_after"][1]]


def test_a_sentence_shows_its_value_its_partner_and_its_cut(replies):
    lines = pl.concat([replies["examples"], replies["value_examples"]]).filter(lemma="reply")
    assert set(lines.filter(category="Number").select("side", "value", "word", "cut", "partner").rows()) == {
        ("before", "Sing", "reply", "right", None),
        ("after", "Plur", "replies", None, None),
    }
    dependents = lines.filter(category="dependent").to_dicts()
    assert {(row["value"], row["partner"]) for row in dependents} == {("det", "the"), ("amod", "kind")}
    for row in dependents:
        assert f"{row['left']} {row['word']}"[len(row["left"]) + 1 + row["partner_offset"] :].startswith(row["partner"])


def test_past_the_limit_a_finding_keeps_its_value_and_the_opposite_one(replies_counts, monkeypatch):
    monkeypatch.setattr(values, "MOST_VALUES", 0)
    changes = gramprof.score(replies_counts, **SETTINGS)
    assert set(changes["values"].filter(lemma="hat").select("category", "value").rows()) == {
        ("Number", "Sing"),
        ("Number", "Plur"),
    }
    assert changes["values"].filter(lemma="counterreply").is_empty()
