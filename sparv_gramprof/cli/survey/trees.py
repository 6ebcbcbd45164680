"""Checking that a column of heads makes a tree of each sentence."""

from collections.abc import Sequence
from itertools import accumulate, groupby

import numpy as np

NO_VALUE = ("", "_", "-", "|", "__UNDEF__")
ROOT = -1
_LEAST_TREES, _LEAST_PARSED = 0.8, 0.1


class Sentences:
    """The sentences of some tokens, given the markers around each and, if there is one, the column of its `ref`.

    Attributes:
        number: Each token's sentence.
    """

    def __init__(self, marked: list[int], refs: list[str] | None) -> None:
        restarts = accumulate(ref.lstrip("0") == "1" for ref in refs) if refs else marked
        sizes = [len(list(tokens)) for _, tokens in groupby(zip(marked, restarts, strict=True))]
        self.number = [sentence for sentence, size in enumerate(sizes) for _ in range(size)]
        refs = refs or [str(place) for size in sizes for place in range(1, size + 1)]
        # The words of a contraction share a row.
        self._rows = {
            (sentence, each.lstrip("0")): row
            for row, (sentence, ref) in enumerate(zip(self.number, refs, strict=True))
            for each in ref.split("|")
        }

    def head_rows(self, column: list[str]) -> list[int | None]:
        """Return the row that each value of a column points to: `ROOT` for none, and None if there is no such row."""
        heads = (value.partition("|")[0].lstrip("0") for value in column)
        pairs = zip(self.number, heads, strict=True)
        return [ROOT if head in NO_VALUE else self._rows.get((sentence, head)) for sentence, head in pairs]


def forms_trees(heads: Sequence[int | None], sentence: Sequence[int]) -> bool:
    """Say whether every word leads to a root in nearly all sentences that have an arc, and most words have one."""
    size = len(heads)
    # Two more rows stand for the root and for nowhere. Each points to itself.
    parent = np.array(
        [size + 1 if head is None else size if head == ROOT else head for head in heads] + [size, size + 1]
    )
    has_arc = parent[:size] != size
    is_parsed = np.isin(sentence, np.asarray(sentence)[has_arc])
    if is_parsed.sum() <= size * _LEAST_PARSED or has_arc[is_parsed].mean() < 0.4:
        return False
    for _ in range(size.bit_length()):
        parent = parent[parent]
    faults = np.bincount(sentence, parent[:size] != size)[np.unique(np.asarray(sentence)[is_parsed])]
    return bool((faults == 0).mean() >= _LEAST_TREES)
