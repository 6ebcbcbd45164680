"""Starting the Sparv that is installed beside this package."""

import os
import subprocess
import sys
from pathlib import Path

from sparv_gramprof.errors import GramprofError

SPARV = [sys.executable, "-W", "ignore:pkg_resources is deprecated", "-m", "sparv"]


def own_setup() -> str:
    """Set Sparv up for the user, unless that has been done. Return what Sparv said."""
    return _set_up(dict(os.environ), "Run `sparv setup`.")


def private_setup(folder: Path) -> dict[str, str]:
    """Set Sparv up in a folder, leaving the user's own setup alone. Return the environment that uses it."""
    folder = folder.absolute()
    environment = {**os.environ, "SPARV_DATADIR": str(folder / "data"), "XDG_CONFIG_HOME": str(folder / "config")}
    _set_up(environment, f"Check the permissions of {folder}.")
    return environment


def _set_up(environment: dict[str, str], remedy: str) -> str:
    command = [*SPARV[:-1], "sparv_gramprof.cli.sparv_setup"]
    done = subprocess.run(command, env=environment, capture_output=True, text=True)
    if done.returncode:
        raise GramprofError(f"Sparv could not be set up. {done.stdout}{done.stderr}".strip(), hint=remedy)
    return done.stdout.lstrip()
