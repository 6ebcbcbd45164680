"""What each import and annotation is made from, so that `compat.expiry` can have it redone when that changes."""

from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from sparv_gramprof.config.corpus_config import NAME
from sparv_gramprof.config.groups.reading import ReadingOptions
from sparv_gramprof.core.file_digests import content_digests
from sparv_gramprof.core.files import digest, fingerprint, matching_files, user_path
from sparv_gramprof.plugin.compat import annotators, stamps
from sparv_gramprof.plugin.compat.expiry import Job, recorded_jobs
from sparv_gramprof.plugin.compat.host import SETUP, WORK_FOLDER, setting
from sparv_gramprof.plugin.route import STANZA_TOKEN, Route
from sparv_gramprof.version import READING_FORMAT

PARSED = f"{NAME}.parsed"
"""The marker that says that Stanza has parsed the whole corpus."""
_IMPORT = "import of "


def jobs(route: Route, sources: Mapping[str, Path]) -> Iterator[Job]:
    """Yield the jobs that our results depend on or are made by, given the source files by Sparv's names for them."""
    yield from _imports(sources)
    # A source that is removed leaves its work files, and it may come back.
    files = {*sources, *(name.removeprefix(_IMPORT) for name in recorded_jobs() if name.startswith(_IMPORT))}

    def annotation(name: str, basis: Any, *, is_costly: bool) -> Job:
        return Job(name, digest(repr(basis)), (annotators.work_file(file, name) for file in files), is_costly)

    for name in sorted(annotators.made_for(route.made)):
        makers = annotators.makers().get(name, ())
        yield annotation(name, [(maker.inputs, maker.settings) for maker in makers], is_costly=True)
    for name, basis in _our_annotations(route).items():
        yield annotation(name, basis, is_costly=False)
    if route.parsed_here:
        yield Job(PARSED, digest(_parsing()), [WORK_FOLDER / PARSED], is_costly=False)


def _imports(sources: Mapping[str, Path]) -> Iterator[Job]:
    paths, settings = list(sources.values()), _import_settings()
    # Our own importers' sources are too large to read for this, and nothing is parsed after them.
    marks = map(fingerprint, paths) if SETUP.format else content_digests(paths, WORK_FOLDER / f"{NAME}.contents.json")
    for (file, path), mark in zip(sources.items(), marks, strict=True):
        yield Job(_IMPORT + file, digest([settings, mark]), [WORK_FOLDER / file / "@structure"], source=path)


def _import_settings() -> Any:
    if SETUP.format:
        options = SETUP.options()
        named: list[Any] = [options.path_pattern, options.lemma_attribute, options.attributes]
        named.append(sorted(options.text_attributes))
        tables = [fingerprint(path) for name in options.text_metadata for path in matching_files(name)]
        named += [options.attribute_patterns, options.text_metadata_key, tables]
        return [SETUP.importer, READING_FORMAT, named, options.as_dict(ReadingOptions)]
    if SETUP.importer.startswith(f"{NAME}:"):
        return [SETUP.importer, READING_FORMAT, SETUP.text_import]
    settings = annotators.changed_settings(SETUP.importer.partition(":")[0])
    # These only declare what the sources hold, unless they rename it.
    listed = [name for key in ("elements", "import_attributes") for name in settings.pop(key, ())]
    return [SETUP.importer, settings, sorted(name for name in map(str, listed) if " as " in name)]


def _our_annotations(route: Route) -> dict[str, Any]:
    """Return the basis of one output of each of our annotators.

    The rest of the config is left out, so that a new description, say, does not cause the corpus to be encoded again.
    """
    options = SETUP.options()
    results = [SETUP.id, SETUP.language, SETUP.protected, SETUP.settings, route[:3], stamps.files_at_start()]
    bases = {f"<token>:{NAME}.score": results}
    bases |= {f"<text>:{NAME}.{name}": [options.path_pattern] for name in options.path_groups}
    bases |= {STANZA_TOKEN: _parsing()} if route.parsed_here else {}
    return {name: basis for key, basis in bases.items() if (name := annotators.expand(key))}


def _parsing() -> list[Any]:
    options = SETUP.options()
    stanza, text = options.stanza, [options.text_element, setting("import.text_annotation")]
    models = [SETUP.language, stanza.language, stanza.package, stanza.dir and fingerprint(user_path(stanza.dir))]
    return [models, stanza.max_sentence_length, text]
