"""Texts that were counted in pieces: divided by an attribute such as the speaker, or continued in another file."""

import numpy as np
import polars as pl
from scipy.sparse import csr_array
from scipy.sparse.csgraph import connected_components

from sparv_gramprof.core.arrays import Ints
from sparv_gramprof.design.dependence import Grouping

_LEAST_AGREEING = 0.9


def with_split_texts(grouping: Grouping, names: pl.Series, files: Ints, time: Ints) -> Grouping:
    """Put the pieces with the same name and date in one unit.

    A treebank's texts go on from its training file to its test file. But ids may also just start again in each file.
    Those are told apart by being plain numbers, or by the many namesakes whose dates differ.
    """
    texts = pl.DataFrame({"name": names, "file": files, "time": time}).with_row_index("text")
    divided = texts.filter(pl.len().over("name", "file", "time") > 1)
    namesakes = texts.filter(pl.col("name").str.contains(r"\p{L}"), pl.col("file").n_unique().over("name") > 1)
    continued = namesakes.filter(pl.col("time").n_unique().over("name") == 1)
    if len(continued) < _LEAST_AGREEING * len(namesakes) or _dates_follow_files(continued):
        continued = continued.clear()
    keys = (divided, ["name", "file", "time"]), (continued, ["name"])
    same = pl.concat(pieces.select("text", first=pl.min("text").over(key)) for pieces, key in keys)
    text, first = (grouping.unit[each.to_numpy()] for each in same)
    size = grouping.unit.max() + 1
    units, joined = connected_components(csr_array((np.ones(len(text)), (text, first)), (size, size)), directed=False)
    if units == size:
        return grouping
    split = f"{same['first'].n_unique():,} texts were counted in pieces, and each is tested as one."
    if grouping.kind == "text":
        return Grouping(joined[grouping.unit], "text", f"Each text is a unit. {split}")
    return Grouping(joined[grouping.unit], grouping.kind, f"{grouping.reason} Also, {split}")


def _dates_follow_files(same: pl.DataFrame) -> bool:
    """Say whether the namesakes all have one date, so that their agreeing shows nothing."""
    return same["time"].n_unique() == 1 and same["name"].n_unique() > 1
