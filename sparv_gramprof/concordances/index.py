"""What leads from the tables of a run back to its tokens. A run keeps it in the cache, beside the token store."""

import io
import pickle
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Any, Self

import polars as pl

from sparv_gramprof.config import Options
from sparv_gramprof.config.stages import ProfileSettings
from sparv_gramprof.core.files import digest, replacing
from sparv_gramprof.counting.lemmas import as_counted
from sparv_gramprof.lexicon.rules import Lexicon
from sparv_gramprof.model.counts import FEATS, WORD, Counts
from sparv_gramprof.profiles.categories import derive_labels
from sparv_gramprof.profiles.pooling import OPEN_FAMILIES
from sparv_gramprof.profiles.table import Table
from sparv_gramprof.spelling.refiling import Refiling
from sparv_gramprof.variables.texts import Texts
from sparv_gramprof.version import CACHE_FORMATS, __version__

FILE = "lines.saved"
_RELEASE = digest([__version__, CACHE_FORMATS]).encode()


@dataclass(frozen=True)
class Index:
    """How a run made words, values and periods of its tokens.

    Attributes:
        texts: The texts with their periods and attributes. Their `counts` have the tokens, as they were before
            spellings were merged, but no parts.
        refiling: The spellings that were merged.
        members: The `counted_lemma` and `counted_pos` that belong to each `lemma` and `pos` of the tables.
        labels: The `category` and `value` that each `counted_category` and `counted_value` adds to. Where the values
            are words, and so stay as they were counted, a category has one row with null for both.
        options: The settings of the run.
    """

    texts: Texts
    refiling: Refiling | None
    members: pl.DataFrame
    labels: pl.DataFrame
    options: Options

    @classmethod
    def of(cls, counts: Counts, table: Table, options: Options) -> Self:
        """Make the index of a table, given the counts that it was made from."""
        lexicon = Lexicon(**counts.settings["lexicon"])
        tokens = counts.tokens and replace(counts.tokens, as_counted=partial(as_counted, lexicon=lexicon))
        texts = Texts(replace(counts, parts=[], tokens=tokens), table.design, options)
        members = table.vocabulary.members
        named = table.words.select("lemma", "pos")[members["word"].to_numpy()]
        members = named.hstack(members.select(counted_lemma="lemma", counted_pos="pos"))
        return cls(texts, table.respelled.refiling, members, _labels(table, options), options)

    @property
    def counts(self) -> Counts:
        """The counts, for their texts and their tokens."""
        return self.texts.counts

    @property
    def periods(self) -> list[str]:
        """The labels of the periods."""
        return self.texts.design.timeline.labels


def _labels(table: Table, options: Options) -> pl.DataFrame:
    derived = derive_labels(table.labels, ProfileSettings.of(options))
    counted = table.labels.select(counted_category="category", counted_value="value")[derived["label"].to_numpy()]
    is_open = pl.col("family").is_in(OPEN_FAMILIES)
    labels = counted.hstack(derived).with_columns(pl.when(~is_open).then(pl.col("counted_value", "value")))
    as_counted = pl.DataFrame({"counted_category": [FEATS, WORD], "category": [FEATS, WORD]})
    return pl.concat([labels.drop("label", "family"), as_counted], how="diagonal").unique(maintain_order=True)


def save_index(index: Index, state: str, cache: Path) -> None:
    """Keep an index in a cache, marked with the `state` of the exports that it belongs to."""

    class Pickler(pickle.Pickler):
        def persistent_id(self, value: Any) -> str | None:
            """Name files relative to the cache, so that the corpus directory can be moved."""
            return str(value.relative_to(cache)) if isinstance(value, Path) and value.is_relative_to(cache) else None

    Pickler(buffer := io.BytesIO(), pickle.HIGHEST_PROTOCOL).dump(index)
    data = buffer.getvalue()
    with replacing(cache / FILE) as file:
        file.writelines([b"\n".join([_RELEASE, state.encode(), digest(data).encode(), b""]), data])


def read_index(state: str, cache: Path) -> Index | None:
    """Return the index in a cache, unless it is damaged, or is of another release or of other exports."""

    class Unpickler(pickle.Unpickler):
        def persistent_load(self, name: str) -> Path:
            return cache / name

    *marks, data = (cache / FILE).read_bytes().split(b"\n", 3)
    return Unpickler(io.BytesIO(data)).load() if marks == [_RELEASE, state.encode(), digest(data).encode()] else None
