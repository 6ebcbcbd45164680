"""Declaring an option once, and checking a user's value against the declaration."""

import dataclasses
import math
import os
from collections.abc import Iterator, Mapping
from datetime import date
from types import NoneType, UnionType
from typing import Any, Literal, TypeVar, Union, dataclass_transform, get_args, get_origin

from sparv_gramprof.errors import ConfigError, suggest

T = TypeVar("T")

_KINDS = {bool: "true or false", int: "a whole number", float: "a number", str: "text", dict: "a mapping"}


def option(
    default: Any, doc: str, *, minimum: float | None = None, maximum: float | None = None, file: bool = False
) -> Any:
    """Declare an option. `file` marks values that name files or folders, whose content is watched for changes."""
    metadata = {"doc": doc, "minimum": minimum, "maximum": maximum, "file": file}
    return dataclasses.field(default=default, metadata=metadata)


@dataclass_transform(frozen_default=True, kw_only_default=True)
def group(kind: type[T]) -> type[T]:
    """Declare a base class of `Options`. It gets no methods of its own, as making them would slow Sparv's start."""
    return dataclasses.dataclass(frozen=True, kw_only=True, init=False, repr=False, eq=False)(kind)


def section(kind: type[T]) -> T:
    """Declare a group of options under a key of its own."""
    return dataclasses.field(default_factory=kind, metadata={"section": kind})


def declared(kind: Any, prefix: str = "") -> Iterator[tuple[str, dataclasses.Field[Any]]]:
    """Yield every option of a class with its dotted key."""
    for field in dataclasses.fields(kind):
        if "section" in field.metadata:
            yield from declared(field.metadata["section"], f"{prefix}{field.name}.")
        elif field.metadata:
            yield prefix + field.name, field


def flatten(kind: Any, settings: Any, where: str, prefix: str = "") -> dict[str, Any]:
    """Return the settings that have a value by dotted key, and refuse keys that `kind` does not declare."""
    if not isinstance(settings, Mapping):
        raise ConfigError(f"{where}{prefix}".rstrip(".") + f" must be a mapping of options, not {settings!r}.")
    keys = [key for key, _ in declared(kind)]
    flat = {}
    for name, value in settings.items():
        key = f"{prefix}{name}"
        if any(known.startswith(f"{key}.") for known in keys):
            flat.update(flatten(kind, {} if value is None else value, where, f"{key}."))
        elif key not in keys:
            known = {*keys, *(key.partition(".")[0] for key in keys)}
            raise ConfigError(f"{where}{key} is not an option.", hint=suggest(key, known))
        elif value is not None:
            flat[key] = value
    return flat


def build(kind: type[T], flat: Mapping[str, Any], where: str, prefix: str = "") -> T:
    """Make an instance of an options class from settings by dotted key, checking each value."""
    values = {}
    for field in dataclasses.fields(kind):  # type: ignore[arg-type]
        key = prefix + field.name
        if "section" in field.metadata:
            values[field.name] = build(field.metadata["section"], flat, where, f"{key}.")
        elif key in flat:
            values[field.name] = _checked(flat[key], field, where + key)
    return kind(**values)


def describe(hint: Any) -> str:
    """Say in words which values a type allows."""
    origin, args = get_origin(hint), get_args(hint)
    if origin is Literal:
        return " or ".join(map(str, args))
    if origin in (Union, UnionType):
        return " or ".join(describe(arg) for arg in args if arg is not NoneType)
    if origin is tuple:
        return "a list" if args[0] in (str, Any) else f"a list of {describe(args[0])}"
    return _KINDS[origin or hint]


def _checked(value: Any, field: dataclasses.Field[Any], key: str) -> Any:
    try:
        value = _convert(_dates_as_text(value), field.type)
    except ValueError:
        hint = field.metadata["doc"]
        if isinstance(value, bool) or (isinstance(value, list) and any(isinstance(item, bool) for item in value)):
            hint = "YAML reads yes, no, on and off as true and false: put such words in quotes."
        raise ConfigError(f"{key} must be {describe(field.type)}, not {value!r}.", hint=hint) from None
    low, high = field.metadata["minimum"], field.metadata["maximum"]
    if low is not None and value < low:
        raise ConfigError(f"{key} must be at least {low}, not {value}.", hint=field.metadata["doc"])
    if high is not None and value > high:
        raise ConfigError(f"{key} must be at most {high}, not {value}.", hint=field.metadata["doc"])
    return value


def _dates_as_text(value: Any) -> Any:
    """Return a setting with its dates written out, as keys too. YAML's usual loader makes dates of `1850-01-01`."""
    if type(value) is dict:
        return {_dates_as_text(key): _dates_as_text(item) for key, item in value.items()}
    if type(value) in (list, tuple):
        return type(value)(map(_dates_as_text, value))
    return str(value) if isinstance(value, date) else value


def _convert(value: Any, hint: Any) -> Any:
    origin, args = get_origin(hint), get_args(hint)
    value = os.fspath(value) if isinstance(value, os.PathLike) else value
    if hint is Any or type(value) is (origin or hint) is not tuple or (origin is Literal and value in args):
        if isinstance(value, float) and not math.isfinite(value):
            raise ValueError
        return value
    if origin in (Union, UnionType):
        for arg in args:
            try:
                return _convert(value, arg)
            except ValueError:
                continue
    if origin is tuple and not isinstance(value, Mapping):
        return tuple(_convert(item, args[0]) for item in (value if isinstance(value, list | tuple) else [value]))
    # YAML reads 1800 as a number and 1e-3 as text, whatever the user meant.
    if (hint is str and type(value) is int) or (hint is float and type(value) in (int, str)):
        return _convert(hint(value), hint)
    raise ValueError


def shown(value: Any) -> str:
    """Return a default as it is written in YAML, or nothing if it is empty."""
    if isinstance(value, tuple):
        return f"[{', '.join(map(str, value))}]" if value else ""
    return "" if value is None else str(value).lower() if isinstance(value, bool) else str(value)
