"""Counts per text, and their format on disk. They know nothing of periods or methods."""

import io
import json
import shutil
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self

import numpy as np
import polars as pl

from sparv_gramprof.arrays import Ints
from sparv_gramprof.errors import InputError
from sparv_gramprof.files import digest, is_intact, write_atomically

FORMAT_VERSION = 1
MANIFEST = "manifest.json"

FEATS = "feats"
"""The category of whole feature bundles. Every token has exactly one, so it also gives frequencies."""
NO_FEATS = "_"
DEPREL = "deprel"
DEPENDENT = "dependent"
FILLER, FUNCTION, FORM = "filler", "function", "form"
"""Families with a category for each slot or paradigm cell, such as `filler:obj`."""
WORD = "word"
"""The category of word forms. It is shown, not scored."""

BLOCKS = 16
"""Each text is counted in this many blocks of sentences, which stand in for texts where a corpus has none."""

CELL = ["lemma", "pos", "category", "value"]
TEXT_SIZES = ["tokens", "skipped", "with_lemma", "with_features", "with_parse"]
_ENTRIES_PER_SCAN = 1_500_000


@dataclass(frozen=True)
class Part:
    """The counts of one batch of tokens.

    The file has a row per cell: `CELL`, its `total`, and the equally long lists `text`, `block` and `count`. A null
    lemma stands for all words that were not asked for.

    Attributes:
        path: A Parquet file, named by the digest of its content.
        first_text: The row in `Counts.texts` to which the part's text 0 refers.
        entries: The number of entries in the lists.
        quotes: The Arrow files that hold the batch's sentences. They stay in the cache and are never exported.
    """

    path: Path
    first_text: int
    entries: int
    quotes: dict[str, Path] | None = None


@dataclass(frozen=True)
class Entries:
    """Counts as the rows of a sparse matrix: cell `i` has the entries `offsets[i]:offsets[i + 1]`."""

    cells: pl.DataFrame
    offsets: Ints
    text: Ints
    block: Ints
    count: Ints


