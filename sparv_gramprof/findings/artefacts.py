"""Giving the status `artefact` to findings that are not about the language."""

import numpy as np
import polars as pl

from sparv_gramprof.artefacts.checks import causes
from sparv_gramprof.artefacts.gathering import gather
from sparv_gramprof.findings.analysis import Analysis
from sparv_gramprof.findings.trends import withdraw_retagged

_WORDS = ["word", "lemma", "pos", "word_class", "status", "category", "value"]
_WITHIN_SPELLING = "spelling: the change does not hold within a spelling"


def mark_artefacts(words: pl.DataFrame, analysis: Analysis) -> pl.DataFrame:
    """Give artefacts their status, the cause as their `reason`, and what they looked like as `apparent_status`.

    Only tested findings are checked. Labels by rank are the published methods' own.
    """
    is_finding = pl.col("status").is_in(["changed", "new", "lost"]) & pl.col("split").is_not_null()
    if analysis.space:
        # The evidence for a change is then in the contexts, and the profile only describes it.
        is_finding &= pl.col("status") != "changed"
    found = words.with_row_index("row").filter(is_finding)
    has_cases = len(found) or words["trend"].count()
    if not (has_cases and analysis.method.criterion.permutations and analysis.table.counts.settings["has_sentences"]):
        return words.with_columns(apparent_status=pl.lit(None, pl.String))
    sides = np.zeros((2, len(found), len(analysis.table.periods)), bool)
    for rows, assessment in analysis.by_pair(found.with_row_index("case")):
        periods, case = assessment.comparison.periods, rows["case"].to_numpy()[:, None]
        is_before = np.arange(len(periods)) < rows["split"].to_numpy()[:, None]
        sides[0, case, periods], sides[1, case, periods] = is_before, ~is_before
    cases = gather(analysis.vectors, found.select(_WORDS), sides)
    words = withdraw_retagged(words, cases, analysis)
    if found.is_empty():
        return words.with_columns(apparent_status=pl.lit(None, pl.String))
    verdicts = causes(cases, analysis.options.spelling)
    checked = pl.repeat(None, len(words), dtype=pl.String, eager=True)
    checked.scatter(found["row"].gather(verdicts["case"]), verdicts["reason"])
    cause = pl.when(pl.col("is_spelling"), status="changed").then(pl.lit(_WITHIN_SPELLING)).otherwise(checked)
    is_artefact = cause.is_not_null()
    return words.with_columns(
        status=pl.when(is_artefact).then(pl.lit("artefact")).otherwise("status"),
        apparent_status=pl.when(is_artefact).then("status"),
        reason=pl.coalesce(cause, "reason"),
        origin=pl.when(~is_artefact).then("origin"),
        is_own=pl.col("is_own") & ~is_artefact,
    )
