"""Heads that are given as positions in the file.

Sparv's parsers write each head twice. `dephead_ref` is its number in the sentence. `dephead` is its position among
all tokens of the source file, counted from 0, with `-` for a root. Exports may have either under the name `dephead`,
so only the values can tell them apart.
"""

from collections.abc import Callable

import numpy as np
import polars as pl

from sparv_gramprof.core.arrays import Floats, Ints
from sparv_gramprof.errors import InputError


class FilePositions:
    """Recognises such heads in one file, whose sentences are given in order, some at a time."""

    def __init__(self) -> None:
        self._is_positional = False
        self._origin = 0
        """The row at which the positions start, counted from the next token."""

    def heads(self, written: pl.Series, ref: pl.Series, lengths: Ints, where: Callable[[int], str]) -> pl.Series | None:
        """Return the place of each token's head in its sentence, or None if the heads are not positions in the file.

        Args:
            written: The heads of whole sentences, as text.
            ref: Each token's number in its sentence.
            lengths: The number of tokens in each sentence.
            where: Gives the place of a row, for messages.
        """
        origin, self._origin = self._origin, self._origin - len(written)
        if not len(written) or not (self._is_positional or (written == "-").any()):
            return None
        head, starts = written.cast(pl.UInt32, strict=False).cast(pl.Float64).to_numpy(), np.cumsum(lengths) - lengths
        number = ref.to_numpy()
        is_no_ref = (head == number) | (head == 0) | (head > np.repeat(np.maximum.reduceat(number, starts), lengths))
        if not (self._is_positional or is_no_ref.any()):
            return None
        origins = _origins(head, starts, lengths, origin)
        if len(origins) < len(starts):
            if not self._is_positional and 2 * is_no_ref.sum() <= np.isfinite(head).sum():
                return None  # They are numbers in the sentence, with a few faults.
            raise InputError(
                f"{where(int(starts[len(origins)]))}: the heads are positions in a file, as in Sparv's `dephead`, "
                "but the sentences are not all there in their first order.",
                hint="Export the corpus again with `dephead_ref` and `ref`.",
            )
        self._is_positional, self._origin = True, origins[-1] - len(written)
        return pl.Series(head + np.repeat(np.array(origins) - starts, lengths) + 1, nan_to_null=True).cast(pl.UInt32)


def _origins(head: Floats, starts: Ints, lengths: Ints, origin: int) -> list[int]:
    """Return the row at which each sentence's source file starts, and stop at a sentence that fits none.

    An export may join several source files, and the positions start again in each.
    """
    lowest, highest = np.fmin.reduceat(head, starts).tolist(), np.fmax.reduceat(head, starts).tolist()
    origins: list[int] = []
    candidates, in_file = [origin], 0  # The origins that fit the latest `in_file` sentences.
    headless: list[int] = []  # A file may begin at any sentence of one word since the last head.
    for start, length, low, high in zip(starts.tolist(), lengths.tolist(), lowest, highest, strict=True):
        if np.isnan(low):
            headless.append(start)
        else:
            fits = range(start - int(low), start + length - int(high))
            if not any(row in fits for row in candidates):
                origins += [candidates[0]] * in_file
                candidates, in_file = [start, *reversed(headless)], 0
            candidates, headless = [row for row in candidates if row in fits], []
            if not candidates:
                return origins
        in_file += 1
    return origins + [candidates[0]] * in_file
