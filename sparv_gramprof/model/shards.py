"""The token store: the tokens of a corpus as coded columns, in shards that each fit in memory.

It is a cache in the work directory, and is never exported.
"""

import copy
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Self

import numpy as np
import polars as pl

from sparv_gramprof.core.arrays import Bools, Coded, Ints, encode, recode, spans
from sparv_gramprof.core.parquet import read_table, write_table
from sparv_gramprof.errors import ConfigError, suggest
from sparv_gramprof.model.attribute_names import ROLE_OF, matching, synonyms
from sparv_gramprof.model.tokens import MAX_SENTENCE_TOKENS, TOKENS

COUNTED_LEMMA = "#lemma"
"""The column with the lemma that a token is counted under. It is empty for a token that is not counted."""

QUOTE = pl.Schema(
    {"sentence_id": pl.String, "position": pl.Int64, "left": pl.String, "form": pl.String, "right": pl.String}
    | {"cut": pl.String}
)
"""A token in its sentence. `cut` is `left`, `right` or `both` where the sentence is longer than what is quoted."""
_CUTS = pl.Series([None, "left", "right", "both"])


class Shard:
    """Some whole sentences, in the order of their sources. Each column is read when it is first used.

    Args:
        names: The token attributes.
        read_column: Reads one of them.
        read_sentences: Reads `sentences`.
    """

    def __init__(
        self, names: Collection[str], read_column: Callable[[str], Coded], read_sentences: Callable[[], pl.DataFrame]
    ) -> None:
        self.names = list(names)
        self._read_column, self._read_sentences = read_column, read_sentences
        self._columns: dict[str, Coded] = {}

    @classmethod
    def of(cls, tokens: pl.DataFrame, sentences: pl.DataFrame | None = None) -> Self:
        """Make a shard of tokens that are in memory, as in a `Batch`."""

        def column(name: str) -> Coded:
            if name == "head":
                return _numbers(tokens[name].cast(pl.Int64).fill_null(-1).to_numpy())
            return encode(tokens[name])

        lengths = np.bincount(tokens["sentence"].to_numpy(), minlength=0 if sentences is None else len(sentences))
        table = pl.DataFrame([pl.Series("length", lengths, pl.UInt32), *(() if sentences is None else sentences)])
        further = (each.name for each in tokens if each.name not in TOKENS and each.null_count() < len(each))
        names = [name for name in TOKENS if name in tokens.columns and name not in ("sentence", "id")]
        return cls([*names, *sorted(further)], column, lambda: table)

    def __len__(self) -> int:
        return int(self.starts[-1])

    def has(self, name: str) -> bool:
        """Tell whether the tokens have an attribute, under any name by which `column` finds it."""
        return name in self.names or self._find(name) is not None

    def column(self, name: str, *, required: bool = True) -> Coded:
        """Return a token attribute, with codes that hold for this shard alone.

        Args:
            name: `form`, `lemma`, `pos`, `feats`, `deprel`, any attribute of the sources, or a key in CoNLL-U's MISC.
            required: Whether it is an error if the tokens lack it. Otherwise it is then null.
        """
        if (column := self._find(name)) is not None:
            return column
        if required:
            raise ConfigError(f"The tokens have no attribute '{name}'.", hint=suggest(name, self.names))
        return Coded(np.zeros(len(self), np.int64), pl.Series([None], dtype=pl.String))

    def _find(self, name: str) -> Coded | None:
        if name not in self._columns and (column := self._read(name)) is not None:
            self._columns[name] = column
        return self._columns.get(name)

    def _read(self, name: str) -> Coded | None:
        if name == "id":
            return _numbers(self.id)
        if name in self.names:
            column = self._read_column(name)
            return column if name in TOKENS else recode(column, column.values.replace("_", None))
        if found := [self.column(each) for each in matching(synonyms(name), self.names)]:
            return (
                found[0] if len(found) == 1 else encode(pl.select(pl.coalesce(map(Coded.decoded, found))).to_series())
            )
        if roles := matching([name], ROLE_OF):
            return self._find(ROLE_OF[roles[0]]) if ROLE_OF[roles[0]] in self.names else None
        if "misc" in self.names:
            misc = self.column("misc")
            values = misc.values.str.extract(rf"(?:^|\|){pl.escape_regex(name)}=([^|]*)")
            return recode(misc, values) if values.count() else None
        return None

    def with_columns(self, columns: Mapping[str, Coded]) -> Self:
        """Return a copy with new or other attributes."""
        changed = copy.copy(self)
        changed._columns = self._columns | dict(columns)
        return changed

    @cached_property
    def sentences(self) -> pl.DataFrame:
        """The columns of `Batch.sentences`, each sentence's `length` here, and its `position` in its text, from 0."""
        return self._read_sentences()

    @cached_property
    def starts(self) -> Ints:
        """The first row of each sentence, and then the number of tokens."""
        return np.append(0, np.cumsum(self.sentences["length"].to_numpy(), dtype=np.int64))

    @cached_property
    def sentence(self) -> Ints:
        """Each token's row in `sentences`."""
        return self.per_token(np.arange(len(self.sentences)))

    @cached_property
    def text(self) -> Ints:
        """Each token's text."""
        return self.per_token(self.sentences["text"].to_numpy().astype(np.int64))

    @cached_property
    def id(self) -> Ints:
        """Each token's number in its sentence, from 1."""
        return np.arange(1, len(self) + 1) - self.per_token(self.starts[:-1])

    def per_token(self, values: Ints) -> Ints:
        """Give each token the value of its sentence."""
        return np.repeat(values, np.diff(self.starts))

    @cached_property
    def is_parsed(self) -> Bools:
        """Whether each token has a head and a relation. Some tools write a head for a token they did not parse."""
        return self.column("head").is_known() & self.column("deprel").is_known()

    @cached_property
    def head(self) -> Ints:
        """The row of each token's head, or -1 if that is not a token of its sentence."""
        head_id = self.column("head").codes - 1
        inside = self.is_parsed & (head_id > 0) & (head_id <= self.per_token(np.diff(self.starts)))
        return np.where(inside, self.per_token(self.starts[:-1] - 1) + head_id, -1)

    @cached_property
    def arcs(self) -> tuple[Ints, Ints]:
        """The rows of the tokens that have a `head`, and the rows of those heads."""
        dependents = np.flatnonzero(self.head >= 0)
        return dependents, self.head[dependents]

    def quote(self, rows: Ints, last: Ints | None = None, context: int = 30) -> pl.DataFrame:
        """Return `QUOTE` for some tokens: their forms, and the words before and after them in their sentences.

        Args:
            rows: The tokens.
            last: For matches of several tokens, the last one of each.
            context: The most words on each side.
        """
        first = rows.astype(np.int64)
        end = (first if last is None else last.astype(np.int64)) + 1
        sentence = np.searchsorted(self.starts, first, side="right") - 1
        start, stop = self.starts[sentence], self.starts[sentence + 1]
        named = self.sentences[sentence]
        return pl.DataFrame(
            {
                "sentence_id": named["id"].fill_null((named["position"] + 1).cast(pl.String)),
                "position": first - start + 1,
                "left": self._words(np.maximum(start, first - context), first),
                "form": self._words(first, end),
                "right": self._words(end, np.minimum(stop, end + context)),
                "cut": _CUTS.gather((start < first - context) + 2 * (stop > end + context)),
            },
            QUOTE,
        )

    def _words(self, first: Ints, end: Ints) -> pl.Series:
        """Return the forms in each range of rows, with spaces between them."""
        (codes, forms), lengths = self.column("form"), end - first
        words = pl.DataFrame({"range": np.repeat(np.arange(len(first)), lengths)})
        words = words.with_columns(form=forms.gather(codes[spans(first, lengths)]))
        joined = words.set_sorted("range").group_by("range").agg("form").with_columns(pl.col("form").list.join(" "))
        return pl.repeat("", len(first), eager=True).scatter(joined["range"], joined["form"])

    def write(self, folder: Path) -> dict[str, Path]:
        """Write the shard as three tables: its `codes`, the `values` that they stand for, and its `sentences`."""
        columns = {name: self._read_column(name) for name in self.names}
        codes = {name: codes.astype(np.int32) for name, (codes, _) in columns.items()}
        values = [values.alias(name).implode() for name, (_, values) in columns.items()]
        return {
            "codes": write_table(pl.DataFrame(codes), folder),
            "values": write_table(pl.DataFrame(values), folder, compress=True),
            "sentences": write_table(self.sentences, folder, compress=True),
        }


