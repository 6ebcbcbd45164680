"""Showing Sparv every source of our importers.

Sparv allows an importer one file ending, and passes over files with any other, so `.conllu` cannot be mixed with
`.conllu.gz`. It also takes braces in a file's name for a wildcard. For such a corpus, Sparv gets a folder of links
with names that it can take.
"""

from contextlib import suppress
from pathlib import Path

from sparv_gramprof.config.corpus_config import NAME
from sparv_gramprof.config.formats import FORMATS, extension_of, source_files
from sparv_gramprof.core.files import name_below, walk
from sparv_gramprof.errors import InputError
from sparv_gramprof.plugin.compat.host import SETUP, WORK_FOLDER, change_setting

_LINKS = WORK_FOLDER / f"{NAME}.sources"


def name_in_sparv(stem: str) -> str:
    """Return what Sparv calls a source, given its path without the ending."""
    return stem.replace("{", "%7B").replace("}", "%7D")


def show_sources(kind: str) -> str:
    """Return the ending that the corpus's importer declares, after making links if no ending covers all sources."""
    usual = FORMATS[kind].extension
    with suppress(InputError, OSError):  # The jobs report what cannot be read or written.
        endings = {path: extension_of(path, kind) for path in source_files(SETUP.source_dir, kind)}
        stems = {
            path: name_below(SETUP.source_dir, path).removesuffix(f".{ending}") for path, ending in endings.items()
        }
        if len(set(endings.values())) <= 1 and all(name_in_sparv(stem) == stem for stem in stems.values()):
            return next(iter(endings.values()), None) or usual
        _link({_LINKS / f"{name_in_sparv(stem)}.{usual}": path.absolute() for path, stem in stems.items()})
        change_setting("import.source_dir", str(_LINKS))
    return usual


def _link(wanted: dict[Path, Path]) -> None:
    for link in filter(Path.is_symlink, walk(_LINKS)) if _LINKS.is_dir() else ():
        if link.readlink() != wanted.get(link):
            link.unlink()
    for link, source in wanted.items():
        if not link.is_symlink():
            link.parent.mkdir(parents=True, exist_ok=True)
            link.symlink_to(source)


def original(folder: Path, name: str, source_dir: Path) -> str:
    """Return a source's path within `source_dir`, given the folder and the name under which Sparv found it."""
    return (folder / name).readlink().relative_to(source_dir.absolute()).as_posix() if folder == _LINKS else name
