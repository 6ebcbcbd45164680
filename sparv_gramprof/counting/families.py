"""Feature families: what is observed about a token."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

import numpy as np
import polars as pl

from sparv_gramprof.arrays import Coded, Ints
from sparv_gramprof.counting.view import View, recode
from sparv_gramprof.counts import DEPENDENT, DEPREL, FEATS, NO_FEATS, WORD


class Observed(NamedTuple):
    """Observations about tokens.

    Attributes:
        rows: The token that each observation is about. A token may have none, or several.
        codes: Each observation's row in `labels`.
        labels: Distinct pairs of `category` and `value`. Those with a null value are not counted.
    """

    rows: Ints
    codes: Ints
    labels: pl.DataFrame


def observed(category: str, column: Coded, rows: Ints | None = None, about: Ints | None = None) -> Observed:
    """Observe a column at some rows (all by default), as facts about those tokens or about others."""
    labels = pl.DataFrame({"value": column.values}).select(pl.lit(category).alias("category"), "value")
    if rows is None:
        return Observed(np.arange(len(column.codes)), column.codes, labels)
    return Observed(rows if about is None else about, column.codes[rows], labels)


def bundles(view: View) -> Coded:
    """Return each token's features, sorted, each once, and without outer bars."""
    feats = view.column("feats")
    return recode(feats, pl.Series(map(_bundle, feats.values), dtype=pl.String))


def _bundle(feats: str | None) -> str:
    features = {feature.strip() for feature in (feats or "").split("|")} - {"", NO_FEATS}
    return "|".join(sorted(features, key=lambda feature: (feature.lower(), feature))) or NO_FEATS


def word_forms(view: View) -> Observed:
    """Observe the word forms behind each lemma."""
    return observed(WORD, view.column("form"), view.named)


def _syntax(view: View) -> Observed:
    return observed(DEPREL, view.column("deprel"))


def _dependent(view: View) -> Observed:
    return observed(DEPENDENT, view.column("deprel"), *view.arcs)


FAMILIES: dict[str, Callable[[View], Observed]] = {"syntax": _syntax, "dependent": _dependent}


def observe(view: View, families: Sequence[str], attributes: Sequence[str]) -> Iterator[Observed]:
    """Yield all observations that are asked for. Morphology is always counted, since it gives the frequencies."""
    yield observed(FEATS, bundles(view))
    yield from (FAMILIES[family](view) for family in families if family in FAMILIES)
    yield from (observed(name, view.column(name)) for name in attributes)
