"""The route through Sparv's annotations, for corpora that are not read directly."""

from collections.abc import Sequence
from functools import cache
from typing import TYPE_CHECKING, Any, NamedTuple

from sparv.api import AnnotationAllSourceFiles

from sparv_gramprof.config import Options
from sparv_gramprof.config.experiments import for_reading
from sparv_gramprof.core.files import path_order, refuse_linked_folders, walk
from sparv_gramprof.errors import ConfigError, GramprofError
from sparv_gramprof.plugin import pipeline
from sparv_gramprof.plugin.freshness import expire_stale, runs_jobs
from sparv_gramprof.plugin.host import NAME, SETUP, Setup, setting
from sparv_gramprof.plugin.messages import plain_errors

if TYPE_CHECKING:
    from sparv_gramprof.model.tokens import Source

STANZA_TOKEN = f"{NAME}.token"
_GRAMMAR = {
    "lemma": ["token:baseform"],
    "pos": ["token:upos", "token:pos"],
    "feats": ["token:ufeats"],
    "msd": ["token:msd"],
    "deprel": ["token:deprel"],
    "head": ["token:dephead_ref"],
}
"""The annotation classes for each role, best first."""
_STRUCTURE = {
    "token": ["token"],
    "sentence": ["sentence"],
    "text": ["text"],
    "form": ["token:word"],
    "ref": ["token:ref"],
}


class Route(NamedTuple):
    """How a corpus's annotations are found.

    Attributes:
        extension: The ending of its source files.
        preferred: The annotations for each role by Sparv's classes, best first. They may turn out not to be there.
        made: Those that modules make and that are read. All others come from the source.
        parsed_here: Whether our own Stanza annotator gives the tokens.
        plain: The corpus, if its sources are plain text that is read directly and not imported.
    """

    extension: str
    preferred: dict[str, list[str]]
    made: list[str]
    parsed_here: bool
    plain: Setup | None = None


class Imported(AnnotationAllSourceFiles):
    """A dependency on a file that every importer writes. It also takes the route to the job."""

    def __init__(self, file: str, route: Route) -> None:
        super().__init__(f".:{file}")  # Sparv looks for `element:attribute` in a folder named after the element.
        self.route = route


@cache
def find_route() -> Route:
    """Choose among the annotations that the corpus has anyway, so that no tagger or parser is started for our sake."""
    extension = pipeline.source_extension() or ""
    if extension and runs_jobs():
        _check_sources(extension)
    try:
        options = for_reading(SETUP.options())
    except GramprofError:  # The job reports it.
        options = Options()
    made = pipeline.made()
    extra = {name: [f"token:{name}"] for name in (options.lemma_attribute, *options.attributes)}
    preferred = {role: pipeline.of_classes(each) for role, each in (extra | _GRAMMAR | _STRUCTURE).items()}
    chosen = {role: next((name for name in names if name in made), None) for role, names in preferred.items()}
    parsed_here = pipeline.expand("<token>") == STANZA_TOKEN
    if parsed_here or not any(chosen[role] for role in _GRAMMAR):
        # Sparv's own tokens have nothing to profile, but those of the source may.
        chosen, made = {"text": chosen["text"]}, {name for name in made if name.partition(":")[0] not in made}
    named = {name.rpartition(":")[2] for name in {*extra, *options.text_attributes} - {"lemma", "form"}}
    needed = {name for name in made if ":" in name and {name.partition(":")[2], name.rpartition(".")[2]} & named}
    needed.update(filter(None, chosen.values()), _dates(options))
    needed.update(made.intersection(name.partition(":")[0] for name in needed))
    return Route(extension, preferred, sorted(needed), parsed_here)


def _check_sources(extension: str) -> None:
    """Refuse sources that Sparv would miss without a word, and have it import again those that have changed."""
    with plain_errors():
        files = walk(SETUP.source_dir) if SETUP.source_dir.is_dir() else ()
        paths = [path for path in files if path.name.endswith(f".{extension}") and path.is_file()]
        refuse_linked_folders(SETUP.source_dir, paths)
    expire_stale(paths, extension)


def _dates(options: Options) -> list[str]:
    """Return the results of dateformat, if it is set up and no other axis is asked for."""
    if (
        not setting("dateformat.datetime_from")
        or options.period_attribute
        or "dateformat" not in (options.date or "dateformat")
    ):
        return []
    names = (f"[dateformat.out_annotation]:dateformat.{end}" for end in ("datefrom", "dateto"))
    return list(filter(None, map(pipeline.expand, names)))


class Needed(list[AnnotationAllSourceFiles]):
    """The annotations that a job asks Sparv for: all that are read, or only the importer's.

    Sources that are read directly need none. Those are our own formats, and plain text that we parse.

    Sparv copies a parameter's default when it builds a rule, which is the first time that the classes are known.
    """

    def __init__(self, *, from_modules: bool) -> None:
        self._from_modules = from_modules

    def __deepcopy__(self, memo: dict[int, Any]) -> list[AnnotationAllSourceFiles]:
        route = find_route() if self._from_modules else find_route()._replace(made=[])
        imported = [Imported("@structure", route), Imported("@text", route)]
        is_plain = SETUP.importer == "text_import:parse" and not setting("text_import.prefix") and not route.made
        is_direct = SETUP.format or (is_plain and route.parsed_here and self._from_modules)
        return [] if is_direct else [*imported, *map(AnnotationAllSourceFiles, route.made)]


NEEDED: list[AnnotationAllSourceFiles] = Needed(from_modules=True)


def annotated_sources(
    setup: Setup, options: Options, files: Sequence[str], annotations: list[AnnotationAllSourceFiles]
) -> tuple[list["Source"], dict[str, Any]]:
    """Return the sources, and which annotations they are read from."""
    from sparv_gramprof.plugin.parsing import parsed_sources
    from sparv_gramprof.plugin.work_files import read_sources

    route = annotations[0].route if annotations else Route("txt", {"text": ["text"]}, [], True, setup)
    options = for_reading(options)
    if not files and not options.include:
        raise ConfigError(f"There are no .{route.extension} source files.", hint="Check the folder and the importer.")
    # Texts must be numbered as on the direct route.
    files = sorted(files, key=lambda file: path_order(f"{file}.{route.extension}"))
    return parsed_sources(route, files, options, setup) if route.parsed_here else read_sources(route, files, options)
