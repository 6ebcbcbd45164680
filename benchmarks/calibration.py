"""How often the default method cries wolf on shuffled dates, and how much of what is planted it finds."""

import argparse
import dataclasses
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
import polars as pl

from benchmarks.harness import ICEPAHC_PATTERN, NOVELS_PATTERN, data_folder, print_table
from benchmarks.planting import choose_plants, count_planted, shuffled
from benchmarks.related_texts import SHAPES, read_works, whole, write_shape, years
from sparv_gramprof import Counts, Options, count, score
from sparv_gramprof.findings.scorer import Scorer

CORPORA = {
    "icepahc": (ICEPAHC_PATTERN, ["1150-1499", "1800-2008"], "century"),
    "sv-novels": (NOVELS_PATTERN, ["1800-1899", "1900-1940"], "decade"),
}
_WORKS, _BREAK = 30, 1850
_IS_FINDING = ~pl.col("status").is_in(["no_evidence", "too_rare"])


def scores_of(counts: Counts, **settings: Any) -> pl.DataFrame:
    """Return the scores of the words that are frequent enough."""
    return Scorer(counts).score(Options.of(settings | {"min_listed": 20}), details=False)["scores"]


def false_alarms(counts: Counts, runs: int, by: str, **settings: Any) -> dict[str, float]:
    """Score a corpus with shuffled dates, and return the rates at which something is found."""
    rows = []
    for seed in range(runs):
        scores = scores_of(
            shuffled(counts, settings.get("path_pattern"), seed, by), date="shuffled", seed=seed, **settings
        )
        rows.append(
            scores.select(
                tested=pl.col("p").count(),
                small_p=(pl.col("p") < 0.05).mean(),
                own_small_p=(pl.col("own_p") < 0.05).mean(),
                trend_small_p=(pl.col("trend_p") < 0.05).mean(),
                no_trend=pl.col("trend").is_null().all(),
                clean=(pl.col("status") != "changed").all(),
                none_absent=~pl.col("status").is_in(["new", "lost"]).any(),
                frequency=pl.corr("score", "tokens", method="spearman"),
            )
        )
    return pl.concat(rows).mean().row(0, named=True)


def power(folder: Path, counts: Counts, periods: int, number: int, seed: int, **settings: Any) -> dict[str, float]:
    """Deal the texts to periods at random, plant shifts, and return the shares found, false and well dated."""
    random = np.random.default_rng(seed)
    period = random.permutation(len(counts.texts)) * periods // len(counts.texts)
    plants = choose_plants(counts, period, number, random)
    with tempfile.TemporaryDirectory() as cache:
        planted = count_planted(folder, counts, period, plants, Options.of(settings), Path(cache), seed)
        scores = scores_of(planted, period_attribute="slice", **settings)
        plain = scores_of(planted, period_attribute="slice", **settings | {"families": ["morphology", "syntax"]})
    # Planting a relation really changes the dependents of the word's heads too. Only without that family is every
    # other discovery a false one.
    plain = plain.filter(pl.col("status") == "changed")
    changed = scores.filter(pl.col("status") == "changed")
    found = changed.join(plants, on=["lemma", "pos"])
    dated = ((found["change_at"].cast(int) - found["at"]).abs() <= 1).mean()
    return {
        "planted": len(plants),
        "found": len(found) / len(plants),
        "unplanted": 1 - len(found) / len(changed),
        "false": len(plain.join(plants, on=["lemma", "pos"], how="anti")) / len(plain),
        "dated": dated,
    }


def default_correlations(data: Path) -> dict[str, float]:
    """Return Spearman's ρ of the default score with each graded gold standard, on the paper's published counts."""
    sets = {language: (language, "graded", (1, 2)) for language in ("english", "german", "latin", "swedish")}
    sets |= {f"russian{n}": ("russian", f"graded{n}", pair) for n, pair in enumerate([(1, 2), (2, 3), (1, 3)], 1)}
    found = {}
    for name, (language, file, pair) in sets.items():
        gold = data / "gold" / language / f"{file}.tsv"
        changes = score(
            count(data / "paper" / "profiles" / language, "profiles_json"),
            periods=[f"corpus{number}" for number in pair],
            targets=[line.split("\t")[0] for line in gold.read_text(encoding="utf-8").splitlines()],
            gold={"graded": gold, "reversed": language == "russian"},
        )
        found[name] = changes["evaluation"].filter(experiment="default", metric="spearman")["value"].item()
    return found


def _null_rows(corpora: dict[str, Counts], runs: int, settings: dict[str, Any]) -> Iterator[list[Any]]:
    for name, counts in corpora.items():
        pattern, two, many = CORPORA[name]
        for periods, by in ((two, "text"), (many, "text"), (two, "author")):
            rates = false_alarms(counts, runs, by, path_pattern=pattern, periods=periods, unit=by, **settings)
            shares = [f"{rates[key]:.1%}" for key in ("small_p", "own_small_p", "trend_small_p")]
            runs_without = [f"{round(rates[key] * runs)} of {runs}" for key in ("clean", "none_absent", "no_trend")]
            label = many if periods == many else "two"
            yield [name, label, by, f"{rates['tested']:,.0f}", *shares, *runs_without, f"{rates['frequency']:+.2f}"]


