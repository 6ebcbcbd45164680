"""Our Stanza parser on a Sparv corpus."""

from collections.abc import Sequence
from functools import partial
from typing import Any

import polars as pl
import pycountry
from sparv.api import Output, util

from sparv_gramprof.config import Options
from sparv_gramprof.config.corpus_config import NAME
from sparv_gramprof.config.experiments import variants
from sparv_gramprof.counting.plan import Plan
from sparv_gramprof.model.tokens import Source
from sparv_gramprof.plugin.compat.host import WORK_FOLDER, Setup
from sparv_gramprof.plugin.compat.messages import progress, tell
from sparv_gramprof.plugin.jobs.work_files import as_source, open_file
from sparv_gramprof.plugin.route import Route
from sparv_gramprof.plugin.token_attributes import token_values
from sparv_gramprof.readers.stanza.models import Models
from sparv_gramprof.readers.stanza.parser import Parser, Wanted

_CACHE = WORK_FOLDER / f"{NAME}.stanza"
_STANZA_CODES = {"cmn": "zh", "arb": "ar", "pes": "fa", "ekk": "et", "lvs": "lv"}
"""The individual languages that Stanza knows by their macrolanguage."""


def parsed_sources(route: Route, files: Sequence[str], options: Options, setup: Setup) -> tuple[list[Source], Any]:
    """Parse what our own exports need, and return it as sources. Sparv's annotations are neither read nor written."""
    parser = _parser(route, options, setup)
    forms = _prepare(parser, route, files, _wanted(options))
    which = "every sentence" if forms is None else "the sentences that can hold a target"
    tell(f"Annotations used: Stanza's models for '{parser.models.language}', on {which}.")
    plan = Plan.of([options, *variants(options).values()])
    settings = [parser.folder.name, parser.text, None if forms is None else [plan.lemmas, plan.lexicon]]
    read = (partial(parser.read, open_file(route, file), forms) for file in files)
    sources = [as_source(route, file, options, settings, each) for file, each in zip(files, read, strict=True)]
    return sources, {"stanza": parser.models.language, "package": options.stanza.package, "parsed": which}


def parse_corpus(route: Route, files: Sequence[str], setup: Setup) -> None:
    """Parse every sentence, whatever the targets."""
    _prepare(_parser(route, setup.options(), setup), route, files, None)


def write_annotations(
    route: Route, file: str, setup: Setup, token: Output, sentence: Output, values: list[Output]
) -> None:
    """Write the parse of a whole file as Sparv's annotations."""
    parser = _parser(route, setup.options(), setup)
    _prepare(parser, route, [file], None)  # Nothing is left to do, unless the cache has been removed.
    words = parser.words(open_file(route, file))
    sentences = words.group_by("sentence", maintain_order=True).agg(pl.col("start").first(), pl.col("end").last())
    token.write(words.select("start", "end").rows())
    sentence.write(sentences.select("start", "end").rows())
    columns = token_values(words)
    for output in values:
        output.write(columns[output.name.rpartition(".")[2]].to_list())


def _parser(route: Route, options: Options, setup: Setup) -> Parser:
    language = pycountry.languages.get(alpha_3=setup.language)
    code = _STANZA_CODES.get(setup.language) or getattr(language, "alpha_2", setup.language)
    models = Models.of(code, options.stanza)
    return Parser(
        models,
        _CACHE / models.identity(_CACHE),
        options.text_element or next(iter(route.preferred["text"]), None),
        options,
    )


def _prepare(parser: Parser, route: Route, files: Sequence[str], wanted: Wanted | None) -> pl.Series | None:
    stanza = parser.options.stanza
    workers = stanza.workers or (1 if stanza.gpu and util.system.gpus() else min(pl.thread_pool_size(), 4))
    return parser.prepare([open_file(route, file) for file in files], wanted, workers, progress)


def _wanted(options: Options) -> Wanted | None:
    plan = Plan.of([options, *variants(options).values()])
    if plan.lemmas is None or not options.stanza.only_targets or options.lemma_attribute not in ("lemma", "form"):
        return None
    lemmas = plan.lemmas
    return lambda words: plan.lexicon.spell(words).is_in(lemmas)
