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

from sparv_gramprof.core.files import digest, fingerprint, user_path
from sparv_gramprof.errors import ConfigError, GramprofError
from sparv_gramprof.plugin.annotations import STANZA_TOKEN, Needed
from sparv_gramprof.plugin.host import NAME, SETUP, Setup, set_defaults, setting
from sparv_gramprof.plugin.messages import plain_errors
from sparv_gramprof.plugin.token_attributes import ATTRIBUTES, classes

_SELECTED = setting("classes.token") == STANZA_TOKEN
_VALUES = [Output(f"{STANZA_TOKEN}:{NAME}.{name}", description=each.description) for name, each in ATTRIBUTES.items()]


def _marker() -> str:
    """Return a name that changes with the models, so that Sparv then asks for a new parse."""
    try:
        stanza = SETUP.options().stanza
    except GramprofError:
        return f"{NAME}.parsed"
    models = [
        SETUP.language,
        stanza.language,
        stanza.package,
        stanza.dir and fingerprint(user_path(stanza.dir)),
    ]
    return f"{NAME}.parsed_{digest([models, stanza.max_sentence_length, setting('import.text_annotation')])}"


_MARKER = _marker() if _SELECTED else f"{NAME}.parsed"


@annotator(f"Parse the whole corpus for {NAME}:stanza, loading the models once")
def stanza_corpus(
    marker: OutputCommonData = OutputCommonData(_MARKER, description="Says that the corpus is parsed"),
    files: AllSourceFilenames = AllSourceFilenames(),
    annotations: list[AnnotationAllSourceFiles] = Needed(from_modules=False) if _SELECTED else [],
    setup: Setup = SETUP,
) -> None:
    """Fill the cache."""
    from sparv_gramprof.plugin.parsing import parse_corpus

    with plain_errors():
        if not annotations:
            raise ConfigError(
                f"{NAME}:stanza is not selected.", hint=f"Add `classes: {{token: {STANZA_TOKEN}}}` to the config."
            )
        parse_corpus(annotations[0].route, files, setup)
    marker.write(annotations[0].route)


@annotator(
    f"Tokens, lemmas, features and relations in any Stanza language. Select it with classes.token: {STANZA_TOKEN}"
)
def stanza(
    file: SourceFilename = SourceFilename(),
    marker: AnnotationCommonData = AnnotationCommonData(_MARKER),
    token: Output = Output(STANZA_TOKEN, description="Words, with multiword tokens split"),
    sentence: Output = Output(f"{NAME}.sentence", description="Sentences"),
    values: list[Output] = _VALUES,
    setup: Setup = SETUP,
) -> None:
    """Write one file's annotations from the cache."""
    from sparv_gramprof.plugin.parsing import write_annotations

    with plain_errors():
        write_annotations(marker.read(), file, setup, token, sentence, values)


if _SELECTED:
    set_defaults(
        classes(f"{NAME}."), ["<sentence>", *(each.name for each in _VALUES if not each.name.endswith(".word"))]
    )
