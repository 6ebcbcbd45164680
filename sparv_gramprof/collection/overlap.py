"""Refusing to count a source file twice."""

from collections import Counter
from collections.abc import Mapping

import numpy as np
import polars as pl

from sparv_gramprof.core.arrays import hashed, scrambled
from sparv_gramprof.errors import ConfigError
from sparv_gramprof.model.counts import CORPUS, Counts


def check_overlap(members: Mapping[str, Counts]) -> None:
    """Refuse a source file that two members have with the same name and the same counts."""
    seen: dict[tuple[str, int], str] = {}
    alike = Counter(file for counts in members.values() for file in _files(counts))
    for name, counts in members.items():
        for source, checksum in _checksums(counts) if any(alike[file] > 1 for file in _files(counts)) else ():
            if checksum and seen.setdefault((source, checksum), name) != name:
                raise ConfigError(
                    f"sparv_gramprof.include: {source} is included twice, in {seen[source, checksum]} and in {name}.",
                    hint="Is one a copy of the other, or a collection that holds it? Remove one of them.",
                )


def _by_file(texts: pl.DataFrame, total: pl.Expr) -> list[tuple[str, int]]:
    """Sum over each source file. In a collection, several corpora may have one of the same name."""
    keys = [name for name in ("source", CORPUS) if name in texts.columns]
    return texts.group_by(keys, maintain_order=True).agg(total=total).select("source", "total").rows()


def _files(counts: Counts) -> list[tuple[str, int]]:
    return _by_file(counts.texts, pl.col("tokens").sum())


def _checksums(counts: Counts) -> list[tuple[str, int]]:
    """Return a sum for each source file that depends on its counts alone, and not on how they are cut into parts."""
    sums = np.zeros(len(counts.texts), np.uint32)
    for entries in counts.scan():
        word, label = hashed(entries.words, "lemma", "pos"), hashed(entries.labels, "category", "value")
        cell = scrambled(word[entries.word] ^ label[entries.label]) >> np.uint64(32)
        np.add.at(sums, entries.text, np.repeat(cell.astype(np.uint32), np.diff(entries.offsets)) * entries.count)
    return _by_file(counts.texts.with_columns(checksum=sums), pl.col("checksum").sum())
