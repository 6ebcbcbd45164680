"""`gramprof cite`: a methods paragraph for a run, with its references."""

import argparse
from pathlib import Path

from sparv_gramprof.api.loading import load_on_use
from sparv_gramprof.cli.terminal import harmless
from sparv_gramprof.writers.prose.methods import cite


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """Declare the arguments."""
    parser.add_argument("folder", nargs="?", type=Path, default=Path(), metavar="DIR", help="default: this directory")
    parser.add_argument("--bibtex", action="store_true", help="print only the references")
    parser.epilog = "DIR is a corpus directory in which Sparv has run, or the folder with scores.tsv."


def run(arguments: argparse.Namespace) -> int:
    """Print the paragraph on one line, and then the references."""
    citation = cite(load_on_use(arguments.folder))
    if not arguments.bibtex:
        print(harmless(citation.paragraph), end="\n\n")
    print(citation.bibtex)
    return 0
