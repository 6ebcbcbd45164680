"""What a corpus directory's config says, and whether anything that its results depend on has changed."""

from dataclasses import dataclass
from functools import cached_property, reduce
from pathlib import Path
from typing import Any

import yaml

from sparv_gramprof.config import Options
from sparv_gramprof.config.experiments import named_files
from sparv_gramprof.config.formats import FORMATS
from sparv_gramprof.config.korp import CONFIG, COUNTS, counts_folders
from sparv_gramprof.core.files import digest, fingerprint, user_path
from sparv_gramprof.errors import ConfigError
from sparv_gramprof.version import CACHE_FORMATS

NAME = "sparv_gramprof"


@dataclass(frozen=True)
class CorpusDirectory:
    """A folder with a `config.yaml`."""

    folder: Path

    @cached_property
    def _config(self) -> dict[str, Any]:
        return _with_parents(self.folder / CONFIG, ())

    def section(self, name: str) -> dict[str, Any]:
        """Return a section of the config, with the keys that it inherits."""
        return section if isinstance(section := self._config.get(name), dict) else {}

    @property
    def included(self) -> list[Path]:
        """The counts folders that the corpus includes."""
        entries = _strings(self.section(NAME).get("include"))
        return [self.folder / folder for entry in entries for folder in counts_folders(entry, self.folder)]

    def inputs(self) -> str:
        """Return a digest of the configs, the sources and the files that the options name."""
        options = Options.of(self.section(NAME))
        # `include` is resolved from this folder below. `korp.scores` is a result, which counts do not depend on.
        named = named_files(options).difference(map(user_path, _strings([*options.include, options.korp.scores])))
        source = Path(str(self.section("import").get("source_dir") or "source"))
        watched = [*(self.folder / path for path in (source, *sorted(named))), *self.included]
        return digest([CACHE_FORMATS, repr(self._config), list(map(fingerprint, watched))])

    def outputs(self, counts_only: bool) -> str:
        """Return a digest of the exports, and of Sparv's annotations if those are what is counted."""
        watched = [self.folder / (COUNTS if counts_only else COUNTS.parent)]
        if self.section("import").get("importer") not in [f"{NAME}:{kind}" for kind in FORMATS]:
            watched.append(self.folder / "sparv-workdir")
        return digest(list(map(fingerprint, watched)))


def owner(counts: Path) -> CorpusDirectory | None:
    """Return the corpus that exports a counts folder, or None if the folder is a copy that lies elsewhere."""
    folder = counts.parent.parent.parent
    return CorpusDirectory(folder.resolve()) if folder / COUNTS == counts and (folder / CONFIG).is_file() else None


def _with_parents(path: Path, children: tuple[Path, ...]) -> dict[str, Any]:
    """Return a config merged with its parents at every depth. Later ones win, as they do in Sparv."""
    if path.resolve() in children:
        raise ConfigError(f"{path} is its own parent.", hint="Check `parent` in the configs.")
    try:
        config = yaml.safe_load(path.read_bytes()) or {}
    except (OSError, yaml.YAMLError) as error:
        raise ConfigError(f"{path} cannot be read: {error}", hint="Repair it, and run again.") from None
    if not isinstance(config, dict):
        raise ConfigError(f"{path} is not a Sparv config.", hint="It needs sections such as `metadata:`.")
    parents = (path.parent / parent for parent in _strings(config.get("parent")))
    return reduce(_merged, [*(_with_parents(parent, (*children, path.resolve())) for parent in parents), config])


def _merged(parent: Any, child: Any) -> Any:
    if not (isinstance(parent, dict) and isinstance(child, dict)):
        return child
    return parent | {key: _merged(parent.get(key), value) for key, value in child.items()}


def _strings(value: Any) -> list[str]:
    return [str(item) for item in (value if isinstance(value, list) else [value]) if item is not None]
