"""Numbering the tokens of sentences, and finding their heads, where a head is given as another token's `ref`."""

from collections.abc import Callable

import numpy as np
import polars as pl

from sparv_gramprof.core.arrays import Ints
from sparv_gramprof.errors import InputError
from sparv_gramprof.readers.file_positions import FilePositions


def numbered(
    tokens: pl.DataFrame, ref: pl.Series, lengths: Ints, where: Callable[[int], str], positions: FilePositions
) -> pl.DataFrame:
    """Add `sentence` and `id`, and turn each head into an `id`. A token with a relation but no head is a root.

    Args:
        tokens: Whole sentences, with `head` and `deprel` as text.
        ref: The number that each token has in the source. Where it is null, the position serves.
        lengths: The number of tokens in each sentence.
        where: Gives the place of a row, for messages.
        positions: Recognises heads that are positions in the file. One serves all the tokens of a file.
    """
    sentence = pl.Series("sentence", np.repeat(np.arange(len(lengths), dtype=np.uint32), lengths))
    ids = pl.Series("id", np.arange(len(tokens)) - np.repeat(np.cumsum(lengths) - lengths, lengths) + 1, pl.UInt32)
    written = tokens["head"]
    head = written.cast(pl.UInt32, strict=False)
    if len(wrong := (head.is_null() & ~written.is_in(["_", "-"])).arg_true()):
        raise InputError(
            f"{where(wrong[0])}: the head {written[wrong[0]]!r} is not a word number.",
            hint="Name the attribute that has the head's number in sparv_gramprof.token_attributes. For VRT without "
            "a header, check the order of sparv_gramprof.columns.",
        )
    if (in_sentence := positions.heads(written, ref.fill_null(ids), lengths, where)) is not None:
        resolved = in_sentence
    elif (ref != ids).any():
        known = pl.DataFrame([sentence, ref.fill_null(ids).alias("head"), ids])
        known = known.unique(["sentence", "head"], keep="first")
        found = pl.DataFrame([sentence, head]).join(known, ["sentence", "head"], "left", maintain_order="left")
        resolved = found.select(pl.col("id").fill_null(pl.when(pl.col("head") == 0).then("head"))).to_series()
    else:
        resolved = head
    is_root = head.is_null() & tokens["deprel"].is_not_null()
    return tokens.with_columns(
        sentence, ids, pl.when(is_root).then(0).otherwise(resolved).cast(pl.UInt32).alias("head")
    )
