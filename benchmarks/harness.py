"""Timing whole processes, and printing the results."""

import os
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

import psutil
import yaml

from sparv_gramprof.cli.sparv_command import SPARV, private_setup

NOVELS_PATTERN = r"LB_(?P<author>[^_]+)_.*_(?P<date>\d{4})_"
ICEPAHC_PATTERN = r"(?P<date>\d{4})\.(?P<author>[a-z]+)[^.]*\.(?P<genre>[a-z]+)"
_MEMORY = Path("/dev/shm")


class Timing(NamedTuple):
    """A finished command: wall and CPU seconds, the peak memory of all its processes together, and its output."""

    seconds: float
    cpu: float
    megabytes: float
    output: str


def data_folder() -> Path:
    """Return the folder with the real corpora."""
    if not os.environ.get("GRAMPROF_DATA"):
        sys.exit("Set GRAMPROF_DATA to the folder with the real corpora (see docs/development.md).")
    return Path(os.environ["GRAMPROF_DATA"]).absolute()


def timed(command: Sequence[Any], folder: Path, environment: dict[str, str] | None = None) -> Timing:
    """Run a command in a folder, and stop the benchmark if it fails."""
    with tempfile.TemporaryFile("w+") as log:
        start, before, peak = time.perf_counter(), os.times(), 0
        process = psutil.Popen(
            list(map(str, command)), cwd=folder, env=environment, stdout=log, stderr=subprocess.STDOUT
        )
        while True:
            try:
                status = process.wait(0.1)
                break
            except psutil.TimeoutExpired:
                peak = max(peak, _memory(process))
        seconds, after = time.perf_counter() - start, os.times()
        log.seek(0)
        output = log.read()
    if status:
        sys.exit(f"{command} failed in {folder}:\n{output}")
    cpu = after.children_user + after.children_system - before.children_user - before.children_system
    return Timing(seconds, cpu, peak / 2**20, output)


def _memory(process: psutil.Process) -> int:
    try:
        return sum(each.memory_info().rss for each in [process, *process.children(recursive=True)])
    except psutil.NoSuchProcess:
        return 0


class Bench:
    """A temporary `folder` with a Sparv setup of its own, and one in `memory` for large sources."""

    def __init__(self, folder: Path, memory: Path) -> None:
        self.folder, self.memory = folder, memory
        self.environment = private_setup(folder / "sparv") | {"COLUMNS": "200"}

    def corpus(
        self, name: str, source: Path, importer: str = "sparv_gramprof:conllu", sections: Any = None, **options: Any
    ) -> Path:
        """Write, or rewrite, the config of a corpus directory. `sections` adds or replaces top-level sections."""
        folder = self.folder / name
        folder.mkdir(exist_ok=True)
        config = {
            "metadata": {"id": "benchmark", "language": "swe"},
            "import": {"importer": importer},
            "export": {"default": ["sparv_gramprof:all"]},
            "sparv_gramprof": options,
        }
        (folder / "config.yaml").write_text(yaml.safe_dump(config | (sections or {})), encoding="utf-8")
        (folder / "source").unlink(missing_ok=True)
        (folder / "source").symlink_to(source.absolute())
        return folder

    def sparv(self, corpus: Path, *arguments: str, cold: bool = True) -> Timing:
        """Time `sparv run`, or another Sparv command, by default without any earlier work."""
        for name in ("sparv-workdir", "export", ".snakemake") if cold else ():
            shutil.rmtree(corpus / name, ignore_errors=True)
        return timed([*SPARV, *(arguments or ["run"])], corpus, self.environment)

    def median(self, corpus: Path, *arguments: str) -> Timing:
        """Return the median of three cold runs, where the machine's noise would decide a single one."""
        return sorted(self.sparv(corpus, *arguments) for _ in range(3))[1]


@contextmanager
def bench() -> Iterator[Bench]:
    """Give a `Bench`, and remove it afterwards. Sources on a slow disk would hide the time of the work."""
    temporary = partial(tempfile.TemporaryDirectory, prefix="gramprof-benchmark-")
    with temporary() as folder, temporary(dir=_MEMORY if _MEMORY.is_dir() else None) as memory:
        yield Bench(Path(folder), Path(memory))


def megabytes(path: Path) -> float:
    """Return the size of a file, or of all files below a folder."""
    return sum(file.stat().st_size for file in (path, *path.rglob("*")) if file.is_file()) / 1e6


def print_table(header: Sequence[str], rows: Iterable[Sequence[Any]]) -> None:
    """Print a Markdown table, each row as soon as it is there."""
    print(f"| {' | '.join(header)} |\n|{'---|' * len(header)}", flush=True)
    for row in rows:
        print(f"| {' | '.join(f'{cell:,.1f}' if isinstance(cell, float) else str(cell) for cell in row)} |", flush=True)
