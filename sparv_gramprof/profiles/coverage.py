"""How much text and annotation each period has."""

import numpy as np
import polars as pl

from sparv_gramprof.core.arrays import ratio
from sparv_gramprof.core.matrices import grouping
from sparv_gramprof.design.timeline import COPY, NOT_SELECTED
from sparv_gramprof.model.counts import TEXT_SIZES
from sparv_gramprof.model.tokens import WHOLE_TAG
from sparv_gramprof.profiles.table import Table
from sparv_gramprof.profiles.vectors import Vectors

_JUMP_FACTOR, _JUMP_FLOOR, _JUMP_POINTS, _JUMP_ERRORS = 2, 0.01, 0.25, 3


def period_sizes(table: Table) -> pl.DataFrame:
    """Return each period's size, and the shares of its annotated tokens that have a lemma, features and a parse."""
    texts = table.counts.texts.select(TEXT_SIZES).with_columns(texts=(pl.col("tokens") > 0).cast(pl.Int64))
    sums = grouping(table.design.timeline.period, len(table.periods)) @ texts.to_numpy()
    read = pl.col("tokens") - pl.col("skipped")
    return pl.DataFrame(sums, texts.columns, orient="row").with_columns(
        period=pl.Series(table.periods),
        units=table.design.units,
        lemma_coverage=pl.col("with_lemma") / read,
        feature_coverage=pl.col("with_features") / read,
        parse_coverage=pl.col("with_parse") / read,
    )


def category_presence(vectors: Vectors) -> pl.DataFrame:
    """Return each category's observations per token in each period, and where that jumps from the period before.

    A jump is a doubling or halving that involves at least 1% of all tokens, or a move by 25 points. A period
    of a few sentences makes none, since chance alone would.
    """
    table = vectors.table
    tokens = table.tokens[len(table.words) :].sum(axis=0)
    filled = np.flatnonzero(tokens)
    cells = np.flatnonzero(vectors.word >= len(table.words))
    names = vectors.labels["category"].unique(maintain_order=True)
    category = vectors.labels["category"].rle_id().to_numpy().astype(np.int64)[vectors.label[cells]]
    shares = ratio((grouping(category, len(names)) @ vectors.by_period[cells]).toarray(), tokens)[:, filled]
    earlier = np.column_stack([shares[:, :1], shares[:, :-1]])
    low, high = np.minimum(shares, earlier), np.maximum(shares, earlier)
    jump = ((high >= _JUMP_FACTOR * low) & (high >= _JUMP_FLOOR)) | (high - low >= _JUMP_POINTS)
    sizes = tokens[filled]
    jump &= high - low >= _JUMP_ERRORS * np.sqrt(high / np.minimum(sizes, np.append(sizes[:1], sizes[:-1])))
    return pl.DataFrame(
        {
            "period": pl.Series(table.periods).gather(np.tile(filled, len(names))),
            "category": names.gather(np.repeat(np.arange(len(names)), len(filled))),
            "share": shares.reshape(-1),
            "jump": jump.reshape(-1),
        }
    )


def left_out(table: Table) -> pl.DataFrame:
    """Return the texts without a period, and the files without tokens."""
    texts = table.counts.texts.select(file="source", text="name", tokens="tokens", reason=table.design.timeline.reason)
    empty = pl.DataFrame({"file": pl.Series(table.counts.sources, dtype=pl.String)})
    empty = empty.join(texts, on="file", how="anti", maintain_order="left")
    empty = empty.with_columns(tokens=pl.lit(0, pl.Int64), reason=pl.lit("no tokens"))
    return pl.concat([texts.drop_nulls("reason"), empty], how="diagonal")


def copies(table: Table) -> pl.DataFrame:
    """Return the texts that were left out as copies, each with the text that stands for it."""
    texts, original = table.counts.texts, table.design.timeline.original
    kept = texts[original[original >= 0]].select(original_file="source", original_text="name")
    return texts.filter(original >= 0).select(file="source", text="name").hstack(kept)


def coverage_notes(
    sizes: pl.DataFrame, presence: pl.DataFrame, omitted: pl.DataFrame, lemma_attribute: str
) -> list[str]:
    """Say what the user did not ask to leave out, and which annotation is missing or uneven."""
    notes = []
    for (reason,), texts in omitted.group_by("reason", maintain_order=True):
        if reason != NOT_SELECTED:
            names = texts["text"].fill_null(texts["file"])
            notes.append(
                f"Left out ({reason}): {len(texts):,} text{'s' * (len(texts) > 1)} with {texts['tokens'].sum():,} "
                f"tokens: {', '.join(names.head(5))}{', …' * (len(names) > 5)}. "
                f"See {'copies' if reason == COPY else 'left_out'}.tsv."
            )
    parsed, tagged = sizes["with_parse"].sum(), sizes["with_features"].sum()
    if not (parsed and tagged):
        lacks = "morphological features" if parsed else "dependency parse"
        rest = "syntax" if parsed else "morphology" if tagged else None
        notes.append(
            f"The corpus has no {lacks}, so profiles hold {rest} alone."
            if rest
            else "The corpus has neither morphological features nor a dependency parse, so there is little to profile."
        )
    if WHOLE_TAG in presence["category"]:
        notes.append(
            f"Some tags are of an unknown tagset or syntax, and could not be split into features. Each is one value of "
            f"the category '{WHOLE_TAG}': see profiles.tsv. The manual's page on tagsets lists those that are known."
        )
    if not sizes["with_lemma"].sum():
        lacks = "lemmas" if lemma_attribute == "lemma" else f"values for '{lemma_attribute}'"
        notes.append(f"The corpus has no {lacks}, so word forms stand in for them.")
    if len(jumps := presence.filter("jump").unique("category", keep="first", maintain_order=True)):
        where = ", ".join(
            f"{category} at {period}" for period, category in jumps.select("period", "category").head(8).rows()
        )
        notes.append(
            f"The share of tokens that carry a category jumps ({where}). Check the annotation: see coverage.tsv."
        )
    return notes
