"""The importers of raw text that is compressed, has a sentence on each line, or is TEI with a header."""

import unicodedata
from contextlib import suppress
from itertools import accumulate

from sparv.api import Output, Source, SourceFilename, SourceStructure, Text, importer

from sparv_gramprof.config.corpus_config import NAME
from sparv_gramprof.config.formats import RAW_FORMATS, ending_of
from sparv_gramprof.core.files import walk
from sparv_gramprof.errors import InputError
from sparv_gramprof.plugin.compat.host import SETUP, Setup
from sparv_gramprof.plugin.compat.messages import plain_errors
from sparv_gramprof.plugin.rules.importers import named_text_attributes


def _endings(kind: str) -> list[str]:
    """Return the endings of the corpus's sources, such as `txt.gz`."""
    found: set[str | None] = set()
    if SETUP.importer == f"{NAME}:{kind}":
        with suppress(InputError):
            found = {ending_of(path, RAW_FORMATS[kind].extensions) for path in walk(SETUP.source_dir)}
    return sorted(filter(None, found)) or [RAW_FORMATS[kind].extension]


def _register(kind: str, all_endings: list[str], attributes: list[str]) -> None:
    description, outputs = f"{RAW_FORMATS[kind].description}, plain or compressed", ["text", *attributes]

    @importer(description, file_extension=all_endings[0], name=kind, outputs=outputs, text_annotation="text")
    def import_file(
        file: SourceFilename = SourceFilename(),
        source_dir: Source = Source(),
        endings: list[str] = all_endings,
        promised: list[str] = attributes,
        setup: Setup = SETUP,
    ) -> None:
        from sparv_gramprof.readers.raw import read_raw

        with plain_errors():
            if len(endings) > 1:
                raise InputError(
                    f"{setup.source_dir} has both .{endings[0]} and .{endings[1]} files, and Sparv takes one ending.",
                    hint="Compress all sources in the same way, and move other files out of the folder.",
                )
            texts = read_raw(source_dir.get_path(file, f".{endings[0]}"), kind, setup.text_import)
        contents = [unicodedata.normalize("NFC", text.content) + "\n\n" for text in texts]
        Text(file).write("".join(contents))
        ends = accumulate(map(len, contents))
        Output("text", source_file=file).write(
            [(end - len(each), end) for each, end in zip(contents, ends, strict=True)]
        )
        names = sorted({*promised, *(f"text:{key}" for text in texts for key in text.attributes)})
        for name in names:
            Output(name, source_file=file).write([text.attributes.get(name.partition(":")[2], "") for text in texts])
        SourceStructure(file).write(["text", *names])


for _kind in RAW_FORMATS:
    _register(_kind, _endings(_kind), named_text_attributes())
