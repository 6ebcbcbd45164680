"""Filling the token store, reading only the sources that have changed."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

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
from sparv_gramprof.core.files import digest
from sparv_gramprof.core.parallel import Progress, cores, ordered_map
from sparv_gramprof.core.parquet import read_table, write_table
from sparv_gramprof.model.shards import Shard, StoredTally, TokenStore
from sparv_gramprof.model.tokens import Source, Tally
from sparv_gramprof.store.grouping import is_small, source_groups
from sparv_gramprof.store.joining import Joined, Joiner
from sparv_gramprof.store.reuse import reusable, stored_shards
from sparv_gramprof.version import READING_FORMAT

_KIND = "tokens"


def fill_store(sources: Sequence[Source], cache: Path, progress: Progress) -> tuple[TokenStore, list[str]]:
    """Return the store of some sources, and the names of those that had to be read.

    The cache has a folder for each group of sources. One that is missing or damaged is made again.
    """
    groups = {
        cache_folder(cache, _KIND, [READING_FORMAT, [(source.name, source.version) for source in group]]): group
        for group in source_groups(sources)
    }
    records = dict(zip(groups, ordered_map(read_record, groups), strict=True))
    sizes = {folder: sum(source.size for source in groups[folder]) for folder in groups if records[folder] is None}
    missing = [source for folder in sizes for source in groups[folder]]
    earlier = other_folders(cache, _KIND, groups)
    reused = reusable(missing, earlier)
    done, total = 0, sum(sizes.values())

    def fill(folder: Path) -> Record:
        remove_folder(folder)
        group = [reused.get(source.name, source) for source in groups[folder]]
        workers = max(round(cores() * sizes[folder] / max(total, 1)), 1)
        return write_record(folder, _write_group(group, folder, workers))

    progress(done, total)
    # One more than there are cores, since each waits for polars part of the time.
    for folder, record in zip(sizes, ordered_map(fill, sizes, cores() + 1), strict=True):
        records[folder] = record
        progress(done := done + sizes[folder], total)
    remove_unused(earlier)
    store = _assemble({folder: record for folder, record in records.items() if record}, sources, cache)
    return store, [source.name for source in missing if source.name not in reused]


def _write_group(sources: Sequence[Source], folder: Path, workers: int) -> Record:
    """Store a group, with up to `workers` shards in hand while the next is read. Return a record of its files."""
    joiner = Joiner(sources)
    written = list(ordered_map(partial(_write_batch, folder), joiner.batches(), workers))
    return {
        "format": READING_FORMAT,
        "sources": [(source.name, source.version) for source in sources if is_small(source)],
        "first_texts": joiner.first_texts,
        "texts": write_table(joiner.texts(), folder).name if joiner.first_texts[-1] else None,
        "shards": [each for each in written if "tally" not in each],
        "tallies": [each["tally"] for each in written if "tally" in each],
    }


def _write_batch(folder: Path, batch: Joined | Tally) -> Record:
    if isinstance(batch, Tally):
        return {"tally": write_table(batch.counts, folder, compress=True).name}
    shard = Shard.of(batch.tokens, batch.sentences)
    files = {table: path.name for table, path in shard.write(folder).items()}
    return {"files": files, "names": shard.names, "members": batch.members}


def _assemble(records: dict[Path, Record], sources: Sequence[Source], cache: Path) -> TokenStore:
    texts = [pl.DataFrame(schema={"source": pl.String, "name": pl.String})]
    shards, tallies, first_text = [], [], 0
    for folder, record in records.items():
        for shard in stored_shards(folder, record, first_text):
            keep_for(shard, folder)
            shards.append(shard)
        tallies += [StoredTally(folder / name, first_text) for name in record["tallies"]]
        if record["texts"]:
            texts.append(read_table(folder / record["texts"]))
            first_text += len(texts[-1])
    table = pl.concat(texts, how="diagonal", rechunk=True)
    key = digest([folder.name for folder in records])
    return TokenStore(table, shards, tallies, [source.name for source in sources], key, cache)
