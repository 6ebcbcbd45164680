"""Substitutions of letters: finding those that lead from one form to another, and applying them."""

from collections.abc import Sequence
from os.path import commonprefix
from typing import NamedTuple

import numpy as np
import polars as pl

START, END = "^", "$"
"""The edges of a word, as the context of a rule."""
LONGEST_STRETCH = 2
MOST_RULES_PER_FORM = 3
_MOST_IN_FRAME = 24
_MOST_SITES = 12


class Rule(NamedTuple):
    """The letters `old` become `new`, after `left` and before `right`, which may be empty."""

    left: str
    old: str
    new: str
    right: str

    @property
    def pattern(self) -> str:
        """What a form must contain for the rule to fit."""
        return self.left + self.old + self.right

    @property
    def name(self) -> str:
        """The rule as a linguist writes it: `hv → v`, `-dt → -t`, `h → ∅`."""
        old, new = (f"{self.left}{letters}{self.right}" for letters in (self.old, self.new))
        old, new = ((side if side.strip(START + END) else "∅").strip(START + END) for side in (old, new))
        before, after = "-" * (self.right == END), "-" * (self.left == START)
        return f"{before}{old}{after} → {before}{new}{after}"


def shared_start(first: str, second: str) -> int:
    """Return how many letters two words have in common at their start."""
    return len(commonprefix([first, second]))  # noqa: RUF071


def near_pairs(forms: pl.Series) -> pl.DataFrame:
    """Return the ordered pairs of forms that differ in one stretch of at most two letters.

    Forms are grouped by their frame, which is what stands before and after a stretch. No two forms are compared unless
    they share one, so the work grows in step with the number of forms.

    Returns:
        The rows `first` and `second` of the two forms, and the fields of the `Rule` between them.
    """
    word, at, size = pl.col("word"), pl.col("at"), pl.col("size")
    words = pl.DataFrame({"word": forms}).with_row_index("first").with_columns(size=word.str.len_chars().cast(pl.Int32))
    cuts = pl.concat(
        words.filter(size >= width + 1)
        .with_columns(at=pl.int_ranges(0, size - width + 1, dtype=pl.Int32))
        .explode("at")
        .select("first", head=word.str.slice(0, at), old=word.str.slice(at, width), tail=word.str.slice(at + width))
        for width in range(LONGEST_STRETCH + 1)
    )
    cuts = cuts.with_columns(frame=pl.struct("head", "tail").hash())
    cuts = cuts.filter(pl.len().over("frame").is_between(2, _MOST_IN_FRAME))
    old, new = pl.col("old"), pl.col("new")
    pairs = cuts.join(cuts.select("frame", second="first", new="old"), on="frame")
    # A stretch is as short as it can be, so its two versions neither start nor end alike.
    pairs = pairs.filter(old.str.head(1) != new.str.head(1), old.str.tail(1) != new.str.tail(1))
    # Either l of `elle` can go. Take the first, so that the rule reads `ll → l`.
    pairs = pairs.sort("first", "second", pl.col("head").str.len_bytes()).unique(["first", "second"], keep="first")
    left, right = pl.col("head").str.tail(1).replace("", START), pl.col("tail").str.head(1).replace("", END)
    return pairs.select("first", "second", left=left, old=old, new=new, right=right)


def rewritten(forms: pl.Series, rules: Sequence[Rule]) -> pl.DataFrame:
    """Apply rules to forms in every way that changes one, two or three places.

    Returns:
        The row `first` of the form, the `result`, the numbers of the `rules` that were applied, and the letters
        `left` and `right` of the last place that changed.
    """
    sites = _sites(forms, rules)
    word, at, done = pl.col("word"), pl.col("at"), pl.col("done")
    partial = pl.DataFrame({"word": forms}).with_row_index("first")
    partial = partial.with_columns(head=pl.lit(""), done=0, at=-1, rules=pl.lit([], pl.List(pl.UInt32)))
    results = []
    for _ in range(MOST_RULES_PER_FORM):
        partial = partial.select("first", "word", "head", "done", "rules", last=at).join(sites, on="first")
        partial = partial.filter(at >= done, at > pl.col("last"))
        partial = partial.select(
            "first",
            "word",
            "at",
            "left",
            "right",
            head=pl.col("head") + word.str.slice(done, at - done) + pl.col("new"),
            done=at + pl.col("width"),
            rules=pl.concat_list("rules", "rule"),
        )
        results.append(partial.select("first", "rules", "left", "right", result=pl.col("head") + word.str.slice(done)))
    return pl.concat(results)


def _sites(forms: pl.Series, rules: Sequence[Rule]) -> pl.DataFrame:
    """Return each place where a rule fits a form.

    Returns:
        The form `first`, the `rule`, `at` which letter, the stretch's `width` and `new` letters, and the code points
        `left` and `right` of it.
    """
    padded = START + forms + END
    letters = np.frombuffer(padded.str.join("").item().encode("utf-32-le"), np.uint32)
    starts = np.append(0, np.cumsum(padded.str.len_chars().to_numpy(), dtype=np.int64))
    sites = []
    for number, rule in enumerate(rules):
        pattern = rule.pattern
        found = np.flatnonzero(letters == ord(pattern[0]))
        for offset, letter in enumerate(pattern[1:], 1):
            found = found[letters.take(found + offset, mode="clip") == ord(letter)]
        form = np.searchsorted(starts, found, "right") - 1
        places = {"first": form.astype(np.uint32), "at": found + len(rule.left) - starts[form] - len(START)}
        start = found + len(rule.left)
        places |= {"left": letters[start - 1], "right": letters.take(start + len(rule.old), mode="clip")}
        constants = {"rule": pl.lit(number, pl.UInt32), "width": pl.lit(len(rule.old)), "new": pl.lit(rule.new)}
        sites.append(pl.DataFrame(places).with_columns(**constants))
    return pl.concat(sites).filter(pl.len().over("first") <= _MOST_SITES)
