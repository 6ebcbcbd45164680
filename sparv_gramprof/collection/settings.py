"""Refusing to pool counts that were made with different settings."""

import dataclasses
from collections.abc import Iterator, Mapping
from typing import Any

from sparv_gramprof.config import Options
from sparv_gramprof.errors import ConfigError
from sparv_gramprof.lexicon.rules import WORD_RULES, Lexicon
from sparv_gramprof.model.counts import Counts

_OPTION_NAMES = WORD_RULES | {
    "lemmas": "targets",
    "phrases": "phrases among the targets",
    "has_sentences": "sources with sentences",
}


def check_settings(members: Mapping[str, Counts]) -> None:
    """Refuse members whose counts were not made with the same settings."""
    first, counts = narrowest(members)
    for name, other in members.items():
        # Counts of all words also serve any targets.
        settings = other.settings | {"lemmas": other.settings["lemmas"] or counts.settings["lemmas"]}
        if differences := "; ".join(_differences(_by_option(counts.settings), _by_option(settings))):
            raise ConfigError(
                f"sparv_gramprof.include: {first} and {name} were counted with incompatible settings ({differences}).",
                hint="Give all corpora the same values, for example in a shared `parent` config, and count again.",
            )


def narrowest(members: Mapping[str, Counts]) -> tuple[str, Counts]:
    """Return the first member that was counted for targets only, or else the first of all."""
    return min(members.items(), key=lambda member: member[1].settings["lemmas"] is None)


def check_word_rules(name: str, counts: Counts, options: Options) -> None:
    """Refuse rules that the collection sets but cannot apply, since words are settled when they are counted."""
    if differences := other_word_rules(counts, options):
        raise ConfigError(
            f"sparv_gramprof.include: this config and {name} have incompatible settings ({differences}).",
            hint="These options act when a corpus is counted. Set them in every included corpus, and count again.",
        )


def other_word_rules(counts: Counts, options: Options) -> str:
    """Describe the rules for words that the options give, and that the counts were not made by."""
    wanted, counted = _by_option({"lexicon": dataclasses.asdict(Lexicon.of(options))}), _by_option(counts.settings)
    given = [key for key in wanted if key in options.given]
    return "; ".join(_differences({key: wanted[key] for key in given}, {key: counted.get(key) for key in given}))


def _by_option(settings: Mapping[str, Any]) -> dict[str, Any]:
    flat = {**settings, **settings["lexicon"]}
    # Keeping a word apart changes no count.
    flat["aliases"] = {variant: lemma for variant, lemma in flat["aliases"].items() if variant != lemma}
    return {_OPTION_NAMES.get(key, key): value for key, value in flat.items() if key not in ("lexicon", "all_forms")}


def _differences(one: Mapping[str, Any], other: Mapping[str, Any]) -> Iterator[str]:
    for key in {**one, **other}:
        if one.get(key) != other.get(key):
            yield f"{key}: {_shown(one.get(key))} against {_shown(other.get(key))}"


def _shown(value: Any) -> str:
    if isinstance(value, list | dict) and value:
        items = [f"{key} → {value[key]}" for key in value] if isinstance(value, dict) else list(map(str, value))
        return f"[{', '.join(items[:8])}{f', … {len(items):,} in all' if len(items) > 8 else ''}]"
    return str(value).lower() if isinstance(value, bool) else str(value or "none")
