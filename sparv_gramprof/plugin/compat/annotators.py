"""What other modules do for a corpus. Sparv's public API can ask for an annotation, but not whether it is made anyway.

The answers come from Sparv's registry, and hold once presets and classes are resolved (see `planning`).
"""

import inspect
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from sparv.api import Binary, Config, Language, Model
from sparv.api.classes import BaseAnnotation, BaseOutput
from sparv.core import config as sparv_config
from sparv.core import registry

from sparv_gramprof.config.corpus_config import NAME
from sparv_gramprof.plugin.compat.host import SETUP, WORK_FOLDER, setting

_SPEED_SETTINGS = ("use_gpu", "batch_size", "cpu_fallback", "binary", "jar")
"""The endings of the settings that say how or where a tool runs, and not what it gives."""


class Annotator(NamedTuple):
    """An annotator of another module, as the corpus configures it."""

    inputs: list[str]
    outputs: list[str]
    settings: dict[str, Any]


def expand(name: str) -> str | None:
    """Return an annotation's name with classes and config keys resolved, or None if one is not set."""
    expanded, unknown = registry.expand_variables(name, is_annotation=True)
    return None if unknown else expanded


def of_classes(classes: list[str]) -> list[str]:
    """Return the annotations of some classes: for each the one that is selected, then those that modules offer."""
    offered = registry.annotation_classes["module_classes"]
    names = [name for cls in classes for name in (f"<{cls}>", *offered.get(cls, ()))]
    return list(filter(None, map(expand, names)))


def asked_for() -> set[str]:
    """Return the annotations that are exported, or that the user has given a class. Others just come along."""
    selected = (expand(f"<{cls}>") for cls in sparv_config._config_user.get("classes", ()))
    return {*registry.explicit_annotations, *filter(None, selected)}


@cache
def makers() -> dict[str, list[Annotator]]:
    """Return the annotators that can make each annotation, in the order in which Sparv tries them."""
    functions = {
        f"{module_name}:{name}": function
        for module_name, module in registry.modules.items()
        for name, function in module.functions.items()
        if module_name != NAME and function["type"] is registry.Annotator.annotator
    }
    customised = [entry for entry in setting("custom_annotations") or () if entry.get("params") or entry.get("config")]
    entries = [{"annotator": name} for name in functions] + [c for c in customised if c["annotator"] in functions]
    found = defaultdict(list)
    for entry in sorted(entries, key=lambda entry: functions[entry["annotator"]]["order"] or 0):
        annotator = _annotator(functions[entry["annotator"]]["function"], entry)
        for name in annotator.outputs:
            found[name].append(annotator)
    return dict(found)


def _annotator(function: Any, entry: dict[str, Any]) -> Annotator:
    """Describe a function, given an entry like those of `custom_annotations`."""
    annotator = Annotator([], [], {key: entry[key] for key in ("params", "config") if key in entry})
    for value in _arguments(function, entry.get("params") or {}):
        if isinstance(value, Language):
            annotator.settings["metadata.language"] = SETUP.language
        elif isinstance(value, Config | Model | BaseAnnotation) and not isinstance(value, Binary):
            keys = [value.name] if isinstance(value, Config) else registry.find_config_variables(value.name)
            annotator.settings.update({key: setting(key) for key in keys if not key.endswith(_SPEED_SETTINGS)})
        if isinstance(value, BaseAnnotation) and value.is_input and not value.data:
            name = expand(value.name)
            if name and "{" not in name and isinstance(value, BaseOutput):
                annotator.outputs.append(name + entry.get("suffix", ""))
            elif name and "{" not in name:
                annotator.inputs.append(name)
    return annotator


def _arguments(function: Any, given: dict[str, Any]) -> Iterator[Any]:
    for name, parameter in inspect.signature(function).parameters.items():
        value = given.get(name, parameter.default)
        kind = registry.get_type_hint_type(parameter.annotation)[0] if name in given else None
        for item in value if isinstance(value, list | tuple) else [value]:
            names_annotation = isinstance(kind, type) and issubclass(kind, BaseAnnotation) and isinstance(item, str)
            yield kind(item) if kind and names_annotation else item


def made() -> set[str]:
    """Return the annotations that modules make for the corpus's exports, on the way to them, or beside them."""
    return made_for(registry.explicit_annotations)


def made_for(names: Iterable[str]) -> set[str]:
    """Return those of some annotations that modules make, and all that is made on the way to them or beside them."""
    found: set[str] = set()
    waiting = list(names)
    while waiting:
        if (name := waiting.pop()) not in found and (name in makers() or _from_module(name)):
            found.add(name)
            waiting.append(name.partition(":")[0])
            for annotator in makers().get(name, [])[:1]:
                waiting += [*annotator.outputs, *annotator.inputs]
    return found


def _from_module(name: str) -> bool:
    """Tell by its prefix whether a module makes an annotation. This finds those with wildcards."""
    module, dot, _ = name.rpartition(":")[2].partition(".")
    return bool(dot) and module != NAME and (module in registry.modules or module == registry.custom_name)


def work_file(file: str, annotation: str) -> Path:
    """Return where Sparv keeps an annotation of a source file."""
    element, _, attribute = annotation.partition(":")
    return WORK_FOLDER / file / element / (attribute or "@span")


def source_extension() -> str | None:
    """Return the ending of the files that the corpus's importer takes, or None if there is no such importer."""
    module, _, name = SETUP.importer.partition(":")
    functions = registry.modules[module].functions if module in registry.modules else {}
    return functions.get(name, {}).get("file_extension")


def changed_settings(module: str) -> dict[str, Any]:
    """Return the settings of a module that are not its defaults."""
    declared = sparv_config.config_structure.get(module, {})
    values = {key: setting(f"{module}.{key}") for key in sorted(declared) if "_cfg" in declared[key]}
    return {key: value for key, value in values.items() if value not in (None, declared[key]["_cfg"].default)}
