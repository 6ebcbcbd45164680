"""`sparv run` side by side with the authors' scripts, from a cold work directory."""

import argparse
import os
import shutil
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from benchmarks.harness import NOVELS_PATTERN, Bench, Timing, bench, data_folder, print_table, timed
from benchmarks.inputs import NOVELS_TOKENS, SPLIT_YEAR, Novels

PERIODS = [f"1800-{SPLIT_YEAR - 1}", f"{SPLIT_YEAR}-1940"]


def peer(work: Bench, checkout: Path | None, source: Path, targets: list[str]) -> Timing:
    """Time the authors' pipeline, or the plain-Python baseline."""
    listed = work.folder / "targets.txt"
    listed.write_text("\n".join(targets), encoding="utf-8")
    # Their script does not wait for the first file, so that must be the smaller one.
    files = sorted(source.iterdir(), key=lambda path: path.stat().st_size)
    if checkout is None:
        return timed([sys.executable, Path(__file__).with_name("baseline.py"), listed, *files], work.folder)
    shutil.copytree(checkout, work.folder / "peer", dirs_exist_ok=True, ignore=shutil.ignore_patterns(".git"))
    environment = os.environ | {"PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"}
    timing = timed(["bash", "full_profiling_pipeline.sh", listed, *files], work.folder / "peer", environment)
    if "Traceback" in timing.output:
        sys.exit(f"The peer failed:\n{timing.output}")
    return timing


def _row(job: str, ours: Timing, theirs: Timing) -> list[Any]:
    return [job, ours.seconds, f"{ours.megabytes:,.0f}", theirs.seconds, f"{theirs.seconds / ours.seconds:.2f}"]


def _scores(work: Bench, corpus: Path) -> Timing:
    """Return the median of three cold runs, which are so short that the machine's noise would decide a single one."""
    return sorted(work.sparv(corpus, "run", "sparv_gramprof:scores") for _ in range(3))[1]


def _small(work: Bench, novels: Novels, checkout: Path | None) -> Iterator[list[Any]]:
    source, shipped = novels.write(work.folder / "small", 1, "two files"), data_folder() / "sv-novels"
    many = novels.targets(5000)
    corpus = work.corpus("novels", shipped, path_pattern=NOVELS_PATTERN, periods=PERIODS, method="paper", targets=many)
    yield _row("6M tokens, 5,000 targets, `paper`", _scores(work, corpus), peer(work, checkout, source, many))
    theirs = peer(work, checkout, source, novels.targets(2000))
    for job, options in (
        ("`paper`", {"periods": PERIODS, "method": "paper"}),
        ("default", {"periods": PERIODS}),
        ("default, by decade", {"periods": "decade"}),
    ):
        corpus = work.corpus("novels", shipped, path_pattern=NOVELS_PATTERN, **options)
        yield _row(f"6M tokens, all words, {job} (peer: 2,000 targets)", work.sparv(corpus), theirs)
    corpus = work.corpus("novels", shipped, path_pattern=NOVELS_PATTERN, periods=PERIODS)
    yield _row("6M tokens, all words, default, after a change of periods", work.sparv(corpus, cold=False), theirs)


def _large(work: Bench, novels: Novels, checkout: Path | None, copies: int, layouts: list[str]) -> Iterator[list[Any]]:
    size, few = f"{copies * NOVELS_TOKENS / 1e6:.0f}M tokens", novels.targets(40, first=1500)
    source = novels.write(work.folder / "large", copies, "two files")
    theirs = peer(work, checkout, source, few)
    corpus = work.corpus("copies", source, periods=PERIODS, method="paper", targets=few)
    yield _row(f"{size}, 40 targets, `paper`", _scores(work, corpus), theirs)
    for layout in layouts:
        shutil.rmtree(source)
        corpus = work.corpus("copies", novels.write(source, copies, layout), periods=PERIODS)
        yield _row(f"{size} as {layout}, all words, default (peer: 40 targets)", work.sparv(corpus), theirs)


def main() -> None:
    """Print the table."""
    layouts = ["one file", "many files", "short texts"]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--peer", type=Path, help="a checkout of glnmario/semchange-profiling; it needs matplotlib")
    parser.add_argument("--tokens", type=float, default=100e6, help="the size of the large corpus, or 0 for none")
    parser.add_argument("--layouts", nargs="*", choices=layouts, default=layouts)
    parser.add_argument("--no-small", action="store_true", help="leave out the jobs on the novels themselves")
    arguments = parser.parse_args()
    novels, copies = Novels(), round(arguments.tokens / NOVELS_TOKENS)
    with bench() as work:
        small = () if arguments.no_small else _small(work, novels, arguments.peer)
        large = _large(work, novels, arguments.peer, copies, arguments.layouts) if copies else ()
        header = ["Job", "Seconds", "MB", "Peer's seconds" if arguments.peer else "Baseline's seconds", "Times as fast"]
        print_table(header, (row for rows in (small, large) for row in rows))


if __name__ == "__main__":
    main()
