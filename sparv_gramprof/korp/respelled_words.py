"""The tokens of a word whose spellings were merged, in CQP. Korp has each token as it was tagged."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from typing import Any

import polars as pl

from sparv_gramprof.korp.cqp import Condition, all_of, either, token_value

_Row = dict[str, Any]


class RespelledWords:
    """Adds the tokens that respelling gave a word to its query, and takes out those that it lost.

    Args:
        respelled: The table `respelled`.
        tagged: Gives the condition for a lemma and a part of speech as they were tagged.
    """

    def __init__(self, respelled: pl.DataFrame, tagged: Callable[[str, str | None], Condition]) -> None:
        self._tagged = tagged
        self._by_lemma: dict[str, list[_Row]] = defaultdict(list)
        self._ways = dict(respelled["old"].value_counts().rows())
        for row in respelled.iter_rows(named=True):
            for lemma in {row["lemma"], row["tagged_lemma"]}:
                self._by_lemma[lemma].append(row)

    def word(self, lemma: str, pos: str | None) -> Condition:
        """Return the condition for the tokens that are counted for a word."""
        rows = self._by_lemma.get(lemma, [])
        counted = [row for row in rows if _is(row, "", lemma, pos)]
        lost = [row for row in rows if _is(row, "tagged_", lemma, pos) and not _is(row, "", lemma, pos)]
        own = all_of(self._tagged(lemma, pos), _forms("!=", (row["old"] for row in lost)))
        if not (gained := [row for row in counted if not _is(row, "tagged_", lemma, pos)]):
            return own
        # An old form that counts for this word however it was tagged needs no other test.
        olds = [row["old"] for row in counted if row["old"] != row["new"]]
        whole = {row["old"] for row in gained if olds.count(row["old"]) == self._ways[row["old"]]}
        others = defaultdict(list)
        for row in gained:
            if row["old"] not in whole:
                others[row["tagged_lemma"], row["tagged_pos"]].append(row["old"])
        ways = [own, _forms("=", whole), *(all_of(self._tagged(*tag), _forms("=", old)) for tag, old in others.items())]
        return Condition(f"({' | '.join(f'({way.cqp})' for way in ways if way.cqp)})", all(way.exact for way in ways))

    def has_old_forms(self, lemma: str, pos: str | None) -> bool:
        """Tell whether any token of a word is in an old spelling."""
        return any(_is(row, "", lemma, pos) for row in self._by_lemma.get(lemma, []))

    def has_other_features(self, lemma: str, pos: str | None) -> bool:
        """Tell whether any token of a word is counted with other features than Korp has for it."""
        return any(row["mended"] for row in self._by_lemma.get(lemma, []) if _is(row, "", lemma, pos))


def _is(row: _Row, prefix: str, lemma: str, pos: str | None) -> bool:
    return row[f"{prefix}lemma"] == lemma and pos in (None, row[f"{prefix}pos"])


def _forms(operator: str, forms: Iterable[str]) -> Condition:
    patterns = [token_value(form) for form in sorted(set(forms))]
    return Condition(f'word {operator} "{either(patterns)}" %c' if patterns else "")
