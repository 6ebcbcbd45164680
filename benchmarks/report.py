"""What the report, the workbook, `gramprof show` and the API cost, on the demo and on the Swedish novels by decade."""

import shutil
import statistics
import sys
import time
from collections.abc import Iterator
from pathlib import Path

from playwright.sync_api import sync_playwright

from benchmarks.harness import NOVELS_PATTERN, Bench, bench, data_folder, print_table, timed
from sparv_gramprof.synthetic import write_corpus

# Loading is no part of a run, so this process times the writing alone.
_WRITE = """
import pathlib, time, sparv_gramprof as g
from sparv_gramprof.api.presenting import write_report
changes, start = g.load(), time.perf_counter()
write_report(changes, g.Options(), pathlib.Path())
print(time.perf_counter() - start)
"""
_API = {
    "`load`": "g.load()",
    "`load` of one lemma, and its `chart`": "g.chart(g.load(lemma=sys.argv[1]), sys.argv[1])",
}


def measure(work: Bench, corpus: Path, lemma: str) -> dict[str, str]:
    """Run a corpus, and time what is made for people."""
    run = work.sparv(corpus)
    export = corpus / "export" / "sparv_gramprof"

    def python(*arguments: str) -> str:
        return f"{timed([sys.executable, *arguments], corpus).seconds:.2f}"

    show = "import sys; from sparv_gramprof.cli import main; main(sys.argv[1:])"
    figures = {
        "A cold `sparv run`, s": f"{run.seconds:.1f}",
        "Of that, the report and the workbook, s": f"{float(timed([sys.executable, '-c', _WRITE], corpus).output):.2f}",
        **{f"`{name}`, MB": f"{(export / name).stat().st_size / 1e6:.2f}" for name in ("report.html", "scores.xlsx")},
        **dict(in_browser(export / "report.html", lemma)),
        "`gramprof show`, s": python("-c", show, "show", lemma),
        "`gramprof show` of a misspelt word, s": python("-c", show, "show", f"{lemma}q"),
    }
    script = "import sys, sparv_gramprof as g; "
    return figures | {f"Python with {name}, s": python("-c", script + code, lemma) for name, code in _API.items()}


def in_browser(report: Path, lemma: str) -> Iterator[tuple[str, str]]:
    """Yield the median of three times until a step's result is on the page, in a browser that is already running."""
    times: dict[str, list[float]] = {}
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        for _ in range(3):
            page = browser.new_page()
            steps = [
                ("Opening the report until its charts are drawn", page.goto, [report.as_uri()], ".plot svg"),
                ("Searching", page.fill, ["#search", lemma], ".ranking a"),
                ("Opening a word", page.press, ["#search", "Enter"], ".stage svg"),
            ]
            for name, action, arguments, result in steps:
                start = time.perf_counter()
                action(*arguments)
                page.wait_for_function("selector => document.querySelector(selector)", arg=result)
                times.setdefault(name, []).append(time.perf_counter() - start)
            page.close()
    return ((f"{name}, s", f"{statistics.median(each):.2f}") for name, each in times.items())


def main() -> None:
    """Print the table."""
    novels = data_folder() / "sv-novels"
    with bench() as work:
        write_corpus(work.folder / "synthetic")
        small = measure(work, work.corpus("demo", work.folder / "synthetic", periods="20 years"), "lass")
        large = measure(work, work.corpus("novels", novels, path_pattern=NOVELS_PATTERN, periods="decade"), "plikt")
    print_table(["", "Synthetic demo", "`sv-novels` by decade"], ([name, small[name], large[name]] for name in small))


if __name__ == "__main__":
    main()
