"""Passing over the CoNLL-U sentences that hold no target, without splitting their lines."""

import re
import unicodedata
from typing import NamedTuple

import numpy as np
import polars as pl

from sparv_gramprof.arrays import Bools, Ints, run_starts
from sparv_gramprof.lexicon import Lexicon

SAMPLE = 32
"""One sentence in this many is read whatever it holds, and stands for the word classes of the others."""

_TAB, _NEWLINE = 9, 10
_FIELD_END = re.compile(rb"[\t|]")


class Skimmed(NamedTuple):
    """What is left of some CoNLL-U.

    Attributes:
        data: The lines that matter. A sentence that is passed over keeps its first word, and so its place.
        lines: The number of lines before.
        skipped: Each sentence's length if it is passed over, or else 0.
        weight: How many sentences each one stands for in the sample, which may be none.
    """

    data: bytes
    lines: int
    skipped: Ints
    weight: Ints


def target_pattern(lemmas: list[str], lexicon: Lexicon) -> str:
    """Return a regular expression that finds every token that may count for one of the lemmas, and few others."""
    spellings = {*lemmas, *(variant for variant, lemma in lexicon.aliases.items() if lemma in lemmas)}
    spellings = {member for spelling in spellings for member in spelling.split("|") if member}
    spellings |= {unicodedata.normalize("NFD", spelling) for spelling in spellings}
    return rf"{'(?i)' * lexicon.fold_case}[\t|](?:{'|'.join(map(pl.escape_regex, sorted(spellings)))})[\t|]"


def skim(data: bytes, pattern: str) -> Skimmed | None:
    """Skim whole sentences. Return None if they are not plainly well formed, and so need a closer look."""
    raw = np.frombuffer(data, np.uint8)
    ends = np.flatnonzero(raw == _NEWLINE) + 1
    if not len(ends) or ends[-1] != len(raw):
        return None
    starts = np.concatenate([[0], ends[:-1]])
    first, second, third = (raw.take(starts + offset, mode="clip") for offset in range(3))
    is_row, is_comment = _is_digit(first), first == ord("#")
    is_blank = (first == _NEWLINE) | ((first == ord("\r")) & (second == _NEWLINE))
    if not (is_row | is_comment | is_blank).all() or np.count_nonzero(raw == _TAB) != 9 * np.count_nonzero(is_row):
        return None
    is_word = is_row & ((second == _TAB) | (_is_digit(second) & (third == _TAB)))
    for line in np.flatnonzero(is_row & _is_digit(second) & _is_digit(third)):
        is_word[line] = data[starts[line] : ends[line]].partition(b"\t")[0].isdigit()
    opens = (first == ord("1")) & (second == _TAB)
    if (hits := _hits(data, pattern)) is None or not opens.any() or is_word[: opens.argmax()].any():
        return None

    # A comment belongs to the sentence after it.
    sentence = np.cumsum(opens) - is_word
    size = np.count_nonzero(opens)
    weight = np.where(np.arange(size + 1) % SAMPLE == 0, np.minimum(size - np.arange(size + 1), SAMPLE), 0)
    read = weight > 0
    hit_lines = np.searchsorted(ends, hits, side="right")
    read[sentence[hit_lines[is_word[hit_lines]]]] = True
    kept = (read[sentence] & is_word) | opens
    comments = np.flatnonzero(is_comment)
    opening = raw.take(starts[comments, None] + np.arange(8), mode="clip").view("S8")[:, 0]
    kept[comments] = (opening != b"# text =") & (read[sentence[comments]] | (opening != b"# sent_i"))

    edges = np.append(starts[run_starts(kept)], len(raw))[int(not kept[0]) :].tolist()
    lengths = np.bincount(sentence[is_word], minlength=size)
    pieces = (data[start:end] for start, end in zip(edges[::2], edges[1::2], strict=False))
    return Skimmed(b"".join(pieces), len(ends), np.where(read[:-1], 0, lengths), weight[:-1])


def _is_digit(characters: Ints) -> Bools:
    return (characters >= ord("0")) & (characters <= ord("9"))


def _hits(data: bytes, pattern: str) -> Ints | None:
    """Return the offset of each match, or None if the bytes are not UTF-8."""
    text = pl.Series([data]).cast(pl.String, strict=False)
    if text.has_nulls():
        return None
    # polars gives the text between matches, not their places. A match reaches to the next tab or bar.
    between = pl.select(pl.lit(text).str.split(pattern, literal=False).explode().str.len_bytes()).to_series()[:-1]
    hits, offset = [], 0
    for length in between.to_list():
        hits.append(offset + length)
        offset = _FIELD_END.search(data, offset + length + 1).end()  # type: ignore[union-attr]
    return np.array(hits, np.int64)
