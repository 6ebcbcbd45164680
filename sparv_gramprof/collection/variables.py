"""Counting a collection's variables in the token stores of the corpora that it includes."""

import json
import os
from collections.abc import Sequence
from pathlib import Path

from sparv_gramprof.config.groups.korp import COUNTS
from sparv_gramprof.core.files import digest, is_intact, write_atomically
from sparv_gramprof.model.counts import MANIFEST, Counts
from sparv_gramprof.model.shards import StoredShard
from sparv_gramprof.variables.definitions import Variable
from sparv_gramprof.variables.searching import own_shards, with_variables

_CACHE = Path("sparv-workdir", "sparv_gramprof.cache")
_INDEX = "exported.json"


def note_export(counts: Counts, folder: Path, cache: Path) -> None:
    """Record in the cache which of its shards hold the tokens of the counts that were just saved in a folder."""
    if (shards := own_shards(counts)) is not None:
        listed = [
            [
                {table: os.path.relpath(path, cache) for table, path in shard.files.items()},
                shard.names,
                shard.first_text,
            ]
            for shard in shards
        ]
        write_atomically(cache / _INDEX, json.dumps({digest((folder / MANIFEST).read_bytes()): listed}).encode())


def load_member(folder: str, variables: Sequence[Variable]) -> Counts:
    """Open included counts. Variables that they were exported without are counted in their corpus's token store."""
    counts = Counts.load(folder)
    if all(variable.key in counts.variables for variable in variables):
        return counts
    return with_variables(counts, variables, _shards(Path(folder)), folder)


def _shards(folder: Path) -> list[StoredShard] | None:
    """Return the shards that exported counts were made from, if they are still in the corpus's work directory."""
    cache = folder.joinpath(*[".."] * len(COUNTS.parts), _CACHE)
    try:
        listed = json.loads((cache / _INDEX).read_bytes())[digest((folder / MANIFEST).read_bytes())]
        shards = [StoredShard({table: cache / name for table, name in files.items()}, *rest) for files, *rest in listed]
        return shards if all(is_intact(path) for shard in shards for path in shard.files.values()) else None
    except (OSError, ValueError, KeyError):
        return None
