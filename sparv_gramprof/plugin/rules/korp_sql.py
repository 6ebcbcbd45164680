"""The SQL export for Korp, with its installer and uninstaller."""

import tempfile
from pathlib import Path

from sparv.api import (
    AllSourceFilenames,
    AnnotationAllSourceFiles,
    Config,
    Export,
    ExportInput,
    OutputMarker,
    exporter,
    installer,
    uninstaller,
)

from sparv_gramprof.config.corpus_config import NAME
from sparv_gramprof.errors import ConfigError, GramprofError
from sparv_gramprof.plugin.compat import stamps
from sparv_gramprof.plugin.compat.host import EXPORT_FOLDER, SETUP, WORK_FOLDER, Setup
from sparv_gramprof.plugin.compat.messages import plain_errors, progress
from sparv_gramprof.plugin.plan import ANNOTATIONS, ROUTE
from sparv_gramprof.plugin.route import Route

_SQL = EXPORT_FOLDER / "korp.sql"
_STAMP = stamps.stamp("korp_sql")


@exporter("Scores and profiles as SQL for Korp's database")
def korp_sql(
    stamp: Export = _STAMP,
    setup: Setup = SETUP,
    route: Route = ROUTE,
    files: AllSourceFilenames = AllSourceFilenames(),
    annotations: list[AnnotationAllSourceFiles] = ANNOTATIONS,
) -> None:
    """Write `korp.sql`."""
    from sparv_gramprof.api.exporting import results
    from sparv_gramprof.korp.export import export_sql
    from sparv_gramprof.plugin.jobs.inputs import CACHE, inputs

    with plain_errors():
        state = stamps.state(setup)
        sources, options, _ = inputs(setup, route, files, setup.options())
        counts, changes = results(sources, options, setup.id, CACHE, progress, details=True)
        export_sql(changes, counts, options, setup.id, _SQL)
        stamps.seal(Path(stamp), state, [_SQL])


@installer("Install scores and profiles in Korp's database", uninstaller=f"{NAME}:uninstall_korp_sql")
def install_korp_sql(
    exported: ExportInput = ExportInput(_STAMP),
    setup: Setup = SETUP,
    marker: OutputMarker = stamps.marker("install_korp_sql"),
    database: str | None = Config("korp.mysql_dbname"),
    host: str | None = Config("korp.remote_host"),
) -> None:
    """Load `korp.sql`, which replaces the corpus's tables in one step."""
    with plain_errors():
        _execute(_SQL, host, database, marker, setup)


@uninstaller("Remove scores and profiles from Korp's database")
def uninstall_korp_sql(
    setup: Setup = SETUP,
    marker: OutputMarker = stamps.marker("uninstall_korp_sql"),
    database: str | None = Config("korp.mysql_dbname"),
    host: str | None = Config("korp.remote_host"),
) -> None:
    """Drop the corpus's tables."""
    from sparv_gramprof.korp.sql import removal

    with plain_errors(), tempfile.TemporaryDirectory() as folder:
        (script := Path(folder, "uninstall.sql")).write_text(removal(setup.id), encoding="utf-8")
        _execute(script, host, database, marker, setup)


def _execute(script: Path, host: str | None, database: str | None, marker: OutputMarker, setup: Setup) -> None:
    from subprocess import CalledProcessError

    from sparv.api.util.install import install_mysql

    if not database:
        raise ConfigError("korp.mysql_dbname is not set.", hint="Name Korp's database there, in the section `korp`.")
    state = stamps.state(setup)
    stamps.remove_markers("install_korp_sql", "uninstall_korp_sql")
    try:
        install_mysql(host, database, script)
    except CalledProcessError:
        raise GramprofError(
            f"`mysql {database}` failed{f' on {host}' if host else ''}; its own message is shown above.",
            hint="It must work without a password prompt, with the right to create, rename and drop tables.",
        ) from None
    stamps.seal(WORK_FOLDER / marker.name, state)
