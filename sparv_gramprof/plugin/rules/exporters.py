"""The exporters. Each is one job for the whole corpus."""

from collections.abc import Sequence
from pathlib import Path

from sparv.api import AllSourceFilenames, AnnotationAllSourceFiles, Export, exporter

from sparv_gramprof.korp.names import Naming
from sparv_gramprof.plugin.compat import stamps
from sparv_gramprof.plugin.compat.host import SETUP, Setup
from sparv_gramprof.plugin.compat.languages import LANGUAGES
from sparv_gramprof.plugin.compat.messages import plain_errors
from sparv_gramprof.plugin.plan import ANNOTATIONS, NAMING, ROUTE
from sparv_gramprof.plugin.route import Route

EXPORTERS = {
    "all": ("Profiles, change scores, counts and the report", ("counts", "scores", "report")),
    "scores": ("Profiles and change scores as tables", ("scores",)),
    "counts": ("Counts per text, which other corpora can include", ("counts",)),
    "report": ("The interactive report and the workbook", ("report",)),
}


def _register(name: str, description: str, groups: Sequence[str]) -> None:
    @exporter(description, name=name, language=LANGUAGES)
    def export_corpus(
        stamp: Export = stamps.stamp(name),
        setup: Setup = SETUP,
        route: Route = ROUTE,
        files: AllSourceFilenames = AllSourceFilenames(),
        annotations: list[AnnotationAllSourceFiles] = ANNOTATIONS,
        naming: Naming = NAMING,
    ) -> None:
        from sparv_gramprof.plugin.jobs.exporting import write_exports

        with plain_errors():
            state = stamps.state(setup)
            stamps.seal(Path(stamp), state, write_exports(groups, setup, route, files, naming))


for _name, (_description, _groups) in EXPORTERS.items():
    _register(_name, _description, _groups)
