"""CoNLL-U, as specified at universaldependencies.org/format.html."""

import re
from collections import deque
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
import polars as pl

from sparv_gramprof.config import Options
from sparv_gramprof.errors import InputError
from sparv_gramprof.lexicon.rules import Lexicon
from sparv_gramprof.model.tokens import Batch
from sparv_gramprof.readers.conllu.chunks import Chunk
from sparv_gramprof.readers.conllu.comments import Texts, is_sparv_export, watched_keys
from sparv_gramprof.readers.conllu.skimming import PIECE_BYTES, Skimmed, Skimmer
from sparv_gramprof.readers.continuation import continue_texts
from sparv_gramprof.readers.stream import chunks


def settings(options: Options) -> dict[str, Any]:
    """Return what reading takes from the options."""
    return {"watched": watched_keys(options), "all_comments": options.sentences}


def read(path: Path, options: Options, targets: list[str] | None = None) -> Iterator[Batch]:
    """Yield the words of a file, or with `targets` skim it. Multiword ranges and empty nodes are not words."""
    reading = settings(options)
    texts = Texts(reading["watched"], keep_all=reading["all_comments"])
    return continue_texts(_batches(path, options, targets, texts), texts.identifies)


def _batches(path: Path, options: Options, targets: list[str] | None, texts: Texts) -> Iterator[Batch]:
    reading = settings(options)
    if targets:
        pieces = Skimmer(targets, Lexicon.of(options), reading["watched"]).skim(
            chunks(path, _last_sentence, PIECE_BYTES)
        )
    else:
        pieces = map(Skimmed, chunks(path, _last_sentence))
    first_line = 1
    for piece in pieces:
        try:
            chunk = Chunk(piece.data, path, first_line)
        except InputError:
            # Skimming drops lines, so only reading all of them can name the right one.
            deque(read(path, options) if targets else (), maxlen=0)
            raise
        if first_line == 1:
            texts.is_sparv_export = is_sparv_export(piece.data)
        first_line += chunk.lines
        if chunk.sentences:
            text, started = texts.split(chunk.comments, chunk.sentences)
            tokens = chunk.tokens
            sentences: dict[str, Any] = {"text": text.astype(np.uint32), "id": chunk.sentence_ids}
            if piece.skipped is not None and piece.is_kept is not None:
                sentence = np.flatnonzero(piece.is_kept).astype(np.uint32)[tokens["sentence"].to_numpy()]
                tokens = tokens.replace_column(0, pl.Series("sentence", sentence))
                tokens = tokens[np.flatnonzero(piece.skipped[sentence] == 0)]
                kept = np.cumsum(piece.is_kept) - 1
                sentences = {name: column[kept] for name, column in sentences.items()}
                sentences |= {"skipped": piece.skipped, "weight": piece.weight}
            yield Batch(tokens, pl.DataFrame(sentences), started, frozenset(texts.varying))


def _last_sentence(data: bytes) -> int:
    """Return the offset of the first comment or range before the last word number 1."""
    cut = data.rfind(b"\n1\t") + 1
    while cut > 1:
        previous = data.rfind(b"\n", 0, cut - 1) + 1
        if previous and re.match(rb"[0-9]+\t", data[previous:cut]):
            return cut
        cut = previous
    return 0
