"""A whole run: from sources to export files."""

import dataclasses
from collections.abc import Collection, Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

from sparv_gramprof.api.counting import counted
from sparv_gramprof.api.experiments import run_experiments
from sparv_gramprof.api.presenting import write_report
from sparv_gramprof.api.runs import keep_run, watched
from sparv_gramprof.api.scoring import score_with
from sparv_gramprof.collection.variables import note_export
from sparv_gramprof.config import Options
from sparv_gramprof.core.files import digest, walk, write_atomically
from sparv_gramprof.core.parallel import Progress
from sparv_gramprof.findings.scorer import Scorer
from sparv_gramprof.model.changes import Changes
from sparv_gramprof.model.counts import Counts
from sparv_gramprof.model.tokens import Source
from sparv_gramprof.writers.publishing import published, publishing, withdraw
from sparv_gramprof.writers.tables import write_tables

_SCORED = {"scores": "The tables", "report": "The report and the workbook"}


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
    source_dir: Path | None = None,
) -> Exported:
    """Count, score and write.

    Args:
        sources: The corpus's own sources. There may be none if it includes other corpora.
        options: The settings.
        groups: What to write, of `counts`, `scores` and `report`.
        corpus: Its `id`, and what else `run.json` should say about it.
        folder: Where to write.
        cache: Where counts are kept between runs.
        progress: Told how far counting has come, and then how far a language model has.
        source_dir: The folder with the sources, so that `gramprof lines` can tell when they have changed.
    """
    inputs, kept = watched(options, source_dir), []
    with counted(sources, options, corpus["id"], cache, progress) as (counts, read):
        _withdraw_quotes(folder, groups, options)
        changes = (
            _score(counts, options, groups, corpus, folder, cache, progress) if set(groups) & set(_SCORED) else None
        )
        if changes and "scores" in groups:
            kept = keep_run(changes, _state(counts, changes), cache, inputs)
        if "counts" in groups:
            counts.save(folder / "counts")
            note_export(counts, folder / "counts", cache)
    files = [path for group in groups for path in published(folder, group)]
    return Exported([*files, *kept, *(walk(folder / "counts") if "counts" in groups else ())], read, changes)


def results(
    sources: Sequence[Source], options: Options, corpus: str, cache: Path, progress: Progress, *, details: bool
) -> tuple[Counts, Changes]:
    """Count and score a corpus, without example sentences, and write no exports."""
    with counted(sources, options, corpus, cache, progress) as (counts, _):
        return counts, Scorer(counts, progress).score(options.override({"sentences": False}), details, cache)


def _score(
    counts: Counts,
    options: Options,
    groups: Collection[str],
    corpus: dict[str, Any],
    folder: Path,
    cache: Path,
    progress: Progress,
) -> Changes:
    """Score, and write the tables or the report or both. Neither is replaced until both are written."""
    scorer = Scorer(counts, progress)
    changes = score_with(scorer, counts, options, corpus, cache)
    with ExitStack() as stack:
        tables, report = (stack.enter_context(publishing(folder, group, keep=group in groups)) for group in _SCORED)
        changes = run_experiments(scorer, counts, changes, options, tables)
        del scorer
        if "report" in groups:
            write_report(changes, options, report, *[partial(write_tables, changes, tables)] * ("scores" in groups))
        else:
            write_tables(changes, tables)
    return dataclasses.replace(changes, notes=changes.notes + _outdated(folder, groups, counts, changes))


def _state(counts: Counts, changes: Changes) -> str:
    return digest([changes.run["signature"], counts.key])


def _outdated(folder: Path, groups: Collection[str], counts: Counts, changes: Changes) -> list[str]:
    """Mark what the groups were made from, and say if the tables and the report now disagree."""
    state, notes = _state(counts, changes), []
    for group, name in _SCORED.items():
        mark = folder / f".{group}.state"
        if group in groups:
            write_atomically(mark, state.encode())
        elif published(folder, group) and mark.exists() and mark.read_text() != state:
            notes.append(f"{name} are from an earlier run, with other settings or sources. Run sparv_gramprof:all.")
    return notes


def _withdraw_quotes(folder: Path, groups: Collection[str], options: Options) -> None:
    """Once sentences may not be quoted, remove earlier exports that quote them."""
    for group in _SCORED:
        mark = folder / f".{group}.quotes"
        if options.sentences and group in groups:
            write_atomically(mark, b"")
        elif not options.sentences and mark.exists():
            withdraw(folder, group)
            mark.unlink()
