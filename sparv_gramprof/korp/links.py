"""The table of queries and links to Korp."""

import dataclasses
from collections.abc import Iterator
from typing import Any

import polars as pl

from sparv_gramprof.config import Options
from sparv_gramprof.design.timeline import Timeline
from sparv_gramprof.korp.cqp import link
from sparv_gramprof.korp.queries import Queries
from sparv_gramprof.korp.text_conditions import TextConditions
from sparv_gramprof.model.changes import APPARENT_STATUS, IS_NOTABLE, IS_TREND_ONLY, QUERIES, VALUE_QUERIES, Changes
from sparv_gramprof.model.counts import Counts

_WORD, _LABEL = ["lemma", "pos"], ["category", "value"]
_MOST_LETTERS = 10_000_000
"""Of the queries for other values than the findings' own. A query may have to name many texts."""


def with_queries(changes: Changes, counts: Counts, timeline: Timeline, options: Options) -> Changes:
    """Add the tables `queries` and `value_queries`: a CQP query and a link to Korp for each side of each finding.

    `hits` is the number of hits to expect, or null where CQP cannot select just the tokens that were counted.
    """
    findings = changes["scores"].filter(IS_NOTABLE & ~IS_TREND_ONLY).drop_nulls("before")
    findings = pl.concat(
        [findings.with_columns(status=APPARENT_STATUS), _trends(changes, options)], how="diagonal_relaxed"
    )
    findings = _with_tokens_for_counts(findings, changes)
    rows, others = [], []
    if len(findings) and counts.settings["has_sentences"]:
        queries, sides = Queries(changes, counts, options), TextConditions(counts, timeline, options)
        rows = list(_rows(findings, queries, sides, options))
        letters = 0
        for row in _rows(_other_values(changes), queries, sides, options):
            letters += len(row["cqp"])
            if letters > _MOST_LETTERS:
                break
            others.append(row)
    tables = {"queries": pl.DataFrame(rows, QUERIES), "value_queries": pl.DataFrame(others, VALUE_QUERIES)}
    return dataclasses.replace(changes, tables={**changes.tables, **tables})


def _rows(
    findings: pl.DataFrame, queries: Queries, sides: TextConditions, options: Options
) -> Iterator[dict[str, Any]]:
    korp = options.korp
    for finding in findings.iter_rows(named=True):
        named = {name: finding[name] for name in (*_WORD, *_LABEL)}
        for side, present in (("before", "lost"), ("after", "new")):
            texts, corpora = sides[finding[f"{side}_from"], finding[f"{side}_to"]]
            cqp, exact = queries.query(finding, texts)
            hits = finding[f"count_{side}"]
            if finding["status"] in ("new", "lost"):
                hits = finding["tokens"] if finding["status"] == present else 0
            url = link(korp.url, korp.corpora or corpora, cqp) if korp.url else None
            yield named | {"side": side, "cqp": cqp, "url": url, "hits": hits if exact else None}


def _with_tokens_for_counts(findings: pl.DataFrame, changes: Changes) -> pl.DataFrame:
    """Give a word without a leading value its tokens on each side as counts, since its query finds them all."""
    place = {period: number for number, period in enumerate(changes["periods"]["period"])}
    plain = findings.with_row_index("row").filter(pl.col("value").is_null())
    rows = plain.join(changes["frequencies"], on=_WORD, nulls_equal=True)
    rows = rows.with_columns(
        pl.col("period", "^(before|after)_(from|to)$").replace_strict(place, return_dtype=pl.Int64)
    )
    for side in ("before", "after"):
        on_side = rows.filter(pl.col("period").is_between(f"{side}_from", f"{side}_to"))
        tokens = on_side.group_by("row").agg(pl.sum("count"))
        findings = findings.with_columns(findings[f"count_{side}"].clone().scatter(tokens["row"], tokens["count"]))
    return findings


def _other_values(changes: Changes) -> pl.DataFrame:
    """Return the rows of `values` that are not findings themselves, with the periods on their sides."""
    scores = changes["scores"].filter(IS_NOTABLE)
    others = changes["values"].join(scores, on=_WORD + _LABEL, how="anti", nulls_equal=True, maintain_order="left")
    sides = scores.select(*_WORD, "status", "^(before|after)_(from|to)$")
    return others.join(sides, on=_WORD, nulls_equal=True, maintain_order="left")


def _trends(changes: Changes, options: Options) -> pl.DataFrame:
    """Return the words whose only finding is a trend, with the periods on each side of that."""
    word, periods = ["lemma", "pos", "status"], changes["periods"].filter(pl.col("tokens") > 0)["period"]
    compared = periods.gather([0, -1]) if options.compare == "first_last" else periods
    frequencies = changes["frequencies"].filter(pl.col("period").is_in(compared.implode()))
    trends = changes["scores"].filter(IS_TREND_ONLY).select(*word, "trend_at")
    rows = trends.join(frequencies, on=word[:2], nulls_equal=True, maintain_order="left_right")
    is_after = (pl.col("period") == pl.col("trend_at")).cum_sum() > 0
    columns = []
    for side, is_on_side in (("before", ~is_after), ("after", is_after)):
        period = pl.col("period").filter(is_on_side)
        columns += [period.first().alias(f"{side}_from"), period.last().alias(f"{side}_to")]
    return rows.group_by(word, maintain_order=True).agg(columns)
