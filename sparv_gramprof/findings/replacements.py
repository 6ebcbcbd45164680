"""Likely replacements: a falling and a rising word that do the same work.

Having the same profile is not enough, since most nouns are used much alike. Rivals also *avoid* each other: among texts
of the same time, one that has more of the old word has less of the new one.
"""

import numpy as np
import polars as pl
from scipy.sparse import csr_array
from scipy.special import ndtr

from sparv_gramprof.core.arrays import Floats, Ints, ratio
from sparv_gramprof.core.matrices import grouping
from sparv_gramprof.findings.analysis import Analysis
from sparv_gramprof.methods.trends import unit_counts, unit_sizes
from sparv_gramprof.model.changes import NOT_VOCABULARY
from sparv_gramprof.profiles.comparison import Comparison
from sparv_gramprof.profiles.vectors import Vectors
from sparv_gramprof.stats.significance.false_discoveries import q_values

LARGEST_DISTANCE = 0.2
"""Between the profiles of a pair, on a scale from 0 to 1."""
NEAREST = 3
"""Each word of a pair must be among this many that are most like the other."""
SMALLEST_GAIN = 0.5
"""The part of the old word's loss that the new word must gain."""
_FEWEST_TOKENS, _MOST_IN_CLASS = 100, 1000
_CONTENT_WORDS = ("NOUN", "VERB", "ADJ")
_IS_FALSE_ABSENCE = (pl.col("status") == "artefact") & pl.col("apparent_status").ne_missing("changed")
"""Whatever makes a word seem new or lost also makes its trend. An artefact in the profile does not."""
_PAIRS = pl.Schema({"word": pl.Int64, "successor": pl.Int64, "distance": pl.Float64, "loss": pl.Float64})


def replacements(scores: pl.DataFrame, analysis: Analysis) -> pl.DataFrame:
    """Return each falling `word` that has a likely `successor`, the largest loss first."""
    is_candidate = pl.col("trend").is_not_null() & ~_IS_FALSE_ABSENCE & ~pl.col("word_class").is_in(NOT_VOCABULARY)
    words = scores.filter(is_candidate, pl.col("tokens") >= _FEWEST_TOKENS).sort("tokens", "word", descending=True)
    words = words.filter(pl.int_range(pl.len()).over("word_class") < _MOST_IN_CLASS).sort("word")
    alike = (_alike(each, analysis.all_vectors) for each in words.partition_by("word_class"))
    pairs = pl.concat([_PAIRS.to_frame(), *alike])
    correlation, p = _avoidance(analysis.span, words, pairs) if len(pairs) else np.zeros((2, 0))
    pairs = pairs.with_columns(correlation=correlation, q=q_values(p)).filter(pl.col("q") <= analysis.options.alpha)
    pairs = pairs.sort(-pl.col("loss"), "word", "correlation").unique("word", keep="first", maintain_order=True)
    return pairs.hstack(analysis.table.words.select(replaced_by="lemma", replaced_by_pos="pos")[pairs["successor"]])


def add_replacements(scores: pl.DataFrame, found: pl.DataFrame, analysis: Analysis) -> pl.DataFrame:
    """Add `replaced_by`, and `replaces`: the word with the largest loss, if there are several."""
    successors = found.select(word="successor", replaces=analysis.table.words["lemma"].gather(found["word"]))
    for more in (found.select("word", "replaced_by"), successors.unique("word", keep="first")):
        scores = scores.join(more, on="word", how="left", maintain_order="left")
    return scores


def _alike(words: pl.DataFrame, vectors: Vectors) -> pl.DataFrame:
    """Return the pairs of a falling and a rising word, of one class, that have the same profile and balance."""
    falling, rising = (np.flatnonzero(words["trend"] == trend) for trend in ("falling", "rising"))
    numbers, gain = words["word"].to_numpy(), (words["per_million_after"] - words["per_million_before"]).to_numpy()
    distance = _distances(vectors, numbers)[np.ix_(falling, rising)]
    is_near = np.maximum(*(distance.argsort(axis, kind="stable").argsort(axis) for axis in (0, 1))) < NEAREST
    is_balanced = gain[rising] >= -SMALLEST_GAIN * gain[falling, None]
    old, new = np.nonzero(is_near & is_balanced & (distance <= LARGEST_DISTANCE))
    columns = [numbers[falling[old]], numbers[rising[new]], distance[old, new], -gain[falling[old]]]
    return pl.DataFrame(columns, _PAIRS, orient="col")


def _distances(vectors: Vectors, words: Ints) -> Floats:
    """Return the Hellinger distances between some words' whole profiles: sqrt(1 - Σ sqrt(p * q)) over all values."""
    cells = vectors.cells_of(words)
    counts, row = vectors.by_period[cells].sum(axis=1), np.searchsorted(words, vectors.word[cells])
    shares = counts / np.bincount(row, counts)[row]
    roots = csr_array((np.sqrt(shares), (row, vectors.label[cells])), (len(words), len(vectors.labels)))
    return np.sqrt(np.maximum(1 - (roots @ roots.T).toarray(), 0))


def _avoidance(comparison: Comparison, words: pl.DataFrame, pairs: pl.DataFrame) -> tuple[Floats, Floats]:
    """Return each pair's partial rank correlation r over the units, and the p of so low a value.

    Period and stratum are held constant. So is style for content words, of which so many are used alike that any formal
    one would seem to avoid some colloquial one. A unit's style is how much it favours the other rising `words` over the
    other falling ones. If two words are unrelated, r * sqrt(df) is about standard normal. Where units span several
    periods, df shrinks in proportion.
    """
    group = np.unique(comparison.step * (comparison.stratum.max() + 1) + comparison.stratum, return_inverse=True)[1]
    numbers = words["word"].to_numpy()
    rates = ratio(unit_counts(comparison, numbers), unit_sizes(comparison))
    ranks = pl.Series(rates).arr.to_list().list.eval(pl.element().rank()).list.to_array(len(group)).to_numpy()
    ranks = _normalised(ranks - (ranks @ grouping(group, group.max() + 1).T / np.bincount(group))[:, group])
    old, new = (ranks[np.searchsorted(numbers, pairs[name])] for name in ("word", "successor"))
    style = np.where(words["trend"] == "rising", 1, -1) @ ranks + old - new
    is_content = words["word_class"].is_in(_CONTENT_WORDS).to_numpy()[np.searchsorted(numbers, pairs["word"])]
    style = _normalised(style.round(9)) * is_content[:, None]
    old, new = (_normalised(each - style * (each * style).sum(axis=1, keepdims=True)) for each in (old, new))
    correlation = (old * new).sum(axis=1)
    freedom = max(len(group) - group.max() - 2, 0) * (comparison.cluster.max() + 1) / len(group)
    return correlation, ndtr(correlation * np.sqrt(freedom))


def _normalised(rows: Floats) -> Floats:
    return ratio(rows, np.linalg.norm(rows, axis=1, keepdims=True))
