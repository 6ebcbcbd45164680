"""The importers. Our own exporters read sources directly; these run only when another module wants annotations."""

from sparv.api import Source, SourceFilename, importer

from sparv_gramprof.errors import InputError
from sparv_gramprof.options.formats import FORMATS, extension_of, source_files
from sparv_gramprof.plugin.host import SETUP


def _extension(kind: str) -> str:
    """Return the one extension that Sparv allows an importer: the commonest among the sources."""
    try:
        found = (
            [extension_of(path, kind) for path in source_files(SETUP.source_dir, kind)] if kind == SETUP.format else []
        )
    except InputError:
        found = []
    return max(sorted(set(filter(None, found))), key=found.count, default=FORMATS[kind].extension)


def _register(kind: str) -> None:
    @importer(f"{FORMATS[kind].description}, plain or compressed", file_extension=_extension(kind), name=kind)
    def import_file(source_file: SourceFilename = SourceFilename(), source_dir: Source = Source()) -> None:
        pass


for _kind in FORMATS:
    _register(_kind)
