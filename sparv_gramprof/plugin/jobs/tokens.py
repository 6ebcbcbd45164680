"""Writing the results as annotations on tokens."""

from collections.abc import Mapping, Sequence

from sparv.api import AnnotationAllSourceFiles, OutputAllSourceFiles

from sparv_gramprof.api.exporting import results
from sparv_gramprof.errors import InputError
from sparv_gramprof.korp.token_results import TokenResults, read_scores
from sparv_gramprof.plugin.compat.host import Setup
from sparv_gramprof.plugin.compat.messages import progress
from sparv_gramprof.plugin.compat.source_links import name_in_sparv
from sparv_gramprof.plugin.jobs.inputs import CACHE, inputs
from sparv_gramprof.plugin.route import Route


def write_results(
    outputs: Mapping[str, OutputAllSourceFiles],
    token: AnnotationAllSourceFiles,
    setup: Setup,
    route: Route,
    files: Sequence[str],
) -> None:
    """Score the corpus, or read the scores that `korp.scores` names, and write each output for every file."""
    sources, options, corpus = inputs(setup, route, files, setup.options())
    if options.korp.scores:
        scores, respelled = read_scores(options.korp.scores)
    else:
        changes = results(sources, options, setup.id, CACHE, progress, details=False)[1]
        scores, respelled = changes["scores"], changes["respelled"]
    if options.targets is not None and "stanza" in corpus.get("annotations", {}):
        # Only sentences with a target were counted, but every sentence has tokens.
        whole = options.override({"stanza.only_targets": False})
        sources = inputs(setup, route, files, whole).sources
    lookup = TokenResults(scores, respelled, options)
    by_name = {name_in_sparv(source.stem): source for source in sources}
    for file in files:
        if file not in by_name:
            raise InputError(f"Sparv has the source file '{file}', which is not counted.", hint="Move it away.")
        found = lookup.of(by_name[file])
        if len(found) != (tokens := token(file).get_size()):
            raise InputError(
                f"{file} has {tokens:,} tokens in {token.name}, but {len(found):,} were counted.",
                hint="Check the class `token` in the config, and run `sparv clean`.",
            )
        for name, output in outputs.items():
            output(file).write(found[name].to_list())
