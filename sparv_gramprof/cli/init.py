"""`gramprof init`: write a config for a folder of sources."""

import argparse
import os
import re
import shlex
from contextlib import chdir
from pathlib import Path

from sparv_gramprof.cli.sparv_command import own_setup
from sparv_gramprof.cli.survey.columns import find_columns
from sparv_gramprof.cli.survey.dates import find_dates
from sparv_gramprof.cli.survey.draft import Draft, printable
from sparv_gramprof.cli.survey.formats import Found, find_format, head
from sparv_gramprof.cli.survey.names import author_pattern
from sparv_gramprof.cli.survey.sample import Sample, check_tokens, read_sample
from sparv_gramprof.cli.survey.summary import summary
from sparv_gramprof.cli.survey.tables import find_tables
from sparv_gramprof.config import Options
from sparv_gramprof.config.formats import FORMATS, RAW_FORMATS, ending_of, source_files
from sparv_gramprof.core.files import refuse_linked_folders, user_path, walk
from sparv_gramprof.design.attributes import Attributes
from sparv_gramprof.design.dependence import naming_attributes
from sparv_gramprof.errors import ConfigError, InputError

STANZA_CLASSES = {"token": "sparv_gramprof.token"}

_MORE = """  # periods: ["1800-1899", "1900-1999"]  # Or a step, such as decade. Without it, one that suits the dates.
  # targets: targets.txt  # Without it, the whole vocabulary.
  # unit: author  # A text attribute, if several texts have the same source.
"""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """Declare the arguments."""
    parser.add_argument("folder", type=Path, metavar="DIR", help="a folder with sources, or with a folder of them")
    parser.add_argument("--language", metavar="CODE", help="the language in three letters, such as swe or eng")
    parser.add_argument("--corpus", type=Path, metavar="FOLDER", help="write here, and leave DIR as it is")


def run(arguments: argparse.Namespace) -> int:
    """Write the config, and say what the user has to see to."""
    folder = Path(os.path.normpath(user_path(arguments.folder).absolute()))
    if not folder.is_dir():
        raise InputError(f"{arguments.folder} is not a folder.", hint="Name the folder that holds the sources.")
    if arguments.language:
        _check_language(arguments.language)
    corpus = arguments.corpus.absolute() if arguments.corpus else folder.parent if folder.name == "source" else folder
    config = corpus / "config.yaml"
    if os.path.lexists(config):
        raise ConfigError(f"{config} already exists, and is left as it is.", hint="Move it away to start again.")
    source = folder / "source" if (folder / "source").is_dir() else folder
    found = find_format(source)
    tops = sorted({path.relative_to(source).parts[0] for path in found.files})
    if source != corpus and corpus.resolve().is_relative_to(source.resolve()):
        raise ConfigError(f"{corpus} lies among the sources.", hint="Choose a folder outside them.")
    if len(tops) == 1 and (source / tops[0]).is_dir() and (source == corpus or _strays(found, source)):
        source /= tops[0]
    corpus.mkdir(parents=True, exist_ok=True)
    strays = _strays(found, source)
    is_linked = source == corpus or (bool(strays) and not os.path.lexists(corpus / "source"))
    source_dir = "source" if is_linked else os.path.relpath(source.resolve(), corpus.resolve())
    draft = _first_draft(found, source_dir, corpus.name)
    with chdir(corpus):  # The config's paths start here.
        understood = _survey(found, source, corpus if folder.name == "source" else folder, arguments.language, draft)
    if is_linked:
        _link(source, corpus / "source", found.files)
    else:
        if strays:
            draft.doubts.append(f"{len(strays):,} files, such as {strays[0]}, are not sources. Move them elsewhere.")
        try:
            refuse_linked_folders(source, found.files)
        except InputError as error:
            draft.doubt(error)
    with config.open("x", encoding="utf-8") as file:
        file.write(draft.to_yaml() + _MORE)
    print(f"Wrote {config} for {len(found.files):,} file{'s' * (len(found.files) > 1)}: {found.description}.")
    for line in (*understood, *(f"To do: {doubt}" for doubt in draft.doubts)):
        print(printable(line))
    print(own_setup(), end="")
    print(f"Next: cd {shlex.quote(str(corpus))} && sparv run")
    return 0


def _check_language(code: str) -> None:
    import pycountry

    if not re.fullmatch("[a-z]{3}", code) or pycountry.languages.get(bibliographic=code):
        known = (pycountry.languages.get(**{kind: code}) for kind in ("alpha_3", "alpha_2", "bibliographic", "name"))
        meant = next((language.alpha_3 for language in known if language), None)
        hint = f"Did you mean '{meant}'?" if meant else "Use three letters, such as swe."
        raise ConfigError(f"'{code}' is not an ISO 639-3 code.", hint=hint)


def _strays(found: Found, source: Path) -> list[Path]:
    """Return the files that the importer would read although they are not sources. That of TEI passes them over."""
    if found.kind in FORMATS:
        read = [] if found.kind == "tei" else source_files(source, found.kind)
    else:
        extensions = RAW_FORMATS[found.kind].extensions if found.kind in RAW_FORMATS else [found.files[0].suffix[1:]]
        read = [path for path in walk(source) if ending_of(path, extensions)]
    return sorted(set(read).difference(found.files))


