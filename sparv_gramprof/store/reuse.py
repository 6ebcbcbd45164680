"""Taking unchanged sources from the store when their group has changed, so that they are not read again."""

import threading
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property, partial
from pathlib import Path

import polars as pl

from sparv_gramprof.core.cache_folders import Record, read_record
from sparv_gramprof.core.parquet import read_table
from sparv_gramprof.model.shards import StoredShard
from sparv_gramprof.model.tokens import TOKENS, Batch, Source
from sparv_gramprof.version import READING_FORMAT

_latest = threading.local()


def stored_shards(folder: Path, record: Record, first_text: int = 0) -> list[StoredShard]:
    """Return the shards that a group's record lists."""
    return [
        StoredShard({table: folder / name for table, name in shard["files"].items()}, shard["names"], first_text)
        for shard in record["shards"]
    ]


def reusable(sources: Sequence[Source], folders: Iterable[Path]) -> dict[str, Source]:
    """Return those of some sources that earlier groups hold, by name. They yield the same batches, from the store."""
    wanted = {(source.name, source.version): source for source in sources}
    found: dict[str, Source] = {}
    for folder in folders:
        record = read_record(folder, verify=False)
        if not record or record["format"] != READING_FORMAT:
            continue
        held = {place: wanted[key] for place, key in enumerate(map(tuple, record["sources"])) if key in wanted}
        if held and read_record(folder):
            group = _EarlierGroup(folder, record)
            found |= {source.name: replace(source, read=partial(group.read, place)) for place, source in held.items()}
    return found


class _EarlierGroup:
    """A stored group, whose sources are known by their place in it."""

    def __init__(self, folder: Path, record: Record) -> None:
        self._folder, self._record, self._shards = folder, record, stored_shards(folder, record)

    def read(self, place: int) -> Iterator[Batch]:
        """Yield the batches of a source as its reader did."""
        first, end = self._record["first_texts"][place : place + 2]
        texts = self._texts[first:end] if end > first else pl.DataFrame()
        for shard, tokens, sentences in self._members[place]:
            all_tokens, all_sentences = _decoded(shard)
            yield Batch(
                all_tokens[tokens].with_columns(pl.col("sentence") - sentences.start),
                all_sentences[sentences].with_columns(pl.col("text") - first),
                texts,
            )
            texts = texts.clear()

    @cached_property
    def _members(self) -> dict[int, list[tuple[StoredShard, slice, slice]]]:
        """The shard, the tokens and the sentences of each source's batches."""
        members = defaultdict(list)
        for shard, described in zip(self._shards, self._record["shards"], strict=True):
            token = sentence = 0
            for source, tokens, sentences in described["members"]:
                members[source].append((shard, slice(token, token + tokens), slice(sentence, sentence + sentences)))
                token, sentence = token + tokens, sentence + sentences
        return members

    @cached_property
    def _texts(self) -> pl.DataFrame:
        return read_table(self._folder / self._record["texts"]).drop("source")


def _decoded(stored: StoredShard) -> tuple[pl.DataFrame, pl.DataFrame]:
    """Return a shard's tokens and sentences. A thread takes its sources in order, so it keeps the latest shard."""
    if getattr(_latest, "stored", None) is not stored:
        shard = stored.open()
        columns = {"sentence": pl.Series(shard.sentence), "id": pl.Series(shard.id)}
        columns |= {name: shard.column(name).decoded() for name in shard.names}
        tokens = pl.DataFrame(
            [column.cast(TOKENS.get(name, pl.String)).alias(name) for name, column in columns.items()]
        )
        sentences = shard.sentences.drop("length", "position").cast({"text": pl.UInt32})
        _latest.stored, _latest.tables = stored, (tokens, sentences)
    return _latest.tables
