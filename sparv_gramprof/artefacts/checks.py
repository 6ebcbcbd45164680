"""Running the checks. To add one, write a function from `Cases` to `VERDICTS` and list it here."""

from collections.abc import Callable

import polars as pl

from sparv_gramprof.artefacts import annotation, sampling, writing
from sparv_gramprof.artefacts.cases import Cases


def causes(cases: Cases, spelling: bool) -> pl.DataFrame:
    """Return the first `reason` for each `case` that has one. Without `spelling`, two spellings are two words."""
    near = writing.near_forms(cases)
    checks: list[Callable[[Cases], pl.DataFrame]] = [
        writing.names_and_signs,
        lambda cases: writing.misread_letters(cases, near),
        lambda cases: writing.stray_spellings(cases, near if spelling else near.clear()),
        annotation.absent_under_another_word,
        writing.joined_words,
        writing.absorbed_words,
        annotation.reassigned_forms,
        annotation.split_paradigm,
        annotation.retagged_form,
        annotation.stray_analysis,
        sampling.shift_within_genres,
        sampling.absent_with_its_genre,
        sampling.one_author,
    ]
    return pl.concat(check(cases) for check in checks).unique("case", keep="first")
