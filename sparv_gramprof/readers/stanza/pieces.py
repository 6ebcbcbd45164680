"""Cutting raw text into pieces, which are parsed and cached one by one."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from sparv_gramprof.core.arrays import Ints
from sparv_gramprof.readers.standoff.reader import Standoff, short, within

PIECE_CHARACTERS = 200_000
PARAGRAPH_BREAK = "\n\n"
_BLOCKS = {"p", "paragraph", "sentence", "s", "head", "heading", "title", "u", "item", "li", "cell", "note", "div"}
_VISIBLE = re.compile(r"[^\s\ufeff]")  # Sparv's importers keep a byte-order mark.
_BREAKS = [re.compile(pattern) for pattern in (r"\n\s*\n", r"(?<=\w{4}[.!?])\s|[。！？]", r"\s")]
"""Where a text may be cut, best first."""


class Piece(NamedTuple):
    """Paragraphs of a file with blank lines between them, and where each starts: here, and in the file."""

    text: str
    starts: Ints
    origins: Ints

    def in_file(self, positions: Ints) -> Ints:
        """Translate positions in the piece."""
        paragraph = np.searchsorted(self.starts, positions, side="right") - 1
        return positions - self.starts[paragraph] + self.origins[paragraph]


def pieces(file: Standoff, text_element: str | None, dividing: set[str]) -> Iterator[Piece]:
    """Yield the content of a file's texts. No sentence crosses the edge of a block, or of an element in `dividing`."""
    text = file.text()
    extents = file.spans(text_element) if text_element else np.array([[0, len(text)]])
    blocks = [file.spans(name) for name in file.elements if short(name).lower() in _BLOCKS or name in dividing]
    edges = np.unique(np.concatenate([extents, *blocks]))
    held: list[tuple[int, int]] = []
    size = 0
    for block, inside in zip(pairwise(edges.tolist()), within(extents, edges) >= 0, strict=False):
        visible = _VISIBLE.search(text, *block) if inside else None
        for start, end in _bounded(text, visible.start(), block[1]) if visible else ():
            if size + end - start > PIECE_CHARACTERS:
                yield _piece(text, held)
                held, size = [], 0
            held.append((start, end))
            size += end - start
    if held:
        yield _piece(text, held)


def _bounded(text: str, start: int, end: int) -> Iterator[tuple[int, int]]:
    """Cut a stretch of text into parts that fit in a piece, at the best break near each limit."""
    while end - start > PIECE_CHARACTERS:
        limit = start + PIECE_CHARACTERS
        found = (pattern.search(text, limit - PIECE_CHARACTERS // 10, limit) for pattern in _BREAKS)
        cut = next((match.end() for match in found if match), limit)
        yield start, cut
        start = cut
    yield start, end


def _piece(text: str, spans: list[tuple[int, int]]) -> Piece:
    origins, ends = np.array(spans).T
    lengths = ends - origins + len(PARAGRAPH_BREAK)
    return Piece(PARAGRAPH_BREAK.join(text[start:end] for start, end in spans), np.cumsum(lengths) - lengths, origins)
