"""Korp: the SQL export with its installer and uninstaller, and the annotator that `token_results` registers."""

import tempfile
from pathlib import Path

from sparv.api import (
    AllSourceFilenames,
    AnnotationAllSourceFiles,
    Config,
    Export,
    ExportInput,
    Marker,
    OutputMarker,
    exporter,
    installer,
    uninstaller,
)

from sparv_gramprof.core.files import digest
from sparv_gramprof.errors import ConfigError, GramprofError
from sparv_gramprof.plugin import stamps, token_results
from sparv_gramprof.plugin.collection import NO_SOURCES
from sparv_gramprof.plugin.exporters import ANNOTATIONS, CACHE, inputs
from sparv_gramprof.plugin.host import EXPORT_FOLDER, NAME, SETUP, WORK_FOLDER, Setup, setting
from sparv_gramprof.plugin.messages import plain_errors, progress
from sparv_gramprof.plugin.state import STATE

__all__ = ["token_results"]

_SQL = EXPORT_FOLDER / "korp.sql"
_STAMP = stamps.stamp("korp_sql")
# A marker says where it holds, so that a move to another database installs again.
_MARKER = f"korp_sql_marker_{digest([SETUP.id, setting('korp.remote_host'), setting('korp.mysql_dbname')])}"


@exporter("Scores and profiles as SQL for Korp's database")
def korp_sql(
    stamp: Export = _STAMP,
    setup: Setup = SETUP,
    no_sources: bool = NO_SOURCES,
    files: AllSourceFilenames = AllSourceFilenames(),
    annotations: list[AnnotationAllSourceFiles] = ANNOTATIONS,
) -> None:
    """Write `korp.sql`."""
    from sparv_gramprof.api.exporting import results
    from sparv_gramprof.korp.export import export_sql

    with plain_errors():
        state = stamps.state(setup)
        sources, options, _ = inputs(setup, no_sources, files, annotations)
        counts, changes = results(sources, options, setup.id, CACHE, progress, details=True)
        export_sql(changes, counts, options, setup.id, _SQL)
        stamps.seal(stamp, state, [_SQL])


@installer("Install scores and profiles in Korp's database", uninstaller=f"{NAME}:uninstall_korp_sql")
def install_korp_sql(
    exported: ExportInput = ExportInput(_STAMP),
    state: Marker = STATE,
    marker: OutputMarker = OutputMarker(f"{NAME}.install_{_MARKER}"),
    database: str | None = Config("korp.mysql_dbname"),
    host: str | None = Config("korp.remote_host"),
) -> None:
    """Load `korp.sql`, which replaces the corpus's tables in one step."""
    with plain_errors():
        _execute(_SQL, host, database, marker)


@uninstaller("Remove scores and profiles from Korp's database")
def uninstall_korp_sql(
    setup: Setup = SETUP,
    marker: OutputMarker = OutputMarker(f"{NAME}.uninstall_{_MARKER}"),
    database: str | None = Config("korp.mysql_dbname"),
    host: str | None = Config("korp.remote_host"),
) -> None:
    """Drop the corpus's tables."""
    from sparv_gramprof.korp.sql import removal

    with plain_errors(), tempfile.TemporaryDirectory() as folder:
        (script := Path(folder, "uninstall.sql")).write_text(removal(setup.id), encoding="utf-8")
        _execute(script, host, database, marker)


def _execute(script: Path, host: str | None, database: str | None, marker: OutputMarker) -> None:
    from subprocess import CalledProcessError

    from sparv.api.util.install import install_mysql

    if not database:
        raise ConfigError("korp.mysql_dbname is not set.", hint="Name Korp's database there, in the section `korp`.")
    for earlier in WORK_FOLDER.glob(f"{NAME}.*install_korp_sql_marker_*"):
        earlier.unlink(missing_ok=True)
    try:
        install_mysql(host, database, script)
    except CalledProcessError:
        raise GramprofError(
            f"`mysql {database}` failed{f' on {host}' if host else ''}; its own message is shown above.",
            hint="It must work without a password prompt, with the right to create, rename and drop tables.",
        ) from None
    marker.write()
