"""The names that Korp has for the attributes that queries refer to."""

from collections.abc import Collection, Mapping
from typing import NamedTuple, Protocol

from sparv_gramprof.config import Options
from sparv_gramprof.config.corpus_config import NAME

_ROLES = ("lemma", "pos", "feats", "deprel", "head", "ref")
_DATES = ("datefrom", "dateto", "date", "year")
_DATEFORMAT = ("dateformat.datefrom", "dateformat.dateto")
_UD_POS = ("upos", "upostag", "pos_ud")
_IN_SWEDISH_KORP: dict[str, str | None] = {"msd": "msd", "head": "dephead", "lemgram": "lex", "id": None}


class Export(Protocol):
    """The export that takes a corpus to Korp."""

    def names(self, in_source: Collection[str]) -> dict[str, str]:
        """Return the name of each element and attribute that is exported, given those that the source has."""


class Naming(NamedTuple):
    """How a corpus's annotations are named in Korp.

    Attributes:
        export: How they get there.
        swedish: Whether the corpus is Swedish, so that `msd` holds SUC tags and `pos` their first part.
        downloaded: Whether it seems to come from Språkbanken's Korp, and not to be on its way to one.
        text: The element that is a text.
    """

    export: Export
    swedish: bool = False
    downloaded: bool = False
    text: str = "text"


def korp_names(
    used: Mapping[str, str], in_source: Collection[str], naming: Naming, options: Options
) -> dict[str, str | None]:
    """Return the names that differ from the usual ones of our importers, as `korp.attributes` would give them.

    Args:
        used: The annotation that was counted for each role. Empty if the corpus was read directly.
        in_source: The annotations that the importer wrote, if it was not.
        naming: The rules.
        options: The settings.
    """
    counted = {role: annotations.partition(", ")[0] for role, annotations in used.items()}
    text = counted.get("text", naming.text)
    keys = {"id", *_DATES, *(_DATEFORMAT if used else ()), *options.path_groups, *options.text_attributes}
    of_texts = {key: _with_element(key, text) for key in sorted(keys.difference(_ROLES, ["text"]))}
    if not used:  # Nothing has been imported, but this is what our importers would write.
        roles = {*_ROLES, options.lemma_attribute, *options.attributes}
        counted = {"token": "token"} | {role: f"token:{role}" for role in sorted(roles)}
        in_source = {*counted.values(), *of_texts.values(), *(name.partition(":")[0] for name in of_texts.values())}
    elif "stanza" in used:
        counted = {"token": f"{NAME}.token"} | {role: f"{NAME}.token:{NAME}.{role}" for role in _ROLES}
    exported = naming.export.names(in_source)
    head_word = next((exported[name] for name in exported if name.endswith(f":{NAME}.head_word")), None)
    if not used and not head_word and options.korp.url and naming.swedish and naming.downloaded:
        return dict(_IN_SWEDISH_KORP)
    # Our importers write the groups of the path. With others, an annotator of ours does.
    groups = {name: f"{text}:{NAME}.{name}" for name in options.path_groups if used}
    names = _text_names(of_texts | groups, exported, {*in_source, *groups.values(), of_texts["id"]})
    names |= _token_names(counted, exported, text, has_suc_tags=bool(used) and naming.swedish and "msd" in counted)
    return names | ({"head_word": head_word} if head_word else {})


def _token_names(
    counted: Mapping[str, str], exported: Mapping[str, str], text: str, *, has_suc_tags: bool
) -> dict[str, str | None]:
    """Return the names of the token attributes and of the text element, or None for those that queries cannot use.

    A name that equals its role is left out, unless there is an `msd`, which makes queries assume no other names.
    """
    attributes = {role: name for role, name in counted.items() if name.startswith(f"{counted['token']}:")}
    names = dict.fromkeys(_ROLES) | {role: exported.get(name) for role, name in attributes.items()}
    if has_suc_tags and not counted.get("pos", "").endswith(_UD_POS):
        names["pos"] = None  # Korp has SUC tags there, and we counted the UD tags that they stand for.
    names["text"] = exported.get(text, text.rpartition(".")[2])
    return {role: name for role, name in names.items() if role != "form" and (name != role or "msd" in names)}


def _text_names(wanted: Mapping[str, str], exported: Mapping[str, str], known: set[str]) -> dict[str, str | None]:
    """Return the names of those text attributes that are not `text_<key>`. A known one that is left out has none."""
    names: dict[str, str | None] = {}
    for key, annotation in wanted.items():
        if annotation in exported:
            names[key] = f"{exported[annotation.partition(':')[0]]}_{exported[annotation]}"
        elif annotation in known:
            names[key] = None
    return {key: name for key, name in names.items() if name != f"text_{key}"}


def _with_element(attribute: str, text: str) -> str:
    element, _, name = attribute.rpartition(":")
    return f"{text if element in ('', 'text', '<text>') else element}:{name}"
