"""The exporters. Each is one job for the whole corpus."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from sparv.api import AllSourceFilenames, AnnotationAllSourceFiles, Export, SourceStructure, exporter

from sparv_gramprof.config import Options
from sparv_gramprof.plugin import stamps
from sparv_gramprof.plugin.annotations import NEEDED, annotated_sources
from sparv_gramprof.plugin.collection import NO_SOURCES
from sparv_gramprof.plugin.host import EXPORT_FOLDER, NAME, SETUP, WORK_FOLDER, Setup
from sparv_gramprof.plugin.korp_names import NAMING, Naming, korp_names
from sparv_gramprof.plugin.languages import LANGUAGES
from sparv_gramprof.plugin.messages import logger, plain_errors, progress, tell

if TYPE_CHECKING:
    from sparv_gramprof.api.exporting import Exported
    from sparv_gramprof.model.tokens import Source

EXPORTERS = {
    "all": ("Profiles, change scores, counts and the report", ("counts", "scores", "report")),
    "scores": ("Profiles and change scores as tables", ("scores",)),
    "counts": ("Counts per text, which other corpora can include", ("counts",)),
    "report": ("The interactive report and the workbook", ("report",)),
}
CACHE = WORK_FOLDER / f"{NAME}.cache"
ANNOTATIONS = [] if NO_SOURCES else NEEDED
"""What a job that counts asks Sparv for."""


def inputs(
    setup: Setup, no_sources: bool, files: Sequence[str], annotations: list[AnnotationAllSourceFiles]
) -> tuple[list["Source"], Options, dict[str, Any]]:
    """Return a corpus's sources, its options, and what `run.json` says about it."""
    from sparv_gramprof.readers.sources import find_sources

    options = setup.options()
    corpus: dict[str, Any] = {"id": setup.id, "name": setup.name, "language": setup.language}
    if no_sources:
        return [], options, corpus | {"importer": None}
    corpus["importer"] = setup.importer
    if setup.format:
        sources = find_sources(setup.source_dir, setup.format, options)
        if len(sources) > len(files):
            tell("All plain and compressed sources were read, whatever Sparv says of their extensions.")
    else:
        sources, corpus["annotations"] = annotated_sources(setup, options, files, annotations)
    return sources, options, corpus


def _run(groups: Sequence[str], sources: list["Source"], options: Options, corpus: dict[str, Any]) -> "Exported":
    """Count, score and write some groups of exports, and say what was found."""
    from sparv_gramprof.api.exporting import export

    done = export(sources, options, groups, corpus=corpus, folder=EXPORT_FOLDER, cache=CACHE, progress=progress)
    for note in done.changes.notes if done.changes else ():
        logger.warning("%s", note)
    tell(_summary(done, len(sources), len(options.include)))
    return done


def _summary(done: "Exported", sources: int, included: int) -> str:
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
        lines.append(f"{len(scores):,} words: {', '.join(f'{number:,} {status}' for status, number in statuses)}.")
    return "\n".join(lines)


def _register(name: str, description: str, groups: Sequence[str]) -> None:
    @exporter(description, name=name, language=LANGUAGES)
    def export_corpus(
        stamp: Export = stamps.stamp(name),
        setup: Setup = SETUP,
        no_sources: bool = NO_SOURCES,
        files: AllSourceFilenames = AllSourceFilenames(),
        annotations: list[AnnotationAllSourceFiles] = ANNOTATIONS,
        naming: Naming = NAMING,
    ) -> None:
        with plain_errors():
            state = stamps.state(setup)
            sources, options, corpus = inputs(setup, no_sources, files, annotations)
            used = corpus.get("annotations", {})
            in_source = {name for file in files if annotations for name in SourceStructure(file).read() if name}
            if names := korp_names(used, in_source, naming, options):
                options = options.override({"korp.attributes": names | (options.korp.attributes or {})})
            stamps.seal(stamp, state, _run(groups, sources, options, corpus).files)


for _name, (_description, _groups) in EXPORTERS.items():
    _register(_name, _description, _groups)
