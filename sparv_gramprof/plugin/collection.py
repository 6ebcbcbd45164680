"""Letting Sparv run in a directory that has no sources, and only includes other corpora."""

from pathlib import Path

from sparv.api import SparvErrorMessage, importer

from sparv_gramprof.plugin.host import NAME, SETUP, change_setting, setting


def _has_no_sources() -> bool:
    if not (isinstance(SETUP.settings, dict) and SETUP.settings.get("include")):
        return False
    if not SETUP.source_dir.is_dir():
        # A folder that the user named, or a broken link, is a mistake to report.
        return SETUP.source_dir == Path("source") and not SETUP.source_dir.is_symlink()
    return all(path.name.startswith(".") for path in SETUP.source_dir.iterdir())


NO_SOURCES = _has_no_sources()

if NO_SOURCES:
    change_setting("import.importer", f"{NAME}:included")
    change_setting("import.source_dir", str(Path(__file__).with_name("no_sources")))
    if setting("export.default") == ["xml_export:pretty"]:  # Sparv's own default, which needs text.
        change_setting("export.default", [f"{NAME}:all"])


@importer("Stands in for an importer in a corpus that only includes others", file_extension="included")
def included() -> None:
    """Refuse the job of a module that needs text."""
    raise SparvErrorMessage(
        f"This corpus has no sources of its own, so only the exporters of {NAME} can run.\n"
        f"Run `sparv run {NAME}:all`, or name that under export.default."
    )
