"""Starting the Sparv that is installed beside this package."""

import os
import subprocess
import sys
from pathlib import Path

from sparv_gramprof.errors import GramprofError

SPARV = [sys.executable, "-W", "ignore:pkg_resources is deprecated", "-m", "sparv"]


def private_setup(folder: Path) -> dict[str, str]:
    """Set Sparv up in a folder, leaving the user's own setup alone. Return the environment that uses it."""
    folder = folder.absolute()
    environment = {**os.environ, "SPARV_DATADIR": str(folder / "data"), "XDG_CONFIG_HOME": str(folder / "config")}
    # `sparv setup` would also save the folder as the user's choice, and on macOS no variable redirects that.
    script = (
        "import pathlib, sys; from sparv.core import setup; from sparv.core.paths import paths; "
        "paths.sparv_config_file = pathlib.Path(sys.argv[1], 'config/sparv/config.yaml'); "
        "sys.exit(not setup.run(sys.argv[1] + '/data'))"
    )
    done = subprocess.run([sys.executable, "-c", script, str(folder)], env=environment, capture_output=True, text=True)
    if done.returncode:
        raise GramprofError(f"Sparv could not be set up in {folder}.", hint=done.stdout + done.stderr)
    return environment
