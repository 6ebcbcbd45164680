"""Shuffling the dates of a corpus, and planting changes in its tokens."""

import dataclasses
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

import numpy as np
import polars as pl

from sparv_gramprof.api.counting import count_sources
from sparv_gramprof.config import Options
from sparv_gramprof.design.attributes import Attributes
from sparv_gramprof.findings.scorer import Scorer
from sparv_gramprof.model.counts import Counts
from sparv_gramprof.model.tokens import Batch, Source
from sparv_gramprof.readers.sources import find_sources

SHIFT = 0.25


def shuffled(counts: Counts, pattern: str | None, seed: int, by: str = "text") -> Counts:
    """Return counts whose attribute `shuffled` has the dates dealt out anew among texts, or among authors."""
    attributes = Attributes(counts.texts, Options(path_pattern=pattern))
    texts = pl.DataFrame({"unit": attributes.get(by, "unit"), "date": attributes.get("date", "date")})
    units = texts.unique("unit", keep="first", maintain_order=True).with_columns(pl.col("date").shuffle(seed))
    dates = texts.select("unit").join(units, on="unit", maintain_order="left")["date"]
    return dataclasses.replace(counts, texts=counts.texts.with_columns(dates.alias("@shuffled")))


def with_periods(counts: Counts, period: np.ndarray) -> Counts:
    """Return counts whose texts have the attribute `slice`."""
    return dataclasses.replace(counts, texts=counts.texts.with_columns(pl.Series("@slice", period).cast(pl.String)))


def choose_plants(
    counts: Counts, period: np.ndarray, number: int, random: np.random.Generator, texts: int = 20
) -> pl.DataFrame:
    """Choose words with 200 tokens in enough texts on both sides of a random break, and a value to give way."""
    settings = {"period_attribute": "slice", "labels": "top", "distance": "cosine", "examples": 0, "min_listed": 400}
    changes = Scorer(with_periods(counts, period)).score(Options.of(settings | {"families": ["morphology", "syntax"]}))
    word, periods = ["lemma", "pos"], int(period.max()) + 1
    frequencies = changes["frequencies"].with_columns(pl.col("period").cast(int))
    words = frequencies.select(word).unique(maintain_order=True)
    first = 1 if periods < 5 else 2
    words = words.with_columns(at=random.integers(first, periods - first + 1, len(words)))
    sides = (
        frequencies.join(words, on=word).group_by(*word, pl.col("period") < pl.col("at")).agg(pl.sum("count", "texts"))
    )
    sides = sides.group_by(word).agg(pl.min("count", "texts"), tokens=pl.sum("count"))
    words = words.join(sides.filter(pl.col("count") >= 200, pl.col("texts") >= texts), on=word).drop("count", "texts")
    values = changes["profiles"].group_by(*word, "category", "value")
    values = values.agg(pl.sum("count")).sort("count", "value", descending=True).group_by(*word, "category")
    values = values.agg(
        old=pl.first("value"), new=pl.col("value").slice(1).first(), top=pl.first("count"), total=pl.sum("count")
    )
    values = values.join(words, on=word).drop_nulls("new").with_columns(chance=SHIFT * pl.col("total") / pl.col("top"))
    values = values.filter(pl.col("total") >= 0.8 * pl.col("tokens"), pl.col("chance") <= 1).sort(*word, "category")
    return values[random.permutation(len(values))].unique(word, keep="first", maintain_order=True).head(number)


def count_planted(
    folder: Path,
    counts: Counts,
    period: np.ndarray,
    plants: pl.DataFrame,
    options: Options,
    cache: Path,
    seed: int,
    then: Callable[[Source], Source] | None = None,
) -> Counts:
    """Count a corpus again, changing the planted words' tokens from their break on. `period` is that of each text.

    `then` can change each source further.
    """
    files = counts.texts["source"].to_numpy()
    sources = [
        dataclasses.replace(
            source,
            version=f"planted {seed} {period.max()}",
            read=partial(_planted, source, period[files == source.name], plants, [seed, number]),
        )
        for number, source in enumerate(find_sources(folder, "conllu", options))
    ]
    sources = list(map(then, sources)) if then else sources
    return with_periods(count_sources(sources, options, cache, lambda done, total: None)[0], period)


def _planted(source: Source, period: np.ndarray, plants: pl.DataFrame, seed: list[int]) -> Iterator[Batch]:
    random = np.random.default_rng(seed)
    for batch in source.read():
        tokens = batch.tokens.join(plants, on=["lemma", "pos"], how="left", maintain_order="left")
        now = pl.Series(period[batch.sentences["text"].gather(tokens["sentence"]).to_numpy()])
        hit = ((pl.Series(random.random(len(tokens))) < pl.col("chance")) & (now >= pl.col("at"))).fill_null(False)
        old, new = (pl.format("{}={}", "category", name) for name in ("old", "new"))
        features = pl.col("feats").str.split("|")
        feats = features.list.set_difference(pl.concat_list(old)).list.concat(new).list.join("|")
        is_relation = pl.col("category") == "deprel"
        tokens = tokens.with_columns(
            deprel=pl.when(hit & is_relation & (pl.col("deprel") == pl.col("old"))).then("new").otherwise("deprel"),
            feats=pl.when(hit & ~is_relation & features.list.contains(old)).then(feats).otherwise("feats"),
        )
        yield dataclasses.replace(batch, tokens=tokens.select(batch.tokens.columns))
