"""CoNLL-U, as specified at universaldependencies.org/format.html."""

import re
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from pathlib import Path
from typing import Any

import numpy as np
import polars as pl

from sparv_gramprof.config import Options
from sparv_gramprof.core.parallel import grouped
from sparv_gramprof.errors import InputError
from sparv_gramprof.lexicon.rules import Lexicon
from sparv_gramprof.model.tokens import Batch
from sparv_gramprof.readers.conllu.chunks import Chunk, Parsed, with_standard_tags
from sparv_gramprof.readers.conllu.comments import Texts, is_sparv_export, watched_keys
from sparv_gramprof.readers.conllu.skimming import PIECE_BYTES, Skimmed, Skimmer
from sparv_gramprof.readers.conllu.together import parse_together
from sparv_gramprof.readers.continuation import continue_texts
from sparv_gramprof.readers.stream import chunks

_TOGETHER_BYTES = 8 * 2**20


def settings(options: Options) -> dict[str, Any]:
    """Return what reading takes from the options."""
    return {"watched": watched_keys(options), "all_comments": options.sentences}


def read(path: Path, options: Options, targets: list[str] | None = None) -> Iterator[Batch]:
    """Yield the words of a file, or with `targets` skim it. Multiword ranges and empty nodes are not words."""
    return _as_texts(_parsed(path, options, targets), options)


def read_together(paths: Sequence[Path], options: Options) -> Iterator[Iterator[Batch]]:
    """Yield for each of many tiny files what `read` would."""
    files = ((path, list(islice(chunks(path, _last_sentence), 2))) for path in paths)
    wholes = ((path, pieces[0] if len(pieces) == 1 else b"") for path, pieces in files)
    for group in grouped(wholes, lambda file: len(file[1]), _TOGETHER_BYTES):
        for (path, data), parsed in zip(group, parse_together([data for _, data in group]), strict=True):
            yield read(path, options) if parsed is None else _as_texts([(Skimmed(data), parsed)], options)


def _parsed(path: Path, options: Options, targets: list[str] | None) -> Iterator[tuple[Skimmed, Parsed]]:
    """Yield the pieces of a file, each with its parse."""
    if targets:
        skimmer = Skimmer(targets, Lexicon.of(options), watched_keys(options))
        pieces = skimmer.skim(chunks(path, _last_sentence, PIECE_BYTES))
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
        first_line += chunk.lines
        yield piece, Parsed(with_standard_tags(chunk.tokens), chunk.sentence_ids, chunk.comments)


def _as_texts(pieces: Iterable[tuple[Skimmed, Parsed]], options: Options) -> Iterator[Batch]:
    """Divide the sentences of one file into texts."""
    reading = settings(options)
    texts = Texts(reading["watched"], keep_all=reading["all_comments"])
    return continue_texts(_batches(pieces, texts), texts.identifies)


def _batches(pieces: Iterable[tuple[Skimmed, Parsed]], texts: Texts) -> Iterator[Batch]:
    for number, (piece, (tokens, sentence_ids, comments)) in enumerate(pieces):
        if number == 0:
            texts.is_sparv_export = is_sparv_export(piece.data)
        if len(sentence_ids):
            text, started = texts.split(comments, len(sentence_ids))
            sentences: dict[str, Any] = {"text": text.astype(np.uint32), "id": sentence_ids}
            if piece.skipped is not None and piece.is_kept is not None:
                sentence = np.flatnonzero(piece.is_kept).astype(np.uint32)[tokens["sentence"].to_numpy()]
                tokens = tokens.replace_column(0, pl.Series("sentence", sentence))
                tokens = tokens.filter(piece.skipped[sentence] == 0)
                kept = np.cumsum(piece.is_kept) - 1
                sentences = {name: column[kept] for name, column in sentences.items()}
                sentences |= {"skipped": piece.skipped, "weight": piece.weight}
            columns = [pl.Series(name, column) for name, column in sentences.items()]
            yield Batch(tokens, pl.DataFrame(columns), started, frozenset(texts.varying))


def _last_sentence(data: bytes) -> int:
    """Return the offset of the first comment or range before the last word number 1."""
    cut = data.rfind(b"\n1\t") + 1
    while cut > 1:
        previous = data.rfind(b"\n", 0, cut - 1) + 1
        if previous and re.match(rb"[0-9]+\t", data[previous:cut]):
            return cut
        cut = previous
    return 0
