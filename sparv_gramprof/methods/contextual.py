"""`method: contextual`: a language model scores, dates and tests a word, and its grammar explains the result."""

from dataclasses import replace

import numpy as np
import polars as pl

from sparv_gramprof.config import Options
from sparv_gramprof.core.arrays import Ints
from sparv_gramprof.embeddings.space import Space
from sparv_gramprof.embeddings.usages import is_content
from sparv_gramprof.errors import ConfigError
from sparv_gramprof.methods.measuring import Measured
from sparv_gramprof.methods.method import Assessment, Method
from sparv_gramprof.methods.word_scores import DIVERSITY
from sparv_gramprof.model.counts import Counts
from sparv_gramprof.profiles.comparison import Comparison
from sparv_gramprof.profiles.table import Table
from sparv_gramprof.profiles.vectors import Vectors
from sparv_gramprof.stats.significance.separation import Units, distance

SHIFT = "shift"
UNEXAMINED = "beyond embeddings.words"
"""The reason of a word that the model did not read."""

_MEASURES = {"word": pl.Int64, "meaning_split": pl.Int64} | dict.fromkeys(["score", DIVERSITY, "p"], pl.Float64)


def check(counts: Counts, options: Options) -> None:
    """Refuse options or counts that the method cannot work with."""
    if options.labels != "test":
        raise ConfigError(
            f"sparv_gramprof.labels: 'contextual' judges words by its test, not by '{options.labels}'.",
            hint="Remove `labels`.",
        )
    if counts.tokens is None or not counts.settings["has_sentences"] or options.include:
        raise ConfigError(
            "sparv_gramprof.method: 'contextual' reads sentences, and loaded, imported or included counts have none.",
            hint="Run it on the corpus's own sources, or choose another method.",
        )


def chosen_words(table: Table, options: Options, method: Method, by_grammar: list[Assessment]) -> Ints:
    """Return the targets, or else the strongest findings and the commonest content words, that can be scored."""
    words = table.words.select("lemma", pos="word_class").with_row_index("word")
    words = words.with_columns(tokens=table.tokens[: len(words)].sum(axis=1))
    if options.targets is not None:
        return np.flatnonzero(table.scorable)
    words = words.filter(table.scorable & is_content(words)).filter(pl.col("pos").ne_missing("PROPN"))
    decided = pl.concat(method.criterion.decide(each.words) for each in by_grammar)
    changed = decided.filter(pl.col("status") == "changed", pl.col("word").is_in(words["word"].to_list()))
    findings = changed.sort("score", descending=True, maintain_order=True)["word"].unique(maintain_order=True)
    # Where only some tokens are tagged, as in the DWUG layout, those are the words of interest.
    words = words.sort(pl.col("pos").is_not_null(), "tokens", descending=True, maintain_order=True)
    commonest, most = words["word"].cast(pl.Int64), options.embeddings.words
    return np.sort(pl.concat([findings.head(most // 2), commonest]).unique(maintain_order=True).head(most).to_numpy())


def units_of(usages: pl.DataFrame, comparison: Comparison, options: Options) -> Units:
    """Return the units that some usages of one word come from."""
    design, dates = comparison.table.design, comparison.periods[comparison.is_dateable(options.min_texts)]
    layout = design.period, design.stratum, design.cluster
    return Units(usages["column"].to_numpy(), layout, options.min_texts, options.seed, dates)


def most_shuffles(options: Options, tests: int) -> int:
    """Return enough shuffles for a single word to be a finding among so many tests."""
    return min(max(int(2 * tests / options.alpha), 2000), options.max_permutations)


def assess(
    space: Space, vectors: Vectors, comparison: Comparison, measured: Measured, options: Options, comparisons: int
) -> Assessment:
    """Score and test each word by its usages, and compare its grammar across the same split."""
    found = _measure(space, comparison, options, comparisons)
    split = np.ones(len(comparison.table.tokens), np.int64)
    split[found["word"].to_numpy()] = found["meaning_split"].to_numpy()
    no_drift = np.full(len(vectors.word), np.nan)
    effects = replace(measured.effects, split=split[vectors.word[vectors.starts]], class_shift=no_drift)
    by_grammar = Method.of(options).assess(vectors, comparison, replace(measured, effects=effects))
    words = by_grammar.words.drop("score", "p").join(found, on="word", how="left", maintain_order="left")
    unread = pl.when(pl.col("p").is_null()).then(pl.lit(UNEXAMINED))
    untested = pl.when(pl.col("p").is_nan()).then(pl.lit("in too few units before or after"))
    words = words.with_columns(
        reason=pl.coalesce("reason", unread, untested), own_score=np.nan, own_p=np.nan, is_spelling=False
    )
    words = words.with_columns(pl.col("score").fill_null(np.nan), p=pl.when(pl.col("reason").is_null()).then("p"))
    parts = found.select("word", (pl.col("score") - pl.col(DIVERSITY)).alias(SHIFT), DIVERSITY)
    contributions = parts.unpivot(index="word", variable_name="family", value_name="score")
    # Every word has the same sample of usages, whatever its frequency.
    words = words.with_columns(sample_size=1.0)
    return replace(by_grammar, words=words.with_columns(pl.col("p").fill_null(np.nan)), contributions=contributions)


def _measure(space: Space, comparison: Comparison, options: Options, comparisons: int) -> pl.DataFrame:
    rows, shuffles = [], most_shuffles(options, comparisons * space.usages.rows["word"].n_unique())
    for word, usages, vectors in space.by_word():
        if not comparison.scorable[word]:
            continue
        is_compared = np.isin(usages["period"].to_numpy(), comparison.periods)
        usages, vectors = usages.filter(is_compared), vectors[is_compared]
        if usages["period"].n_unique() < 2:
            continue
        first_after, p = units_of(usages, comparison, options).separation(vectors, shuffles)
        is_before = usages["period"].to_numpy() < first_after
        apart = distance(vectors[is_before], vectors[~is_before])
        rows.append((word, int(np.searchsorted(comparison.periods, first_after)), *apart, p))
    return pl.DataFrame(rows, _MEASURES, orient="row")
