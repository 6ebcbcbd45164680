"""How little the fillers before and after have in common, in samples of equal size.

Draw `SAMPLE` of a word's fillers from before and as many from after, whatever their slots, and pair off equal words.
With m pairs expected, the distance is 1 - log(1 + m) / log(1 + `SAMPLE`). The expectation follows exactly from the
hypergeometric distribution, so nothing is drawn.
"""

from collections.abc import Iterator

import numpy as np

from sparv_gramprof.core.arrays import Floats, Ints, ratio, run_starts

SAMPLE = 50
_USUAL_SHARE = 0.08
"""About this share of a sample finds a partner for a typical content word. It stands in for missing draws."""
_CELLS_AT_ONCE = 20_000


def mismatch(word: Ints, counts: Floats, totals: Floats) -> tuple[Floats, Floats]:
    """Return each word's distance from 0 to 1, and the part of it that the word would have without any change.

    Args:
        word: Each cell's word. A cell is one filler of one word.
        counts: Before and after, by cells.
        totals: Before and after, by words. It includes the fillers that are too rare to have a cell.
    """
    words, drawn = totals.shape[1], np.minimum(totals, SAMPLE)
    shared = counts.min(axis=0) > 0
    found = np.zeros((2, words))
    for of, x, times in _distinct(word[shared], counts[:, shared]):
        found[0] += np.bincount(of, times * _pairs_apart(x, totals[:, of], drawn[:, of]), words)
    for of, x, times in _distinct(word, counts.sum(axis=0, keepdims=True)):
        found[1] += np.bincount(of, times * _pairs_mixed(x[0], totals[:, of].sum(axis=0), drawn[:, of]), words)
    distance, unchanged = (totals.min(axis=0) > 0) * (1 - np.log1p(_full_size(found, drawn)) / np.log1p(SAMPLE))
    return distance, np.minimum(unchanged, distance)


def _distinct(word: Ints, counts: Floats) -> Iterator[tuple[Ints, Floats, Ints]]:
    """Yield the cells that differ in word or counts, a few at a time, with the number that each stands for."""
    order = np.lexsort((*counts, word))
    starts = run_starts(word[order], *counts[:, order])
    cells, times = order[starts], np.diff(starts, append=len(word))
    for start in range(0, len(cells), _CELLS_AT_ONCE):
        part = slice(start, start + _CELLS_AT_ONCE)
        yield word[cells[part]], counts[:, cells[part]], times[part]


def _pairs_apart(counts: Floats, totals: Floats, drawn: Floats) -> Floats:
    """Return the expected smaller of a filler's two counts in the samples."""
    at_least = [_at_least(_hypergeometric(*side)) for side in zip(counts, totals, drawn, strict=True)]
    return (at_least[0] * at_least[1]).sum(axis=1)


def _pairs_mixed(count: Floats, total: Floats, drawn: Floats) -> Floats:
    """Return the same, had the word's fillers been shuffled between the sides."""
    first = _hypergeometric(count, total, drawn[0])
    pairs = np.zeros(len(count))
    for k in range(1, SAMPLE + 1):
        rows = np.flatnonzero(first[:, k] > 1e-9)
        second = _hypergeometric(count[rows] - k, (total - drawn[0])[rows], drawn[1, rows])
        pairs[rows] += first[rows, k] * (second @ np.minimum(np.arange(SAMPLE + 1), k))
    return pairs


def _hypergeometric(count: Floats, total: Floats, drawn: Floats) -> Floats:
    """Return cells by 0 to `SAMPLE`: the chance of drawing the filler so many times."""
    from scipy.special import gammaln

    def log_choose(n: Floats, k: Floats) -> Floats:
        return gammaln(n + 1) - gammaln(k + 1) - gammaln(n - k + 1)

    times = np.arange(SAMPLE + 1)
    row, k = np.nonzero((times <= np.minimum(count, drawn)[:, None]) & (times >= (drawn + count - total)[:, None]))
    chances = np.zeros((len(count), SAMPLE + 1))
    ways = log_choose(count[row], k.astype(float)) + log_choose((total - count)[row], drawn[row] - k)
    chances[row, k] = np.exp(ways - log_choose(total, drawn)[row])
    return chances


def _at_least(chances: Floats) -> Floats:
    return np.cumsum(chances[:, :0:-1], axis=1)


def _full_size(pairs: Floats, drawn: Floats) -> Floats:
    """Return the pairs to expect of full samples, for words that have too few fillers to fill them."""
    smaller, larger = drawn.min(axis=0), drawn.max(axis=0)
    # A filler's odds of finding a partner grow with the size of the other sample.
    gain = ratio(SAMPLE, larger)
    share = ratio(pairs, smaller)
    share = ratio(share * gain, 1 + share * (gain - 1))
    return smaller * share + (SAMPLE - smaller) * _USUAL_SHARE