def _power_rows(corpora: dict[str, Counts], runs: int, settings: dict[str, Any]) -> Iterator[list[Any]]:
    for name, counts in corpora.items():
        for periods in (2, 10):
            results = [power(data_folder() / name, counts, periods, 100, seed, **settings) for seed in range(runs)]
            mean = pl.DataFrame(results).mean().row(0, named=True)
            yield [
                name,
                periods,
                f"{mean['planted']:.0f}",
                *(f"{mean[key]:.0%}" for key in ("found", "unplanted", "false", "dated")),
            ]


def _shape_rows(shapes: list[str], runs: int, plantings: int) -> Iterator[list[Any]]:
    works = read_works(data_folder() / "sv-novels", _WORKS)
    with tempfile.TemporaryDirectory() as scratch:
        write_shape(Path(scratch, "plain"), whole(works, np.random.default_rng(0)))
        plain = count(Path(scratch, "plain"), cache=Path(scratch, "plain-cache"))
        for shape in shapes:
            folder, cache = Path(scratch, shape), Path(scratch, f"{shape}-cache")
            write_shape(folder, SHAPES[shape](works, np.random.default_rng(0)))
            counts, planted = count(folder, cache=cache), []
            for seed in range(plantings):
                is_late = (years(plain, seed) >= _BREAK).astype(int)
                plants = choose_plants(plain, is_late, 100, np.random.default_rng(seed), _WORKS // 3)
                period, own_cache = (years(counts, seed) >= _BREAK).astype(int), Path(f"{cache}{seed}")
                planted.append((plants, count_planted(folder, counts, period, plants, Options.of(), own_cache, seed)))
            for attribute in (None, "author") if shape in ("chapters", "serials") else (None,):
                settings = {"periods": "5 years" if shape == "serials" else "50 years", "min_listed": 20}
                null = [_dated(counts, seed, attribute, settings) for seed in range(runs)]
                found = [
                    len(
                        _dated(each, seed, attribute, settings)[0].filter(_IS_FINDING).join(plants, on=["lemma", "pos"])
                    )
                    / len(plants)
                    for seed, (plants, each) in enumerate(planted)
                ]
                yield [
                    shape,
                    attribute or "none",
                    len(counts.texts),
                    f"{np.mean([units for _, units in null]):.0f}",
                    f"{np.mean([(scores['p'] < 0.05).mean() for scores, _ in null]):.1%}",
                    f"{np.mean([(scores['trend_p'] < 0.05).mean() for scores, _ in null]):.1%}",
                    f"{sum(scores.filter(_IS_FINDING).is_empty() for scores, _ in null)} of {runs}",
                    f"{np.mean(found):.0%}" if found else "",
                ]


def _dated(counts: Counts, seed: int, attribute: str | None, settings: dict[str, Any]) -> tuple[pl.DataFrame, int]:
    """Score a shape with random dates, and perhaps an attribute that names the work. Also count the units."""
    named = {f"@{attribute}": "@origin"} if attribute else {}
    texts = counts.texts.with_columns(pl.Series("@date", years(counts, seed)).cast(pl.String), **named)
    scorer, options = Scorer(dataclasses.replace(counts, texts=texts)), Options.of(settings | {"seed": seed})
    return scorer.score(options, details=False)["scores"], int(scorer.table(options).design.unit.max()) + 1


def main() -> None:
    """Print the tables."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=20, help="shuffles per row")
    parser.add_argument("--plantings", type=int, default=3, help="plantings per row")
    parser.add_argument("--corpora", nargs="+", choices=CORPORA, default=list(CORPORA))
    parser.add_argument("--shapes", nargs="*", choices=SHAPES, default=list(SHAPES), help="corpora of related texts")
    parser.add_argument("--families", nargs="+", help="default: those of the default method")
    arguments = parser.parse_args()
    settings = {"families": arguments.families}
    corpora = {name: count(data_folder() / name, **settings) for name in arguments.corpora}
    if arguments.runs:
        header = ["Corpus", "Periods", "Unit", "Words", "p < .05", "own p < .05", "trend p < .05"]
        header += ["None changed", "None new or lost", "No trend"]
        print_table([*header, "ρ of score and frequency"], _null_rows(corpora, arguments.runs, settings))
    if arguments.plantings:
        print()
        header = [
            "Corpus",
            "Periods",
            "Planted",
            "Found",
            "Not planted",
            "False discoveries",
            "Dated within one period",
        ]
        print_table(header, _power_rows(corpora, arguments.plantings, settings))
    if arguments.shapes and not arguments.families:
        print()
        header = ["Shape", "Attribute", "Texts", "Units", "p < .05", "trend p < .05"]
        header += ["Runs with no finding", "Planted shifts found"]
        print_table(header, _shape_rows(arguments.shapes, arguments.runs, arguments.plantings))
    if not arguments.families:
        print()
        found = default_correlations(data_folder())
        print_table([*found, "mean"], [[f"{rho:.3f}" for rho in (*found.values(), np.mean(list(found.values())))]])


if __name__ == "__main__":
    main()
