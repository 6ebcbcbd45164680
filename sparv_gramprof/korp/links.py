"""The table of queries and links to Korp."""

import dataclasses

import polars as pl

from sparv_gramprof.config import Options
from sparv_gramprof.design.timeline import Placing
from sparv_gramprof.korp.cqp import link
from sparv_gramprof.korp.queries import Queries
from sparv_gramprof.korp.text_conditions import TextConditions
from sparv_gramprof.model.changes import IS_NOTABLE, QUERIES, Changes
from sparv_gramprof.model.counts import Counts


def with_queries(changes: Changes, counts: Counts, placing: Placing, options: Options) -> Changes:
    """Add the table `queries`: a CQP query, and a link to Korp, for each side of each finding.

    `hits` is the number of hits to expect, or null where CQP cannot select just the tokens that were counted.
    """
    findings = changes["scores"].filter(IS_NOTABLE).drop_nulls("before")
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
