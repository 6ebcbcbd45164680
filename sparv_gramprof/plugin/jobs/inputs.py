"""A corpus as sources, by whichever route it takes."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from sparv.api import SourceStructure

from sparv_gramprof.config import Options
from sparv_gramprof.config.corpus_config import NAME
from sparv_gramprof.config.experiments import for_reading
from sparv_gramprof.core.files import path_order
from sparv_gramprof.errors import ConfigError
from sparv_gramprof.korp.names import Naming, korp_names
from sparv_gramprof.model.tokens import Source
from sparv_gramprof.plugin.compat.host import WORK_FOLDER, Setup
from sparv_gramprof.plugin.jobs.work_files import open_file, read_sources
from sparv_gramprof.plugin.route import Route
from sparv_gramprof.readers.sources import find_sources
from sparv_gramprof.readers.tagsets import fill_from_msd

CACHE = WORK_FOLDER / f"{NAME}.cache"


class Inputs(NamedTuple):
    """A corpus's sources, its options, and what `run.json` says about it."""

    sources: list[Source]
    options: Options
    corpus: dict[str, Any]


def inputs(setup: Setup, route: Route, files: Sequence[str], options: Options) -> Inputs:
    """Find the sources, given Sparv's names for the source files."""
    corpus: dict[str, Any] = {"id": setup.id, "name": setup.name, "language": setup.language}
    corpus["importer"] = setup.importer if route.extension else None
    if not route.extension:
        sources = []
    elif setup.format:
        sources = find_sources(setup.source_dir, setup.format, options)
    else:
        sources, corpus["annotations"] = _annotated(setup, route, files, for_reading(options))
    return Inputs(sources, options, corpus)


def _annotated(setup: Setup, route: Route, files: Sequence[str], options: Options) -> tuple[list[Source], Any]:
    """Return the sources, and which annotations they are read from."""
    from sparv_gramprof.plugin.jobs.parsing import parsed_sources

    if not files and not options.include:
        raise ConfigError(f"There are no .{route.extension} source files.", hint="Check the folder and the importer.")
    # Texts must be numbered as on the direct route.
    files = sorted(files, key=lambda file: path_order(f"{file}.{route.extension}"))
    return parsed_sources(route, files, options, setup) if route.parsed_here else read_sources(route, files, options)


def with_korp_names(found: Inputs, route: Route, files: Sequence[str], naming: Naming) -> Options:
    """Return the options with the names that the attributes get in Korp, unless the user has given them."""
    options, used = found.options, found.corpus.get("annotations", {})
    imported = files if used and not route.plain else ()
    in_source = {name for file in imported for name in SourceStructure(file).read() if name}
    if "pos" in used and _is_converted(route, files, used["pos"]):
        used = {role: name for role, name in used.items() if role != "pos"}
    names = korp_names(used, in_source, naming, options)
    return options.override({"korp.attributes": names | (options.korp.attributes or {})}) if names else options


def _is_converted(route: Route, files: Sequence[str], pos: str) -> bool:
    """Tell whether parts of speech were counted as UD tags, while Korp has those of another tagset."""
    opened = (open_file(route, file) for file in files)
    columns = (file.values(name) for file in opened for name in pos.split(", ") if name in file.names)
    tags = next((column for column in columns if column.count()), None)
    return tags is not None and (fill_from_msd(tags.to_frame("pos"))["pos"] != tags).any()
