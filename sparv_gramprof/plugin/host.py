"""What the plugin needs from Sparv's private API: the corpus config, as it is when plugins load."""

import copy
from collections.abc import Iterable
from pathlib import Path
from typing import Any, NamedTuple

from sparv.core import config as sparv_config
from sparv.core.paths import paths

from sparv_gramprof.config import Options
from sparv_gramprof.config.formats import FORMATS
from sparv_gramprof.core.files import digest

NAME = "sparv_gramprof"
EXPORT_FOLDER: Path = paths.export_dir / NAME
WORK_FOLDER: Path = paths.work_dir


class Setup(NamedTuple):
    """A corpus's configuration. Jobs run in processes that have none, so they get this as a parameter."""

    id: str
    name: str | None
    language: str
    importer: str
    source_dir: Path
    protected: bool
    settings: Any
    digest: str
    text_import: dict[str, Any]

    @property
    def format(self) -> str | None:
        """The format in which sources are read directly, or None if Sparv's annotations are read."""
        module, _, importer = self.importer.partition(":")
        return importer if module == NAME and importer in FORMATS else None

    def options(self) -> Options:
        """Return the checked options."""
        options = Options.of(self.settings)
        return options.override({"korp.protected": True}) if self.protected else options


def setting(key: str) -> Any:
    """Return a value of the corpus config. Only the process that plans the jobs has one."""
    return sparv_config.get(key)


def change_setting(key: str, value: Any) -> None:
    """Replace a value of the corpus config."""
    sparv_config.set_value(key, value)


def list_under(function: str, keys: Iterable[str]) -> None:
    """Have `sparv modules` list some keys, which it does only under a function that uses them."""
    for key in keys:
        sparv_config.add_config_usage(key, f"{NAME}:{function}")


def other_settings() -> dict[str, Any]:
    """Return the corpus config without our own section."""
    return {key: value for key, value in sparv_config.config.items() if key != NAME}


def set_defaults(classes: dict[str, str], annotations: list[str]) -> None:
    """Set the annotation classes and `export.annotations`, where neither the user nor a preset does."""
    sparv_config._config_default.setdefault("classes", {}).update(classes)
    sparv_config.set_default("export.annotations", annotations)


def _setup() -> Setup:
    get = sparv_config.get
    names = get("metadata.name")
    return Setup(
        id=str(get("metadata.id") or Path.cwd().name),
        name=(names.get("eng") or next(iter(names.values()), None)) if isinstance(names, dict) else None,
        language=str(get("metadata.language")),
        importer=str(get("import.importer")),
        source_dir=Path(str(get("import.source_dir") or paths.source_dir)),
        protected=bool(get("korp.protected")),
        settings=copy.deepcopy(get(NAME) or {}),
        digest=digest(repr(sparv_config.config)),
        text_import={key: get(f"text_import.{key}") for key in ("encoding", "keep_control_chars", "normalize")},
    )


SETUP = _setup()
