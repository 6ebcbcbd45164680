"""`gramprof explore`: the report in a browser, with every line behind it."""

import argparse
import html
import logging
import signal
import sys
import tempfile
import threading
import webbrowser
from pathlib import Path

from sparv_gramprof.api.runs import open_run
from sparv_gramprof.cli.terminal import tell
from sparv_gramprof.explorer.app import listen
from sparv_gramprof.explorer.session import Session


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """Declare the arguments."""
    add = parser.add_argument
    add("folder", nargs="?", type=Path, default=Path(), metavar="DIR", help="a corpus directory; default: this one")
    add("--port", type=int, default=0, help="the port on 127.0.0.1; default: any free one")
    add("--no-browser", action="store_true", help="only print the address")


def run(arguments: argparse.Namespace) -> int:
    """Serve the report until the command is stopped."""
    session = Session(open_run(arguments.folder), tell)
    for warning in session.state()["warnings"]:
        tell(warning)
    server, address = listen(session, arguments.port)
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(0))
    with tempfile.TemporaryDirectory(prefix="gramprof-") as private:
        tell("Open this address, and keep it to yourself. Stop with Ctrl-C.")
        print(address, flush=True)
        if not arguments.no_browser:
            open_browser(address, Path(private))
        server.run()
    return 0


def open_browser(address: str, private: Path) -> None:
    """Go by way of a private file, since other users can read the command line that starts a browser."""
    page = private / "explore.html"
    page.write_text(f'<!doctype html><meta http-equiv="refresh" content="0;url={html.escape(address)}">')
    # A text browser would hold up the server until it is closed.
    threading.Thread(target=webbrowser.open, args=[page.as_uri()], daemon=True).start()
