"""Making Sparv redo annotations and installations whenever their results would differ.

These jobs have outputs with fixed names, so they cannot use the exporters' stamps. Instead they take a file as input
that holds the state of the settings and the sources. It is rewritten when the plugin loads and that state has changed.
"""

from contextlib import suppress

from sparv.api import Marker, OutputMarker, annotator

from sparv_gramprof.core.files import digest, write_atomically
from sparv_gramprof.plugin import stamps
from sparv_gramprof.plugin.host import NAME, SETUP, WORK_FOLDER, Setup, other_settings, setting

STATE = Marker(f"{NAME}.state")
_PATH = WORK_FOLDER / STATE.name

ANNOTATES = f":{NAME}." in repr(other_settings())
"""Whether the config asks for any of our annotations."""

# These are left out so that a new description, say, does not cause a whole corpus to be encoded again.
_IRRELEVANT = ("metadata", "install", "uninstall", "korp", "cwb")
_SECTIONS = {key: value for key, value in other_settings().items() if key not in _IRRELEVANT}
_SECTIONS["export"] = setting("export.annotations")
_RELEVANT = SETUP._replace(digest=digest(repr([SETUP.id, SETUP.language, SETUP.protected, SETUP.settings, _SECTIONS])))


@annotator("Record the state of the settings and the sources", name="state")
def record_state(
    out: OutputMarker = OutputMarker(STATE.name, description="The state of the settings and the sources"),
    setup: Setup = _RELEVANT,
) -> None:
    """Write the state, unless the file already holds it."""
    state = stamps.state(setup).encode()
    if not (_PATH.is_file() and _PATH.read_bytes() == state):
        write_atomically(_PATH, state)


# A job's own process has no config. In a read-only directory no job can run, and other commands must still work.
if SETUP.importer != "None" and (ANNOTATES or _PATH.exists()):
    with suppress(OSError):
        record_state()
