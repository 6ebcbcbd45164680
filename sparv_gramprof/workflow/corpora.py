"""What a corpus directory's config says, and whether anything that its results depend on has changed."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

import yaml

from sparv_gramprof.errors import ConfigError
from sparv_gramprof.files import digest, fingerprint
from sparv_gramprof.options import Options
from sparv_gramprof.options.declare import declared
from sparv_gramprof.options.formats import FORMATS
from sparv_gramprof.options.korp import CONFIG, COUNTS, counts_folders
from sparv_gramprof.version import __version__

NAME = "sparv_gramprof"


@dataclass(frozen=True)
class CorpusDirectory:
    """A folder with a `config.yaml`."""

    folder: Path

    @cached_property
    def _configs(self) -> list[dict[str, Any]]:
        return _with_parents(self.folder / CONFIG, ())

    def section(self, name: str) -> dict[str, Any]:
        """Return a section of the config, with the keys that it inherits."""
        sections = [config[name] for config in self._configs if isinstance(config.get(name), dict)]
        return {key: value for section in sections for key, value in section.items()}

    @property
    def included(self) -> list[Path]:
        """The counts folders that the corpus includes."""
        entries = _strings(self.section(NAME).get("include"))
        return [self.folder / folder for entry in entries for folder in counts_folders(entry, self.folder)]

    def inputs(self) -> str:
        """Return a digest of the configs, the sources and the files that the options name."""
        files = {key.partition(".")[0] for key, field in declared(Options) if field.metadata["file"]}
        files -= {"include", "korp"}  # `korp.scores` names the collection's results, which counts do not depend on.
        settings = self.section(NAME)
        named = _strings([settings.get(key) for key in ("experiments", *sorted(files))])
        paths = [self.section("import").get("source_dir") or "source", *filter(None, named)]
        watched = [*(self.folder / Path(str(path)).expanduser() for path in paths), *self.included]
        return digest([__version__, repr(self._configs), list(map(fingerprint, watched))])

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


def _with_parents(path: Path, children: tuple[Path, ...]) -> list[dict[str, Any]]:
    """Return a config's ancestors and then the config, so that later ones win, as they do in Sparv."""
    if path.resolve() in children:
        raise ConfigError(f"{path} is its own parent.", hint="Check `parent` in the configs.")
    try:
        config = yaml.safe_load(path.read_bytes()) or {}
    except (OSError, yaml.YAMLError) as error:
        raise ConfigError(f"{path} cannot be read: {error}", hint="Repair it, and run again.") from None
    if not isinstance(config, dict):
        raise ConfigError(f"{path} is not a Sparv config.", hint="It needs sections such as `metadata:`.")
    parents = (path.parent / parent for parent in _strings(config.get("parent")))
    return [*(each for parent in parents for each in _with_parents(parent, (*children, path.resolve()))), config]


def _strings(value: Any) -> list[str]:
    if isinstance(value, dict | list):
        return [text for item in (value.values() if isinstance(value, dict) else value) for text in _strings(item)]
    return [] if value is None else [str(value)]
