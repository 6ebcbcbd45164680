"""Counts per text, and their format on disk. They know nothing of periods or methods."""

import json
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any, Self

import numpy as np
import polars as pl

from sparv_gramprof.core.arrays import Ints
from sparv_gramprof.core.files import digest, is_intact, is_partial, user_path, write_atomically
from sparv_gramprof.core.parallel import grouped
from sparv_gramprof.core.parquet import read_table, write_table
from sparv_gramprof.errors import InputError, writing
from sparv_gramprof.model.parts import TABLES, Entries, Part, read_entries
from sparv_gramprof.model.shards import Shard, TokenStore

FORMAT_VERSION = 1
MANIFEST = "manifest.json"

FEATS = "feats"
"""The category of whole feature bundles. Every token has exactly one, so it also gives frequencies."""
NO_FEATS = "_"
DEPREL = "deprel"
DEPENDENT = "dependent"
FILLER, FUNCTION, FORM = "filler", "function", "form"
"""Families with a category for each slot or paradigm cell, such as `filler:obj`."""
PREPOSITION = "construction:preposition"
WORD = "word"
"""The category of word forms. It is shown, not scored."""
COLLOCATE = "collocate"
"""The category of the content words near a token. It describes senses, and is not counted."""

BLOCKS = 16
"""Each text is counted in this many blocks of sentences, which stand in for texts where a corpus has none."""

CELL = ["lemma", "pos", "category", "value"]
TEXT_SIZES = ["tokens", "skipped", "with_lemma", "with_features", "with_parse"]
CORPUS, PROTECTED = "corpus", "protected"
"""Columns of `Counts.texts`: the id of the corpus that a text was counted in, and whether that is protected."""
_ENTRIES_PER_SCAN = 1_500_000


