"""`gramprof lines`: every line behind a count."""

import argparse
import os
import shutil
import sys
from collections.abc import Iterator
from pathlib import Path

import polars as pl
from rich.cells import cell_len, set_cell_size

from sparv_gramprof.api.lines import subject
from sparv_gramprof.api.runs import open_run
from sparv_gramprof.cli.terminal import harmless, tell
from sparv_gramprof.concordances.request import Request, Where
from sparv_gramprof.errors import GramprofError
from sparv_gramprof.writers.prose.numbers import counted

_LONGEST_NAME = 28


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """Declare the arguments."""
    add = parser.add_argument
    add("word", nargs="?", metavar="WORD", help="a lemma or a variable; put -- before one that starts with a hyphen")
    add("folder", nargs="?", type=Path, metavar="DIR", help="a corpus directory in which Sparv has run; default: this")
    add("--query", help="in place of WORD: a phrase, a CQP query or a Grew request")
    add("--pos", help="the part of speech; default: all that the lemma has")
    add("--value", help="a category and a value as in profiles.tsv, such as Number=Sing, or a category alone")
    add("--variant", help="one of a variable's variants")
    add("--group", help="one of a variable's groups")
    add("--period", help="a period as in the tables, or a year in it")
    add("--until", metavar="PERIOD", help="the last of several periods")
    add("--text", help="the name of a text")
    add("--sample", type=int, metavar="N", help="draw N lines at random; default: all lines")
    add("--seed", type=int, help="of that draw; default: the run's seed")
    add("--sort", default="date", metavar="COLUMN", help="date (the default), left, match, right or another column")
    add("--tsv", action="store_true", help="print a table with whole sentences and the attributes of their texts")


def run(arguments: argparse.Namespace) -> int:
    """Print the lines. Their number and any warnings go to standard error, so that the output can be counted."""
    word, folder = arguments.word, arguments.folder
    if arguments.query is not None and folder is None and word is not None and Path(word).is_dir():
        word, folder = None, word
    if word is None and arguments.query is None:
        raise GramprofError("Nothing to look for.", hint="Give a lemma, the name of a variable, or --query.")
    opened = open_run(folder or Path())
    concordance = opened.concordance(notify=tell)
    if warning := opened.changed_since():
        tell(warning)
    choices = {name: getattr(arguments, name) for name in ("query", "value", "variant", "group")}
    where = Where(period=arguments.period, until=arguments.until, text=arguments.text)
    what = subject(concordance, word, arguments.pos, **choices)
    request = Request(what, where, arguments.sample, arguments.seed, arguments.sort)
    try:
        if arguments.tsv:
            sys.stdout.writelines(concordance.as_tsv(request))
        else:
            for lines in concordance.pages(request):
                sys.stdout.writelines(_aligned(lines, shutil.get_terminal_size((160, 0)).columns))
        sys.stdout.flush()
    except BrokenPipeError:  # A reader such as `head` has had enough.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
    listed, total = len(concordance.hits(request)), concordance.total(request)
    summary = f"{counted(total, 'line')}." if listed == total else f"A random sample of {listed:,} of {total:,} lines."
    tell(" ".join([summary, *concordance.limits(request)]))
    return 0


def _aligned(lines: pl.DataFrame, width: int) -> Iterator[str]:
    """Yield the lines with their hits under each other, and as much of each sentence as fits."""
    lines = lines.select(pl.coalesce(pl.col("year").cast(pl.String), "period"), "text", "left", "match", "right")
    when, name = lines.select(pl.col("year", "text").str.len_chars().max().fill_null(1).clip(1, _LONGEST_NAME)).row(0)
    side = max((width - when - name - 16) // 2, 20)
    for row in lines.iter_rows():
        date, text, left, match, right = (harmless(cell or "") for cell in row)
        hit = f"[{match}] {right}"
        left = _cut(left[::-1], side)[::-1]
        yield f"{set_cell_size(date, when)}  {_cut(text, name)}  {left} {_cut(hit, side + 10).rstrip()}\n"


def _cut(text: str, width: int) -> str:
    """Pad a text to a width, or cut it and show that."""
    return set_cell_size(text, width) if cell_len(text) <= width else f"{set_cell_size(text, width - 1)}…"
