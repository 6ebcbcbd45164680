"""How the time and memory of `sparv run` grow, with the default method and the report."""

import argparse
import shutil
import subprocess
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from benchmarks.harness import NOVELS_PATTERN, Bench, Timing, bench, data_folder, megabytes, print_table
from benchmarks.inputs import PERIODS, SENTENCE_TOKENS, write_compressed
from sparv_gramprof import count
from sparv_gramprof.synthetic import write_corpus

_IMPORT = (
    "import time, sparv.api; t = time.perf_counter(); import sparv_gramprof.plugin; print(time.perf_counter() - t)"
)
_LARGEST_EXPORTS = 6
_HALVES = ["1800-1859", "1860-1919"]

Runs = Iterator[tuple[str, Timing]]


def _compare(runs: Iterable[tuple[str, Timing]]) -> None:
    """Print a table of runs, with the time of each as a multiple of the first one's."""

    def rows() -> Iterator[list[Any]]:
        first = None
        for name, run in runs:
            first = first or run
            ratios = [f"{run.seconds / first.seconds:.2f}", f"{run.cpu / first.cpu:.2f}"]
            yield [name, run.seconds, f"{run.megabytes:,.0f}", *ratios]

    print_table(["Run", "Seconds", "MB", "Ratio", "By CPU time"], rows())
    print()


def _synthetic(work: Bench, texts: int, tokens: float, files: int) -> Path:
    shutil.rmtree(source := work.memory / "synthetic", ignore_errors=True)
    write_corpus(source, texts=texts, length=max(round(tokens / SENTENCE_TOKENS / texts), 1), files=files, rare=0.5)
    return source


def _novels(work: Bench, **options: Any) -> Path:
    if not (source := work.memory / "novels").exists():
        shutil.copytree(data_folder() / "sv-novels", source)
    return work.corpus("novels", source, path_pattern=NOVELS_PATTERN, **options)


def tenfold(work: Bench, tokens: float = 2e6) -> None:
    """Take ten times as many tokens, texts, periods or targets."""

    def runs() -> Runs:
        source = _synthetic(work, 240, tokens, 10)
        words = count(source).vocabulary().sort("tokens", "lemma", descending=True)["lemma"]
        yield "240 texts, 2 periods", work.sparv(work.corpus("corpus", source, periods=_HALVES))
        for number, periods in ((12, "decade"), (120, "year")):
            yield f"{number} periods", work.sparv(work.corpus("corpus", source, periods=periods))
        for number in (500, 5000):
            corpus = work.corpus("corpus", source, periods=_HALVES, targets=words.head(number).to_list())
            yield f"{number:,} targets", work.sparv(corpus)
        for name, texts, size in (("2,400 texts", 2400, tokens), ("Ten times the tokens", 240, 10 * tokens)):
            yield name, work.sparv(work.corpus("corpus", _synthetic(work, texts, size, 10), periods=_HALVES))

    _compare(runs())


def files(work: Bench, tokens: float = 5e6) -> None:
    """Put the same texts in 50 files, and in a file each."""

    def runs(texts: int) -> Runs:
        for number in (50, texts):
            corpus = work.corpus("corpus", _synthetic(work, texts, tokens, number), periods=_HALVES)
            yield f"{texts:,} texts in {number:,} files", work.sparv(corpus)

    for texts in (5000, 100_000):
        _compare(runs(texts))


def strata(work: Bench, tokens: float = 5e6) -> None:
    """Divide 4,000 texts into strata by the last digits of their files' numbers."""
    source, options = _synthetic(work, 4000, tokens, 4000), {"periods": _HALVES, "unit": "text", "strata": ["group"]}
    patterns = {f"{10**digits:,} strata": rf"(?P<group>\d{{{digits}}})\.conllu" for digits in (1, 2, 3)}
    _compare(
        (name, work.sparv(work.corpus("corpus", source, path_pattern=pattern, **options)))
        for name, pattern in patterns.items()
    )


def billion(work: Bench, tokens: float = 1e9) -> None:
    """Profile every word of compressed sources, after a tenth as many tokens."""

    def runs() -> Runs:
        for size in (tokens / 10, tokens):
            shutil.rmtree(source := work.memory / "compressed", ignore_errors=True)
            corpus = work.corpus("corpus", write_compressed(source, size), periods=_HALVES, copies="keep", unit="text")
            run, stored = work.sparv(corpus), megabytes(corpus / "sparv-workdir")
            yield f"{size / 1e6:,.0f}M tokens: {megabytes(source):,.0f} MB of gzip, {stored:,.0f} MB of work files", run

    _compare(runs())


def reruns(work: Bench) -> None:
    """Change a setting after a cold run of the novels."""
    changes = {
        "Cold": {"periods": PERIODS},
        "Other periods": {"periods": ["1800-1889", "1890-1940"]},
        "Then another `alpha`": {"periods": ["1800-1889", "1890-1940"], "alpha": 0.1},
        "Then another `min_count`": {"periods": ["1800-1889", "1890-1940"], "alpha": 0.1, "min_count": 30},
    }
    _compare((name, work.sparv(_novels(work, **options), cold=False)) for name, options in changes.items())


def exports(work: Bench) -> None:
    """Show the largest exports of the novels by decade."""
    corpus = _novels(work, periods="decade")
    _compare([("The novels by decade", work.sparv(corpus))])
    folder = corpus / "export" / "sparv_gramprof"
    largest = sorted(folder.iterdir(), key=megabytes, reverse=True)[:_LARGEST_EXPORTS]
    print_table(["Export", "MB"], [["All", megabytes(folder)], *([path.name, megabytes(path)] for path in largest)])


def loading(_: Bench) -> None:
    """Time the import of the plugin, which every Sparv command pays for."""
    times = sorted(float(subprocess.check_output([sys.executable, "-c", _IMPORT])) for _ in range(9))
    print(f"Importing the plugin after Sparv: {times[4] * 1000:.0f} ms (median of 9)")


SYNTHETIC = {job.__name__: job for job in (tenfold, files, strata, billion)}
OTHERS = {job.__name__: job for job in (reruns, exports, loading)}


def main() -> None:
    """Print one job's tables."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("job", choices=SYNTHETIC | OTHERS)
    parser.add_argument(
        "--tokens", type=float, help=f"another size of the synthetic corpus, for {', '.join(SYNTHETIC)}"
    )
    arguments = parser.parse_args()
    if arguments.tokens and arguments.job in OTHERS:
        parser.error(f"{arguments.job} has no synthetic corpus")
    with bench() as work:
        (SYNTHETIC | OTHERS)[arguments.job](work, *filter(None, [arguments.tokens]))


if __name__ == "__main__":
    main()
