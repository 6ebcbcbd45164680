"""Reading a corpus's `config.yaml` and its parents, with every value as the user wrote it.

YAML guesses a value's type from its looks: `010` becomes 8, `1.10` becomes 1.1, `12:30` becomes 750 and `no` becomes
false. It also lets a repeated key replace the first. Here the option decides the type, and a repeated key is refused.
"""

import re
from functools import reduce
from pathlib import Path
from typing import Any, get_args

import yaml

from sparv_gramprof.config import Options
from sparv_gramprof.config.declare import declared
from sparv_gramprof.errors import ConfigError

NAME = "sparv_gramprof"
"""Our section of the config. Sparv requires the same name for the module, its annotations and its export folder."""

_BOOLEANS = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}
_TYPES = {key: get_args(field.type) or (field.type,) for key, field in declared(Options)}
_MATCH_TEXTS = ("where", "periods")
"""The options whose values are compared with the corpus's own, where `true` and `null` may be ordinary words."""
_NULL, _MERGE = "tag:yaml.org,2002:null", "tag:yaml.org,2002:merge"

Keys = tuple[str, ...]


def read_config(path: Path, children: tuple[Path, ...] = ()) -> dict[str, Any]:
    """Return a config merged with its parents at every depth. Later ones win, as they do in Sparv."""
    if path.resolve() in children:
        raise ConfigError(f"{path} is its own parent.", hint="Check `parent` in the configs.")
    try:
        with path.open("rb") as file:
            root = yaml.compose(file, getattr(yaml, "CSafeLoader", yaml.SafeLoader))
        config = (root and _value(root, ())) or {}
    except (OSError, yaml.YAMLError, RecursionError) as error:
        raise ConfigError(f"{path} cannot be read: {error}", hint="Repair it, and run again.") from None
    if not isinstance(config, dict):
        raise ConfigError(f"{path} is not a Sparv config.", hint="It needs sections such as `metadata:`.")
    parents = (path.parent / parent for parent in as_strings(config.get("parent")))
    return reduce(_merged, [*(read_config(parent, (*children, path.resolve())) for parent in parents), config])


def as_strings(value: Any) -> list[str]:
    """Return a setting that may be one value or a list as a list."""
    return [str(item) for item in (value if isinstance(value, list) else [value]) if item is not None]


def check_language(config: dict[str, Any]) -> None:
    """Refuse a `metadata.language` that is not a code of three letters, and suggest the code that was meant."""
    metadata = config.get("metadata")
    language = metadata.get("language") if isinstance(metadata, dict) else None
    if language is None or re.fullmatch("[a-z]{3}", str(language)):
        return
    import pycountry

    known = pycountry.languages.get(alpha_2=str(language)) or pycountry.languages.get(name=str(language))
    code = getattr(known, "alpha_3", "a code such as swe, eng or deu")
    raise ConfigError(
        f"metadata.language must be an ISO 639-3 code of three small letters, not '{language}'.",
        hint="Write nob for Bokmål, or nno for Nynorsk." if code == "nor" else f"Write {code}.",
    )


def _merged(parent: Any, child: Any) -> Any:
    if not (isinstance(parent, dict) and isinstance(child, dict)):
        return child
    return parent | {key: _merged(parent.get(key), value) for key, value in child.items()}


def _value(node: yaml.Node, keys: Keys, *, in_list: bool = False) -> Any:
    """Return the value of a node, given the keys that lead to it."""
    if isinstance(node, yaml.MappingNode):
        return _mapping(node, keys)
    if isinstance(node, yaml.SequenceNode):
        # The list of a grid holds whole settings, and there `null` means the default.
        is_grid = "grid" in keys[-2:-1] and not in_list
        return [_value(item, keys, in_list=not is_grid) for item in node.value]
    option = _option(keys)
    if node.tag == _NULL:
        is_word = in_list or (option == "where" and keys[-1] != option)
        return node.value if is_word and node.value.isalpha() else None
    is_quoted = bool(getattr(node, "style", None))
    return node.value if is_quoted else _scalar(node.value, option, is_nested=not ".".join(keys).endswith(option))


def _mapping(node: yaml.MappingNode, keys: Keys) -> dict[str, Any]:
    own: dict[str, Any] = {}
    inherited: dict[str, Any] = {}
    lines: dict[str, int] = {}
    for key_node, value_node in node.value:
        key, line = str(_value(key_node, ()) if key_node.id != "scalar" else key_node.value), key_node.start_mark.line
        if key_node.tag == _MERGE:
            for source in value_node.value if isinstance(value_node, yaml.SequenceNode) else [value_node]:
                if not isinstance(source, yaml.MappingNode):
                    raise yaml.YAMLError(f"`<<` on line {line + 1} must refer to a mapping.")
                inherited = _mapping(source, keys) | inherited
        elif key in own:
            raise ConfigError(
                f"{key_node.start_mark.name}:{line + 1}: `{'.'.join((*keys, key))}` is already on line "
                f"{lines[key] + 1}, and this would replace all that stands there.",
                hint="Join the two into one.",
            )
        else:
            own[key], lines[key] = _value(value_node, (*keys, key)), line
    return inherited | own


def _option(keys: Keys) -> str:
    """Return the option that some keys lead to or into, also within an experiment. Return "" if there is none."""
    if keys[:1] != (NAME,):
        return ""
    keys = tuple(key for key in keys[3:] if key != "grid") if keys[1:2] == ("experiments",) else keys[1:]
    starts = (".".join(keys[:length]) for length in range(1, len(keys) + 1))
    return next((start for start in starts if start in _TYPES), "")


def _scalar(text: str, option: str, *, is_nested: bool) -> Any:
    """Return an unquoted value as the type that its option takes, or else as text.

    Inside a mapping that an option takes, there are no declared types. A value there stays text unless it is a
    number, `true` or `false` that reads back exactly as it was written.
    """
    number = _number(text)
    if is_nested or not option or option in _MATCH_TEXTS:
        if text in ("true", "false") and option not in _MATCH_TEXTS:
            return _BOOLEANS[text]
        return number if number is not None and str(number) == text else text
    types = _TYPES[option]
    if bool in types and text.lower() in _BOOLEANS:
        return _BOOLEANS[text.lower()]
    return number if number is not None and (int in types or float in types) else text


def _number(text: str) -> int | float | None:
    """Read a decimal number, in which `_` may group the digits."""
    digits = text.replace("_", "")
    if re.fullmatch(r"[-+]?[0-9]{1,100}", digits):
        return int(digits)
    return float(digits) if re.fullmatch(r"[-+]?([0-9]+\.[0-9]*|\.[0-9]+)([eE][-+][0-9]+)?", digits) else None
