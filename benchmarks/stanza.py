"""Our Stanza route against a stock pipeline that is started for each file, and parsing for targets against all."""

import argparse
import os
import re
import shutil
import sys
from collections import Counter
from pathlib import Path

import polars as pl

from benchmarks.harness import Bench, Timing, bench, data_folder, print_table, timed

CORES = pl.thread_pool_size()
STOCK = """
import pathlib, sys, stanza
pipeline = stanza.Pipeline("en", dir=sys.argv[1], download_method=None, verbose=False)
pipeline(pathlib.Path(sys.argv[2]).read_text(encoding="utf-8"))
"""


def middle_words(folder: Path) -> list[str]:
    """Return the 40 words around the median frequency of those that are frequent enough to be scored."""
    texts = (path.read_text(encoding="utf-8") for path in folder.iterdir())
    counts = Counter(word for text in texts for word in re.findall(r"\b[a-z]+\b", text))
    # Targets are lemmas, so forms that look inflected are left out.
    ranked = sorted((n, word) for word, n in counts.items() if n >= 20 and not word.endswith(("s", "ed", "ing")))
    return [word for _, word in ranked[len(ranked) // 2 - 20 :][:40]]


def stock(source: Path, models: Path) -> Timing:
    """Parse each file in a process of its own, on all cores. Nothing is imported, written or counted."""
    script = f'printf "%s\\0" * | xargs -0 -n 1 -P {CORES} "$@"'
    command = ["sh", "-c", script, "sh", sys.executable, "-c", STOCK, models]
    return timed(command, source, os.environ | {"OMP_NUM_THREADS": "1"})


def ours(
    place: Bench, only_targets: bool, source: Path, models: Path, targets: list[str]
) -> tuple[Timing, pl.DataFrame]:
    """Go from raw text to scores. Return the time and the profiles."""
    sections = {"metadata": {"id": "sotu", "language": "eng"}, "classes": {"token": "sparv_gramprof.token"}}
    stanza = {"dir": str(models), "only_targets": only_targets}
    options = {"path_pattern": r"(?P<date>\d{4})", "periods": ["1790-1913", "1914-2021"], "targets": targets}
    corpus = place.corpus("sotu", source, "text_import:parse", sections, stanza=stanza, **options)
    timing = place.sparv(corpus, "run", "sparv_gramprof:scores", "-j", str(CORES))
    return timing, pl.read_csv(corpus / "export/sparv_gramprof/profiles.tsv", separator="\t", infer_schema=False)


def main() -> None:
    """Print the times, and check that the targets' counts are the same."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--every", type=int, default=16, metavar="N", help="take every Nth State of the Union address")
    parser.add_argument("--no-stock", action="store_true", help="leave out the stock pipeline, which takes longest")
    arguments, data = parser.parse_args(), data_folder()
    targets = middle_words(data / "sotu")
    with bench() as place:
        (source := place.folder / "texts").mkdir()
        for path in sorted((data / "sotu").iterdir())[:: arguments.every]:
            shutil.copy(path, source)
        runs = {} if arguments.no_stock else {"Stock pipeline per file": stock(source, data / "stanza")}
        full, everything = ours(place, False, source, data / "stanza", targets)
        partial, some = ours(place, True, source, data / "stanza", targets)
        files = len(list(source.iterdir()))
    columns = ["lemma", "pos", "period", "category", "value", "count"]
    counts = [set(table.select(columns).rows()) for table in (everything, some)]
    runs |= {"Ours, every sentence": full, "Ours, 40 targets": partial}
    above = [next(iter(runs.values())), *runs.values()]
    print_table(
        [f"{files} files", "Seconds", "CPU seconds", "MB", "Times faster than the row above", "The same by CPU time"],
        (
            [name, *run[:3], base.seconds / run.seconds, base.cpu / run.cpu]
            for (name, run), base in zip(runs.items(), above, strict=False)
        ),
    )
    print(f"\nOf the targets' {len(counts[0]):,} counts, {len(counts[0] ^ counts[1])} differ.")


if __name__ == "__main__":
    main()
