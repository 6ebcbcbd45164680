"""Opening a corpus directory in which Sparv has run: its exports together with its token store."""

import json
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from sparv_gramprof.api.loading import load_on_use
from sparv_gramprof.concordances.concordance import RUN_AGAIN, Concordance, quoting_refused
from sparv_gramprof.concordances.index import FILE, Index, read_index, save_index
from sparv_gramprof.config import Options
from sparv_gramprof.config.corpus_config import NAME, read_config
from sparv_gramprof.core.files import digest, fingerprint, user_path, write_atomically
from sparv_gramprof.errors import InputError
from sparv_gramprof.model.changes import Changes
from sparv_gramprof.readers.export import export_folder, read_record

CACHE = Path("sparv-workdir", f"{NAME}.cache")
_INPUTS = "lines.json"
_RUN = "Run `sparv run sparv_gramprof:all` in the corpus directory."


@dataclass(frozen=True)
class Run:
    """The latest run in a corpus directory.

    Attributes:
        corpus: The directory.
        folder: Its exports.
        record: What their `run.json` says, besides the notes.
        index: What leads from the exports to the tokens.
        version: The fingerprint of the index's file.
    """

    corpus: Path
    folder: Path
    record: dict[str, Any]
    index: Index
    version: str

    def options_now(self) -> Options:
        """Return the options that the config has now, which may be newer than the run."""
        config = read_config(self.corpus / "config.yaml")
        options = Options.of(config.get(NAME) or {})
        is_protected = str((config.get("korp") or {}).get("protected")).lower() in ("true", "yes", "on")
        return options.override({"korp.protected": True}) if is_protected else options

    def concordance(
        self, changes: Changes | None = None, notify: Callable[[str], None] = lambda _: None
    ) -> Concordance:
        """Return the lines, unless the run or the config forbids quoting. Without `changes`, tables are read on use."""
        if not self.options_now().sentences:
            raise quoting_refused()
        return Concordance(self.index, changes or load_on_use(self.folder), notify)

    def changed_since(self) -> str | None:
        """Return a warning if the settings or the files of the corpus are newer than the run."""
        if fingerprint(self.corpus / CACHE / FILE) != self.version:
            return "Sparv has run again since this command was started. Start it again to see the new results."
        before, now = (_settings(options) for options in (self.index.options, self.options_now()))
        changed = [f"sparv_gramprof.{key}" for key in now if now[key] != before.get(key)]
        inputs = json.loads((self.corpus / CACHE / _INPUTS).read_bytes())
        changed += [name for name, mark in inputs.items() if fingerprint(self.corpus / name) != mark]
        if not changed:
            return None
        return f"These results are out of date: {', '.join(changed[:3])} changed after they were made. {_RUN}"


def watched(options: Options, source_dir: Path | None) -> dict[str, str]:
    """Return the fingerprints of the files and folders that a run's results depend on."""
    return {str(path): fingerprint(path) for path in (source_dir, *options.analysed_files) if path}


def keep_run(changes: Changes, state: str, cache: Path, inputs: Mapping[str, str]) -> list[Path]:
    """Save what `open_run` needs, given what was `watched` when the run began. Return the files."""
    assert isinstance(changes.origin, Index)
    write_atomically(cache / _INPUTS, json.dumps(inputs).encode())
    save_index(changes.origin, state, cache)
    return [cache / _INPUTS, cache / FILE]


def open_run(path: Path | str) -> Run:
    """Open a corpus directory, or its folder of exports.

    Raises:
        InputError: If the tables or the token store are missing, or are not from the same run.
    """
    folder = export_folder(user_path(path)).absolute()
    corpus = folder.parent.parent if folder.parent.name == "export" else folder.resolve().parent.parent
    _, record = read_record(folder)
    if not all((corpus / CACHE / name).is_file() for name in (FILE, _INPUTS)):
        raise InputError(
            f"The exports in {folder} have no token store. It is kept in {CACHE} of the corpus directory, and "
            "`sparv clean` removes it.",
            hint=_RUN,
        )
    mark = folder / ".scores.state"
    index = read_index(mark.read_text(), corpus / CACHE) if mark.is_file() else None
    shards = index.counts.tokens.stored if index and index.counts.tokens else []
    if index is None or not all(file.is_file() for shard in shards for file in shard.files.values()):
        raise InputError(
            f"The token store in {corpus / CACHE} is damaged, or is not from the same run as the tables.",
            hint=RUN_AGAIN,
        )
    return Run(corpus, folder, record, index, fingerprint(corpus / CACHE / FILE))


def _settings(options: Options) -> dict[str, str]:
    """Return a digest of each setting that lines depend on. A run adds names to `korp`."""
    settings = options.as_dict()
    return {key: digest(value) for key, value in settings.items() if key.partition(".")[0] not in ("korp", "review")}
