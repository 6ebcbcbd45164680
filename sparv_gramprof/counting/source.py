"""Counting one source into a folder."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
import polars as pl

from sparv_gramprof.arrays import Ints
from sparv_gramprof.counting.batch import count_batch, count_tally
from sparv_gramprof.counting.plan import Plan
from sparv_gramprof.counts import TEXT_SIZES, store, store_bytes
from sparv_gramprof.parallel import ordered_map
from sparv_gramprof.tokens import Batch, Source, Tally


def count_source(source: Source, plan: Plan, folder: Path, workers: int) -> dict[str, Any]:
    """Count a source, with up to `workers` batches in hand while the next is read. Return a record of its files."""
    texts: list[pl.DataFrame] = []
    results = list(ordered_map(lambda each: _count(*each, plan, folder), _positioned(source.read(), texts), workers))
    if not results:
        return {"texts": None, "parts": [], "has_sentences": True}
    table = _texts(source, pl.concat(texts, how="diagonal"), pl.concat(sizes for sizes, _ in results))
    parts = [part for _, part in results if part["entries"]]
    return {"texts": store(table, folder).name, "parts": parts, "has_sentences": bool(results[0][1]["quotes"])}


def _positioned(batches: Iterator[Batch | Tally], texts: list[pl.DataFrame]) -> Iterator[tuple[Batch | Tally, Ints]]:
    """Add each sentence's position in its text, which may have started in an earlier batch. Collect the texts."""
    last_text, seen = -1, 0
    for batch in batches:
        text = batch.sentences["text"].to_numpy() if isinstance(batch, Batch) else np.zeros(0, np.int64)
        position = np.arange(len(text)) - np.searchsorted(text, text) + np.where(text == last_text, seen, 0)
        if len(text):
            last_text, seen = int(text[-1]), int(position[-1]) + 1
        texts.append(batch.texts)
        if len(text) or isinstance(batch, Tally):
            yield batch, position


def _count(batch: Batch | Tally, position: Ints, plan: Plan, folder: Path) -> tuple[pl.DataFrame, dict[str, Any]]:
    counted = count_tally(batch, plan) if isinstance(batch, Tally) else count_batch(batch, position, plan)
    return counted.sizes, {
        "file": store(counted.cells, folder).name,
        "entries": int(counted.cells["text"].list.len().sum()),
        "quotes": {name: store_bytes(_arrow(table), folder, "arrows").name for name, table in counted.quotes.items()},
    }


def _arrow(table: pl.DataFrame) -> bytes:
    # The oldest layout copies strings, where the newest would write the whole buffers that they point into.
    return table.write_ipc_stream(None, compat_level=pl.CompatLevel.oldest()).getvalue()


def _texts(source: Source, texts: pl.DataFrame, sizes: pl.DataFrame) -> pl.DataFrame:
    totals = np.zeros((len(texts), len(TEXT_SIZES)), np.int64)
    np.add.at(totals, sizes["text"].to_numpy(), sizes.select(TEXT_SIZES).to_numpy())
    unnamed = pl.lit(source.stem)
    if len(texts) > 1:
        unnamed = pl.format("{}#{}", unnamed, pl.int_range(1, pl.len() + 1))
    names = texts.select(source=pl.lit(source.name), name=pl.col("name").cast(pl.String).fill_null(unnamed))
    return pl.DataFrame([*names, *pl.DataFrame(totals, TEXT_SIZES, orient="row"), *texts.drop("name")])
