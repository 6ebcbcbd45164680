"""The variants of the options that `experiments` asks for."""

import math
import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from itertools import product
from operator import attrgetter
from pathlib import Path
from typing import Any

from sparv_gramprof.config import Options
from sparv_gramprof.config.declare import declared
from sparv_gramprof.config.groups.counting import CountingOptions
from sparv_gramprof.config.groups.korp import KorpOptions
from sparv_gramprof.config.groups.output import OutputOptions
from sparv_gramprof.config.groups.parsing import ParsingOptions
from sparv_gramprof.config.groups.reading import ReadingOptions
from sparv_gramprof.config.groups.variables import VariableOptions
from sparv_gramprof.errors import ConfigError, suggest

DEFAULT = "default"
"""The name under which the top-level settings are compared with the experiments."""
MAX_EXPERIMENTS = 2000

_WHERE = "sparv_gramprof.experiments."
_GRID = "grid"
_NAME = r"\w[\w.+=,@ ()-]*(?<![. ])"
_MAX_NAME_BYTES = 200
_VALUES = {key: attrgetter(key) for key, _ in declared(Options) if key != "experiments"}
_LEXICON = {"lemma_attribute", "fold_case", "aliases", "ambiguous_lemmas", "multiword_lemmas"}
_COUNTING = _LEXICON | {
    key for group in (ReadingOptions, ParsingOptions, CountingOptions) for key, _ in declared(group)
}
_WHOLE_RUN = {"experiments", "profiles_json"} | {
    key for group in (OutputOptions, KorpOptions, VariableOptions) for key, _ in declared(group)
}


def variants(options: Options) -> dict[str, Options]:
    """Return each experiment's options by its name."""
    found: dict[str, Options] = {}
    taken = {DEFAULT}
    for name, overrides, where in _expanded(options.experiments or {}):
        if not re.fullmatch(_NAME, name) or len(name.encode()) > _MAX_NAME_BYTES:
            raise ConfigError(
                f"{_WHERE[:-1]}: '{name}' cannot be the name of a folder.",
                hint=f"Use up to {_MAX_NAME_BYTES} letters, digits, hyphens and underscores.",
            )
        if name.casefold() in taken:
            raise ConfigError(
                f"{_WHERE[:-1]}: the name '{name}' is taken.",
                hint=f"Names must differ in more than case, a grid lists each value once, and '{DEFAULT}' stands for "
                "the top-level settings.",
            )
        taken.add(name.casefold())
        found[name] = _overridden(options, overrides, where)
        nested = ["experiments"] if found[name].experiments else []
        _require_same_counts([*differences(options, found[name]), *nested], where)
    return found


def for_reading(options: Options) -> Options:
    """Return options that make a reader keep the token and text attributes that any experiment needs."""
    runs = variants(options).values()
    tokens = {name for run in runs for name in run.attributes}.difference(options.attributes)
    texts = {name for run in runs for name in run.text_attributes}.difference(options.text_attributes)
    return replace(options, attributes=(*options.attributes, *sorted(tokens)), strata=(*options.strata, *sorted(texts)))


def named_files(options: Options) -> set[Path]:
    """Return the files and folders that the options or any experiment name."""
    return {path for each in (options, *variants(options).values()) for path in each.files}


def differences(options: Options, variant: Options) -> dict[str, Any]:
    """Return the options that an experiment gives another value, by dotted key."""
    return {key: value(variant) for key, value in _VALUES.items() if value(variant) != value(options)}


def _overridden(options: Options, overrides: dict[str, Any], where: str) -> Options:
    sections = {key: value for key, value in overrides.items() if isinstance(value, Mapping)}
    dotted = overrides | {f"{key}.{name}": value for key in sections for name, value in sections[key].items()}
    kept = {key: value for key, value in options.given.items() if dotted.get(key, "") is not None}
    try:
        return replace(options, given=kept).override({"experiments": None, **overrides}, where)
    except ConfigError as error:
        if any(isinstance(value, list) and f"{where}{key} must be" in str(error) for key, value in dotted.items()):
            raise ConfigError(str(error), hint="To try several values, list them under `grid`.") from None
        raise


def _expanded(experiments: Mapping[Any, Any]) -> Iterator[tuple[str, dict[str, Any], str]]:
    """Yield each experiment's name, its overrides, and its place in the config."""
    total = 0
    for name, settings in experiments.items():
        where = f"{_WHERE}{name}."
        if not isinstance(settings, Mapping | None):
            raise ConfigError(
                f"{where[:-1]} must be a mapping of options, not {settings!r}.",
                hint="Give each experiment a name, such as `jsd: {distance: jsd}`.",
            )
        fixed = dict(settings or {})
        if name == _GRID and _GRID not in fixed:
            fixed = {_GRID: fixed}
        axes = _axes(fixed.pop(_GRID), where) if _GRID in fixed else {}
        _require_known(fixed, where)
        if twice := [key for key in axes if key in fixed]:
            raise ConfigError(f"{where}{twice[0]} is both in the grid and beside it.", hint="Remove one of them.")
        if (total := total + math.prod(map(len, axes.values()))) > MAX_EXPERIMENTS:
            raise ConfigError(
                f"{where[:-1]} brings the experiments to {total:,}; the limit is {MAX_EXPERIMENTS:,}.",
                hint="A grid runs every combination of its values. Try fewer.",
            )
        for cell in product(*map(enumerate, axes.values())):
            chosen = list(zip(axes, cell, strict=True))
            labels = [_label(key, value, number + 1) for key, (number, value) in chosen]
            yield "-".join([str(name), *labels]), fixed | {key: value for key, (_, value) in chosen}, where


def _axes(grid: Any, where: str) -> dict[str, list[Any]]:
    example = "Write it like `grid: {filter: [0, 5], distance: [cosine, jsd]}`."
    if not isinstance(grid, Mapping) or not grid:
        raise ConfigError(f"{where}{_GRID} must be a mapping from options to lists of values.", hint=example)
    axes = {str(key): list(values) if isinstance(values, list | tuple) else [values] for key, values in grid.items()}
    if empty := [key for key, values in axes.items() if not values]:
        raise ConfigError(f"{where}{_GRID}.{empty[0]} has no values.", hint=example)
    return axes


def _require_known(settings: Mapping[Any, Any], where: str) -> None:
    """Refuse a misspelt key here, where `grid` is among the suggestions."""
    known = {key.partition(".")[0] for key in _VALUES} | {_GRID, "experiments"}
    for key in settings:
        if str(key).partition(".")[0] not in known:
            raise ConfigError(f"{where}{key} is not an option.", hint=suggest(str(key), known))


def _label(key: str, value: Any, number: int) -> str:
    """Name a value of a grid: `cosine`, `filter5`, `Case+Number`, or by its number if it is too long for that."""
    if value is None or isinstance(value, bool) or value == []:
        return key if value else f"no_{key}"
    text = "+".join(map(str, value)) if isinstance(value, list | tuple) else str(value)
    if isinstance(value, int | float):
        return f"{key}{text}"
    return text if re.fullmatch(_NAME, text) and len(text) <= 40 else f"{key}{number}"


def _require_same_counts(changed: Iterable[str], where: str) -> None:
    for key in changed:
        if key in _COUNTING:
            raise ConfigError(
                f"{where}{key} would need other counts, and all experiments share one set.",
                hint=f"Set {key} at the top level, and compare it in a second corpus directory.",
            )
        if key in _WHOLE_RUN:
            raise ConfigError(f"{where}{key} holds for the whole run.", hint="Set it at the top level.")
