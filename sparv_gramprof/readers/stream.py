"""Reading a plain or compressed file in large pieces."""

import lzma
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from importlib import import_module
from pathlib import Path
from typing import BinaryIO

from sparv_gramprof.config.formats import COMPRESSIONS
from sparv_gramprof.errors import InputError

CHUNK_BYTES = 16 * 2**20


@contextmanager
def open_source(path: Path) -> Iterator[BinaryIO]:
    """Open a file for reading bytes, unpacking it if its name says that it is compressed."""
    codec = COMPRESSIONS.get(path.suffix.lower())
    try:
        with import_module(codec).open(path, "rb") if codec else path.open("rb") as stream:
            yield stream
    except (OSError, EOFError, zlib.error, lzma.LZMAError) as error:
        hint = "The file is cut short, damaged or not compressed: copy or download it again."
        raise InputError(
            f"{path}: cannot be read: {error}", hint=hint if codec else "Check the file and its permissions."
        ) from None


def chunks(path: Path, last_cut: Callable[[bytes], int], size: int | None = None) -> Iterator[bytes]:
    """Yield a file in pieces of whole sentences.

    Args:
        path: The file.
        last_cut: Returns the offset at which the last sentence in some bytes starts, or 0 if none does.
        size: About how many bytes a piece has. By default, enough for a batch.
    """
    with open_source(path) as stream:
        rest, size = b"", size or CHUNK_BYTES
        while len(piece := stream.read(size)) == size:
            if cut := last_cut(piece):
                yield b"".join((rest, memoryview(piece)[:cut]))
                rest = piece[cut:]
            elif len(rest := rest + piece) >= 32 * 2**20:
                raise InputError(
                    f"{path}: found no end of a sentence in 32 MB.",
                    hint="Check that the importer fits the file, and that the file is split into lines and sentences.",
                )
        if rest or piece:
            yield rest + piece


def require_utf8(data: bytes, path: Path, first_line: int) -> None:
    """Raise an error that names the line, if some bytes are not UTF-8."""
    try:
        data.decode()
    except UnicodeDecodeError as error:
        line = first_line + data.count(b"\n", 0, error.start)
        raise InputError(
            f"{path}:{line}: this is not UTF-8 text.",
            hint="Convert the file, for example with `iconv -f latin1 -t utf8`.",
        ) from None
