"""The table of queries and links to Korp."""

import dataclasses

import polars as pl

from sparv_gramprof.config import Options
from sparv_gramprof.design.timeline import Placing
from sparv_gramprof.korp.cqp import link
from sparv_gramprof.korp.queries import Queries
from sparv_gramprof.korp.text_conditions import TextConditions
from sparv_gramprof.model.changes import APPARENT_STATUS, IS_NOTABLE, IS_TREND_ONLY, QUERIES, Changes
from sparv_gramprof.model.counts import Counts


def with_queries(changes: Changes, counts: Counts, placing: Placing, options: Options) -> Changes:
    """Add the table `queries`: a CQP query, and a link to Korp, for each side of each finding.

    `hits` is the number of hits to expect, or null where CQP cannot select just the tokens that were counted.
    """
    findings = changes["scores"].filter(IS_NOTABLE & ~IS_TREND_ONLY).drop_nulls("before")
    findings = pl.concat(
        [findings.with_columns(status=APPARENT_STATUS), _trends(changes, options)], how="diagonal_relaxed"
    )
    rows = []
    if len(findings) and counts.settings["has_sentences"]:
        queries, sides, korp = Queries(changes, counts, options), TextConditions(counts, placing, options), options.korp
        for finding in findings.iter_rows(named=True):
            for side, present in (("before", "lost"), ("after", "new")):
                texts, corpora = sides[finding[f"{side}_from"], finding[f"{side}_to"]]
                cqp, exact = queries.query(finding, texts)
                hits = finding[f"count_{side}"]
                if finding["status"] in ("new", "lost"):
                    hits = finding["tokens"] if finding["status"] == present else 0
                url = link(korp.url, korp.corpora or corpora, cqp) if korp.url else None
                rows.append((finding["lemma"], finding["pos"], side, cqp, url, hits if exact else None))
    table = pl.DataFrame(rows, QUERIES, orient="row")
    return dataclasses.replace(changes, tables={**changes.tables, "queries": table})


def _trends(changes: Changes, options: Options) -> pl.DataFrame:
    """Return the words whose only finding is a trend, with the periods and the tokens on each side of that."""
    word, periods = ["lemma", "pos", "status"], changes["periods"].filter(pl.col("tokens") > 0)["period"]
    compared = periods.gather([0, -1]) if options.compare == "first_last" else periods
    frequencies = changes["frequencies"].filter(pl.col("period").is_in(compared.implode()))
    trends = changes["scores"].filter(IS_TREND_ONLY).select(*word, "trend_at")
    rows = trends.join(frequencies, on=word[:2], nulls_equal=True, maintain_order="left_right")
    is_after = (pl.col("period") == pl.col("trend_at")).cum_sum() > 0
    columns = []
    for side, is_on_side in (("before", ~is_after), ("after", is_after)):
        period, count = pl.col("period").filter(is_on_side), pl.col("count").filter(is_on_side)
        columns += [period.first().alias(f"{side}_from"), period.last().alias(f"{side}_to")]
        columns.append(count.sum().alias(f"count_{side}"))
    return rows.group_by(word, maintain_order=True).agg(columns)
