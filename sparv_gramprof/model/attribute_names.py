"""The names that token attributes have in Sparv, Korp and UD."""

from collections.abc import Collection, Iterable

ROLES = {
    "form": ("word", "form", "token"),
    "lemma": ("baseform", "lemma", "baseform_ud"),
    "pos": ("upos", "pos_ud", "upostag", "pos"),
    "msd": ("msd",),
    "feats": ("ufeats", "feats", "feats_ud"),
    "ref": ("ref",),
    "head": ("dephead_ref", "dephead_ud", "dephead", "head"),
    "deprel": ("deprel", "deprel_ud"),
}
"""For each of our columns, the names that it may have in a source, the preferred one first."""

ROLE_OF = {names[0]: role for role, names in ROLES.items()}
"""The names that always fill a role, so that the store need not keep them as attributes of their own."""

_SYNONYMS = {"lemgram": ("lemgram", "lex"), "lex": ("lex", "lemgram")}


def synonyms(name: str) -> tuple[str, ...]:
    """Return the names that a further attribute may have in a source."""
    return _SYNONYMS.get(name, (name,))


def matching(wanted: Iterable[str], present: Collection[str]) -> list[str]:
    """Return the present names that match some wanted ones. They may have a module prefix, as in `stanza.msd`."""
    found = []
    spellings = [(known, _spelling(known)) for known in sorted(present)]
    for name in (_spelling(each.rpartition(":")[2]) for each in wanted):
        found += [known for known, spelling in spellings if spelling == name]
        found += [known for known, spelling in spellings if spelling.partition("-")[2] == name]
    return list(dict.fromkeys(found))


def _spelling(name: str) -> str:
    """Return a name as Sparv writes it in VRT."""
    return name.lower().replace(".", "-")
