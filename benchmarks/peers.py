"""Timing other tools, from checkouts that the user supplies. Each runs in its checkout's `.venv`, if it has one."""

import os
import re
import shutil
import sys
from collections.abc import Sequence
from pathlib import Path

import polars as pl

from benchmarks.harness import NOVELS_PATTERN, Bench, Timing, timed
from benchmarks.inputs import PERIODS, SPLIT_YEAR

_SEARCH = """
import sys, polars as pl
patterns = [f"\\t{word}\\t" for word in sys.argv[1].split()]
print(pl.scan_lines(sys.argv[2:]).select(pl.col("line").str.contains_any(patterns).sum()).collect(engine="streaming"))
"""
_SYNFLOW = """
import os, sys, pandas
from SynFlow import Explorer, SCD
folder, lemma, pos, permutations = sys.argv[1:]
word = {"corpus_folder": folder, "target_lemma": lemma, "target_pos": pos, "num_processes": os.cpu_count()}
found = Explorer.feat_explorer(output_folder=".", **word)
template = "".join(f"[{name}]" for name in sorted({name for period in found.values() for name in period}))
Explorer.build_feat_df(template=template, **word)[0].to_csv("features.csv")
tested = SCD.permutation_test_consecutive_dist(
    pandas.read_csv("features.csv", index_col=0), n_permutations=int(permutations), num_processes=os.cpu_count()
)
assert len(tested), "Nothing was tested."
print(tested, SCD.summarize_fdr_correction(tested)[0])
"""


def _environment(checkout: Path) -> dict[str, str]:
    folders = [checkout.absolute() / ".venv" / "bin", Path(sys.executable).parent, os.environ["PATH"]]
    path = os.pathsep.join(map(str, folders))
    return os.environ | {"PATH": path, "PYTHONPATH": str(checkout.absolute()), "MPLBACKEND": "Agg"}


def authors_scripts(work: Bench, checkout: Path | None, source: Path, targets: list[str]) -> Timing:
    """Time the pipeline of glnmario/semchange-profiling on two files, or without it the plain-Python baseline."""
    listed = work.folder / "targets.txt"
    listed.write_text("\n".join(targets), encoding="utf-8")
    # Their script does not wait for the first file, so that must be the smaller one.
    files = sorted(source.iterdir(), key=lambda path: path.stat().st_size)
    if checkout is None:
        return timed([sys.executable, Path(__file__).with_name("baseline.py"), listed, *files], work.folder)
    copy = work.folder / "peer"
    shutil.copytree(checkout, copy, dirs_exist_ok=True, ignore=shutil.ignore_patterns(".git", ".venv"))
    timing = timed(["bash", "full_profiling_pipeline.sh", listed, *files], copy, _environment(checkout))
    if "Traceback" in timing.output:
        sys.exit(f"The peer failed:\n{timing.output}")
    return timing


def bare_search(source: Path, targets: list[str]) -> Timing:
    """Time an Aho-Corasick search for the lines that hold a target, on all cores. It checks and counts nothing else."""
    return timed([sys.executable, "-c", _SEARCH, " ".join(targets), *source.iterdir()], source)


def synflow(work: Bench, checkout: Path, novels: Sequence[Path], noun: str, permutations: int) -> Timing:
    """Time SynFlow's test of one noun's morphology in two periods. Converting the novels to its format is not timed."""
    field = pl.col("line").str.split("\t").list
    token = field.gather([1, 2, 3, 0, 6, 7, 5], null_on_oob=True).list.join("\t")
    opens = field.first() == "1"
    line = pl.when(opens).then(pl.format("</s>\n<s id={}>\n{}", opens.cum_sum(), token)).otherwise(token)
    for path in novels:
        period = PERIODS[int(re.search(NOVELS_PATTERN, path.name)["date"]) >= SPLIT_YEAR]
        text = pl.read_lines(path).filter(pl.col("line").str.contains(r"^\d+\t")).select(line.str.join("\n")).item()
        (folder := work.memory / "synflow" / period).mkdir(parents=True, exist_ok=True)
        (folder / f"{path.stem}.txt").write_text(text.removeprefix("</s>\n") + "\n</s>\n", encoding="utf-8")
    command = ["python3", "-c", _SYNFLOW, work.memory / "synflow", noun, "NOUN", permutations]
    return timed(command, work.folder, _environment(checkout))
