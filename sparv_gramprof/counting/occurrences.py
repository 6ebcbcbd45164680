"""Finding the tokens behind counts."""

import numpy as np
import polars as pl

from sparv_gramprof.core.arrays import Floats
from sparv_gramprof.counting.families import family_of, observe
from sparv_gramprof.counting.view import View
from sparv_gramprof.model.counts import CELL, Counts
from sparv_gramprof.model.shards import Shard


def occurrences(counts: Counts, shard: Shard, cells: pl.DataFrame, lots: Floats | None = None) -> pl.DataFrame:
    """Return a row for each time that a shard adds to one of some cells, in no particular order.

    Args:
        counts: Counts that have their tokens.
        shard: One of their shards.
        cells: `lemma`, `pos`, `category` and `value` as they were counted, and any other columns.
        lots: A number for each token, to search only a sample. A token is passed over if its number is above the
            column `highest_lot` in all cells of its word.

    Returns:
        The other columns of `cells`, the `token`, and its `partner` (see `Observed`), which are rows of the shard.
    """
    assert counts.tokens is not None
    view = View(counts.tokens.as_counted(shard), cells["lemma"].unique())
    cells = cells.join(view.words.table.with_row_index("#word"), on=CELL[:2], nulls_equal=True)
    highest = np.full(len(view.words.table), -1.0)
    np.maximum.at(highest, cells["#word"].to_numpy(), 0 if lots is None else cells["highest_lot"].to_numpy())
    is_wanted = highest[view.words.codes] >= (0 if lots is None else lots)
    found = []
    categories = set(cells["category"].unique())
    families = [name for name in counts.settings["families"] if name in map(family_of, categories)]
    for observed in observe(view, families, [name for name in counts.settings["attributes"] if name in categories]):
        labelled = cells.join(observed.labels.with_row_index("#label"), on=CELL[2:]).drop(CELL)
        kept = np.flatnonzero(is_wanted[observed.rows] & (len(labelled) > 0))
        rows = observed.rows[kept]
        tokens = pl.DataFrame({"#word": view.words.codes[rows], "#label": observed.codes[kept], "token": rows})
        tokens = tokens.with_columns(
            partner=pl.lit(-1 if observed.partners is None else pl.Series(observed.partners[kept]), pl.Int64)
        )
        keys = ["#word", "#label"]
        found.append(labelled.join(tokens.cast(dict.fromkeys(keys, pl.UInt32)), on=keys).drop(keys))
    return pl.concat(found)
