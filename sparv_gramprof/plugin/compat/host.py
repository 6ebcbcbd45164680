"""The corpus config, as it is when plugins load. Sparv's public API gives it only to a running job, key by key."""

import copy
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from sparv.core import config as sparv_config
from sparv.core.paths import paths

from sparv_gramprof.config import Options
from sparv_gramprof.config.corpus_config import NAME, read_config
from sparv_gramprof.config.formats import FORMATS
from sparv_gramprof.core.files import digest
from sparv_gramprof.errors import GramprofError

CONFIG_FILE = Path(paths.config_file)
EXPORT_FOLDER: Path = paths.export_dir / NAME
WORK_FOLDER: Path = paths.work_dir
HAS_CONFIG = bool(sparv_config._config_user)
"""False outside a corpus directory, and in a job's own process."""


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

    def unchecked(self, key: str) -> Any:
        """Return one of our settings as it was written. A fault is reported later, by `options`."""
        return self.settings.get(key) if isinstance(self.settings, dict) else None


def setting(key: str) -> Any:
    """Return a value of the corpus config. Only the process that plans the jobs has one."""
    return sparv_config.get(key)


def change_setting(key: str, value: Any) -> None:
    """Replace a value of the corpus config."""
    sparv_config.set_value(key, value)


def set_defaults(classes: dict[str, str], annotations: list[str]) -> None:
    """Set the annotation classes and `export.annotations`, where neither the user nor a preset does."""
    sparv_config._config_default.setdefault("classes", {}).update(classes)
    sparv_config.set_default("export.annotations", annotations)


def _strings(value: Any) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list):
        for item in (*value, *(value.values() if isinstance(value, dict) else ())):
            yield from _strings(item)


NAMED = frozenset(_strings({key: value for key, value in sparv_config._config_user.items() if key != NAME}))
"""Every key and text that the user wrote outside our section, such as the names of annotations and exporters.

Sparv does not say which annotations are in use until all plugins have declared their rules.
"""


def _our_section() -> Any:
    """Return our section without YAML's guesses. An error here would only make Sparv skip the plugin, so it waits."""
    if HAS_CONFIG and setting(NAME):
        with suppress(GramprofError):
            return read_config(CONFIG_FILE).get(NAME) or {}
    return copy.deepcopy(setting(NAME) or {})


def _setup() -> Setup:
    names, settings = setting("metadata.name"), _our_section()
    return Setup(
        id=str(setting("metadata.id") or Path.cwd().name),
        name=(names.get("eng") or next(iter(names.values()), None)) if isinstance(names, dict) else None,
        language=str(setting("metadata.language")),
        importer=str(setting("import.importer")),
        source_dir=Path(str(setting("import.source_dir") or paths.source_dir)),
        protected=bool(setting("korp.protected")),
        settings=settings,
        digest=digest(repr([sparv_config.config, settings])),
        text_import={key: setting(f"text_import.{key}") for key in ("encoding", "keep_control_chars", "normalize")},
    )


SETUP = _setup()
