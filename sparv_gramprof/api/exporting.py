"""A whole run: from sources to export files."""

import dataclasses
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from filelock import FileLock

from sparv_gramprof.api.collection import with_included
from sparv_gramprof.api.counting import count_sources
from sparv_gramprof.api.experiments import run_experiments
from sparv_gramprof.api.korp import with_queries
from sparv_gramprof.api.presenting import write_report
from sparv_gramprof.api.scoring import score_with
from sparv_gramprof.changes import Changes
from sparv_gramprof.counting.cache import Progress
from sparv_gramprof.errors import GramprofError
from sparv_gramprof.files import walk, write_atomically
from sparv_gramprof.options import Options
from sparv_gramprof.scoring.scorer import Scorer
from sparv_gramprof.tokens import Source
from sparv_gramprof.writers.publishing import published, publishing, withdraw
from sparv_gramprof.writers.tables import write_tables


@dataclass(frozen=True)
class Exported:
    """What a run did: the files that it wrote, the sources that it had to read, and its results, if it scored."""

    files: list[Path]
    read: list[str]
    changes: Changes | None


def export(
    sources: Sequence[Source],
    options: Options,
    groups: Collection[str],
    *,
    corpus: dict[str, Any],
    folder: Path,
    cache: Path,
    progress: Progress,
) -> Exported:
    """Count, score and write.

    Args:
        sources: The corpus's own sources. There may be none if it includes other corpora.
        options: The settings.
        groups: What to write, of `counts`, `scores` and `report`.
        corpus: Its `id`, and what else `run.json` should say about it.
        folder: Where to write.
        cache: Where counts are kept between runs.
        progress: Told how far counting has come.
    """
    try:
        cache.mkdir(parents=True, exist_ok=True)
        # Sparv runs exporters side by side, and they share the cache and the export folder.
        with FileLock(cache / "lock"):
            own, read = count_sources(sources, options, cache, progress) if sources else (None, [])
            counts = with_included(own, options, corpus["id"])
            _withdraw_quotes(folder, groups, options)
            changes = None
            if {"scores", "report"}.intersection(groups):
                scorer = Scorer(counts)
                changes = score_with(scorer, counts, options)
                changes = dataclasses.replace(changes, run={"corpus": corpus, **changes.run})
                changes = with_queries(changes, counts, options)
                with publishing(folder, "scores", keep="scores" in groups) as staging:
                    changes = run_experiments(scorer, counts, changes, options, staging)
                    del scorer
                    if "scores" in groups:
                        write_tables(changes, staging)
                    if "report" in groups:
                        with publishing(folder, "report") as report_staging:
                            write_report(changes, options, report_staging)
            if "counts" in groups:
                counts.save(folder / "counts")
    except OSError as error:
        raise GramprofError(
            f"{error.filename or folder}: {error.strerror or error}.",
            hint="Check the free space and the permissions, and run again. Earlier exports are whole.",
        ) from None
    files = [path for group in groups for path in published(folder, group)]
    return Exported([*files, *(walk(folder / "counts") if "counts" in groups else ())], read, changes)


def _withdraw_quotes(folder: Path, groups: Collection[str], options: Options) -> None:
    """Once sentences may not be quoted, remove earlier exports that quote them."""
    for group in ("scores", "report"):
        mark = folder / f".{group}.quotes"
        if options.sentences and group in groups:
            write_atomically(mark, b"")
        elif not options.sentences and mark.exists():
            withdraw(folder, group)
            mark.unlink()
