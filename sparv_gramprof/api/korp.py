"""What Korp needs from the results."""

import dataclasses
from collections.abc import Sequence
from pathlib import Path

import polars as pl
from filelock import FileLock

from sparv_gramprof.api.collection import CORPUS, PROTECTED, with_included
from sparv_gramprof.api.counting import count_sources
from sparv_gramprof.api.queries import Queries
from sparv_gramprof.api.sides import Sides
from sparv_gramprof.changes import IS_NOTABLE, Changes
from sparv_gramprof.counting.cache import Progress
from sparv_gramprof.counts import Counts
from sparv_gramprof.options import Options
from sparv_gramprof.scoring.scorer import Scorer
from sparv_gramprof.tokens import Source
from sparv_gramprof.writers.cqp import link
from sparv_gramprof.writers.publishing import publishing
from sparv_gramprof.writers.sql import write_sql

QUERIES = dict.fromkeys(["lemma", "pos", "side", "cqp", "url"], pl.String) | {"hits": pl.Int64}


def with_queries(changes: Changes, counts: Counts, options: Options) -> Changes:
    """Add the table `queries`: a CQP query, and a link to Korp, for each side of each finding.

    `hits` is the number of hits to expect, or null where CQP cannot select just the tokens that were counted.
    """
    findings = changes["scores"].filter(IS_NOTABLE).drop_nulls("before")
    rows = []
    if len(findings) and counts.settings["has_sentences"]:
        queries, sides, korp = Queries(changes, counts, options), Sides(counts, options), options.korp
        for finding in findings.iter_rows(named=True):
            for side, present in (("before", "lost"), ("after", "new")):
                texts, corpora = sides[finding[side]]
                cqp, exact = queries.query(finding, texts)
                hits = finding[f"count_{side}"]
                if finding["status"] in ("new", "lost"):
                    hits = finding["tokens"] if finding["status"] == present else 0
                url = link(korp.url, korp.corpora or corpora, cqp) if korp.url else None
                rows.append((finding["lemma"], finding["pos"], side, cqp, url, hits if exact else None))
    table = pl.DataFrame(rows, QUERIES, orient="row")
    return dataclasses.replace(changes, tables={**changes.tables, "queries": table})


def results(
    sources: Sequence[Source], options: Options, corpus: str, cache: Path, progress: Progress, *, details: bool
) -> tuple[Counts, Changes]:
    """Count and score a corpus, without example sentences, and write no exports."""
    cache.mkdir(parents=True, exist_ok=True)
    with FileLock(cache / "lock"):
        own = count_sources(sources, options, cache, progress)[0] if sources else None
        counts = with_included(own, options, corpus)
        return counts, Scorer(counts).score(options.override({"sentences": False}), details)


def export_sql(changes: Changes, counts: Counts, options: Options, corpus: str, path: Path) -> None:
    """Write the SQL, with a list of the corpora that a user must be authorised for."""
    own = pl.DataFrame({CORPUS: [corpus], PROTECTED: [options.korp.protected]})
    corpora = pl.concat([own, counts.texts], how="diagonal").select(own.columns).drop_nulls()
    corpora = corpora.group_by(pl.col(CORPUS).str.to_uppercase()).agg(pl.col(PROTECTED).any()).sort(CORPUS)
    with publishing(path.parent, "korp_sql") as staging:
        write_sql(changes, corpus, corpora, staging / path.name)
