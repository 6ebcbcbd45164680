"""What Sparv already does for a corpus. Besides `host`, the plugin's only user of Sparv's private API.

The answers hold once Sparv has resolved presets and classes, which is after plugins have loaded.
"""

import inspect
import sys
from collections.abc import Iterator
from typing import Any

from sparv.api.classes import BaseAnnotation, BaseOutput
from sparv.core import config as sparv_config
from sparv.core import registry

from sparv_gramprof.plugin.host import NAME, SETUP


def expand(name: str) -> str | None:
    """Return an annotation's name with classes and config keys resolved, or None if one is not set."""
    expanded, unknown = registry.expand_variables(name, is_annotation=True)
    return None if unknown else expanded


def of_classes(classes: list[str]) -> list[str]:
    """Return the annotations of some classes: for each the one that is selected, then those that modules offer."""
    offered = registry.annotation_classes["module_classes"]
    names = [name for cls in classes for name in (f"<{cls}>", *offered.get(cls, ()))]
    return list(filter(None, map(expand, names)))


def made() -> set[str]:
    """Return the annotations that modules make for the corpus's exports, on the way to them, or beside them."""
    makers: dict[str, Any] = {}
    functions = [
        each for name, module in registry.modules.items() if name != NAME for each in module.functions.values()
    ]
    annotators = [each for each in functions if each["type"] is registry.Annotator.annotator]
    for each in sorted(annotators, key=lambda each: each["order"] or 0):
        for name in _annotations(each["function"], outputs=True):
            makers.setdefault(name, each["function"])
    found: set[str] = set()
    waiting = list(registry.explicit_annotations)
    while waiting:
        if (name := waiting.pop()) not in found and (name in makers or _from_module(name)):
            found.add(name)
            waiting.append(name.partition(":")[0])
            if name in makers:
                waiting += [*_annotations(makers[name], outputs=True), *_annotations(makers[name], outputs=False)]
    return found


def _from_module(name: str) -> bool:
    """Tell by its prefix whether a module makes an annotation. This finds custom ones, and those with wildcards."""
    module, dot, _ = name.rpartition(":")[2].partition(".")
    return bool(dot) and module != NAME and (module in registry.modules or module == registry.custom_name)


def _annotations(function: Any, *, outputs: bool) -> Iterator[str]:
    for parameter in inspect.signature(function).parameters.values():
        value = parameter.default
        if isinstance(value, BaseAnnotation) and value.is_input and isinstance(value, BaseOutput) == outputs:
            name = None if value.data else expand(value.name)
            yield from [name] if name and "{" not in name else []


def source_extension() -> str | None:
    """Return the ending of the files that the corpus's importer takes, or None if there is no such importer."""
    module, _, name = SETUP.importer.partition(":")
    functions = registry.modules[module].functions if module in registry.modules else {}
    return functions.get(name, {}).get("file_extension")


def changed_settings(module: str) -> dict[str, Any]:
    """Return the settings of a module that are not its defaults."""
    declared = sparv_config.config_structure.get(module, {})
    values = {key: sparv_config.get(f"{module}.{key}") for key in sorted(declared) if "_cfg" in declared[key]}
    return {key: value for key, value in values.items() if value not in (None, declared[key]["_cfg"].default)}


def targets() -> list[str]:
    """Return the exports or rules that this command is to run. Those that only show something have none."""
    named = getattr(sys.modules.get("snakemake.workflow"), "config", {}).get("targets") or []
    return [*named, *(sparv_config.get("export.default") or () if "export_corpus" in named else ())]
