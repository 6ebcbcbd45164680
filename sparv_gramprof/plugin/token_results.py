"""The annotator that puts results on tokens, and their labels in Korp."""

from typing import Any

from sparv.api import AllSourceFilenames, AnnotationAllSourceFiles, Marker, OutputAllSourceFiles, annotator

from sparv_gramprof.errors import InputError, writing
from sparv_gramprof.plugin.annotations import annotated_sources
from sparv_gramprof.plugin.exporters import ANNOTATIONS, CACHE, inputs
from sparv_gramprof.plugin.host import NAME, SETUP, Setup, change_setting, setting
from sparv_gramprof.plugin.messages import plain_errors, progress
from sparv_gramprof.plugin.state import ANNOTATES, STATE

_DESCRIPTIONS = {
    "score": "How much the grammar of the token's lemma changed",
    "status": "Whether the token's lemma changed, is new or was lost",
    "category": "The category in which the token's lemma changed most",
    "head_word": "The lemma and part of speech of the token's head, by which queries find a word's dependents",
}
_STATUSES = {
    "changed": {"eng": "changed", "swe": "förändrat"},
    "new": {"eng": "new", "swe": "nytt"},
    "lost": {"eng": "lost", "swe": "försvunnet"},
    "stable": {"eng": "stable", "swe": "stabilt"},
    "no_evidence": {"eng": "no evidence of change", "swe": "ingen påvisad förändring"},
    "too_rare": {"eng": "too rare", "swe": "för ovanligt"},
}
_IN_KORP: dict[str, dict[str, Any]] = {
    "score": {"label": {"eng": "grammatical change: score", "swe": "grammatisk förändring: värde"}},
    "status": {
        "label": {"eng": "grammatical change: status", "swe": "grammatisk förändring: status"},
        "extended_component": "datasetSelect",
        "dataset": list(_STATUSES),
        "translation": _STATUSES,
    },
    "category": {"label": {"eng": "grammatical change: category", "swe": "grammatisk förändring: kategori"}},
    "head_word": {"label": {"eng": "head word", "swe": "huvudord"}},
}


@annotator("Each word's change score, status and main category", name="tokens")
def annotate_tokens(
    outputs: list[OutputAllSourceFiles] = [
        OutputAllSourceFiles(f"<token>:{NAME}.{name}", description=text) for name, text in _DESCRIPTIONS.items()
    ],
    token: AnnotationAllSourceFiles = AnnotationAllSourceFiles("<token>"),
    state: Marker = STATE,
    setup: Setup = SETUP,
    files: AllSourceFilenames = AllSourceFilenames(),
    annotations: list[AnnotationAllSourceFiles] = ANNOTATIONS,
) -> None:
    """Score the corpus and annotate all files in one job, since a job per file costs more than its work."""
    from sparv_gramprof.api.exporting import results
    from sparv_gramprof.korp.token_results import TokenResults, read_scores

    with plain_errors(), writing():
        sources, options, corpus = inputs(setup, False, files, annotations)
        if options.korp.scores:
            scores = read_scores(options.korp.scores)
        else:
            scores = results(sources, options, setup.id, CACHE, progress, details=False)[1]["scores"]
        if options.targets is not None and "stanza" in corpus.get("annotations", {}):
            # Only sentences with a target were counted, but every sentence has tokens.
            whole = options.override({"stanza.only_targets": False})
            sources, _ = annotated_sources(setup, whole, files, annotations)
        lookup, by_stem = TokenResults(scores, options), {source.stem: source for source in sources}
        for file in files:
            if file not in by_stem:
                raise InputError(f"Sparv has the source file '{file}', which is not counted.", hint="Move it away.")
            found = lookup.of(by_stem[file])
            if len(found) != (tokens := token(file).get_size()):
                raise InputError(
                    f"{file} has {tokens:,} tokens in {token.name}, but {len(found):,} were counted.",
                    hint="Check the class `token` in the config, and run `sparv clean`.",
                )
            for name, output in zip(_DESCRIPTIONS, outputs, strict=True):
                output(file).write(found[name].to_list())


def _label_in_korp() -> None:
    """Give `korp:config` our labels. It wants the token's own name, which presets settle later, so all are tried."""
    definitions = setting("korp.annotation_definitions") or {}
    if isinstance(definitions, dict):
        tokens = dict.fromkeys([setting("classes.token"), "segment.token", "token", f"{NAME}.token"])
        ours = {f"{token}:{NAME}.{name}": each for token in tokens for name, each in _IN_KORP.items()}
        change_setting("korp.annotation_definitions", ours | definitions)


if ANNOTATES:
    _label_in_korp()
