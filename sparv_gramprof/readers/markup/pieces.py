"""Reading VRT and XML in small pieces, which need not end where a sentence does."""

from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import BinaryIO

import polars as pl

from sparv_gramprof.readers.stream import open_source, require_utf8

PIECE_BYTES = 8 * 2**20
MAX_LINE_BYTES = 2**20


def pieces(path: Path) -> Iterator[tuple[bytes, pl.Series, int]]:
    """Yield pieces of a file: the bytes, the same as lines, and the number of the first line.

    A piece ends with a line, unless that is longer than `MAX_LINE_BYTES`. The next is unpacked meanwhile.
    """
    with open_source(path) as stream, ThreadPoolExecutor(1) as pool:
        first_line, data = 1, _read(stream).removeprefix(b"\xef\xbb\xbf")
        while data:
            ahead = pool.submit(_read, stream)
            try:
                lines = pl.read_lines(b"\n" + data).to_series().slice(1)  # The line end keeps polars from unpacking.
            except pl.exceptions.PolarsError:
                require_utf8(data, path, first_line)
                raise
            yield data, lines, first_line
            first_line += len(lines) - (not data.endswith(b"\n"))
            data = ahead.result()


def _read(stream: BinaryIO) -> bytes:
    data, rest = stream.read(PIECE_BYTES), stream.readline(MAX_LINE_BYTES + 1)
    for _ in range(3 if len(rest) > MAX_LINE_BYTES else 0):  # End with a whole character.
        if b"\x80" <= stream.peek(1)[:1] < b"\xc0":  # type: ignore[attr-defined]
            rest += stream.read(1)
    return data + rest
