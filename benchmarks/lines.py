"""How long `gramprof explore` takes to give a page of lines, on copies of the Swedish novels."""

import argparse
import statistics
import time
from collections.abc import Iterator
from typing import Any

from benchmarks.harness import bench, print_table
from benchmarks.inputs import Novels
from sparv_gramprof.api.runs import open_run
from sparv_gramprof.concordances.concordance import Concordance
from sparv_gramprof.concordances.request import Matches, Request, Search, Where, Words
from sparv_gramprof.explorer.app import PAGE_SIZE

SETTINGS = {
    "periods": "decade",
    "copies": "keep",
    "unit": "text",
    "max_permutations": 1000,
    "variables": {"negation": {"variants": {"inte": "inte", "older": ["icke", "ej"]}}},
}
_ARM, _AND, _DECADE = (("arm", "NOUN"),), (("och", "CCONJ"),), Where(period="1890-1899")
REQUESTS = {
    "A dot: *arm*, `Definite=Def`, one decade": Request(Words(_ARM, value="Definite=Def"), _DECADE),
    "A dot: *arm*, `dependent=amod`, one decade": Request(Words(_ARM, value="dependent=amod"), _DECADE),
    "A dot: all nouns, `Number=Plur`, one decade": Request(Words(None, "NOUN", "Number=Plur"), _DECADE),
    "A variant of a variable, one decade": Request(Matches("negation", "older"), _DECADE),
    "All of *arm*": Request(Words(_ARM)),
    "All of *och*": Request(Words(_AND)),
    "All of *arm*, sorted by the words before": Request(Words(_ARM), sort="left"),
    "All of *arm* with `dependent=amod`": Request(Words(_ARM, value="dependent=amod")),
    'The query `[pos="ADJ"] [lemma="arm"]`': Request(Search('[pos="ADJ"] [lemma="arm"]')),
}


def rows(started: Concordance, repeats: int = 3) -> Iterator[list[Any]]:
    """Time each request's first page with nothing kept from earlier requests, and then its second page."""
    for name, request in REQUESTS.items():
        timings = []
        for _ in range(repeats):
            concordance = Concordance(started.index, started.changes)
            concordance.prepare()
            timings.append([*_timed(concordance, request, 0), _timed(concordance, request, 1)[0]])
        medians = (f"{statistics.median(seconds):.2f}" for seconds in zip(*timings, strict=True))
        yield [name, f"{concordance.total(request):,}", *medians]


def _timed(concordance: Concordance, request: Request, page: int) -> tuple[float, float]:
    """Return the seconds that a page takes, on the clock and of CPU."""
    clock, cpu = time.perf_counter(), time.process_time()
    concordance.page(request, page * PAGE_SIZE, PAGE_SIZE)
    return time.perf_counter() - clock, time.process_time() - cpu


def main() -> None:
    """Print the table."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--copies", type=int, default=1, help="16 copies have 98M tokens")
    with bench() as work:
        source = Novels().write(work.folder / "novels", parser.parse_args().copies, "many files")
        work.sparv(corpus := work.corpus("corpus", source, **SETTINGS))
        concordance, start = open_run(corpus).concordance(), time.perf_counter()
        concordance.prepare()
        print(f"Sorting the tokens by word, once: {time.perf_counter() - start:.1f} s\n")
        print_table(
            ["Request", "Lines", "First page, seconds", "Its CPU seconds", "Next page, seconds"], rows(concordance)
        )


if __name__ == "__main__":
    main()
