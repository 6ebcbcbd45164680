"""Counting one bundle of sources into a folder."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import Any

import polars as pl

from sparv_gramprof.core.parallel import ordered_map
from sparv_gramprof.counting.batch import count_batch, count_tally
from sparv_gramprof.counting.bundles import is_small
from sparv_gramprof.counting.joining import Joined, Joiner
from sparv_gramprof.counting.memory import memorised
from sparv_gramprof.counting.plan import Plan
from sparv_gramprof.counting.view import View
from sparv_gramprof.model.parts import store, store_bytes
from sparv_gramprof.model.tokens import Source, Tally


def count_bundle(sources: Sequence[Source], plan: Plan, folder: Path, workers: int) -> dict[str, Any]:
    """Count a bundle, with up to `workers` batches in hand while the next is read. Return a record of its files."""
    joiner, small = Joiner(sources), is_small(sources[0])
    results = list(ordered_map(partial(_count, plan, folder, small), joiner.batches(), workers))
    return {
        "sources": [(source.name, source.version) for source in sources] if small else [],
        "first_texts": joiner.first_texts,
        "texts": store(joiner.texts([sizes for sizes, _ in results]), folder).name if joiner.first_texts[-1] else None,
        "parts": [part for _, part in results],
    }


def _count(plan: Plan, folder: Path, small: bool, batch: Joined | Tally) -> tuple[pl.DataFrame, dict[str, Any]]:
    if isinstance(batch, Tally):
        counted, memory, members = count_tally(batch, plan), {}, []
    else:
        view = View(batch.tokens, plan.lexicon, plan.wanted)
        counted, members = count_batch(batch, view, plan), batch.members
        memory = memorised(batch, view) if small else {}
    return counted.sizes, {
        "files": {name: store(table, folder).name for name, table in counted.tables.items()},
        "entries": len(counted.tables["entries"]),
        "quotes": _store_arrows(counted.quotes, folder),
        "memory": _store_arrows(memory, folder),
        "members": members,
    }


def _store_arrows(tables: dict[str, pl.DataFrame], folder: Path) -> dict[str, str]:
    # The oldest layout copies strings, where the newest would write the whole buffers that they point into.
    streams = (
        table.rechunk().write_ipc_stream(None, compat_level=pl.CompatLevel.oldest()) for table in tables.values()
    )
    return dict(zip(tables, (store_bytes(each.getvalue(), folder, "arrows").name for each in streams), strict=True))
