"""Storing small sources together. Each shard has a fixed cost, which for a short text is many times its work."""

from collections.abc import Iterable, Iterator, Sequence
from zlib import crc32

from sparv_gramprof.model.tokens import Source

SMALL_BYTES = 16 * 2**20


def is_small(source: Source) -> bool:
    """Tell whether a source may share its shards with others."""
    return source.has_sentences and source.size < SMALL_BYTES


def source_groups(sources: Iterable[Source]) -> Iterator[Sequence[Source]]:
    """Yield the sources in order: large ones alone, and small ones in groups of about twice `SMALL_BYTES`.

    This is content-defined chunking: a checksum of a source's name decides whether a group may end after it. So
    adding or changing a source moves only the nearest boundaries, and the other groups stay in the cache.
    """
    group: list[Source] = []
    size = 0
    for source in sources:
        if group and not is_small(source):
            yield group
            group, size = [], 0
        group.append(source)
        size += source.size
        is_boundary = crc32(source.name.encode(errors="surrogateescape")) / 2**32 < source.size / SMALL_BYTES
        if not is_small(source) or size >= 4 * SMALL_BYTES or (size >= SMALL_BYTES and is_boundary):
            yield group
            group, size = [], 0
    if group:
        yield group