@dataclass(frozen=True)
class Counts:
    """How often each word has each value in each text.

    Attributes:
        texts: `source`, `name`, the columns of `TEXT_SIZES`, a column per text attribute, and the `number` by which
            parts refer to the text.
        parts: The files with the counts.
        settings: What was counted and how. Counts can be merged only if these agree.
        sources: The names of all source files, also of the empty ones.
        tokens: The tokens that were counted, whose texts have the first numbers. Loaded counts have none.
        variables: A `TALLY` for each variable that has been counted in all the texts, by a digest of its definition.
        cache: A folder in which to keep what is learned from the counts, if a run has one.
    """

    texts: pl.DataFrame
    parts: Sequence[Part]
    settings: dict[str, Any]
    sources: Sequence[str]
    tokens: TokenStore | None = None
    variables: Mapping[str, pl.DataFrame] = field(default_factory=dict)
    cache: Path | None = None

    @property
    def has_all_forms(self) -> bool:
        """Whether the category `WORD` has the forms of all tokens that were read, and not only of the targets."""
        return self.settings["has_sentences"] and self.settings.get("all_forms", self.settings["lemmas"] is None)

    @cached_property
    def key(self) -> str:
        """A digest of the counts and the texts, by which results that were made from them can be recognised."""
        parts = [[part.first_text, *(path.name for path in part.files.values())] for part in self.parts]
        return digest([parts, self.settings, self.texts.columns, digest(self.texts.hash_rows().to_numpy().tobytes())])

    def shards(self) -> Iterator[Shard]:
        """Yield the shards of `tokens`, if there are any, with each text given as its row in `texts`."""
        return self.tokens.shards(self.text_rows) if self.tokens else iter(())

    def groups(self) -> Iterator[list[Part]]:
        """Yield the parts in groups that are large enough to be read efficiently, and small enough for memory."""
        return grouped(self.parts, lambda part: part.entries, _ENTRIES_PER_SCAN)

    @cached_property
    def text_rows(self) -> Ints:
        """The row in `texts` of each text's number."""
        return np.argsort(self.texts["number"].to_numpy()).astype(np.int32)

    def read(self, parts: Sequence[Part]) -> Entries:
        """Read some of the parts."""
        return read_entries(parts, self.text_rows)

    def scan(self) -> Iterator[Entries]:
        """Yield all counts, piece by piece."""
        return map(self.read, self.groups())

    def vocabulary(self) -> pl.DataFrame:
        """Return `lemma`, `pos` and `tokens` of every word."""
        pending = [TABLES["words"].to_frame()]
        for part in self.parts:
            pending.append(part.read("words"))
            if sum(map(len, pending)) > 3 * len(pending[0]) + 1_000_000:
                pending = [_summed(pending)]
        return _summed(pending).filter(pl.col("tokens") > 0)

    def to_frame(self) -> pl.DataFrame:
        """Return the counts in memory: `text` (a row of `texts`), `lemma`, `pos`, `category`, `value`, `count`."""
        frames = [pl.DataFrame(schema={"text": pl.Int64, **dict.fromkeys(CELL, pl.String), "count": pl.Int64})]
        for entries in self.scan():
            word, label = (np.repeat(each, np.diff(entries.offsets)) for each in (entries.word, entries.label))
            cells = entries.words[word].hstack(entries.labels[label])
            frames.append(cells.select(pl.Series("text", entries.text), *CELL, pl.Series("count", entries.count)))
        return pl.concat(frames, how="vertical_relaxed").group_by("text", *CELL).sum().sort("text", *CELL)

    def save(self, folder: Path | str) -> None:
        """Write the counts to a folder, in place of any earlier counts. Other files there are left alone."""
        with writing():
            self._save(user_path(folder))

    def _save(self, folder: Path) -> None:
        """The manifest comes last, so an interrupted write leaves the old counts."""
        earlier = _saved_files(folder)
        texts = write_table(self.texts, folder / "texts")
        copies = [{table: folder / table / path.name for table, path in part.files.items()} for part in self.parts]
        for part, files in zip(self.parts, copies, strict=True):
            for table, copy in files.items():
                if not is_intact(copy):
                    write_atomically(copy, part.files[table].read_bytes())
        parts = [
            {"first_text": part.first_text, "size": part.entries}
            | {table: f"{table}/{copy.name}" for table, copy in files.items()}
            for part, files in zip(self.parts, copies, strict=True)
        ]
        manifest = {
            "format": FORMAT_VERSION,
            "settings": self.settings,
            "sources": list(self.sources),
            "texts": f"texts/{texts.name}",
            "parts": parts,
        }
        tallies = {key: write_table(tally, folder / "variables") for key, tally in self.variables.items()}
        if tallies:
            manifest["variables"] = {key: f"variables/{path.name}" for key, path in tallies.items()}
        write_atomically(folder / MANIFEST, json.dumps(manifest, indent=1, ensure_ascii=False).encode())
        current = {texts, *tallies.values(), *(copy for files in copies for copy in files.values())}
        for path in {path for table in ("texts", "variables", *TABLES) for path in folder.glob(f"{table}/*")} - current:
            if path in earlier or is_partial(path) or _is_stored(path):
                path.unlink()

    @classmethod
    def load(cls, folder: Path | str) -> Self:
        """Open an exported `counts` folder."""
        folder = user_path(folder)
        again = "Export the counts again with `sparv run sparv_gramprof:counts`, and copy the whole folder."
        try:
            manifest = json.loads((folder / MANIFEST).read_bytes())
            if manifest["format"] > FORMAT_VERSION:
                raise InputError(
                    f"{folder} has counts in format {manifest['format']}; this version reads up to {FORMAT_VERSION}.",
                    hint="Upgrade sparv-gramprof.",
                )
            parts = [
                Part({table: folder / part[table] for table in TABLES}, part["first_text"], part["size"])
                for part in manifest["parts"]
            ]
            texts, settings, sources = folder / manifest["texts"], manifest["settings"], manifest["sources"]
            tallies = {key: folder / name for key, name in dict(manifest.get("variables", {})).items()}
        except (OSError, ValueError, KeyError, TypeError):
            raise InputError(f"{folder} is not a counts folder: it has no readable {MANIFEST}.", hint=again) from None
        for path in (texts, *tallies.values(), *(path for part in parts for path in part.files.values())):
            if not is_intact(path):
                raise InputError(f"{path} is missing or damaged.", hint=again)
        return cls(
            read_table(texts), parts, settings, sources, None, {key: read_table(path) for key, path in tallies.items()}
        )


def _is_stored(path: Path) -> bool:
    """Tell whether a file is a table of ours: nobody else's is named by our digest of its content."""
    return path.suffix == ".parquet" and is_intact(path)


def _saved_files(folder: Path) -> set[Path]:
    """Return the files that a folder's manifest names. Refuse to replace a manifest that is not ours."""
    try:
        manifest = json.loads((folder / MANIFEST).read_bytes())
        names = [manifest["texts"], *(part[table] for part in manifest["parts"] for table in TABLES)]
        return {folder / name for name in names}
    except FileNotFoundError:
        return set()
    except (ValueError, KeyError, TypeError):
        if any(map(_is_stored, folder.glob("texts/*"))):  # The manifest is ours, but damaged.
            return set()
        raise InputError(
            f"{folder / MANIFEST} does not describe counts, and saving would replace it.",
            hint="Move it away, or save the counts in a folder of their own.",
        ) from None


def _summed(frames: list[pl.DataFrame]) -> pl.DataFrame:
    return pl.concat(frames).group_by("lemma", "pos").sum()
