"""`gramprof similar`: the words that changed as one lemma did."""

import argparse
from collections.abc import Iterator
from pathlib import Path

import polars as pl
from rich.console import Console, RenderableType
from rich.table import Table

from sparv_gramprof.api.fellows import similar
from sparv_gramprof.api.lookup import find_words
from sparv_gramprof.cli.terminal import plain
from sparv_gramprof.core.files import user_path
from sparv_gramprof.model.changes import Changes
from sparv_gramprof.readers.export import export_folder, read_table
from sparv_gramprof.writers.prose.grammar import Row
from sparv_gramprof.writers.prose.numbers import percent


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """Declare the arguments."""
    parser.add_argument("lemma", metavar="LEMMA", help="put -- before a lemma that starts with a hyphen")
    parser.add_argument("folder", nargs="?", type=Path, default=Path(), metavar="DIR", help="default: this directory")
    parser.add_argument("--pos", help="the part of speech; default: the lemma's commonest one")
    parser.epilog = "DIR is a corpus directory in which Sparv has run, or the folder with scores.tsv."


def run(arguments: argparse.Namespace) -> int:
    """Print the word's group, and the words that it replaces or gives way to."""
    folder = export_folder(user_path(arguments.folder))
    changes = Changes({name: read_table(folder, name) for name in ("scores", "groups", "replacements", "spellings")})
    word, *others = find_words(changes, arguments.lemma, arguments.pos).to_dicts()
    console = Console(highlight=False)
    for part in (*_group(changes, word), *_replacements(changes, word)):
        console.print(part)
    if others:
        console.print(plain(f"Also, with --pos: {', '.join(other['pos'] for other in others)}", "dim"))
    return 0


def _group(changes: Changes, word: Row) -> Iterator[RenderableType]:
    name = f"“{word['lemma']}”" + (f" ({word['pos']})" if word["pos"] else "")
    if word["group"] is None:
        if word["status"] != "changed":
            why = f"only words whose grammar changed are grouped, and its status is {word['status'] or 'empty'}"
        elif word["q"] is None:
            why = "words are grouped only when they are tested against chance (labels: test)"
        else:
            why = "no word that is left over from other groups moved the same way at the same time"
        yield plain(f"{name} is in no group: {why}.")
        return
    group = changes["groups"].filter(group=word["group"]).row(0, named=True)
    yield plain(f"{name} is in group {word['group']}. {group['description']}", "bold")
    table = Table("word", "pos", box=None, header_style="dim", pad_edge=False)
    for heading in ("before", "after", "tokens"):
        table.add_column(heading, justify="right")
    for row in [word, *similar(changes, word["lemma"], word["pos"]).to_dicts()]:
        shares = percent(row["group_share_before"]), percent(row["group_share_after"])
        cells = plain(row["lemma"]), plain(row["pos"] or ""), *shares, f"{row['tokens']:,}"
        table.add_row(*cells, style="bold" if row is word else "")
    yield table


def _replacements(changes: Changes, word: Row) -> Iterator[RenderableType]:
    is_old = (pl.col("lemma") == word["lemma"]) & pl.col("pos").eq_missing(word["pos"])
    is_new = (pl.col("replaced_by") == word["lemma"]) & pl.col("replaced_by_pos").eq_missing(word["pos"])
    for old, new in changes["replacements"].filter(is_old | is_new).select("lemma", "replaced_by").rows():
        yield plain(f"“{old}” seems to give way to “{new}”.")
