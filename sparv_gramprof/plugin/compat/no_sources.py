"""Letting Sparv run in a directory that only includes other corpora. It refuses to run without a source file."""

from pathlib import Path

from sparv_gramprof.config.corpus_config import NAME
from sparv_gramprof.plugin.compat.host import SETUP, change_setting, setting


def _has_no_sources() -> bool:
    if not SETUP.unchecked("include"):
        return False
    if not SETUP.source_dir.is_dir():
        # A folder that the user named, or a broken link, is a mistake to report.
        return SETUP.source_dir == Path("source") and not SETUP.source_dir.is_symlink()
    return all(path.name.startswith(".") for path in SETUP.source_dir.iterdir())


NO_SOURCES = _has_no_sources()


def use_placeholder(importer: str) -> None:
    """Show Sparv a source file that comes with the plugin, for an importer of ours that takes `.included` files."""
    change_setting("import.importer", f"{NAME}:{importer}")
    change_setting("import.source_dir", str(Path(__file__).with_name("placeholder")))
    if setting("export.default") == ["xml_export:pretty"]:  # Sparv's own default, which needs text.
        change_setting("export.default", [f"{NAME}:all"])