@dataclass(frozen=True)
class Counts:
    """How often each word has each value in each text.

    Attributes:
        texts: `source`, `name`, the columns of `TEXT_SIZES`, and a column per text attribute.
        parts: The files with the counts.
        settings: What was counted and how. Counts can be merged only if these agree.
        sources: The names of all source files, also of the empty ones.
    """

    texts: pl.DataFrame
    parts: Sequence[Part]
    settings: dict[str, Any]
    sources: Sequence[str]

    def groups(self) -> Iterator[list[Part]]:
        """Yield the parts in groups that are large enough to be read efficiently, and small enough for memory."""
        group, entries = [], 0
        for part in self.parts:
            group.append(part)
            entries += part.entries
            if entries >= _ENTRIES_PER_SCAN:
                yield group
                group, entries = [], 0
        if group:
            yield group

    def scan(self) -> Iterator[Entries]:
        """Yield all counts, piece by piece."""
        return map(read_entries, self.groups())

    def vocabulary(self) -> pl.DataFrame:
        """Return `lemma`, `pos` and `tokens` of every word."""
        words = pl.DataFrame(schema={"lemma": pl.String, "pos": pl.String, "total": pl.UInt64})
        pending = [words]
        for group in self.groups():
            pending.append(_scan(group).filter(pl.col("category") == FEATS).select(words.columns).collect())
            if sum(map(len, pending)) > 3 * len(pending[0]) + 1_000_000:
                pending = [_summed(pending)]
        return _summed(pending).rename({"total": "tokens"})

    def to_frame(self) -> pl.DataFrame:
        """Return the counts in memory: `text` (a row of `texts`), `lemma`, `pos`, `category`, `value`, `count`."""
        frames = [pl.DataFrame(schema={"text": pl.Int64, **dict.fromkeys(CELL, pl.String), "count": pl.Int64})]
        for entries in self.scan():
            cells = entries.cells[np.repeat(np.arange(len(entries.cells)), np.diff(entries.offsets))]
            frames.append(cells.select(pl.Series("text", entries.text), *CELL, pl.Series("count", entries.count)))
        return pl.concat(frames, how="vertical_relaxed").group_by("text", *CELL).sum().sort("text", *CELL)

    def save(self, folder: Path) -> None:
        """Write the counts to a folder. The manifest comes last, so an interrupted write leaves the old counts."""
        texts = store(self.texts, folder / "texts")
        (folder / "parts").mkdir(exist_ok=True)
        for part in self.parts:
            if not is_intact(copy := folder / "parts" / part.path.name):
                shutil.copyfile(part.path, copy.with_suffix(".partial"))
                copy.with_suffix(".partial").replace(copy)
        parts = [{"file": f"parts/{p.path.name}", "first_text": p.first_text, "entries": p.entries} for p in self.parts]
        manifest = {
            "format": FORMAT_VERSION,
            "settings": self.settings,
            "sources": list(self.sources),
            "texts": f"texts/{texts.name}",
            "parts": parts,
        }
        write_atomically(folder / MANIFEST, json.dumps(manifest, indent=1, ensure_ascii=False).encode())
        current = {texts.name, *(part.path.name for part in self.parts)}
        for path in [*(folder / "texts").iterdir(), *(folder / "parts").iterdir()]:
            if path.name not in current:
                path.unlink()

    @classmethod
    def load(cls, folder: Path | str) -> Self:
        """Open an exported `counts` folder."""
        folder = Path(folder)
        again = "Export the counts again with `sparv run sparv_gramprof:counts`, and copy the whole folder."
        try:
            manifest = json.loads((folder / MANIFEST).read_bytes())
            if manifest["format"] > FORMAT_VERSION:
                raise InputError(
                    f"{folder} has counts in format {manifest['format']}; this version reads up to {FORMAT_VERSION}.",
                    hint="Upgrade sparv-gramprof.",
                )
            parts = [Part(folder / p["file"], p["first_text"], p["entries"]) for p in manifest["parts"]]
            texts, settings, sources = folder / manifest["texts"], manifest["settings"], manifest["sources"]
        except (OSError, ValueError, KeyError, TypeError):
            raise InputError(f"{folder} is not a counts folder: it has no readable {MANIFEST}.", hint=again) from None
        for path in (texts, *(part.path for part in parts)):
            if not is_intact(path):
                raise InputError(f"{path} is missing or damaged.", hint=again)
        return cls(pl.read_parquet(texts, glob=False), parts, settings, sources)


def store(frame: pl.DataFrame, folder: Path) -> Path:
    """Write a table as Parquet, named by its digest."""
    buffer = io.BytesIO()
    frame.rechunk().write_parquet(buffer, compression="lz4", statistics=False, row_group_size=max(len(frame), 1))
    return store_bytes(buffer.getvalue(), folder, "parquet")


def store_bytes(data: bytes, folder: Path, extension: str) -> Path:
    """Write a file under its digest, so that damage shows and equal content gets equal names."""
    path = folder / f"{digest(data)}.{extension}"
    write_atomically(path, data)
    return path


def read_entries(parts: Sequence[Part]) -> Entries:
    """Read some parts, with their texts numbered as in `Counts.texts`."""
    frame = _scan(parts).collect()
    text, block, count = (frame[name].explode().to_numpy() for name in ("text", "block", "count"))
    shift = np.repeat(np.array([part.first_text for part in parts], np.uint32), [part.entries for part in parts])
    offsets = np.concatenate([[0], np.cumsum(frame["text"].list.len().to_numpy(), dtype=np.int64)])
    return Entries(frame.select(CELL), offsets, text + shift, block, count)


def _scan(parts: Sequence[Part]) -> pl.LazyFrame:
    return pl.scan_parquet([part.path for part in parts], glob=False, hive_partitioning=False)


def _summed(frames: list[pl.DataFrame]) -> pl.DataFrame:
    return pl.concat(frames).group_by("lemma", "pos").sum()
