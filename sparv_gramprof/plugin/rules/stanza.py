"""The Stanza annotator, which gives other modules a parse of raw text. Our own exporters use its cache directly."""

from sparv.api import (
    AllSourceFilenames,
    AnnotationAllSourceFiles,
    AnnotationCommonData,
    Output,
    OutputCommonData,
    SourceFilename,
    annotator,
)

from sparv_gramprof.config.corpus_config import NAME
from sparv_gramprof.errors import ConfigError
from sparv_gramprof.plugin.compat.host import SETUP, Setup, set_defaults, setting
from sparv_gramprof.plugin.compat.messages import plain_errors
from sparv_gramprof.plugin.compat.planning import imported_files
from sparv_gramprof.plugin.freshness import PARSED
from sparv_gramprof.plugin.plan import ROUTE
from sparv_gramprof.plugin.route import STANZA_TOKEN, Route
from sparv_gramprof.plugin.token_attributes import ATTRIBUTES, classes

_SELECTED = setting("classes.token") == STANZA_TOKEN
_VALUES = [Output(f"{STANZA_TOKEN}:{NAME}.{name}", description=each.description) for name, each in ATTRIBUTES.items()]


@annotator(f"Parse the whole corpus for {NAME}:stanza, loading the models once")
def stanza_corpus(
    marker: OutputCommonData = OutputCommonData(PARSED, description="Says that the corpus is parsed"),
    files: AllSourceFilenames = AllSourceFilenames(),
    imported: list[AnnotationAllSourceFiles] = imported_files() if _SELECTED else [],
    route: Route = ROUTE,
    setup: Setup = SETUP,
) -> None:
    """Fill the cache."""
    from sparv_gramprof.plugin.jobs.parsing import parse_corpus

    with plain_errors():
        if not imported:
            raise ConfigError(
                f"{NAME}:stanza is not selected.", hint=f"Add `classes: {{token: {STANZA_TOKEN}}}` to the config."
            )
        route = route._replace(made=[], plain=None)  # Sparv's annotations refer to the text as Sparv imported it.
        parse_corpus(route, files, setup)
    marker.write(route)


@annotator(
    f"Tokens, lemmas, features and relations in any Stanza language. Select it with classes.token: {STANZA_TOKEN}"
)
def stanza(
    file: SourceFilename = SourceFilename(),
    marker: AnnotationCommonData = AnnotationCommonData(PARSED),
    token: Output = Output(STANZA_TOKEN, description="Words, with multiword tokens split"),
    sentence: Output = Output(f"{NAME}.sentence", description="Sentences"),
    values: list[Output] = _VALUES,
    setup: Setup = SETUP,
) -> None:
    """Write one file's annotations from the cache."""
    from sparv_gramprof.plugin.jobs.parsing import write_annotations

    with plain_errors():
        write_annotations(marker.read(), file, setup, token, sentence, values)


if _SELECTED:
    set_defaults(
        classes(f"{NAME}."), ["<sentence>", *(each.name for each in _VALUES if not each.name.endswith(".word"))]
    )
