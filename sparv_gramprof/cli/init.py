"""`gramprof init`: write a config for a folder of sources."""

import argparse
import os
import re
import shlex
from pathlib import Path

from sparv_gramprof.cli.sparv_command import own_setup
from sparv_gramprof.cli.survey.columns import find_columns
from sparv_gramprof.cli.survey.dates import find_dates
from sparv_gramprof.cli.survey.draft import Draft
from sparv_gramprof.cli.survey.formats import Found, find_format, head
from sparv_gramprof.cli.survey.sample import raw_xml_texts, read_sample
from sparv_gramprof.config.formats import FORMATS
from sparv_gramprof.core.files import refuse_linked_folders, user_path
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
    if source == corpus and len(tops) == 1 and (source / tops[0]).is_dir():
        source /= tops[0]
    elif source != corpus and corpus.resolve().is_relative_to(source.resolve()):
        raise ConfigError(f"{corpus} lies among the sources.", hint="Choose a folder outside them.")
    corpus.mkdir(parents=True, exist_ok=True)
    source_dir = "source" if source == corpus else os.path.relpath(source.resolve(), corpus.resolve())
    draft = _draft(found, source, source_dir, corpus.name, arguments.language)
    if source == corpus:
        _link(corpus, found.files)
    else:
        try:
            refuse_linked_folders(source, found.files)
        except InputError as error:
            draft.doubt(error)
    with config.open("x", encoding="utf-8") as file:
        file.write(draft.to_yaml() + _MORE)
    description = FORMATS[found.kind].description if found.kind in FORMATS else "raw text, which Stanza will parse"
    print(f"Wrote {config} for {len(found.files):,} file{'s' * (len(found.files) > 1)}: {description}.")
    for doubt in draft.doubts:
        print(f"To do: {doubt}")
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


def _draft(found: Found, source: Path, source_dir: str, name: str, language: str | None) -> Draft:
    draft = Draft()
    is_raw = found.kind not in FORMATS
    language = language or ("swe" if not is_raw and _has_suc_tags(found) else None)
    draft.set("id", re.sub("[^a-z0-9]+", "-", name.lower()).strip("-") or "corpus", section="metadata")
    draft.set("language", language or "und", "" if language else "Undetermined: give an ISO 639-3 code.", "metadata")
    if is_raw and not language:
        draft.doubts.append("Raw text cannot be parsed until you set `language`, such as swe or eng.")
    draft.set("importer", f"{found.kind}:parse" if is_raw else f"sparv_gramprof:{found.kind}", section="import")
    draft.set("source_dir", source_dir, section="import")
    for key, value in STANZA_CLASSES.items() if is_raw else ():
        draft.set(key, value, "Tokenise, tag and parse with Stanza.", section="classes")
    draft.set("default", ["sparv_gramprof:all"], section="export")
    draft.set("method", "calibrated", "Or paper, or semantic.")
    if found.others:
        draft.doubts.append(
            f"{len(found.others):,} files of other formats, such as {found.others[0].name}, are unused."
        )
    if found.kind == "xml_import" and any(path.suffix != ".xml" for path in found.files):
        draft.doubts.append("Sparv reads raw XML only from files that end in .xml. Unpack the others.")
    if found.kind == "vrt":
        find_columns(found.sample, draft)
    if found.kind != "profiles_json":
        attributes = raw_xml_texts(found.sample, draft) if found.kind == "xml_import" else {}
        attributes = attributes if is_raw else read_sample(found.kind, found.sample, draft)
        find_dates(attributes, len(found.sample), [path.relative_to(source).as_posix() for path in found.files], draft)
    return draft


def _has_suc_tags(found: Found) -> bool:
    return any(re.search(rb"\bNN[.|](UTR|NEU)[.|](SIN|PLU)", head(path)) for path in found.sample)


def _link(corpus: Path, files: list[Path]) -> None:
    """Sparv takes everything in the source folder for a source, so that cannot be the corpus folder itself."""
    (corpus / "source").mkdir()
    for name in (file.relative_to(corpus) for file in files):  # Each file, since Sparv follows no link to a folder.
        link = corpus / "source" / name
        link.parent.mkdir(parents=True, exist_ok=True)
        link.symlink_to(Path(*[".."] * len(name.parts), name))
    print(f"Sparv wants sources in a folder of their own, so {corpus / 'source'} links to them. Put new ones there.")
