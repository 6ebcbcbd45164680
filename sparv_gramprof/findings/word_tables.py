"""The tables that show what is behind the scores."""

import numpy as np
import polars as pl

from sparv_gramprof.config import Options
from sparv_gramprof.findings import profile_tables
from sparv_gramprof.findings.examples import draw_examples
from sparv_gramprof.findings.score_tables import in_order
from sparv_gramprof.findings.word_picture import word_picture
from sparv_gramprof.methods.measuring import Measured
from sparv_gramprof.model.changes import IS_NOTABLE
from sparv_gramprof.profiles import coverage
from sparv_gramprof.profiles.comparison import Comparison
from sparv_gramprof.profiles.vectors import Vectors, make_vectors


def detail_tables(
    vectors: Vectors,
    scores: pl.DataFrame,
    compared: list[Comparison],
    whole: Comparison,
    measured: Measured | None,
    options: Options,
) -> dict[str, pl.DataFrame]:
    """Return profiles, frequencies, forms and examples. `measured` is that of `whole`, which has all periods."""
    table = vectors.table
    notable = scores.filter(IS_NOTABLE)
    tables = {}
    # Examples come first, so that the counts are not read while the large tables are in memory.
    if options.sentences and options.examples and len(notable):
        tables["examples"] = draw_examples(table, _sides(notable, compared), options)
    profiles, classes = profile_tables.profiles(
        make_vectors(table, options), (vectors, whole.periods, measured.effects) if measured else None
    )
    shown = whole.tokens.sum(axis=1) >= (options.min_count if options.targets is None else 1)
    return tables | {
        "profiles": profiles,
        "word_classes": classes,
        "frequencies": profile_tables.frequencies(table, coverage.period_sizes(table)["tokens"].to_numpy()),
        "forms": profile_tables.forms(table, shown),
    }


def word_pictures(
    vectors: Vectors, scores: pl.DataFrame, compared: list[Comparison], measured: list[Measured | None]
) -> pl.DataFrame:
    """Return the word pictures, each with the same before and after as its word has in `scores`."""
    pictures = []
    for pair, (comparison, result) in enumerate(zip(compared, measured, strict=True)):
        split = scores.sort("word").select(pl.col("split").fill_null(0) * (pl.col("pair") == pair)).to_series()
        pictures.append(word_picture(vectors, comparison, split.to_numpy(), result.effects if result else None))
    total, count = (pl.col(f"{name}_before") + pl.col(f"{name}_after") for name in ("total", "count"))
    return in_order(pictures, scores, -total, "slot", -count, "filler")


def _sides(notable: pl.DataFrame, compared: list[Comparison]) -> pl.DataFrame:
    """Return the two sides of each finding, as `draw_examples` wants them."""
    periods = np.array([comparison.periods for comparison in compared])
    pair, split = notable["pair"].to_numpy(), notable["split"].fill_null(1).to_numpy()
    notable = notable.select("word", "category", "value").with_row_index("rank")
    before = notable.with_columns(side=pl.lit("before"), first=periods[pair, 0], last=periods[pair, split - 1])
    after = notable.with_columns(side=pl.lit("after"), first=periods[pair, split], last=periods[pair, -1])
    return pl.concat([before, after]).sort("rank", maintain_order=True).drop("rank")
