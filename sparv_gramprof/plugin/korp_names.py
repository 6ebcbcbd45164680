"""The names that Sparv's VRT export gives the attributes that queries refer to."""

from collections.abc import Mapping
from typing import NamedTuple

from sparv.api import Config, util

from sparv_gramprof.plugin.host import NAME, SETUP, other_settings, setting
from sparv_gramprof.plugin.path_attributes import GROUPS
from sparv_gramprof.plugin.token_attributes import ATTRIBUTES

_ROLES = ("lemma", "pos", "feats", "deprel", "head", "ref")
_IN_SWEDISH_KORP = {"msd": "msd", "head": "dephead", "lemgram": "lex"}

EXPORTED = Config("cwb.annotations")
"""A job gets this list with its presets resolved."""


class Naming(NamedTuple):
    """How a corpus's annotations are named in Korp.

    Attributes:
        short: Whether they lose their module's name.
        prefix: What starts the names of those that modules make.
        swedish: Whether the corpus is Swedish, so that `msd` holds SUC tags and `pos` their first part.
        downloaded: Whether it seems to come from Språkbanken's Korp, and not to be on its way to one.
        text: The element that is a text.
        groups: The text attributes that are exported only if they are asked for.
    """

    short: bool = True
    prefix: str = ""
    swedish: bool = False
    downloaded: bool = False
    text: str = "text"
    groups: tuple[str, ...] = ()

    def of(self, annotation: str, exported: list[str]) -> str | None:
        """Return an attribute's name, or None if a module makes it and it is not exported."""
        element, _, attribute = annotation.rpartition(":")
        short = attribute.rpartition(".")[2]
        classes = ATTRIBUTES[short].classes if short in ATTRIBUTES else [f"token:{short.rstrip('0123456789')}"]
        spellings = [] if element == "<text>" else [f"<token>:{attribute}", *(f"<{cls}>" for cls in classes)]
        for name, new_name in util.misc.parse_annotation_list(exported, add_plain_annotations=False):
            if name == annotation or name in spellings:
                return (self.prefix + (new_name or (short if self.short else attribute))).replace(".", "-")
        return None if "." in attribute else attribute


NAMING = Naming(
    short=bool(setting("export.remove_module_namespaces")),
    prefix=f"{setting('export.sparv_namespace')}." if setting("export.sparv_namespace") else "",
    swedish=SETUP.language == "swe",
    downloaded=SETUP.format in ("vrt", "sparv_xml") and "'cwb" not in repr(other_settings()),
    text=setting("import.text_annotation") or "text",
    groups=GROUPS,
)


def korp_names(used: Mapping[str, str], exported: list[str], naming: Naming, *, linked: bool) -> dict[str, str | None]:
    """Return the names that differ from those of our importers, as `korp.attributes` would give them.

    Args:
        used: The annotation that was counted for each role, if the corpus was not read directly.
        exported: The annotations that go to the Corpus Workbench.
        naming: The rules.
        linked: Whether the config names a Korp.
    """
    head_word = naming.of(f"<token>:{NAME}.head_word", exported)
    if not used and not head_word and linked and naming.swedish and naming.downloaded:
        return dict(_IN_SWEDISH_KORP)
    first = {role: annotations.partition(", ")[0] for role, annotations in used.items()}
    if "token" not in used:
        prefix = f"{NAME}." if "stanza" in used else ""
        first = {"token": f"{prefix}token"} | {role: f"{prefix}token:{prefix}{role}" for role in _ROLES}
    attributes = {role: name for role, name in first.items() if name.startswith(f"{first['token']}:")}
    names = dict.fromkeys(_ROLES) | {role: naming.of(name, exported) for role, name in attributes.items()}
    if naming.swedish and names.get("msd") and first.get("pos", "").endswith((".pos", ":pos")):
        names["pos"] = None
    names["text"] = text = first.get("text", naming.text).rpartition(".")[2]
    names = {role: name for role, name in names.items() if role != "form" and (name != role or "msd" in names)}
    for group in naming.groups:
        name = naming.of(f"<text>:{NAME}.{group}", exported)
        names[group] = name and f"{text}_{name}"
    return names | ({"head_word": head_word} if head_word else {})
