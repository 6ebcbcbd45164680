"""The importers. Our own exporters read sources directly; these run only when another module wants annotations."""

import re
from pathlib import Path

from sparv.api import Source, SourceFilename, SparvErrorMessage, importer

from sparv_gramprof.config.corpus_config import NAME
from sparv_gramprof.config.formats import FORMATS
from sparv_gramprof.plugin.compat.few_sources import show_first_source_only
from sparv_gramprof.plugin.compat.host import NAMED, SETUP, Setup, set_defaults
from sparv_gramprof.plugin.compat.messages import plain_errors
from sparv_gramprof.plugin.compat.no_sources import NO_SOURCES, use_placeholder
from sparv_gramprof.plugin.compat.source_links import original, show_sources
from sparv_gramprof.plugin.plan import needs_no_import
from sparv_gramprof.plugin.token_attributes import ATTRIBUTES, classes


def named_text_attributes() -> list[str]:
    """Return `text:id`, and the text attributes that the config names."""
    named = (match[1] for name in NAMED if (match := re.match(r"(?:text|<text>):([\w-]+)( |$)", name)))
    return [f"text:{name}" for name in sorted({"id", *named})]


def _promised() -> list[str]:
    """Return the annotations that other modules can count on."""
    texts = named_text_attributes()
    return ["text", *texts, "sentence", "sentence:id", "token", *(f"token:{name}" for name in ATTRIBUTES)]


def _register(kind: str, extension: str, promised: list[str]) -> None:
    description = f"{FORMATS[kind].description}, plain or compressed"

    @importer(description, file_extension=extension, name=kind, outputs=promised, text_annotation="text")
    def import_file(
        source_file: SourceFilename = SourceFilename(),
        source_dir: Source = Source(),
        ending: str = extension,
        outputs: list[str] = promised,
        setup: Setup = SETUP,
    ) -> None:
        from sparv_gramprof.plugin.jobs.importing import import_source

        with plain_errors():
            name = original(Path(source_dir.source_dir), f"{source_file}.{ending}", setup.source_dir)
            import_source(source_file, setup.source_dir, name, kind, setup.options(), outputs)


@importer("Stands in for an importer in a corpus that only includes others", file_extension="included")
def included() -> None:
    """Refuse the job of a module that needs text."""
    raise SparvErrorMessage(
        f"This corpus has no sources of its own, so only the exporters of {NAME} can run.\n"
        f"Run `sparv run {NAME}:all`, or name that under export.default."
    )


for _kind, _format in FORMATS.items():
    _register(_kind, show_sources(_kind) if _kind == SETUP.format else _format.extension, _promised())
if NO_SOURCES:
    use_placeholder("included")
if needs_no_import():
    show_first_source_only()
if SETUP.format:
    set_defaults(classes(), ["<token>"])
