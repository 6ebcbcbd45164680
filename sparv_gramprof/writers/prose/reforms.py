"""Changes of spelling and of endings in words."""

from collections.abc import Mapping
from typing import Any

import polars as pl

from sparv_gramprof.writers.prose.numbers import counted
from sparv_gramprof.writers.prose.periods import Run, around, during

_MOST_NAMED = 3


def tell_reform(reform: Mapping[str, Any], run: Run) -> str:
    """Return a sentence about a row of `reforms`."""
    subject = f"{reform['change']} ({counted(reform['words'], 'word')})"
    if reform["change_at"] is None:
        return f"{subject}: texts differ in this, but not clearly by their dates."
    before, after = (during(stretch, run) for stretch in around(reform["change_at"], run))
    shares = f"{reform['share_before']:.0%} {before}, and {reform['share_after']:.0%} {after}"
    return f"{subject}: the new {reform['kind']} has a share of {shares}."


def summarise_spelling(reforms: pl.DataFrame, respelled: pl.DataFrame) -> list[str]:
    """Return a sentence on what was merged, if anything was."""
    respelled = respelled.filter(pl.col("old") != pl.col("new"))
    if not len(respelled):
        return []
    names = reforms.filter(kind="spelling")["change"]
    shown = f" ({'; '.join(names.head(_MOST_NAMED))}{'; …' * (len(names) > _MOST_NAMED)})" if len(names) else ""
    forms, tokens = counted(respelled["old"].n_unique(), "old form"), counted(int(respelled["tokens"].sum()), "token")
    return [f"Spellings were merged{shown}: {forms} with {tokens}."]
