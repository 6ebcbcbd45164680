"""How well each method ranks words by their change of meaning, against human judgements."""

import numpy as np
import polars as pl

from benchmarks.harness import data_folder, print_table
from sparv_gramprof import Options, count
from sparv_gramprof.core.arrays import Floats
from sparv_gramprof.evaluation.metrics import spearman
from sparv_gramprof.findings.scorer import Scorer

SETS = ("english", "swedish", "norwegian1")
PERIODS = {"path_pattern": r"^(?P<period>corpus\d)", "period_attribute": "period"}
SETTINGS = {
    "`paper`": {"method": "paper"},
    "`calibrated`": {},
    "`slots`": {"method": "slots"},
    "`semantic`": {"method": "semantic"},
    "`semantic`, fillers alone": {"method": "semantic", "families": ["filler"]},
    "`semantic`, function words alone": {"method": "semantic", "families": ["function"]},
    "`semantic` with morphology": {"method": "semantic", "families": ["morphology", "function", "filler"]},
}
RESAMPLES = 5000


def correlations(name: str, seed: int) -> dict[str, Floats]:
    """Return each setting's ρ on a set, and then on bootstrap samples of its words, which all settings share."""
    gold = pl.read_csv(data_folder() / "gold" / name / "graded.tsv", separator="\t", has_header=False)
    gold.columns = ["target", "gold"]
    settings = PERIODS | {"targets": gold["target"].to_list()}
    families = ["morphology", "syntax", "dependent", "function", "filler"]
    scorer = Scorer(count(data_folder() / "usages" / name, families=families, **settings))
    results = {label: scorer.score(Options.of(settings | more), details=False) for label, more in SETTINGS.items()}
    scores = {label: result["scores"] for label, result in results.items()}
    change = results["`semantic`"]["contributions"].filter(pl.col("family") != "diversity")
    scores["`semantic` less its diversity"] = (
        scores["`semantic`"].select("lemma", "target").join(change.group_by("lemma").agg(pl.sum("score")), on="lemma")
    )
    drawn = np.random.default_rng(seed).multinomial(len(gold), np.full(len(gold), 1 / len(gold)), RESAMPLES)
    weights = np.vstack([np.ones(len(gold)), drawn])
    return {
        label: spearman(
            gold.join(table, on="target", how="left", maintain_order="left")["score"].fill_null(0).to_numpy(),
            gold["gold"].to_numpy(),
            weights,
        )
        for label, table in scores.items()
    }


def with_interval(samples: Floats) -> str:
    """Write the first of some values, with the 95% interval of the others."""
    low, high = np.nanquantile(samples[1:], [0.025, 0.975])
    return f"{samples[0]:.2f} ({low:.2f}, {high:.2f})"


def main() -> None:
    """Print Spearman's ρ with 95% intervals, and what choosing a setting on the other languages gives."""
    by_set = [correlations(name, seed) for seed, name in enumerate(SETS)]
    rho = {label: np.stack([each[label] for each in by_set]) for label in by_set[0]}
    rows = (
        [label, *map(with_interval, [*each, each.mean(axis=0), (each - rho["`paper`"]).mean(axis=0)])]
        for label, each in rho.items()
    )
    print_table(["Setting", *SETS, "Mean", "Mean less `paper`"], rows)
    chosen = [max(rho, key=lambda label: np.delete(rho[label][:, 0], held).sum()) for held in range(len(SETS))]
    held_out = [rho[label][held, 0] for held, label in enumerate(chosen)]
    print()
    rows = [*zip(SETS, chosen, held_out, strict=True), ("Mean", "", np.mean(held_out))]
    print_table(["Left out", "Best of these on the other two", "ρ"], ([*row[:2], f"{row[2]:.2f}"] for row in rows))


if __name__ == "__main__":
    main()
