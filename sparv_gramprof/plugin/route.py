"""Choosing how a corpus's tokens are read: directly, from Sparv's annotations, or from our own parse."""

from typing import NamedTuple

from sparv_gramprof.config import Options
from sparv_gramprof.config.corpus_config import NAME
from sparv_gramprof.config.experiments import for_reading
from sparv_gramprof.errors import GramprofError
from sparv_gramprof.plugin.compat import annotators
from sparv_gramprof.plugin.compat.host import SETUP, Setup, setting
from sparv_gramprof.plugin.compat.no_sources import NO_SOURCES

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
    """How a corpus's tokens are found.

    Attributes:
        extension: The ending of its source files, or "" if it has none and only includes other corpora.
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


def find_route() -> Route:
    """Choose among the annotations that the corpus has anyway, so that no tagger or parser is started for our sake."""
    try:
        options = for_reading(SETUP.options())
    except GramprofError:  # The job reports it.
        options = Options()
    made = annotators.made()
    extra = {name: [f"token:{name}"] for name in (options.lemma_attribute, *options.attributes)}
    preferred = {role: annotators.of_classes(each) for role, each in (extra | _GRAMMAR | _STRUCTURE).items()}
    chosen = {role: next((name for name in names if name in made), None) for role, names in preferred.items()}
    if _is_other_taggers(chosen["feats"], chosen["msd"]):
        chosen["feats"] = None
    parsed_here = annotators.expand("<token>") == STANZA_TOKEN
    if parsed_here or not any(chosen[role] for role in _GRAMMAR):
        # Sparv's own tokens have nothing to profile, but those of the source may.
        chosen, made = {"text": chosen["text"]}, {name for name in made if name.partition(":")[0] not in made}
    named = {name.rpartition(":")[2] for name in {*extra, *options.text_attributes} - {"lemma", "form"}}
    named.update(str(name).rpartition(":")[2] for name in (options.token_attributes or {}).values())
    needed = {name for name in made if ":" in name and {name.partition(":")[2], name.rpartition(".")[2]} & named}
    needed.update(filter(None, chosen.values()), _dates(options))
    needed.update(made.intersection(name.partition(":")[0] for name in needed))
    is_plain = SETUP.importer == "text_import:parse" and not setting("text_import.prefix") and not needed
    extension = "" if NO_SOURCES else annotators.source_extension() or ""
    return Route(extension, preferred, sorted(needed), parsed_here, SETUP if is_plain and parsed_here else None)


def _is_other_taggers(feats: str | None, msd: str | None) -> bool:
    """Tell whether features are only a by-product, in a corpus that has chosen another tagger's tags.

    `SWE_1800` tags with a historical Hunpos model and parses with Stanza, whose modern model also writes features.
    """
    if not (feats and msd) or feats in annotators.asked_for() or msd != annotators.expand("<token:msd>"):
        return False
    return not any(msd in maker.outputs for maker in annotators.makers().get(feats, ()))


def _dates(options: Options) -> list[str]:
    """Return the results of dateformat, if it is set up and no other axis is asked for."""
    if (
        not setting("dateformat.datetime_from")
        or options.period_attribute
        or "dateformat" not in (options.date or "dateformat")
    ):
        return []
    names = (f"[dateformat.out_annotation]:dateformat.{end}" for end in ("datefrom", "dateto"))
    return list(filter(None, map(annotators.expand, names)))
