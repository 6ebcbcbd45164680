"""Annotated XML. The root element says which dialect a file is in, whichever importer was named."""

import re
from collections.abc import Iterator
from pathlib import Path

from sparv_gramprof.config import Options
from sparv_gramprof.model.tokens import Batch
from sparv_gramprof.readers.markup.assembly import assemble, settings
from sparv_gramprof.readers.stream import open_source
from sparv_gramprof.readers.xml.proiel import ProielTokens
from sparv_gramprof.readers.xml.tei import TeiTokens
from sparv_gramprof.readers.xml.tokens import XmlTokens

__all__ = ["dialect", "read", "settings"]

_READERS = {"tei": TeiTokens, "proiel": ProielTokens, "sparv_xml": XmlTokens}
_TEI_ROOTS = (b"TEI", b"TEI.2", b"teiCorpus", b"taxonomy", b"listPerson", b"listOrg")
_PROLOGUE_BYTES = 2**16


def read(path: Path, options: Options) -> Iterator[Batch]:
    """Yield the tokens of a file."""
    with open_source(path) as stream:
        reader = _READERS[dialect(stream.read(_PROLOGUE_BYTES))](path, options)
    yield from assemble(reader.tokens(), reader.structure, path, options, reader.complete)


def dialect(start: bytes) -> str:
    """Return the format that an XML document is in, given its start."""
    root = re.search(rb"<([A-Za-z_][\w.:-]*)([^<>]*)", re.sub(rb"(?s)<!--.*?(-->|$)", b"", start))
    if root and (root[1] in _TEI_ROOTS or b'xmlns="http://www.tei-c.org/' in root[2]):
        return "tei"
    return "proiel" if root and root[1] == b"proiel" else "sparv_xml"
