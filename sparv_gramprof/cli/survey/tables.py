"""Finding tables of metadata beside the sources."""

import os
import re
from collections import defaultdict
from pathlib import Path

import polars as pl

from sparv_gramprof.cli.survey.draft import Draft
from sparv_gramprof.config import Options
from sparv_gramprof.core.files import walk
from sparv_gramprof.design.attributes import Attributes
from sparv_gramprof.design.metadata import read_tables
from sparv_gramprof.errors import GramprofError

_ENDINGS = (".csv", ".tsv", ".xlsx", ".xls", ".ods")
_BESIDE_A_SOURCE = re.compile(r"[-_.](ana-)?meta(data)?([-_.]\w{2,3})?\.\w+$", re.IGNORECASE)
_MOST_TABLES = 20
_PREFIX = "sparv_gramprof.text_metadata: "


def find_tables(folder: Path, corpus: Path, sources: list[Path], texts: pl.DataFrame, draft: Draft) -> None:
    """Set `text_metadata` to the tables that have a row for half of the texts, or a text for half of their rows.

    Args:
        folder: Where to look.
        corpus: The folder of the config, which must be the working directory.
        sources: The source files.
        texts: The texts that were read.
        draft: The config so far.
    """
    chosen: list[str] = []
    described: set[str] = set()
    for name in _candidates(folder, corpus, set(sources))[:_MOST_TABLES] if len(texts) else ():
        try:
            attributes = Attributes(texts, Options.of(draft.settings | {"text_metadata": name}))
        except GramprofError as error:
            draft.doubts.append(f"{name} is not used. {' '.join(str(error).removeprefix(_PREFIX).split())}")
            continue
        columns = set(attributes.from_tables)
        if len(described & columns) > len(columns) / 2:
            continue  # Another version of a table that is used, such as its translation.
        if 2 * attributes.with_rows >= min(len(texts), len(read_tables(name))):
            chosen.append(name)
            described |= columns
        else:
            draft.doubts.append(f"{name} has rows for only a few texts. To use it, name it in `text_metadata`.")
    if chosen:
        draft.set("text_metadata", chosen[0] if len(chosen) == 1 else chosen, "Its columns are text attributes.")


def _candidates(folder: Path, corpus: Path, sources: set[Path]) -> list[str]:
    """Return the tables as the config would name them. Those that lie beside each source share a glob."""
    by_ending: dict[str, list[Path]] = defaultdict(list)
    for path in walk(folder, strict=False):
        is_ours = {"export", "sparv-workdir"} & set(path.relative_to(folder).parts)
        if path.suffix.lower() in _ENDINGS and path not in sources and not is_ours and not path.name.startswith("~$"):
            match = _BESIDE_A_SOURCE.search(path.name)
            by_ending[match[0] if match else str(path)].append(path)
    names = []
    for ending, paths in by_ending.items():
        shared = Path(os.path.relpath(os.path.commonpath(paths), corpus)).as_posix()
        # ParlaMint's `-ana-meta.tsv` describes sentences.
        if "-ana-" not in ending:
            names.append(shared if len(paths) == 1 else f"{shared}/**/*{ending}".removeprefix("./"))
    return sorted(names, key=lambda name: (len(name), name))
