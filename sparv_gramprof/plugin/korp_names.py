"""The names that Sparv's VRT export gives the attributes that queries refer to."""

from collections.abc import Mapping
from typing import NamedTuple

from sparv.api import Config, util

from sparv_gramprof.plugin.host import NAME, SETUP, other_settings, setting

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
    """

    short: bool = True
    prefix: str = ""
    swedish: bool = False
    downloaded: bool = False

    def of(self, annotation: str, exported: list[str]) -> str | None:
        """Return a token attribute's name, or None if a module makes it and it is not exported."""
        attribute = annotation.rpartition(":")[2]
        short = attribute.rpartition(".")[2]
        for name, new_name in util.misc.parse_annotation_list(exported, add_plain_annotations=False):
            by_class = name.startswith("<token:") and short.rstrip("0123456789") == name[len("<token:") : -1]
            if by_class or name in (annotation, f"<token>:{attribute}"):
                return (self.prefix + (new_name or (short if self.short else attribute))).replace(".", "-")
        return None if "." in attribute else attribute


NAMING = Naming(
    short=bool(setting("export.remove_module_namespaces")),
    prefix=f"{setting('export.sparv_namespace')}." if setting("export.sparv_namespace") else "",
    swedish=SETUP.language == "swe",
    downloaded=SETUP.format in ("vrt", "sparv_xml") and "'cwb" not in repr(other_settings()),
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
    names: dict[str, str | None] = {"head_word": head_word} if head_word else {}
    if "token" not in used:
        return names or dict(_IN_SWEDISH_KORP if linked and naming.swedish and naming.downloaded else {})
    first = {role: annotations.partition(", ")[0] for role, annotations in used.items()}
    attributes = {role: name for role, name in first.items() if name.startswith(f"{first['token']}:")}
    names |= dict.fromkeys(_ROLES) | {role: naming.of(name, exported) for role, name in attributes.items()}
    if naming.swedish and names.get("msd") and first.get("pos", "").endswith((".pos", ":pos")):
        names["pos"] = None
    return names | {"form": "word", "text": first.get("text", "text").rpartition(".")[2]}