def _numbers(numbers: Ints) -> Coded:
    """Encode token numbers, with -1 for none. Each code is its number plus 1."""
    codes = np.minimum(numbers, MAX_SENTENCE_TOKENS + 1) + 1
    return Coded(codes, pl.Series([None, *map(str, range(codes.max(initial=0)))], dtype=pl.String))


@dataclass(frozen=True)
class StoredShard:
    """The files of a shard.

    Attributes:
        files: What `Shard.write` wrote. Each is named by the digest of its content.
        names: The token attributes, in the order of their columns.
        first_text: The row in `TokenStore.texts` to which the files' text 0 refers.
    """

    files: dict[str, Path]
    names: list[str]
    first_text: int = 0

    @property
    def key(self) -> list[str]:
        """Changes whenever the content does."""
        return [path.name for path in self.files.values()]

    def open(self, text_rows: Ints | None = None) -> Shard:
        """Return the shard. Its texts are rows of `TokenStore.texts`, or what `text_rows` has for those."""

        def column(name: str) -> Coded:
            codes, values = (read_table(self.files[table], self.names.index(name)) for table in ("codes", "values"))
            return Coded(codes.to_series().to_numpy().astype(np.int64), values.to_series()[0])

        def sentences() -> pl.DataFrame:
            table = read_table(self.files["sentences"])
            text = table["text"].to_numpy().astype(np.int64) + self.first_text
            return table.with_columns(text=text if text_rows is None else text_rows[text].astype(np.int64))

        return Shard(self.names, column, sentences)


@dataclass(frozen=True)
class StoredTally:
    """The file with a `Tally`'s counts, and its row in `TokenStore.texts`."""

    file: Path
    first_text: int

    @property
    def key(self) -> list[str]:
        """Changes whenever the content does."""
        return [self.file.name]


@dataclass(frozen=True)
class TokenStore:
    """What the sources of one corpus hold.

    Attributes:
        texts: `source`, `name` and a column per text attribute.
        stored: The shards, in the order of the sources.
        tallies: The sources that arrived already counted.
        sources: The names of all sources, also of the empty ones.
        key: Changes whenever the content does.
        cache: The folder that holds the store, and whatever else is kept between runs.
        as_counted: Once the store is counted, gives a shard its `COUNTED_LEMMA` and its FEATS bundles as counted.
    """

    texts: pl.DataFrame
    stored: Sequence[StoredShard]
    tallies: Sequence[StoredTally]
    sources: Sequence[str]
    key: str
    cache: Path
    as_counted: Callable[[Shard], Shard] = copy.copy

    def shards(self, text_rows: Ints | None = None) -> Iterator[Shard]:
        """Yield the shards. Nothing is read until it is used, so they can be handed to threads."""
        return (stored.open(text_rows) for stored in self.stored)
