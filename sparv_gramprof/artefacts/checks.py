"""Running the checks. To add one, write a function from `Cases` to `VERDICTS` and list it here."""

from collections.abc import Callable

import polars as pl

from sparv_gramprof.artefacts import annotation, sampling, variants, writing
from sparv_gramprof.artefacts.cases import Cases


def causes(cases: Cases, spelling: bool) -> pl.DataFrame:
    """Return the first `reason` for each `case` that has one. Without `spelling`, two spellings are two words."""
    near = variants.near_forms(cases)
    checks: list[Callable[[Cases], pl.DataFrame]] = [
        writing.names_and_signs,
        lambda cases: variants.misread_letters(cases, near),
        *([lambda cases: variants.stray_spellings(cases, near), variants.bygone_spellings] if spelling else []),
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
