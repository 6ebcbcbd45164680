"""Reading Sparv's work files as sources."""

from collections.abc import Sequence
from functools import partial
from itertools import chain
from typing import Any

import numpy as np
import polars as pl
from sparv.api import Annotation, SourceStructure, Text

from sparv_gramprof.config import Options
from sparv_gramprof.config.groups.texts import SENTENCE_ID
from sparv_gramprof.core.arrays import Ints
from sparv_gramprof.core.files import digest, fingerprint
from sparv_gramprof.errors import ConfigError
from sparv_gramprof.model.tokens import TOKENS, Source
from sparv_gramprof.plugin.compat.annotators import work_file
from sparv_gramprof.plugin.compat.host import WORK_FOLDER
from sparv_gramprof.plugin.compat.messages import logger, tell
from sparv_gramprof.plugin.route import STANZA_TOKEN, Route
from sparv_gramprof.readers.plain_text import open_plain
from sparv_gramprof.readers.standoff import tokens as standoff_tokens
from sparv_gramprof.readers.standoff.reader import Standoff
from sparv_gramprof.readers.standoff.texts import DATEFORMAT

_HOW_TO_ANNOTATE = f"""Give the tokens their grammar in one of these ways:
  parse raw text:          classes: {{token: {STANZA_TOKEN}}}
  use Sparv's pipeline:    list its annotations in export.annotations, such as SWE_DEFAULT.all
  name what is there:      classes: {{token: w, "token:baseform": "w:hw", "token:ufeats": "w:morph"}}"""


def open_file(route: Route, file: str) -> Standoff:
    """Return a file's annotations from the source, and those that the route takes from modules."""
    if route.plain:
        return open_plain(route.plain.source_dir / f"{file}.{route.extension}", route.plain.text_import)

    def spans(name: str) -> Ints:
        return np.fromiter(chain.from_iterable(Annotation(name, file).read_spans()), np.int64).reshape(-1, 2)

    def values(name: str) -> pl.Series:
        return pl.Series(list(Annotation(name, file).read()), dtype=pl.String).replace("", None)

    names = dict.fromkeys(filter(None, [*SourceStructure(file).read(), *route.made]))
    return Standoff(list(names), Text(file).read, spans, values, f"{file}.{route.extension}")


def as_source(route: Route, file: str, options: Options, settings: Any, read: Any) -> Source:
    """Describe a file as a source, given what else its reading depends on."""
    folder, name = WORK_FOLDER / file, f"{file}.{route.extension}"
    paths = [route.plain.source_dir / name] if route.plain else [folder / "@text", folder / "@structure"]
    paths += [work_file(file, name) for name in route.made]
    texts = [sorted(options.text_attributes), options.path_pattern, bool(options.date or options.period_attribute)]
    texts.append(str(options.patterns.get(SENTENCE_ID) and options.attribute_patterns))
    version = digest(
        [settings, texts, route.made, route.plain and route.plain.text_import, list(map(fingerprint, paths))]
    )
    return Source(name, file, version, paths[0].stat().st_size, read)


def read_sources(route: Route, files: Sequence[str], options: Options) -> tuple[list[Source], dict[str, Any]]:
    """Return the sources and the annotations used for each role, and tell the user which those are."""
    sources: list[Source] = []
    used: dict[str, set[str]] = {}
    for file in files:
        standoff = open_file(route, file)
        chosen = standoff_tokens.choose(standoff, route.preferred, options)
        read = partial(standoff_tokens.read, standoff, chosen, options)
        sources.append(as_source(route, file, options, sorted(chosen.items()), read))
        for role, name in chosen.items():
            used.setdefault(role, set()).add(name)
    used["date"] = {name for name in route.made if f":{DATEFORMAT}" in name}
    names = {role: ", ".join(sorted(names)) for role, names in sorted(used.items()) if names}
    if files:
        _report(names, options)
    return sources, names


def _report(used: dict[str, str], options: Options) -> None:
    named = {f"{role}_element": role for role in ("token", "sentence", "text") if getattr(options, f"{role}_element")}
    named |= {f"token_attributes.{role}": role for role in options.token_attributes or ()}
    named |= dict.fromkeys(["lemma_attribute"] * (options.lemma_attribute not in TOKENS), options.lemma_attribute)
    for key, role in [*named.items(), *(("attributes", name) for name in options.attributes)]:
        if role not in used and "token" in {*used, role}:
            hint = "Check its spelling. If one of Sparv's modules makes it, list it in export.annotations."
            raise ConfigError(f"sparv_gramprof.{key}: the corpus has no annotation for '{role}'.", hint=hint)
    if not {"feats", "msd", "deprel", *options.attributes}.intersection(used):
        found = f"The tokens ({used['token']}) have no features or relations" if "token" in used else "It has no tokens"
        raise ConfigError(f"The corpus has no grammar to profile. {found}.", hint=_HOW_TO_ANNOTATE)
    tell("Annotations used: " + "; ".join(f"{role} = {name}" for role, name in used.items()) + ".")
    if "deprel" not in used:
        tell("The corpus has no dependency parse, so morphology alone is profiled.")
    if options.lemma_attribute == "lemma" and "lemma" not in used:
        logger.warning("The corpus has no lemmas, so each word form is profiled by itself.")
