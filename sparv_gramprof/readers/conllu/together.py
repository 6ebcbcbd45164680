"""Parsing many tiny CoNLL-U files at once. Each call to polars has a fixed cost that is far above their own."""

import codecs
from collections.abc import Iterator, Sequence
from itertools import pairwise
from pathlib import Path

import numpy as np
import polars as pl

from sparv_gramprof.core.arrays import Ints
from sparv_gramprof.errors import InputError
from sparv_gramprof.readers.conllu.chunks import Chunk, Parsed, with_standard_tags
from sparv_gramprof.readers.tagsets import is_plain_ud


def parse_together(files: Sequence[bytes]) -> list[Parsed | None]:
    """Return the parse of each file, or None if it has to be read alone: it is empty, or it or another is faulty."""
    kept = [_separable(data) for data in files]
    first_lines = np.cumsum([0, *(data.count(b"\n") for data in kept)])
    try:
        chunk = Chunk(b"".join(kept), Path(), 1)
    except InputError:
        return [None] * len(files)
    tokens, comments = chunk.tokens, chunk.comments
    first_tokens = np.searchsorted(chunk.word_lines, first_lines)
    starts_anew = np.append(tokens["id"].to_numpy(), 1)[first_tokens] == 1
    if not starts_anew.all() or not np.array_equal(np.diff(first_tokens) > 0, np.diff(first_lines) > 0):
        return [None] * len(files)
    first_sentences = np.append(tokens["sentence"].to_numpy(), chunk.sentences).astype(np.int64)[first_tokens]
    first_comments = np.searchsorted(comments["sentence"].to_numpy(), first_sentences)
    # Each file's tagset is found from that file alone, which is needless if all have features and UD's tags.
    has_feats = np.diff(np.searchsorted((tokens["feats"] != "_").arg_true().to_numpy(), first_tokens)) > 0
    is_standard = has_feats & is_plain_ud(tokens)

    def by_file(table: pl.DataFrame, firsts: Ints) -> Iterator[pl.DataFrame]:
        """Cut a table at the first row of each file, and number its sentences from 0."""
        earlier = np.repeat(first_sentences[:-1], np.diff(firsts)).astype(np.uint32)
        table = table.with_columns(table["sentence"] - earlier)
        return (table.slice(start, end - start) for start, end in pairwise(firsts.tolist()))

    names = (chunk.sentence_ids.slice(start, end - start) for start, end in pairwise(first_sentences.tolist()))
    parts = zip(by_file(tokens, first_tokens), names, by_file(comments, first_comments), is_standard, strict=True)
    return [
        Parsed(words if standard else with_standard_tags(words), ids, notes) if len(words) else None
        for words, ids, notes, standard in parts
    ]


def _separable(data: bytes) -> bytes:
    """Return a file with a whole last line, or nothing if it ends in a comment, which would pass to the next file."""
    data = data.removeprefix(codecs.BOM_UTF8)
    last_line = data.rstrip(b"\r\n").rfind(b"\n") + 1
    if not data[last_line : last_line + 1].isdigit():
        return b""
    return data if data.endswith(b"\n") else data + b"\n"
