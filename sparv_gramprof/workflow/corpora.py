"""What a corpus directory's config says, and whether anything that its results depend on has changed."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

from sparv_gramprof.config import Options
from sparv_gramprof.config.corpus_config import NAME, as_strings, read_config
from sparv_gramprof.config.experiments import named_files
from sparv_gramprof.config.formats import FORMATS
from sparv_gramprof.config.groups.korp import CONFIG, COUNTS, counts_folders
from sparv_gramprof.core.files import digest, fingerprint, user_path
from sparv_gramprof.version import CACHE_FORMATS


@dataclass(frozen=True)
class CorpusDirectory:
    """A folder with a `config.yaml`."""

    folder: Path

    @cached_property
    def _config(self) -> dict[str, Any]:
        return read_config(self.folder / CONFIG)

    def section(self, name: str) -> dict[str, Any]:
        """Return a section of the config, with the keys that it inherits."""
        return section if isinstance(section := self._config.get(name), dict) else {}

    @property
    def included(self) -> list[Path]:
        """The counts folders that the corpus includes."""
        entries = as_strings(self.section(NAME).get("include"))
        return [self.folder / folder for entry in entries for folder in counts_folders(entry, self.folder)]

    def inputs(self) -> str:
        """Return a digest of the configs, the sources and the files that the options name."""
        options = Options.of(self.section(NAME))
        # `include` is resolved from this folder below. `korp.scores` is a result, which counts do not depend on.
        named = named_files(options).difference(map(user_path, as_strings([*options.include, options.korp.scores])))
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
