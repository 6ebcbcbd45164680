"""Keeping the tokens of small sources, so that a bundle is counted anew without reading those that have not changed."""

import threading
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property, partial
from pathlib import Path
from typing import Any

import numpy as np
import polars as pl

from sparv_gramprof.core.files import is_intact
from sparv_gramprof.counting.joining import Joined
from sparv_gramprof.counting.view import View
from sparv_gramprof.model.counts import TEXT_SIZES
from sparv_gramprof.model.tokens import TOKENS, Batch, Source

_NUMBERS = [name for name, kind in TOKENS.items() if kind != pl.String]
_latest = threading.local()


def memorised(batch: Joined, view: View) -> dict[str, pl.DataFrame]:
    """Return tables from which a batch can be recalled. Text becomes rows of `values`, which has a list per column."""
    coded = {name: view.column(name) for name, kind in batch.tokens.schema.items() if kind == pl.String}
    codes = {name: codes.astype(np.min_scalar_type(len(values))) for name, (codes, values) in coded.items()}
    values = pl.DataFrame([values.alias(name).implode() for name, (_, values) in coded.items()])
    numbers = [batch.tokens[name].shrink_dtype() for name in _NUMBERS]
    return {"tokens": batch.tokens.with_columns(*numbers, **codes), "values": values, "sentences": batch.sentences}


class Memory:
    """What an earlier bundle, which is no longer wanted, has kept of its sources."""

    def __init__(self, folder: Path, record: dict[str, Any]) -> None:
        self._folder, self._record = folder, record
        self._places = {(name, version): place for place, (name, version) in enumerate(record["sources"])}

    @cached_property
    def _is_whole(self) -> bool:
        names = [self._record["texts"], *(name for part in self._record["parts"] for name in part["memory"].values())]
        return all(is_intact(self._folder / name) for name in names if name)

    def recall(self, source: Source) -> Source | None:
        """Return a source that yields the same batches from memory, if that has them."""
        place = self._places.get((source.name, source.version))
        return None if place is None or not self._is_whole else replace(source, read=partial(self._read, place))

    def _read(self, place: int) -> Iterator[Batch]:
        first, end = self._record["first_texts"][place : place + 2]
        texts = self._texts[first:end] if end > first else pl.DataFrame()
        for part, tokens, sentences in self._members[place]:
            all_tokens, all_sentences = self._batch(part)
            yield Batch(
                all_tokens[tokens].with_columns(pl.col("sentence") - sentences.start),
                all_sentences[sentences].with_columns(pl.col("text") - first),
                texts,
            )
            texts = texts.clear()

    @cached_property
    def _members(self) -> dict[int, list[tuple[int, slice, slice]]]:
        """The part, the tokens and the sentences of each source's batches."""
        members = defaultdict(list)
        for number, part in enumerate(self._record["parts"]):
            token = sentence = 0
            for source, tokens, sentences in part["members"]:
                members[source].append((number, slice(token, token + tokens), slice(sentence, sentence + sentences)))
                token, sentence = token + tokens, sentence + sentences
        return members

    @cached_property
    def _texts(self) -> pl.DataFrame:
        return pl.read_parquet((self._folder / self._record["texts"]).read_bytes()).drop("source", *TEXT_SIZES)

    def _batch(self, part: int) -> tuple[pl.DataFrame, pl.DataFrame]:
        """Return a part's tokens and sentences. A thread recalls sources in order, so it keeps the latest."""
        files = self._record["parts"][part]["memory"]
        if getattr(_latest, "files", None) is not files:
            tokens, values, sentences = (
                pl.read_ipc_stream((self._folder / files[name]).read_bytes())
                for name in ("tokens", "values", "sentences")
            )
            words = [column[0].alias(column.name).gather(tokens[column.name]) for column in values]
            tokens = tokens.with_columns(*words, pl.col(_NUMBERS).cast(pl.UInt32))
            _latest.files, _latest.batch = files, (tokens, sentences.cast({"text": pl.UInt32}))
        return _latest.batch
