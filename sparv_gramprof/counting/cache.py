"""Counting the token store, shard by shard. The cache keeps each shard's counts for the latest plan."""

from dataclasses import replace
from functools import partial
from pathlib import Path

import numpy as np
import polars as pl

from sparv_gramprof.core.cache_folders import (
    Record,
    cache_folder,
    keep_for,
    other_folders,
    read_record,
    remove_folder,
    remove_unused,
    write_record,
)
from sparv_gramprof.core.parallel import Progress, ordered_map
from sparv_gramprof.core.parquet import read_table, write_table
from sparv_gramprof.counting.lemmas import as_counted
from sparv_gramprof.counting.plan import Plan
from sparv_gramprof.counting.tallying import count_shard, count_tally
from sparv_gramprof.errors import ConfigError, suggest
from sparv_gramprof.model.counts import TEXT_SIZES, Counts
from sparv_gramprof.model.parts import Part
from sparv_gramprof.model.shards import StoredShard, StoredTally, TokenStore
from sparv_gramprof.version import COUNTING_FORMAT

_KIND = "counts"
_Piece = StoredShard | StoredTally


def count_store(store: TokenStore, plan: Plan, cache: Path, progress: Progress) -> Counts:
    """Return the counts of a token store."""
    _check_attributes(store, plan)
    pieces: list[_Piece] = [*store.stored, *store.tallies]
    folders = [cache_folder(cache, _KIND, [COUNTING_FORMAT, plan.key, piece.key]) for piece in pieces]
    distinct = dict(zip(folders, pieces, strict=True))  # Copies of a large source have the same shards.
    counted = ordered_map(lambda folder: read_record(folder) or _count(distinct[folder], plan, folder), distinct)
    records = {}
    for folder, record in zip(distinct, counted, strict=True):
        records[folder] = record
        progress(len(records), len(distinct))
    remove_unused(other_folders(cache, _KIND, distinct))

    parts, sizes = [], np.zeros((len(store.texts), len(TEXT_SIZES)), np.int64)
    for folder, piece in zip(folders, pieces, strict=True):
        record = records[folder]
        if record["entries"]:
            files = {table: folder / name for table, name in record["files"].items()}
            parts.append(Part(files, piece.first_text, record["entries"]))
            keep_for(parts[-1], folder)
        own_sizes = read_table(folder / record["sizes"])
        sizes[piece.first_text + own_sizes["text"].to_numpy()] += own_sizes.select(TEXT_SIZES).to_numpy()
    source, name, *attributes = store.texts
    texts = pl.DataFrame([source, name, *pl.DataFrame(sizes, TEXT_SIZES, orient="row"), *attributes])
    tokens = (
        None
        if store.tallies
        else replace(store, as_counted=partial(as_counted, lexicon=plan.lexicon, phrases=plan.phrases))
    )
    settings = plan.settings | {"has_sentences": not store.tallies}
    return Counts(texts.with_row_index("number"), parts, settings, store.sources, tokens)


def _check_attributes(store: TokenStore, plan: Plan) -> None:
    """Refuse a lemma attribute that no token has, and a misspelled further one.

    XML and MISC leave out empty values, so a further attribute may rightly be missing from one corpus of several.
    """
    known = {name for shard in store.stored for name in shard.names}
    for key, name in [("lemma_attribute", plan.lexicon.attribute), *(("attributes", name) for name in plan.attributes)]:
        hint = suggest(name, known)
        is_needed = key == "lemma_attribute" or hint.startswith("Did")
        if known and is_needed and not any(shard.has(name) for shard in store.shards()):
            raise ConfigError(f"sparv_gramprof.{key}: the tokens have no attribute '{name}'.", hint=hint)


def _count(stored: _Piece, plan: Plan, folder: Path) -> Record:
    """Count into a folder. Texts keep the numbers that they have in the files, which other sources do not shift."""
    remove_folder(folder)
    if isinstance(stored, StoredTally):
        counted = count_tally(read_table(stored.file), plan)
    else:
        counted = count_shard(as_counted(replace(stored, first_text=0).open(), plan.lexicon, plan.phrases), plan)
    record = {
        "files": {name: write_table(table, folder).name for name, table in counted.tables.items()},
        "entries": len(counted.tables["entries"]),
        "sizes": write_table(counted.sizes, folder).name,
    }
    return write_record(folder, record)
