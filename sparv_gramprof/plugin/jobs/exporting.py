"""The work of the exporters."""

import gc
from collections.abc import Sequence
from pathlib import Path

from sparv_gramprof.api.exporting import Exported, export
from sparv_gramprof.korp.names import Naming
from sparv_gramprof.model.changes import Remark
from sparv_gramprof.plugin.compat.host import EXPORT_FOLDER, Setup
from sparv_gramprof.plugin.compat.messages import logger, progress, tell
from sparv_gramprof.plugin.jobs.inputs import CACHE, inputs, with_korp_names
from sparv_gramprof.plugin.route import Route
from sparv_gramprof.writers.prose.variable_story import tell_variable


def write_exports(
    groups: Sequence[str], setup: Setup, route: Route, files: Sequence[str], naming: Naming
) -> list[Path]:
    """Count, score and write some groups of exports, say what was found, and return the files."""
    # The job has its process to itself, and leaves few cycles. Searching for them often would cost 2% of its time.
    gc.set_threshold(100_000)
    found = inputs(setup, route, files, setup.options())
    sources, options, corpus = found.sources, with_korp_names(found, route, files, naming), found.corpus
    folders = {"folder": EXPORT_FOLDER, "cache": CACHE, "source_dir": setup.source_dir}
    done = export(sources, options, groups, corpus=corpus, progress=progress, **folders)
    for note in done.changes.notes if done.changes else ():
        if not isinstance(note, Remark):
            logger.warning("%s", note)
    tell(_summary(done, len(sources), len(options.include)))
    return done.files


def _summary(done: Exported, sources: int, included: int) -> str:
    cached = "" if len(done.read) == sources else "; the rest were cached"
    lines = [f"Read {len(done.read):,} of {sources:,} source files{cached}."] if sources else []
    if included:
        lines.append(f"Included the counts of {included:,} {'corpus' if included == 1 else 'corpora'}.")
    if done.changes:
        scores, periods = done.changes["scores"], done.changes["periods"]
        statuses = scores.drop_nulls("status").group_by("status", maintain_order=True).len().rows()
        lines.append(
            f"{periods['tokens'].sum():,} tokens in {periods['texts'].sum():,} texts and {len(periods)} periods."
        )
        if (reason := done.changes.run["unit_reason"]) and reason not in done.changes.notes:
            lines.append(f"Unit: {done.changes.run['unit']}. {reason}")
        lines.append(f"{len(scores):,} words: {', '.join(f'{number:,} {status}' for status, number in statuses)}.")
        lines += [note for note in done.changes.notes if isinstance(note, Remark)]
        lines += [f"{name}: {tell_variable(done.changes, name)[0].headline}" for name in done.changes.run["variables"]]
    return "\n".join(lines)
