"""The `gramprof` command. Each subcommand is a module with `add_arguments(parser)` and `run(arguments)`."""

import argparse
import sys
from collections.abc import Sequence
from importlib import import_module

from sparv_gramprof.errors import GramprofError
from sparv_gramprof.version import __version__

COMMANDS = {
    "demo": "write a small synthetic corpus and run Sparv on it",
    "init": "write a config.yaml for a folder of sources",
    "show": "tell one lemma's story",
    "lines": "list the sentences behind a count",
    "explore": "open the report in a browser, with every sentence behind it",
    "cite": "print a methods paragraph for a run, with references",
    "similar": "list the words that changed as one lemma did",
    "collect": "count many corpora and score them together",
}


def main(argv: Sequence[str] | None = None) -> int:
    """Run the command and return its exit status."""
    argv = sys.argv[1:] if argv is None else argv
    parser = argparse.ArgumentParser(prog="gramprof", description="Grammatical profiling for Sparv.")
    parser.add_argument("--version", action="version", version=f"%(prog)s {__version__}")
    subparsers = parser.add_subparsers(required=True, metavar="COMMAND")
    for name, description in COMMANDS.items():
        subparser = subparsers.add_parser(name, help=description, description=f"{description.capitalize()}.")
        if name in argv[:1]:
            module = import_module(f"sparv_gramprof.cli.{name}")
            module.add_arguments(subparser)
            subparser.set_defaults(run=module.run)
    arguments = parser.parse_args(argv)
    try:
        return arguments.run(arguments)
    except (GramprofError, OSError) as error:
        print(f"gramprof: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
