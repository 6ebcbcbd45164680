"""Reading the start of a few sources."""

import re
from contextlib import closing
from importlib import import_module
from pathlib import Path

from sparv_gramprof.cli.survey.draft import Draft
from sparv_gramprof.cli.survey.formats import head
from sparv_gramprof.config import Options
from sparv_gramprof.config.formats import FORMATS
from sparv_gramprof.errors import GramprofError
from sparv_gramprof.model.tokens import ATTRIBUTE, Batch

Values = dict[str, list[str]]


def read_sample(kind: str, files: list[Path], draft: Draft) -> Values:
    """Return the values of the text attributes, and note what the tokens lack."""
    reader = import_module(f"sparv_gramprof.readers.{FORMATS[kind].reader}")
    attributes: Values = {}
    lacking: set[str] | None = None
    for path in files:
        try:
            with closing(reader.read(path, Options.of(draft.settings))) as batches:
                batch: Batch | None = next(batches, None)
        except GramprofError as error:
            draft.doubt(error)
            continue
        if batch:
            for values in batch.texts.drop("name"):
                known = attributes.setdefault(values.name.removeprefix(ATTRIBUTE), [])
                known += values.drop_nulls().unique(maintain_order=True).head(1000).to_list()
            empty = {column.name for column in batch.tokens if column.is_null().all()}
            lacking = empty if lacking is None else lacking & empty
    if lacking and {"feats", "deprel"} <= lacking:
        draft.doubts.append(
            "Found neither features nor dependency relations, so there is nothing to profile. Name yours in "
            "`token_attributes`, or list other tags in `attributes`."
        )
    return attributes


def raw_xml_texts(files: list[Path], draft: Draft) -> Values:
    """Choose the text element of XML that is not annotated. Return its attributes under Sparv's names."""
    source = "".join(head(path).decode(errors="replace") for path in files)
    tags = re.findall(r"<([A-Za-z_][\w.-]*)((?:\s[^<>]*)?)>", source)
    names = [name for name, _ in tags]
    dated = [name for name, rest in tags if re.search(r"\s(date|datefrom|year)=", rest)]
    element = "text" if "text" in names else [*dated, *names, "text"][0]
    draft.set("text_annotation", element, "The element that is one text.", section="import")
    attributes: Values = {}
    for key, _, value in re.findall(r"""([\w.-]+)=(["'])(.*?)\2""", "".join(r for n, r in tags if n == element)):
        attributes.setdefault(key, []).append(value)
    return attributes
