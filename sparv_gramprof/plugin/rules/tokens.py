"""The annotator that puts results on tokens, and their labels in Korp."""

from sparv.api import AllSourceFilenames, AnnotationAllSourceFiles, OutputAllSourceFiles, annotator

from sparv_gramprof.config.corpus_config import NAME
from sparv_gramprof.errors import writing
from sparv_gramprof.korp.labels import DEFINITIONS, DESCRIPTIONS
from sparv_gramprof.plugin.compat.host import NAMED, SETUP, Setup, change_setting, setting
from sparv_gramprof.plugin.compat.messages import plain_errors
from sparv_gramprof.plugin.plan import ANNOTATIONS, ROUTE
from sparv_gramprof.plugin.route import Route


@annotator("Each word's change score, status and main category", name="tokens")
def annotate_tokens(
    outputs: list[OutputAllSourceFiles] = [
        OutputAllSourceFiles(f"<token>:{NAME}.{name}", description=text) for name, text in DESCRIPTIONS.items()
    ],
    token: AnnotationAllSourceFiles = AnnotationAllSourceFiles("<token>"),
    route: Route = ROUTE,
    setup: Setup = SETUP,
    files: AllSourceFilenames = AllSourceFilenames(),
    annotations: list[AnnotationAllSourceFiles] = ANNOTATIONS,
) -> None:
    """Score the corpus and annotate all files in one job, since a job per file costs more than its work."""
    from sparv_gramprof.plugin.jobs.tokens import write_results

    with plain_errors(), writing():
        write_results(dict(zip(DESCRIPTIONS, outputs, strict=True)), token, setup, route, files)


def _label_in_korp() -> None:
    """Give `korp:config` our labels. It wants the token's own name, which presets settle later, so all are tried."""
    definitions = setting("korp.annotation_definitions") or {}
    if isinstance(definitions, dict):
        tokens = dict.fromkeys([setting("classes.token"), "segment.token", "token", f"{NAME}.token"])
        ours = {f"{token}:{NAME}.{name}": each for token in tokens for name, each in DEFINITIONS.items()}
        change_setting("korp.annotation_definitions", ours | definitions)


if any(f":{NAME}." in name for name in NAMED):
    _label_in_korp()
