"""Time and memory at ten times the size, on synthetic corpora, and what loading the plugin costs."""

import subprocess
import sys
from collections.abc import Iterator
from typing import Any

from benchmarks.harness import Bench, bench, print_table
from sparv_gramprof import count
from sparv_gramprof.synthetic import write_corpus

_IMPORT = (
    "import time, sparv.api; t = time.perf_counter(); import sparv_gramprof.plugin; print(time.perf_counter() - t)"
)


def _rows(work: Bench) -> Iterator[list[Any]]:
    sizes = {"usual": (240, 1000), "tokens": (240, 10_000), "texts": (2400, 100)}
    for name, (texts, length) in sizes.items():
        write_corpus(work.folder / name, texts=texts, length=length, files=10, rare=0.5)
    words = count(work.folder / "usual").vocabulary().sort("tokens", "lemma", descending=True)["lemma"]
    usual, two = work.folder / "usual", {"periods": "century"}
    cases = {
        "Tokens: 2M, 20M": ((usual, two), (work.folder / "tokens", two)),
        "Texts: 240, 2,400": ((usual, two), (work.folder / "texts", two)),
        "Periods: 12, 120": ((usual, {"periods": "decade"}), (usual, {"periods": "year"})),
        "Targets: 500, 5,000": [(usual, two | {"targets": words.head(n).to_list()}) for n in (500, 5000)],
    }
    for case, runs in cases.items():
        small, large = (work.sparv(work.corpus("corpus", source, **options)) for source, options in runs)
        memory = (f"{timing.megabytes:,.0f}" for timing in (small, large))
        yield [case, small.seconds, large.seconds, large.seconds / small.seconds, *memory]


def main() -> None:
    """Print the table and the import time."""
    with bench() as work:
        print_table(["Size", "Seconds", "At ten times", "Ratio", "MB", "At ten times"], _rows(work))
    times = sorted(float(subprocess.check_output([sys.executable, "-c", _IMPORT])) for _ in range(9))
    print(f"\nImporting the plugin after Sparv: {times[4] * 1000:.0f} ms (median of 9)")


if __name__ == "__main__":
    main()
