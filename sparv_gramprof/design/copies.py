"""Finding copies and near-copies of texts from their words, in time that is close to linear.

Two texts are copies if they share most of their *hapaxes*, the forms that occur once in a text. A form with an
expected count of λ is a hapax with the chance λ exp(-λ), which is at most 1/e. So independent texts share at most 37%
of their hapaxes, however long they are and however small the vocabulary is. A reprint shares nearly all. The order of
the sentences plays no part, so scrambled texts and exported counts are compared like any others.
"""

import numpy as np
import polars as pl
from scipy.sparse import csr_array
from scipy.sparse.csgraph import connected_components

from sparv_gramprof.core.arrays import Bools, Floats, Ints, best_in_group, scrambled

_BINS = 32
"""The length of a text's MinHash signature, made with one permutation (Li, Owen and Zhang 2012)."""
_KEY_BINS = 3
_FEWEST_AGREEING = 0.25
_FEWEST_SHARED = 20
"""Shorter texts can be alike by formula, as greetings and headlines are."""
_PAIRS_AT_ONCE = 20_000
_EMPTY = np.iinfo(np.uint32).max


def originals(forms: csr_array, time: Floats, texts: pl.DataFrame) -> Ints:
    """Return the text that each text is a copy of, or -1. The original is the earliest, and then the longest.

    Args:
        forms: Texts by forms.
        time: Each text's date. A text without one (NaN) is neither a copy nor an original.
        texts: Their `tokens` and `name`.
    """
    is_hapax = (forms.data == 1) & np.repeat(~np.isnan(time), np.diff(forms.indptr))
    offsets = np.append(0, np.cumsum(is_hapax, dtype=np.int32))[forms.indptr]
    group = _copy_groups(csr_array((is_hapax[is_hapax], forms.indices[is_hapax], offsets), forms.shape))
    names = texts["name"]
    merits = -time, texts["tokens"].to_numpy(), -names.str.len_chars().cast(int).to_numpy(), names.rank(descending=True)
    original = best_in_group(group, *(np.asarray(merit, float) for merit in merits))[group]
    return np.where(original == np.arange(len(group)), -1, original)


def _copy_groups(hapaxes: csr_array) -> Ints:
    first, second = _candidates(_signatures(hapaxes))
    is_copy = np.zeros(len(first), bool)
    for start in range(0, len(first), _PAIRS_AT_ONCE):
        pairs = slice(start, start + _PAIRS_AT_ONCE)
        is_copy[pairs] = _are_copies(hapaxes[first[pairs]], hapaxes[second[pairs]])
    links = csr_array((is_copy[is_copy], (first[is_copy], second[is_copy])), (hapaxes.shape[0],) * 2)
    return connected_components(links, directed=False)[1]


def _are_copies(one: csr_array, other: csr_array) -> Bools:
    """Tell whether shared ≥ n / 2 + 1.5 √n, where n is the larger number of hapaxes.

    That is three binomial standard deviations above one half.
    """
    larger = np.maximum(np.diff(one.indptr), np.diff(other.indptr))
    return np.diff(one.multiply(other).indptr) >= np.maximum(larger / 2 + 1.5 * np.sqrt(larger), _FEWEST_SHARED)


def _signatures(hapaxes: csr_array) -> Ints:
    """Return texts by bins: the smallest hash among the text's hapaxes that fall into each bin."""
    keys = scrambled(np.arange(1, hapaxes.shape[1] + 1, dtype=np.uint64))
    hashes = (scrambled(keys ^ keys >> np.uint64(29)) >> np.uint64(33)).astype(np.uint32)[hapaxes.indices]
    first_bin = np.repeat(np.arange(hapaxes.shape[0], dtype=np.uint32) * _BINS, np.diff(hapaxes.indptr))
    signatures = np.full(hapaxes.shape[0] * _BINS, _EMPTY, np.uint32)
    np.minimum.at(signatures, first_bin + hashes % _BINS, hashes)
    return signatures.reshape(-1, _BINS)


def _candidates(signatures: Ints) -> tuple[Ints, Ints]:
    """Return the pairs of texts that are neighbours when sorted by some few bins, and agree in many others."""
    texts = np.flatnonzero((signatures != _EMPTY).any(axis=1))
    signatures = signatures[texts]
    filled = np.count_nonzero(signatures != _EMPTY, axis=1)
    pairs = []
    for start in range(_BINS):
        key: Ints = np.zeros(len(texts), np.uint64)
        for offset in range(_KEY_BINS):
            key = key << np.uint64(21) | signatures[:, (start + offset) % _BINS] >> 5 & np.uint32(2**21 - 1)
        order = np.argsort(key, kind="stable")
        has_same_first = np.diff(signatures[order, start]) == 0
        first, second = order[:-1][has_same_first], order[1:][has_same_first]
        one = signatures[first]
        agreeing = np.count_nonzero((one == signatures[second]) & (one != _EMPTY), axis=1)
        alike = agreeing >= _FEWEST_AGREEING * np.maximum(filled[first], filled[second])
        pairs.append(np.minimum(first, second)[alike] * len(texts) + np.maximum(first, second)[alike])
    first, second = np.divmod(np.unique(np.concatenate(pairs)), max(len(texts), 1))
    return texts[first], texts[second]
