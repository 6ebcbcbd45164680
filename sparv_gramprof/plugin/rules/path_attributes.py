"""The annotator that gives texts the attributes of `path_pattern`, for corpora that other modules import."""

from sparv.api import AllSourceFilenames, AnnotationAllSourceFiles, OutputAllSourceFiles, annotator

from sparv_gramprof.config import Options
from sparv_gramprof.config.corpus_config import NAME
from sparv_gramprof.plugin.compat.host import SETUP, Setup
from sparv_gramprof.plugin.compat.messages import plain_errors
from sparv_gramprof.plugin.compat.planning import imported_files
from sparv_gramprof.plugin.plan import ROUTE
from sparv_gramprof.plugin.route import Route

_GROUPS = () if SETUP.format else Options(path_pattern=str(SETUP.unchecked("path_pattern"))).path_groups
"""The attributes that Sparv's exports lack without this annotator. Our own importers write them."""


@annotator("Text attributes from the named groups of path_pattern")
def path_attributes(
    outputs: list[OutputAllSourceFiles] = [
        OutputAllSourceFiles(f"<text>:{NAME}.{name}", description="From the file's path")
        for name in _GROUPS or ["date"]
    ],
    text: AnnotationAllSourceFiles = AnnotationAllSourceFiles("<text>"),
    files: AllSourceFilenames = AllSourceFilenames(),
    imported: list[AnnotationAllSourceFiles] = imported_files() if _GROUPS else [],
    route: Route = ROUTE,
    setup: Setup = SETUP,
) -> None:
    """Write each group's value on every text of each file."""
    import polars as pl

    from sparv_gramprof.design.attributes import Attributes

    paths = [f"{file}.{route.extension}" for file in files]
    with plain_errors():
        options = Options(path_pattern=setup.options().path_pattern)
        found = Attributes(pl.DataFrame({"source": paths, "name": paths}), options)
        for output in outputs:
            for file, value in zip(files, found.get(output.name.rpartition(".")[2], "path_pattern"), strict=True):
                output(file).write([value] * text(file).get_size())
