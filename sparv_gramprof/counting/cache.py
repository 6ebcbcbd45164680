"""Counting a corpus, reading only the sources that have changed."""

import json
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import Any

import polars as pl

from sparv_gramprof.core.cache_folders import other_folders, remove_folder
from sparv_gramprof.core.files import digest, is_intact, write_atomically
from sparv_gramprof.core.parallel import cores, ordered_map
from sparv_gramprof.counting.bundles import bundles
from sparv_gramprof.counting.memory import Memory
from sparv_gramprof.counting.plan import Plan
from sparv_gramprof.counting.storing import count_bundle
from sparv_gramprof.model.counts import TEXT_SIZES, Counts
from sparv_gramprof.model.parts import Part
from sparv_gramprof.model.tokens import Source
from sparv_gramprof.version import CACHE_FORMATS

Progress = Callable[[int, int], None]
"""Told how many bytes are done, of how many."""

_RECORD = "record.json"
_PREFIX = "counts-"


def count_corpus(sources: Sequence[Source], plan: Plan, cache: Path, progress: Progress) -> tuple[Counts, list[str]]:
    """Return the counts of some sources, and the names of those that had to be read.

    The cache has a folder per bundle. It is complete once its record is written, so an interrupted run resumes.
    """
    prefix = f"{_PREFIX}{digest([CACHE_FORMATS, plan.settings])}-"
    wanted = {cache / (prefix + digest([(s.name, s.version) for s in bundle])): bundle for bundle in bundles(sources)}
    records = dict(zip(wanted, ordered_map(_intact_record, wanted), strict=True))
    missing = [folder for folder, record in records.items() if record is None]
    earlier = other_folders(cache, "counts", wanted)
    recalled = _recalled(
        [source for folder in missing for source in wanted[folder]],
        (folder for folder in earlier if folder.name.startswith(prefix)),
    )
    sizes = {folder: sum(source.size for source in wanted[folder]) for folder in missing}
    done, total = 0, sum(sizes.values())

    def count(folder: Path) -> dict[str, Any]:
        remove_folder(folder)
        bundle = [recalled.get(source.name, source) for source in wanted[folder]]
        record = count_bundle(bundle, plan, folder, max(round(cores() * sizes[folder] / max(total, 1)), 1))
        write_atomically(folder / _RECORD, json.dumps([record, digest(record)]).encode())
        return record

    progress(done, total)
    # One more than there are cores, since each waits for polars part of the time.
    for folder, record in zip(missing, ordered_map(count, missing, cores() + 1), strict=True):
        records[folder] = record
        progress(done := done + sizes[folder], total)
    for folder in earlier:
        remove_folder(folder)
    settings = plan.settings | {"has_sentences": all(source.has_sentences for source in sources)}
    counts = _assemble({folder: record for folder, record in records.items() if record}, settings, sources)
    return counts, [source.name for folder in missing for source in wanted[folder] if source.name not in recalled]


def _record(folder: Path) -> dict[str, Any] | None:
    try:
        record, check = json.loads((folder / _RECORD).read_bytes())
    except (OSError, ValueError, TypeError):
        return None
    return record if check == digest(record) else None


def _intact_record(folder: Path) -> dict[str, Any] | None:
    if not (record := _record(folder)):
        return None
    names = [name for part in record["parts"] for kind in ("files", "quotes") for name in part[kind].values()]
    return record if all(is_intact(folder / name) for name in [record["texts"], *names] if name) else None


def _recalled(sources: Sequence[Source], folders: Iterable[Path]) -> dict[str, Source]:
    """Return those of some sources that earlier bundles remember, by name."""
    by_name = {source.name: source for source in sources}
    recalled: dict[str, Source] = {}
    for folder in folders:
        if record := _record(folder):
            memory = Memory(folder, record)
            found = (memory.recall(by_name[name]) for name, _ in record["sources"] if name in by_name)
            recalled |= {source.name: source for source in found if source}
    return recalled


def _assemble(records: dict[Path, dict[str, Any]], settings: dict[str, Any], sources: Sequence[Source]) -> Counts:
    texts = [pl.DataFrame(schema={"source": pl.String, "name": pl.String, **dict.fromkeys(TEXT_SIZES, pl.Int64)})]
    parts, first_text = [], 0
    for folder, record in records.items():
        for part in record["parts"]:
            files, quotes = ({key: folder / name for key, name in part[kind].items()} for kind in ("files", "quotes"))
            parts += [Part(files, first_text, part["entries"], quotes or None)] if part["entries"] else []
        if record["texts"]:
            texts.append(pl.read_parquet((folder / record["texts"]).read_bytes()))
            first_text += len(texts[-1])
    table = pl.concat(texts, how="diagonal", rechunk=True).with_row_index("number")
    return Counts(table, parts, settings, [source.name for source in sources])
