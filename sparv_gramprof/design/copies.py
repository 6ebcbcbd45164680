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

from sparv_gramprof.core.arrays import Bools, Floats, Ints, best_in_group, run_starts, scrambled

_BINS = 32
"""The length of a text's MinHash signature, made with one permutation (Li, Owen and Zhang 2012)."""
_KEY_BINS = 3
_FEWEST_AGREEING = 0.25
_FEWEST_SHARED = 20
"""Shorter texts can be alike by formula, as greetings and headlines are."""
_FORMS_AT_ONCE = 2_000_000
_EMPTY = np.iinfo(np.uint32).max


def originals(forms: csr_array, time: Floats, texts: pl.DataFrame) -> Ints:
    """Return the text that each text is a copy of, or -1. The original is the earliest, and then the longest.

    Args:
        forms: Texts by forms.
        time: Each text's date. A text without one (NaN) is neither a copy nor an original.
        texts: Their `tokens` and `name`.
    """
    group = _copy_groups(forms, ~np.isnan(time))
    names = texts["name"]
    merits = -time, texts["tokens"].to_numpy(), -names.str.len_chars().cast(int).to_numpy(), names.rank(descending=True)
    original = best_in_group(group, *(np.asarray(merit, float) for merit in merits))[group]
    return np.where(original == np.arange(len(group)), -1, original)


def _copy_groups(forms: csr_array, is_dated: Bools) -> Ints:
    sizes = np.diff(forms.indptr)
    keys = scrambled(np.arange(1, forms.shape[1] + 1, dtype=np.uint64))
    hashes = (scrambled(keys ^ keys >> np.uint64(29)) >> np.uint64(33)).astype(np.uint32)
    signatures = np.full((len(sizes), _BINS), _EMPTY, np.uint32)
    for texts in _in_pieces(np.flatnonzero(is_dated), sizes[is_dated]):
        signatures[texts] = _signatures(_hapaxes(forms, texts), hashes)
    first, second = _candidates(signatures)
    is_copy = np.zeros(len(first), bool)
    for pairs in _in_pieces(np.arange(len(first)), sizes[first] + sizes[second]):
        is_copy[pairs] = _are_copies(_hapaxes(forms, first[pairs]), _hapaxes(forms, second[pairs]))
    links = csr_array((is_copy[is_copy], (first[is_copy], second[is_copy])), (len(sizes),) * 2)
    return connected_components(links, directed=False)[1]


def _in_pieces(items: Ints, sizes: Ints) -> list[Ints]:
    """Cut items, given how many forms each has, into runs that take little memory."""
    return np.split(items, run_starts(np.cumsum(sizes, dtype=np.int64) // _FORMS_AT_ONCE)[1:])


def _hapaxes(forms: csr_array, texts: Ints) -> csr_array:
    """Return some texts by forms: 1 where the form occurs once."""
    rows = forms[texts]
    rows.data[rows.data > 1] = 0
    rows.eliminate_zeros()
    return rows


def _are_copies(one: csr_array, other: csr_array) -> Bools:
    """Tell whether shared ≥ n / 2 + 1.5 √n, where n is the larger number of hapaxes.

    That is three binomial standard deviations above one half.
    """
    larger = np.maximum(np.diff(one.indptr), np.diff(other.indptr))
    return np.diff(one.multiply(other).indptr) >= np.maximum(larger / 2 + 1.5 * np.sqrt(larger), _FEWEST_SHARED)


def _signatures(hapaxes: csr_array, of_forms: Ints) -> Ints:
    """Return texts by bins: the smallest hash among the text's hapaxes that fall into each bin."""
    hashes = of_forms[hapaxes.indices]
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
