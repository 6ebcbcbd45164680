"""Every Sparv command loads the plugin."""

import subprocess
import sys


def test_loading_the_plugin_imports_nothing_heavy():
    heavy = {"numpy", "polars", "scipy", "stanza", "sparv.api.util"}
    script = f"import sys, sparv_gramprof.plugin; print({heavy} & sys.modules.keys())"
    assert subprocess.run([sys.executable, "-c", script], capture_output=True, text=True).stdout == "set()\n"
