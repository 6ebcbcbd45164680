"""Counting small sources together. Each batch has a fixed cost, which for a short text is many times its work."""

from collections.abc import Iterable, Iterator, Sequence
from zlib import crc32

from sparv_gramprof.model.tokens import Source

SMALL_BYTES = 16 * 2**20


def is_small(source: Source) -> bool:
    """Tell whether a source may share its batches with others."""
    return source.has_sentences and source.size < SMALL_BYTES


def bundles(sources: Iterable[Source]) -> Iterator[Sequence[Source]]:
    """Yield the sources in order: large ones alone, and small ones in bundles of about twice `SMALL_BYTES`.

    A bundle ends by a lot that is drawn from the name of its last source. So the same sources give the same bundles,
    and a source that is added or changed leaves most bundles as they were.
    """
    bundle: list[Source] = []
    size = 0
    for source in sources:
        if bundle and not is_small(source):
            yield bundle
            bundle, size = [], 0
        bundle.append(source)
        size += source.size
        is_drawn = crc32(source.name.encode(errors="surrogateescape")) / 2**32 < source.size / SMALL_BYTES
        if not is_small(source) or size >= 4 * SMALL_BYTES or (size >= SMALL_BYTES and is_drawn):
            yield bundle
            bundle, size = [], 0
    if bundle:
        yield bundle
