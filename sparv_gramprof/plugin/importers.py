"""The importers. Our own exporters read sources directly; these run only when another module wants annotations."""

import re

from sparv.api import Source, SourceFilename, importer

from sparv_gramprof.config.formats import FORMATS, extension_of, source_files
from sparv_gramprof.errors import InputError
from sparv_gramprof.plugin.host import SETUP, Setup, other_settings, set_defaults
from sparv_gramprof.plugin.messages import plain_errors
from sparv_gramprof.plugin.token_attributes import ATTRIBUTES, classes


def _extension(kind: str) -> str:
    """Return the one extension that Sparv allows an importer: the commonest among the sources."""
    try:
        found = (
            [extension_of(path, kind) for path in source_files(SETUP.source_dir, kind)] if kind == SETUP.format else []
        )
    except InputError:
        found = []
    return max(sorted(set(filter(None, found))), key=found.count, default=FORMATS[kind].extension)


def _promised() -> list[str]:
    """Return the annotations that other modules can count on: ours, and the text attributes that the config names."""
    named = re.findall(r"""['"](?:text|<text>):([\w-]+)['" ]""", repr(other_settings()))
    texts = [f"text:{name}" for name in sorted({"id", *named})]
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
        from sparv_gramprof.plugin.importing import import_source

        with plain_errors():
            import_source(source_file, ending, kind, setup.options(), source_dir.source_dir, outputs)


for _kind in FORMATS:
    _register(_kind, _extension(_kind), _promised())
if SETUP.format:
    set_defaults(classes(), ["<token>"])
