"""Counting a corpus, reading only the sources that have changed."""

import json
import shutil
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import polars as pl

from sparv_gramprof.counting.plan import Plan
from sparv_gramprof.counting.source import count_source
from sparv_gramprof.counts import TEXT_SIZES, Counts, Part
from sparv_gramprof.files import digest, is_intact, write_atomically
from sparv_gramprof.parallel import cores, ordered_map
from sparv_gramprof.tokens import Source
from sparv_gramprof.version import __version__

Progress = Callable[[int, int], None]
"""Told how many bytes are done, of how many."""

_RECORD = "record.json"
_PREFIX = "source-"


def count_corpus(sources: Sequence[Source], plan: Plan, cache: Path, progress: Progress) -> tuple[Counts, list[str]]:
    """Return the counts of some sources, and the names of those that had to be read.

    The cache has a folder per source. It is complete once its record is written, so an interrupted run resumes.
    """
    settings = digest([__version__, plan.settings])
    folders = {source.name: cache / (_PREFIX + digest([source.name, source.version, settings])) for source in sources}
    records = dict(zip(folders, ordered_map(_intact_record, folders.values()), strict=True))
    unread = [source for source in sources if records[source.name] is None]
    done, total = 0, sum(source.size for source in unread)

    def count(source: Source) -> dict[str, Any]:
        folder = folders[source.name]
        shutil.rmtree(folder, ignore_errors=True)
        record = count_source(source, plan, folder, max(round(cores() * source.size / max(total, 1)), 1))
        write_atomically(folder / _RECORD, json.dumps([record, digest(record)]).encode())
        return record

    progress(done, total)
    for source, record in zip(unread, ordered_map(count, unread), strict=True):
        records[source.name] = record
        progress(done := done + source.size, total)
    for folder in set(cache.glob(f"{_PREFIX}*")).difference(folders.values()):
        shutil.rmtree(folder)
    counts = _assemble({name: (folders[name], record) for name, record in records.items() if record}, plan)
    return counts, [source.name for source in unread]


def _intact_record(folder: Path) -> dict[str, Any] | None:
    try:
        record, check = json.loads((folder / _RECORD).read_bytes())
    except (OSError, ValueError, TypeError):
        return None
    if check != digest(record):
        return None
    names = [record["texts"], *(name for part in record["parts"] for name in (part["file"], *part["quotes"].values()))]
    return record if all(is_intact(folder / name) for name in names if name) else None


def _assemble(records: dict[str, tuple[Path, dict[str, Any]]], plan: Plan) -> Counts:
    texts = [pl.DataFrame(schema={"source": pl.String, "name": pl.String, **dict.fromkeys(TEXT_SIZES, pl.Int64)})]
    parts, first_text = [], 0
    for folder, record in records.values():
        for part in record["parts"]:
            quotes = {kind: folder / name for kind, name in part["quotes"].items()}
            parts.append(Part(folder / part["file"], first_text, part["entries"], quotes or None))
        if record["texts"]:
            texts.append(pl.read_parquet((folder / record["texts"]).read_bytes()))
            first_text += len(texts[-1])
    settings = plan.settings | {"has_sentences": all(record["has_sentences"] for _, record in records.values())}
    return Counts(pl.concat(texts, how="diagonal", rechunk=True), parts, settings, list(records))
