"""Grouping dependency relations."""

from collections.abc import Iterable
from typing import Any

from sparv_gramprof.errors import ConfigError

_UD_GROUPS = {
    "core nominal": "nsubj obj iobj",
    "core clause": "csubj ccomp xcomp",
    "non-core nominal": "obl vocative expl dislocated",
    "non-core clause": "advcl",
    "non-core modifier": "advmod discourse",
    "non-core function word": "aux cop mark",
    "adnominal nominal": "nmod appos nummod",
    "adnominal clause": "acl",
    "adnominal modifier": "amod",
    "adnominal function word": "det clf case",
    "coordination": "conj cc",
    "multiword": "fixed flat compound",
    "loose": "list parataxis",
    "special": "orphan goeswith reparandum",
    "other": "punct root dep",
}
"""The cells of the table of relations at universaldependencies.org/u/dep."""


def relation_groups(relations: Iterable[str], setting: str | dict[str, Any]) -> dict[str, str]:
    """Return what each relation counts as. One that no group names stays itself."""
    if setting == "full":
        return {}
    if setting == "universal":
        return {relation: relation.partition(":")[0] for relation in relations}
    groups: dict[str, str] = {}
    for name, members in (setting if isinstance(setting, dict) else _UD_GROUPS).items():
        for member in members if isinstance(members, list) else str(members).replace(",", " ").split():
            if groups.setdefault(str(member), str(name)) != str(name):
                raise ConfigError(f"sparv_gramprof.relations has '{member}' in two groups.", hint="Name it once.")
    return {
        relation: groups.get(relation) or groups.get(relation.partition(":")[0], relation) for relation in relations
    }
