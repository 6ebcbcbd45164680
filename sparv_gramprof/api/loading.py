"""Loading the results of an earlier run."""

from collections.abc import Iterator, Mapping
from pathlib import Path

import polars as pl

from sparv_gramprof.api.lookup import find_variable, find_words
from sparv_gramprof.core.files import user_path
from sparv_gramprof.model.changes import Changes
from sparv_gramprof.readers.export import export_folder, read_record, read_table, table_names


def load(path: Path | str = ".", lemma: str | None = None) -> Changes:
    """Load an export.

    Args:
        path: The corpus directory, or the folder with `scores.tsv`.
        lemma: Load only this lemma's rows, which is much quicker for a large corpus. It may be a variable's name.
            The table of all the variables' matches is then left out.
    """
    folder = export_folder(user_path(path))
    notes, run = read_record(folder)
    if lemma is not None and not find_variable(run, lemma) and not len(read_table(folder, "scores", lemma)):
        lists = {
            name: read_table(folder, name)
            for name in table_names(folder)
            if name in ("scores", "spellings", "all_forms")
        }
        lemma = find_words(Changes(lists), lemma)["lemma"][0]
    names = (name for name in table_names(folder) if lemma is None or name != "variable_matches")
    return Changes({name: read_table(folder, name, lemma) for name in names}, notes, run, folder.absolute())


def load_on_use(path: Path | str) -> Changes:
    """Open an export, and read each table only when it is first used."""
    folder = export_folder(user_path(path)).absolute()
    return Changes(_Tables(folder), *read_record(folder), folder)


class _Tables(Mapping[str, pl.DataFrame]):
    """The tables of an export, each read when it is first used."""

    def __init__(self, folder: Path) -> None:
        self._folder, self._names = folder, table_names(folder)
        self._read: dict[str, pl.DataFrame] = {}

    def __getitem__(self, name: str) -> pl.DataFrame:
        if name not in self._read and name in self._names:
            self._read[name] = read_table(self._folder, name)
        return self._read[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._names)

    def __len__(self) -> int:
        return len(self._names)
