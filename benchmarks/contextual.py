"""How well `method: contextual` ranks words by their change of meaning, and how fast it reads usages."""

import argparse
import time
from pathlib import Path
from typing import Any

import numpy as np
import polars as pl

from benchmarks.harness import data_folder, print_table
from benchmarks.semantic import PERIODS, RESAMPLES, SETS, with_interval
from sparv_gramprof import Options, count
from sparv_gramprof.core.arrays import Floats
from sparv_gramprof.embeddings.cache import locate
from sparv_gramprof.embeddings.space import Space, embed
from sparv_gramprof.embeddings.usages import sample_usages
from sparv_gramprof.evaluation.metrics import spearman
from sparv_gramprof.findings.scorer import Scorer
from sparv_gramprof.stats.significance.separation import distance

_HALVINGS, _TIMED = 10, 512


def prepared(name: str, cache: Path, **settings: Any) -> tuple[Scorer, Options, Floats]:
    """Return a set's scorer, its options, and the gold score of each target."""
    gold = pl.read_csv(data_folder() / "gold" / name / "graded.tsv", separator="\t", has_header=False)
    settings |= PERIODS | {"targets": gold[:, 0].to_list(), "method": "contextual"}
    counts = count(data_folder() / "usages" / name, cache=cache / name, **settings)
    return Scorer(counts), Options.of(settings), gold[:, 1].to_numpy()


def correlations(name: str, cache: Path, **settings: Any) -> tuple[dict[str, Floats], Floats]:
    """Return ρ of the score and of its parts, then on bootstrap samples of the words; and ρ on halves of the usages."""
    scorer, options, gold = prepared(name, cache, **settings)
    changes, table = scorer.score(options, details=False), scorer.table(options)
    parts = changes["contributions"].pivot("family", index=["lemma", "pos"], values="score")
    scores = changes["scores"].join(parts, on=["lemma", "pos"], how="left", nulls_equal=True)
    scores = table.words.select("target").join(scores, on="target", how="left", maintain_order="left")
    random = np.random.default_rng(SETS.index(name))
    weights = np.vstack([np.ones(len(gold)), random.multinomial(len(gold), [1 / len(gold)] * len(gold), RESAMPLES)])
    rho = {
        part: spearman(scores[part].fill_null(0).to_numpy(), gold, weights) for part in ("score", "shift", "diversity")
    }
    space = embed(table, np.flatnonzero(table.scorable), options.embeddings, None)
    halves = [half for _ in range(_HALVINGS) for half in _halved(space, len(gold), random)]
    return rho, np.array([spearman(half, gold, weights[:1])[0] for half in halves])


def _halved(space: Space, words: int, random: np.random.Generator) -> Floats:
    """Deal each word's usages out to two samples, and return the scores that each gives."""
    scores = np.zeros((2, words))
    for word, usages, vectors in space.by_word():
        sides = [random.permutation(vectors[usages["period"].to_numpy() == period]) for period in (0, 1)]
        scores[:, word] = [distance(*(side[half::2] for side in sides)).total for half in (0, 1)]
    return scores


def ranking(cache: Path, seeds: int, embeddings: dict[str, Any]) -> None:
    """Print Spearman's ρ with 95% intervals, for each sample of usages."""
    for seed in range(1, seeds + 1):
        by_set, halves = zip(
            *(correlations(name, cache, seed=seed, embeddings=embeddings) for name in SETS), strict=True
        )
        rho = {part: np.stack([each[part] for each in by_set]) for part in by_set[0]}
        rows = [[part, *map(with_interval, [*each, each.mean(axis=0)])] for part, each in rho.items()]
        ranges = (f"{each.mean():.2f} ({each.min():.2f} to {each.max():.2f})" for each in [*halves, np.mean(halves, 0)])
        print_table([f"Seed {seed}", *SETS, "Mean"], [*rows, ["score, half of the usages (range)", *ranges]])


def speed(cache: Path, embeddings: dict[str, Any]) -> None:
    """Print the CPU time of the encoder, and of plain Transformers on the same usages. Loading is not timed."""
    import torch
    import transformers

    from sparv_gramprof.embeddings import encoder

    scorer, options, gold = prepared("english", cache, embeddings=embeddings)
    rows = sample_usages(scorer.table(options), np.arange(len(gold)), 20).rows.sample(_TIMED, seed=1)
    usages = [encoder.Usage(*row) for row in rows.select(encoder.Usage._fields).rows()]
    source = locate(options.embeddings.model)[0]
    ours = encoder.Encoder(options.embeddings, source)
    tokenizer, model = (
        transformers.AutoTokenizer.from_pretrained(**source),
        transformers.AutoModel.from_pretrained(**source),
    )

    def plainly(some: list[encoder.Usage], size: int) -> Floats:
        vectors = []
        for first in range(0, len(some), size):
            prompts = [ours.prompt(usage) for usage in some[first : first + size]]
            inputs = tokenizer([each.text for each in prompts], padding=True, return_tensors="pt")
            with torch.inference_mode():
                states = model(**inputs, output_hidden_states=True).hidden_states[ours.layer]
            for row, (_, start, end) in enumerate(prompts):
                last = inputs.char_to_token(row, end - 1)
                vectors.append(states[row, inputs.char_to_token(row, start) : last + 1].mean(dim=0).numpy())
        return np.array(vectors)

    def timed(function: Any, *arguments: Any) -> tuple[Floats, float]:
        start, vectors = time.process_time(), function(*arguments)
        return vectors, 1000 * (time.process_time() - start) / len(vectors)

    ours.encode(usages[:8])
    plainly(usages[:2], 1)
    vectors, cost = timed(ours.encode, usages)
    table = [["gramprof", cost, "", ""]]
    for label, size in (("Transformers, one at a time", 1), ("Transformers, batches of 32", 32)):
        plain, plain_cost = timed(plainly, usages[:64], size)
        cosines = (plain * vectors[:64]).sum(1) / np.linalg.norm(plain, axis=1) / np.linalg.norm(vectors[:64], axis=1)
        table.append([label, plain_cost, plain_cost / cost, f"{np.median(cosines):.5f}"])
    print_table(["Encoder", "CPU ms per usage", "Times as long", "Median cosine with ours"], table)


def arguments(description: str | None, *parts: str) -> tuple[argparse.Namespace, dict[str, Any]]:
    """Read the command line of a benchmark that uses a language model. Return it, and the options `embeddings`."""
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("part", choices=parts)
    parser.add_argument("cache", type=Path, help="a folder that keeps the vectors between runs")
    parser.add_argument("--seeds", type=int, default=1)
    parser.add_argument("--words", type=int, default=20, help="for the benchmarks on the novels")
    parser.add_argument("--model")
    parser.add_argument("--usages", type=int)
    given = parser.parse_args()
    return given, {"model": given.model, "usages": given.usages}


def main() -> None:
    """Run the part that the command line names."""
    given, embeddings = arguments(__doc__, "ranking", "speed")
    if given.part == "ranking":
        ranking(given.cache, given.seeds, embeddings)
    else:
        speed(given.cache, embeddings)


if __name__ == "__main__":
    main()
