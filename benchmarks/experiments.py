"""The time of twenty experiments against that of one, as whole runs of `sparv run sparv_gramprof:all`."""

import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from benchmarks.harness import ICEPAHC_PATTERN, NOVELS_PATTERN, Bench, bench, data_folder, print_table

PAPER = {"filter": [0, 1, 2, 5, 10], "distance": ["cosine", "jsd"], "morphology": ["bundles", "categories"]}
"""Twenty variants of the paper's method."""
SAME_TEST = {"filter": [0, 1, 2, 5, 10], "distance": ["cosine", "jsd"], "combine": ["average", "max"]}
"""Twenty variants of the calibrated method that share one permutation test."""
OWN_TESTS = {"seed": list(range(1, 21))}
"""Twenty that share nothing but the counts."""


def cases(data: Path, everything: bool) -> Iterator[tuple[str, Path, str, dict[str, Any], dict[str, list[Any]]]]:
    """Yield a name, the sources, their format, the top-level options and a grid."""
    gold = {task: str(data / "gold" / "latin" / f"{task}.tsv") for task in ("graded", "binary")}
    paper = {"method": "paper"}
    icepahc = {"path_pattern": ICEPAHC_PATTERN, "periods": ["1150-1499", "1800-2008"]}
    novels = {"path_pattern": NOVELS_PATTERN, "periods": ["1800-1899", "1900-1940"]}
    yield "Latin counts, paper, gold", data / "paper/profiles/latin", "profiles_json", paper | {"gold": gold}, PAPER
    yield "IcePaHC, all words, paper", data / "icepahc", "conllu", icepahc | paper, PAPER
    yield "IcePaHC, all words, calibrated, one test", data / "icepahc", "conllu", icepahc, SAME_TEST
    if everything:
        yield "Novels, all words, paper", data / "sv-novels", "conllu", novels | paper, PAPER
        yield "IcePaHC, all words, calibrated, twenty tests", data / "icepahc", "conllu", icepahc, OWN_TESTS


def rows(place: Bench, everything: bool) -> Iterator[list[Any]]:
    """Time each case with nothing cached."""
    for number, (name, source, kind, options, grid) in enumerate(cases(data_folder(), everything)):
        timings = []
        for axes in ({key: values[:1] for key, values in grid.items()}, grid):
            corpus = place.corpus(str(number), source, f"sparv_gramprof:{kind}", **options, experiments={"grid": axes})
            timings.append(place.sparv(corpus))
        one, twenty = timings
        yield [name, one.seconds, twenty.seconds, f"{twenty.seconds / one.seconds:.2f}", f"{twenty.cpu / one.cpu:.2f}"]


def main() -> None:
    """Print the table. `--all` adds the slow cases."""
    with bench() as place:
        place.sparv(place.corpus("warm-up", data_folder() / "paper/profiles/italian", "sparv_gramprof:profiles_json"))
        print_table(["Corpus", "One (s)", "Twenty (s)", "Ratio", "Ratio of CPU time"], rows(place, "--all" in sys.argv))


if __name__ == "__main__":
    main()
