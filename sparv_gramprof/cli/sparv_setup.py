"""`sparv setup` without questions. It runs in a process of its own, as Sparv reads the environment on import."""

import os
import sys
import tempfile
from pathlib import Path

import appdirs
from sparv.core import setup
from sparv.core.paths import paths


def set_up() -> bool:
    """Fill Sparv's data folder unless that has been done, and tell whether all went well."""
    if paths.get_data_path() and setup.check_sparv_version() is not None:
        return True
    with tempfile.TemporaryDirectory() as unused:
        if os.environ.get(paths.data_dir_env):  # Such a folder must not be saved as the user's choice.
            paths.sparv_config_file = Path(unused, "config.yaml")
        return setup.run(str(paths.get_data_path() or appdirs.user_data_dir("sparv")))


if __name__ == "__main__":
    sys.exit(not set_up())