def _first_draft(found: Found, source_dir: str, name: str) -> Draft:
    """Return the settings that follow from the format alone."""
    draft = Draft()
    draft.set("id", re.sub("[^a-z0-9]+", "-", name.lower()).strip("-") or "corpus", section="metadata")
    draft.set("importer", found.importer, section="import")
    draft.set("source_dir", source_dir, section="import")
    for key, value in () if found.kind in FORMATS else STANZA_CLASSES.items():
        draft.set(key, value, "Tokenise, tag and parse with Stanza.", section="classes")
    draft.set("default", ["sparv_gramprof:all"], section="export")
    draft.set("method", "calibrated", "Or paper, or semantic.")
    # The same texts in another format, as many corpora are published, need no mention. Nor do TEI's lists.
    stems = {path.name.partition(".")[0] for path in found.files}
    others = [path for path in found.others if path.name.partition(".")[0] not in stems]
    if others := [path for path in others if not (found.kind == "tei" and path.suffix == ".xml")]:
        draft.doubts.append(f"{len(others):,} files of other formats, such as {others[0].name}, are unused.")
    if found.kind == "xml_import" and any(path.suffix != ".xml" for path in found.files):
        draft.doubts.append("Sparv reads raw XML only from files that end in .xml. Unpack the others.")
    return draft


def _survey(found: Found, source: Path, folder: Path, language: str | None, draft: Draft) -> list[str]:
    """Add the settings that depend on what the sources and the files in `folder` hold. Return a summary."""
    if found.kind == "dwug":
        draft.set("period_attribute", "grouping", "The data set's own periods.")
    if found.kind in ("profiles_json", "dwug"):
        _set_language(language, [], found, draft)
        return []
    if found.kind == "vrt":
        find_columns(found.sample, draft)
    sample = read_sample(found, source, draft)
    check_tokens(sample, draft)
    find_tables(folder, Path.cwd(), found.files, sample.texts, draft)
    find_dates(sample, draft)
    if "sent_id" in draft.settings.get("attribute_patterns", ()):
        sample = read_sample(found, source, Draft(draft.sections))
    attributes = Attributes(sample.texts, Options.of(draft.settings), is_whole=False)
    if not any("title" not in name.lower() for name in naming_attributes(attributes.names)):
        _propose_author(sample, draft)
    _set_language(language, _stated_languages(attributes, draft), found, draft)
    if found.kind == "lines":
        _find_task(folder, draft)
    return list(summary(sample, Options.of(draft.settings)))


def _propose_author(sample: Sample, draft: Draft) -> None:
    dates, comment = draft.sections["sparv_gramprof"].get("path_pattern", ("", ""))
    if "period" not in dates and (author := author_pattern(sample.names)):
        pattern = author[0] + (".*?" if dates and not dates.startswith(".*") else "") + dates
        draft.set("path_pattern", pattern, f"{comment} The author seems to be {author[1]}.".strip())


def _stated_languages(attributes: Attributes, draft: Draft) -> list[str]:
    """Return the languages that the texts say they are in, and point out if there are several."""
    for name in ("language", "lang"):
        if (values := attributes.find(name)) is not None and (stated := sorted(values.drop_nulls().unique())):
            languages = sorted({re.split("[-_]", each)[0].lower() for each in stated})
            if len(languages) > 1:
                choice = f"Choose one, like `where: {{{name}: {stated[0]}}}`."
                draft.doubts.append(f"The texts are in several languages: {', '.join(stated[:20])}. {choice}")
            return languages
    return []


def _set_language(given: str | None, stated: list[str], found: Found, draft: Draft) -> None:
    """Set the language that the user gives, or that the sources state or show."""
    import pycountry

    only = stated[0] if len(stated) == 1 else ""
    known = (pycountry.languages.get(**{kind: only}) for kind in ("alpha_2", "alpha_3", "name"))
    language = given or next((each.alpha_3 for each in known if each), None)
    if not language and found.kind in FORMATS and _has_suc_tags(found):
        language = "swe"
    draft.set("language", language or "und", "" if language else "Undetermined: give an ISO 639-3 code.", "metadata")
    if not language and found.kind not in FORMATS:
        draft.doubts.append("Raw text cannot be parsed until you set `language`, such as swe or eng.")


def _has_suc_tags(found: Found) -> bool:
    return any(re.search(rb"\bNN[.|](UTR|NEU)[.|](SIN|PLU)", head(path)) for path in found.sample)


def _find_task(folder: Path, draft: Draft) -> None:
    """Name the target words and the gold labels that SemEval ships beside its corpora."""
    if (folder / "targets.txt").is_file():
        draft.set("targets", os.path.relpath(folder / "targets.txt"))
    gold = {kind: folder / "truth" / f"{kind}.txt" for kind in ("graded", "binary")}
    if found := {kind: os.path.relpath(path) for kind, path in gold.items() if path.is_file()}:
        draft.set("gold", found)


def _link(source: Path, links: Path, files: list[Path]) -> None:
    """Sparv takes every file with the right ending for a source, so the sources need a folder of their own."""
    links.mkdir()
    for file in files:  # Each file, since Sparv follows no link to a folder.
        link = links / file.relative_to(source)
        link.parent.mkdir(parents=True, exist_ok=True)
        link.symlink_to(os.path.relpath(file.parent.resolve() / file.name, link.parent.resolve()))
    print(f"Sparv wants sources in a folder of their own, so {links} links to them. Put new ones there.")
