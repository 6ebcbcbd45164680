"""Declaring the options to Sparv, without its defaults and checks."""

import dataclasses
from collections.abc import Iterator
from typing import Any

from sparv.api import Config
from sparv.core.config import add_config_usage

from sparv_gramprof.config import Options
from sparv_gramprof.config.corpus_config import NAME
from sparv_gramprof.config.declare import declared, shown
from sparv_gramprof.plugin.compat.host import SETUP


def declare_options() -> list[Config]:
    """Return a key for each option.

    Sparv is told neither defaults nor types: a default depends on the method, and `Options` explains a wrong value
    better than a schema does. For the same reason, a misspelt key is let through to be refused with a suggestion.
    """
    keys = {key: _description(field) for key, field in declared(Options)}
    unknown = dict.fromkeys(_unknown(SETUP.settings, list(keys)), "Not an option.")
    for key in keys:  # `sparv modules` lists a key only under a function that uses it.
        add_config_usage(f"{NAME}.{key}", f"{NAME}:all")
    return [Config(f"{NAME}.{key}", description=description) for key, description in (keys | unknown).items()]


def _description(field: dataclasses.Field[Any]) -> str:
    default = shown(field.default)
    return field.metadata["doc"] + (f" Default: {default}." if default else "")


def _unknown(settings: Any, known: list[str], prefix: str = "") -> Iterator[str]:
    for name, value in settings.items() if isinstance(settings, dict) else ():
        key = f"{prefix}{name}"
        if any(other.startswith(f"{key}.") for other in known):
            yield from _unknown(value, known, f"{key}.")
        elif key not in known and str(name).isidentifier() and not str(name).startswith("_"):
            yield key
