"""How often `method: contextual` cries wolf on shuffled dates, and how many planted senses it finds and dates."""

import dataclasses
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import polars as pl

from benchmarks.contextual import arguments
from benchmarks.harness import NOVELS_PATTERN, data_folder, print_table
from benchmarks.planting import shuffled
from sparv_gramprof import Counts, Options, count
from sparv_gramprof.api.counting import count_sources
from sparv_gramprof.design.attributes import Attributes
from sparv_gramprof.findings.scorer import Scorer
from sparv_gramprof.model.tokens import Batch, Source
from sparv_gramprof.readers.sources import find_sources

# Respelling would move the tokens of a pseudo-word back to the lemma that their form has elsewhere.
SETTINGS = {"method": "contextual", "path_pattern": NOVELS_PATTERN, "periods": "decade", "spelling": False}
_DATES = range(1850, 1921, 10)


def common_words(counts: Counts) -> pl.DataFrame:
    """Return the nouns, verbs and adjectives with 400 to 4,000 tokens, by part of speech and frequency."""
    words = counts.vocabulary().filter(
        pl.col("pos").is_in(["NOUN", "VERB", "ADJ"]), pl.col("tokens").is_between(400, 4000)
    )
    return words.sort("pos", "tokens", "lemma").with_columns(target=pl.format("{}_{}", "lemma", "pos"))


def false_alarms(counts: Counts, words: int, runs: int, embeddings: dict[str, Any]) -> None:
    """Deal the dates out anew, sample and score, and print how often p is small and how often a word is changed."""
    targets = common_words(counts).sample(words, seed=1)["target"].to_list()
    options = Options.of(SETTINGS | {"targets": targets, "date": "shuffled", "embeddings": embeddings})
    rows = []
    for seed in range(runs):
        scores = Scorer(shuffled(counts, NOVELS_PATTERN, seed)).score(options, details=False)["scores"]
        rows.append((scores["p"].count(), (scores["p"] < 0.05).sum(), (scores["status"] == "changed").any()))
    tests, small, alarms = np.array(rows).T
    error = 1.96 * np.std(small / tests, ddof=1) / np.sqrt(runs)
    rate = f"{small.sum() / tests.sum():.1%} ± {error:.1%}"
    print_table(
        ["Shuffles", "Tests", "p < .05", "Shuffles with a changed word"], [[runs, tests.sum(), rate, alarms.sum()]]
    )


def pseudo_words(counts: Counts, cache: Path, words: int, seed: int, embeddings: dict[str, Any]) -> pl.DataFrame:
    """From a random date, give each of some words the tokens of the next one in frequency. Return what was found."""
    common = common_words(counts)
    pairs = common.with_columns(donor=pl.col("lemma").shift(-1).over("pos")).gather_every(2).drop_nulls("donor")
    pairs = pairs.sample(words, seed=seed).with_columns(date=np.random.default_rng(seed).choice(_DATES, words))
    options = Options.of(SETTINGS | {"targets": pairs["target"].to_list(), "embeddings": embeddings, "examples": 5})
    dates = Attributes(counts.texts, options).get("date", "date").cast(int)
    year = dict(zip(counts.texts["source"], dates, strict=True))
    sources = [
        dataclasses.replace(
            source,
            version=f"mixed {words} {seed}",
            read=partial(_mixed, source, pairs.filter(pl.col("date") <= year[source.name])),
        )
        for source in find_sources(data_folder() / "sv-novels", "conllu", options)
    ]
    changes = Scorer(count_sources(sources, options, cache, lambda done, total: None)[0]).score(options)
    # A sense is the planted one if most of its typical sentences have a form of the donor.
    forms = pl.concat(
        pl.DataFrame({name: shard.column(name).decoded() for name in ("lemma", "form")}).unique()
        for shard in counts.shards()
    )
    forms = forms.unique().select(donor="lemma", word="form", is_planted=True)
    examples = changes["sense_examples"].join(pairs, on=["lemma", "pos"]).join(forms, on=["donor", "word"], how="left")
    sense = ["lemma", "pos", "sense"]
    planted = (
        examples.group_by(sense).agg(pl.col("is_planted").fill_null(False).mean()).filter(pl.col("is_planted") > 0.5)
    )
    found = changes["senses"].unique(sense).join(planted, on=sense).filter(pl.col("trend").is_in(["new", "rising"]))
    found = found.sort("trend", "sense").unique(["lemma", "pos"], keep="first")
    pairs = pairs.join(changes["scores"].select("target", "status"), on="target")
    return pairs.join(found, on=["lemma", "pos"], how="left").with_columns(seed=seed)


def _mixed(source: Source, pairs: pl.DataFrame) -> Iterator[Batch]:
    hosts = pairs.select("pos", host="lemma", lemma="donor")
    for batch in source.read():
        tokens = batch.tokens.join(hosts, on=["lemma", "pos"], how="left", maintain_order="left")
        yield dataclasses.replace(batch, tokens=tokens.with_columns(lemma=pl.coalesce("host", "lemma")).drop("host"))


def main() -> None:
    """Run the part that the command line names."""
    given, embeddings = arguments(__doc__, "shuffled", "planted")
    counts = count(data_folder() / "sv-novels", cache=given.cache / "novels", **SETTINGS)
    if given.part == "shuffled":
        false_alarms(counts, given.words, given.seeds, embeddings)
        return
    found = pl.concat(
        pseudo_words(counts, given.cache / "mixed", given.words, seed, embeddings) for seed in range(1, given.seeds + 1)
    )
    print_table(*_listed(found.select("seed", "lemma", "donor", "date", "status", "trend", "change_at")))
    is_new, is_dated = (
        pl.col("trend") == "new",
        (pl.col("change_at").str.head(4).cast(int) - pl.col("date")).abs() <= 10,
    )
    totals = found.group_by("seed", maintain_order=True).agg(
        pl.len().alias("Pseudo-words"),
        (pl.col("status") == "changed").sum().alias("Changed"),
        is_new.sum().alias("With the planted sense as new"),
        (is_new & is_dated).sum().alias("And dated within a decade"),
        is_dated.sum().alias("The same, new or rising"),
    )
    print_table(*_listed(totals))


def _listed(table: pl.DataFrame) -> tuple[list[str], list[tuple[Any, ...]]]:
    return table.columns, table.rows()


if __name__ == "__main__":
    main()
