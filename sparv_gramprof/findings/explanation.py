"""How a word changed: the category and value that moved most, and the numbers behind them."""

import numpy as np
import polars as pl

from sparv_gramprof.core.arrays import Floats, Ints, ratio
from sparv_gramprof.findings.analysis import Analysis
from sparv_gramprof.methods.method import Assessment
from sparv_gramprof.profiles.comparison import Comparison
from sparv_gramprof.stats.effects import before_and_after


def explain(assessment: Assessment) -> pl.DataFrame:
    """Return the assessment's words with their sizes, and with the leading `cell`, its `split` and its numbers."""
    comparison = assessment.comparison
    words = assessment.words.with_columns(
        tokens=comparison.tokens.sum(axis=1), texts=comparison.table.dispersion.texts[:, comparison.periods].sum(axis=1)
    )
    own = assessment.categories.own_leading.rename({"category": "own_category"})
    for more in (assessment.categories.leading, own):
        words = words.join(more, on="word", how="left", maintain_order="left")
    return words


def add_periods(words: pl.DataFrame, analysis: Analysis) -> pl.DataFrame:
    """Add the periods on each side of each word's `split`."""
    return pl.concat(
        rows.join(split_periods(assessment.comparison), on="split", how="left", maintain_order="left")
        for rows, assessment in analysis.by_pair(words)
    )


def split_periods(comparison: Comparison) -> pl.DataFrame:
    """Return each `split` with the names of the periods on its sides."""
    names = comparison.names()
    sides = pl.DataFrame({"split": range(1, len(names)), "before_to": names[:-1], "after_from": names[1:]})
    sides = sides.with_columns(before_from=pl.lit(names[0]), after_to=pl.lit(names[-1]))

    def named(side: str) -> pl.Expr:
        first, last = pl.col(f"{side}_from"), pl.col(f"{side}_to")
        return pl.when(first == last).then(first).otherwise(pl.format("{} to {}", first, last))

    return sides.with_columns(before=named("before"), after=named("after"))


def add_largest_text(words: pl.DataFrame, analysis: Analysis) -> pl.DataFrame:
    """Add the text that has the largest share of a word's tokens on either side of its split, and that share."""
    frames, has_split = [], pl.col("split").is_not_null()
    for rows, assessment in analysis.by_pair(words):
        share, text = _largest_text(
            assessment.comparison, rows["word"].to_numpy(), rows["split"].fill_null(1).to_numpy()
        )
        name = analysis.table.counts.texts["name"].gather(text)
        frames.append(
            rows.with_columns(
                top_text_share=pl.when(has_split).then(pl.Series(share)), top_text=pl.when(has_split).then(name)
            )
        )
    return pl.concat(frames)


def _largest_text(comparison: Comparison, words: Ints, split: Ints) -> tuple[Floats, Ints]:
    top = comparison.table.dispersion.top[words][:, comparison.periods]
    is_before = np.arange(top.shape[1]) < split[:, None]
    word = np.arange(len(split))
    tops = np.stack([top[word, np.where(side, top >> 32, -1).argmax(axis=1)] for side in (is_before, ~is_before)])
    shares = ratio(tops >> 32, before_and_after(comparison.tokens[words], split))
    side = shares.argmax(axis=0)
    return shares[side, word], tops[side, word] & 0xFFFFFFFF
