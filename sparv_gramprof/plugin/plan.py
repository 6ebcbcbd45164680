"""What we do while Sparv plans its jobs: check the corpus, choose its route and expire what is out of date.

The constants are defaults for the parameters of our rules. Each gets its value when Sparv builds the rule.
"""

from contextlib import suppress
from functools import cache
from pathlib import Path

from sparv.api import AnnotationAllSourceFiles

from sparv_gramprof.config.corpus_config import NAME, check_language, read_config
from sparv_gramprof.config.formats import extension_of, source_files
from sparv_gramprof.core.files import name_below, refuse_linked_folders, walk
from sparv_gramprof.errors import GramprofError, InputError
from sparv_gramprof.korp.names import Naming
from sparv_gramprof.plugin import freshness
from sparv_gramprof.plugin.compat import expiry
from sparv_gramprof.plugin.compat.export_names import VrtExport
from sparv_gramprof.plugin.compat.host import CONFIG_FILE, HAS_CONFIG, NAMED, SETUP, setting
from sparv_gramprof.plugin.compat.planning import imported_files, targets, when_planned
from sparv_gramprof.plugin.compat.source_links import name_in_sparv
from sparv_gramprof.plugin.route import Route, find_route

_READING_DIRECTLY = {f"{NAME}:{name}" for name in ("all", "scores", "counts", "report", "korp_sql")}


def needs_no_import() -> bool:
    """Tell whether this command runs only exporters of ours, on sources that they read directly."""
    asked = set(map(str, targets())) - {"export_corpus"}
    return bool(SETUP.format and asked) and asked <= _READING_DIRECTLY


@cache
def _plan() -> Route:
    """Do it all once. A command that runs no job, and a corpus that does not use the plugin, are left alone."""
    is_used = bool(SETUP.settings) or any(f"{NAME}:" in name or f"{NAME}." in name for name in (*NAMED, *targets()))
    runs_jobs = HAS_CONFIG and bool(targets())
    if runs_jobs and is_used:
        check_language(read_config(CONFIG_FILE))
    route = find_route()
    if runs_jobs and route.extension and (is_used or expiry.RECORD.exists()):
        sources = _sources(route.extension)
        if not needs_no_import():  # Otherwise this waits for the command that needs the imports.
            with suppress(OSError, GramprofError):  # The jobs report what cannot be read or written.
                expiry.expire(freshness.jobs(route, sources))
    return route


def _sources(extension: str) -> dict[str, Path]:
    """Return the source files by Sparv's names for them. Refuse those that Sparv would miss or fail on."""
    folder, kind = SETUP.source_dir, SETUP.format
    if not folder.is_dir():
        return {}
    found = (
        source_files(folder, kind) if kind else (path for path in walk(folder) if path.name.endswith(f".{extension}"))
    )
    paths = list(filter(Path.is_file, found))
    refuse_linked_folders(folder, paths)
    sources: dict[str, Path] = {}
    for path in paths:
        stem = name_below(folder, path).removesuffix(f".{extension_of(path, kind) if kind else extension}")
        if name_in_sparv(stem) != stem and not kind:
            raise InputError(f"{path}: Sparv cannot import a file with {{ or }} in its path.", hint="Rename it.")
        if (other := sources.setdefault(name_in_sparv(stem), path)) != path:
            raise InputError(
                f"{folder} has both {other.name} and {path.name}, which would be one source to Sparv.",
                hint="Remove or rename one of them.",
            )
    return sources


def _annotations() -> list[AnnotationAllSourceFiles]:
    route = _plan()
    is_direct = SETUP.format or route.plain or not route.extension
    return [] if is_direct else [*imported_files(), *map(AnnotationAllSourceFiles, route.made)]


def _naming() -> Naming:
    is_downloaded = SETUP.format in ("vrt", "sparv_xml") and not any(name.startswith("cwb") for name in NAMED)
    text = setting("import.text_annotation") or "text"
    return Naming(VrtExport.configured(), SETUP.language == "swe", is_downloaded, text)


ROUTE = when_planned(_plan)
ANNOTATIONS = when_planned(_annotations)
"""What a job that counts asks Sparv for. Sources that are read directly need nothing."""
NAMING = when_planned(_naming)
