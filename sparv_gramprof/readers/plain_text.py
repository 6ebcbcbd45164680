"""Plain text as Sparv's `text_import` reads it, without its job for each file."""

import re
import unicodedata
from functools import partial
from io import TextIOWrapper
from pathlib import Path
from typing import Any

import numpy as np
import polars as pl

from sparv_gramprof.errors import InputError
from sparv_gramprof.readers.standoff.reader import Standoff
from sparv_gramprof.readers.stream import open_source

_CONTROL = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f]")


def open_plain(path: Path, settings: dict[str, Any]) -> Standoff:
    """Return a file as one text without attributes, given the section `text_import` of the config."""
    text = partial(_read, path, settings)
    return Standoff(["text"], text, lambda _: np.array([[0, len(text())]]), lambda _: pl.Series(), str(path))


def _read(path: Path, settings: dict[str, Any]) -> str:
    try:
        with open_source(path) as stream:
            text = TextIOWrapper(stream, settings["encoding"]).read()
    except (UnicodeError, LookupError) as error:
        raise InputError(
            f"{path}: this is not {settings['encoding']} text: {error}.",
            hint="Convert the file, or name the encoding of all sources, like `text_import: {encoding: latin-1}`.",
        ) from None
    text = text if settings["keep_control_chars"] else _CONTROL.sub("", text)
    return unicodedata.normalize(settings["normalize"], text) if settings["normalize"] else text
