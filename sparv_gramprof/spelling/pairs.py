"""Pairs of similar forms, and whether the two avoid each other's texts.

A writer keeps to one spelling, so two spellings of a word avoid each other. Two inflections or two words do not.
"""

import numpy as np
import polars as pl

from sparv_gramprof.core.arrays import Bools, Floats, Ints, ratio
from sparv_gramprof.spelling.substitutions import near_pairs
from sparv_gramprof.spelling.usage import Usage

FEWEST_TEXTS = 3
_MOST_FORMS = 25_000
_LEAST_EXPECTED, _MOST_SHARED = 1.0, 0.35
_LEAST_LEAN, _MOST_MIXING = 0.08, 0.6


def judged_pairs(usage: Usage) -> pl.DataFrame:
    """Return the near pairs of widespread forms, in both directions, that are common enough to be judged.

    Returns:
        The columns of `near_pairs`, with rows of `usage`, the texts `shared`, and whether the pair is `avoiding`.
    """
    widespread = np.argsort(-usage.texts, kind="stable")[:_MOST_FORMS]
    widespread = widespread[usage.texts[widespread] >= FEWEST_TEXTS]
    pairs = near_pairs(usage.forms.gather(widespread))
    first, second = (pairs[name].to_numpy() for name in ("first", "second"))
    bits = np.packbits(usage.present[widespread].astype(bool).toarray(), axis=1)
    shared = np.bitwise_count(bits[first] & bits[second]).sum(axis=1)
    first, second = widespread[first], widespread[second]
    expected = usage.texts[first] * (usage.texts[second] / len(usage.time))
    avoiding = shared <= _MOST_SHARED * expected
    avoiding[~avoiding] = _succeeds(usage, first[~avoiding], second[~avoiding])
    pairs = pairs.with_columns(first=first, second=second, shared=shared.astype(np.int64), avoiding=avoiding)
    pairs = pairs.filter(expected >= _LEAST_EXPECTED)
    # An old spelling also avoids the other inflections of the new one. Only the nearest form can be its respelling.
    distance = pl.max_horizontal(pl.col("old", "new").str.len_chars())
    nearest = pl.when("avoiding").then(distance).min()
    is_nearest = (distance == nearest.over("first")) & (distance == nearest.over("second"))
    return pairs.with_columns(pl.col("avoiding") & is_nearest)


def _succeeds(usage: Usage, first: Ints, second: Ints) -> Bools:
    """Tell whether one form takes over from the other, through a time in which texts have both, as newspapers do."""
    rates = usage.counts / usage.counts.sum(axis=0).clip(1)
    lean = rates @ usage.time / rates.sum(axis=1) - usage.time.mean()
    is_early, is_late = lean <= -_LEAST_LEAN, lean >= _LEAST_LEAN
    found = (is_early[first] & is_late[second]) | (is_late[first] & is_early[second])
    found[found] = _mixing(usage.counts[first[found]].toarray(), usage.counts[second[found]].toarray()) <= _MOST_MIXING
    return found


def _mixing(first: Ints, second: Ints) -> Floats:
    """Return how often two tokens of a pair differ within a text, as a share of how often they differ between texts.

    With a and b tokens in a text, n = a + b, this is mean(2ab / (n(n - 1))) / (2p(1 - p)), where p = mean(a / n) and
    the means are over the texts with n > 1.
    """
    both = (first + second).astype(np.float32)
    texts = (both > 1).sum(axis=1)
    within = ratio(ratio(first * second, both * (both - 1)).sum(axis=1), texts)
    share = ratio((ratio(first, both) * (both > 1)).sum(axis=1), texts)
    is_balanced = np.minimum(share, 1 - share) * texts >= FEWEST_TEXTS
    return np.where(is_balanced, ratio(within, share * (1 - share)), np.inf)
