"""The exporters. Each is one job for the whole corpus."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from sparv.api import AllSourceFilenames, AnnotationAllSourceFiles, Export, exporter

from sparv_gramprof.plugin import stamps
from sparv_gramprof.plugin.annotations import NEEDED, annotated_sources
from sparv_gramprof.plugin.host import EXPORT_FOLDER, NAME, SETUP, WORK_FOLDER, Setup
from sparv_gramprof.plugin.languages import LANGUAGES
from sparv_gramprof.plugin.messages import logger, plain_errors, progress, tell

if TYPE_CHECKING:
    from sparv_gramprof.api.exporting import Exported

EXPORTERS = {
    "all": ("Profiles, change scores, counts and the report", ("counts", "scores", "report")),
    "scores": ("Profiles and change scores as tables", ("scores",)),
    "counts": ("Counts per text, which other corpora can include", ("counts",)),
    "report": ("The interactive report and the workbook", ("report",)),
}


def run(
    setup: Setup, groups: Sequence[str], files: Sequence[str], annotations: list[AnnotationAllSourceFiles]
) -> "Exported":
    """Count, score and write some groups of exports, and say what was found."""
    from sparv_gramprof.api.exporting import export
    from sparv_gramprof.readers.sources import find_sources

    options = setup.options()
    corpus = {"id": setup.id, "name": setup.name, "language": setup.language, "importer": setup.importer}
    if setup.format:
        sources = find_sources(setup.source_dir, setup.format, options)
    else:
        sources, used = annotated_sources(setup, options, files, annotations)
        corpus["annotations"] = used  # type: ignore[assignment]
    done = export(
        sources,
        options,
        groups,
        corpus=corpus,
        folder=EXPORT_FOLDER,
        cache=WORK_FOLDER / f"{NAME}.cache",
        progress=progress,
    )
    if setup.format and len(sources) > len(files):
        tell("All plain and compressed sources were read, whatever Sparv says of their extensions.")
    for note in done.changes.notes if done.changes else ():
        logger.warning("%s", note)
    tell(_summary(done, len(sources)))
    return done


def _summary(done: "Exported", sources: int) -> str:
    cached = "" if len(done.read) == sources else "; the rest were cached"
    lines = [f"Read {len(done.read):,} of {sources:,} source files{cached}."]
    if done.changes:
        scores, periods = done.changes["scores"], done.changes["periods"]
        statuses = scores.drop_nulls("status").group_by("status", maintain_order=True).len().rows()
        lines.append(
            f"{periods['tokens'].sum():,} tokens in {periods['texts'].sum():,} texts and {len(periods)} periods."
        )
        lines.append(f"{len(scores):,} words: {', '.join(f'{number:,} {status}' for status, number in statuses)}.")
    return "\n".join(lines)


def _register(name: str, description: str, groups: Sequence[str]) -> None:
    @exporter(description, name=name, language=LANGUAGES)
    def export_corpus(
        stamp: Export = stamps.stamp(name),
        setup: Setup = SETUP,
        files: AllSourceFilenames = AllSourceFilenames(),
        annotations: list[AnnotationAllSourceFiles] = NEEDED,
    ) -> None:
        with plain_errors():
            inputs = stamps.state(setup)
            stamps.seal(stamp, inputs, run(setup, groups, files, annotations).files)


for _name, (_description, _groups) in EXPORTERS.items():
    _register(_name, _description, _groups)
