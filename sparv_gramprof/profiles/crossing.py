"""Crossed categories, such as Number and Definite taken together."""

import re

from sparv_gramprof.config.groups.families import FamilyOptions
from sparv_gramprof.errors import ConfigError, suggest

CROSSED = "crossed"
_USUAL = (("Number", "Definite"), ("Number", "Case"), ("Tense", "Mood"), ("Tense", "Voice"))


def crossings(features: dict[int, dict[str, str]], options: FamilyOptions) -> list[tuple[int, str, str, str]]:
    """Return label, family, category and value, for each label whose features have all categories of a crossing."""
    known = {name for bundle in features.values() for name in bundle}
    wanted = [_parts(text, known) for text in options.crossed] or (_USUAL if CROSSED in options.families else ())
    return [
        (label, CROSSED, f"{CROSSED}:{'+'.join(names)}", "+".join(bundle[name] for name in names))
        for names in dict.fromkeys(wanted)
        for label, bundle in features.items()
        if all(name in bundle for name in names)
    ]


def _parts(text: str, known: set[str]) -> tuple[str, ...]:
    names = tuple(name.strip() for name in re.split(r"[+×*]|\sx\s", text))
    if len(set(names)) < 2:
        raise ConfigError(
            f"sparv_gramprof.crossed: '{text}' does not name two categories.", hint="Write them like Number+Definite."
        )
    for name in names:
        if name not in known:
            raise ConfigError(f"sparv_gramprof.crossed: the corpus has no '{name}'.", hint=suggest(name, known))
    return names
