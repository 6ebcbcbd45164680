"""`sparv run` side by side with other tools, from a cold work directory."""

import argparse
import shutil
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from benchmarks import peers
from benchmarks.harness import NOVELS_PATTERN, Bench, Timing, bench, data_folder, print_table, timed
from benchmarks.inputs import NOVELS_TOKENS, PERIODS, Novels

LAYOUTS = ["one file", "many files", "short texts"]
_SCORES = ("run", "sparv_gramprof:scores")
_NOUN, _PERMUTATIONS = "plikt", 1000

Rows = Iterator[list[Any]]


def _row(job: str, ours: Timing, theirs: Timing) -> list[Any]:
    ratios = [f"{theirs.seconds / ours.seconds:.2f}", f"{theirs.cpu / ours.cpu:.2f}"]
    return [job, ours.seconds, f"{ours.megabytes:,.0f}", theirs.seconds, *ratios]


def few_targets(work: Bench, arguments: argparse.Namespace) -> Rows:
    """Time 40 targets in a large corpus with the paper's method, and two floors on the same bytes."""
    novels, copies = Novels(), _copies(arguments)
    source, few = novels.write(work.memory / "large", copies, "two files"), novels.targets(40, first=1500)
    theirs = peers.authors_scripts(work, arguments.peer, source, few)
    corpus = work.corpus("copies", source, periods=PERIODS, method="paper", targets=few, copies="keep")
    yield _row(f"{_size(copies)}, 40 targets, `paper`", work.median(corpus, *_SCORES), theirs)
    yield _row("A bare search for the 40 targets", peers.bare_search(source, few), theirs)
    yield _row("`wc -l`", timed(["wc", "-l", *source.iterdir()], source), theirs)


def many_targets(work: Bench, arguments: argparse.Namespace) -> Rows:
    """Time 5,000 targets in the novels with the paper's method."""
    novels, options = Novels(), {"path_pattern": NOVELS_PATTERN, "periods": PERIODS, "method": "paper"}
    many = novels.targets(5000)
    theirs = peers.authors_scripts(work, arguments.peer, novels.write(work.memory / "two", 1, "two files"), many)
    source = shutil.copytree(data_folder() / "sv-novels", work.memory / "novels")
    corpus = work.corpus("novels", source, targets=many, **options)
    yield _row("6M tokens, 5,000 targets, `paper`", work.median(corpus, *_SCORES), theirs)
    corpus = work.corpus("novels", source, targets=many, sentences=False, **options)
    yield _row("The same without example sentences, which the peer lacks", work.median(corpus, *_SCORES), theirs)


def all_words(work: Bench, arguments: argparse.Namespace) -> Rows:
    """Time every word of a large corpus, with the default method and the report, against the peer's 40 targets."""
    novels, copies = Novels(), _copies(arguments)
    source = novels.write(work.memory / "large", copies, "two files")
    theirs = peers.authors_scripts(work, arguments.peer, source, novels.targets(40, first=1500))
    for layout in arguments.layouts:
        shutil.rmtree(source)
        corpus = work.corpus("copies", novels.write(source, copies, layout), periods=PERIODS, copies="keep")
        yield _row(f"{_size(copies)} as {layout}, all words (peer: 40 targets)", work.sparv(corpus), theirs)


def synflow(work: Bench, arguments: argparse.Namespace) -> Rows:
    """Time the permutation test of one noun, and of all words, against SynFlow's of that noun."""
    novels = sorted((data_folder() / "sv-novels").glob("*.conllu"))[:: arguments.every]
    (source := work.memory / "novels").mkdir()
    for path in novels:
        shutil.copy(path, source)
    theirs = peers.synflow(work, arguments.peer, novels, _NOUN, _PERMUTATIONS)
    for job, options in (("one noun", {"targets": [_NOUN]}), ("all words (SynFlow: one noun)", {})):
        corpus = work.corpus("novels", source, path_pattern=NOVELS_PATTERN, periods=PERIODS, **options)
        yield _row(f"{len(novels)} novels, {job}", work.sparv(corpus, *_SCORES), theirs)


def _copies(arguments: argparse.Namespace) -> int:
    return max(round(arguments.tokens / NOVELS_TOKENS), 1)


def _size(copies: int) -> str:
    return f"{copies * NOVELS_TOKENS / 1e6:.0f}M tokens"


JOBS = {"few-targets": few_targets, "many-targets": many_targets, "all-words": all_words, "synflow": synflow}


def main() -> None:
    """Print one job's table."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("job", choices=JOBS)
    parser.add_argument("--peer", type=Path, help="a checkout of glnmario/semchange-profiling, or phantatbach/SynFlow")
    parser.add_argument("--tokens", type=float, default=100e6, help="the size of the large corpus")
    parser.add_argument("--layouts", nargs="+", choices=LAYOUTS, default=LAYOUTS, help="for all-words")
    parser.add_argument("--every", type=int, default=1, help="for synflow: take only one novel in this many")
    arguments = parser.parse_args()
    if arguments.job == "synflow" and not arguments.peer:
        parser.error("synflow needs --peer")
    theirs = "Peer's seconds" if arguments.peer else "Baseline's seconds"
    with bench() as work:
        header = ["Job", "Seconds", "MB", theirs, "Times as fast", "By CPU time"]
        print_table(header, JOBS[arguments.job](work, arguments))


if __name__ == "__main__":
    main()
