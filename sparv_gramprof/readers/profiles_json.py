"""Counts that were made by Giulianelli, Kutuzov and Pivovarova's scripts, or exported in their format."""

import json
import re
import reprlib
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import polars as pl

from sparv_gramprof.config import Options
from sparv_gramprof.errors import InputError
from sparv_gramprof.lexicon.rules import UPOS
from sparv_gramprof.model.counts import FEATS, NO_FEATS
from sparv_gramprof.model.json_profiles import KINDS
from sparv_gramprof.model.tokens import ATTRIBUTE, Tally
from sparv_gramprof.readers.stream import open_source, require_utf8

MAX_BYTES = 200_000_000

_NAME = re.compile(rf"(?P<period>.+?)_(?P<kind>{'|'.join(KINDS)})\.json(\.\w+)?", re.IGNORECASE)
_SHAPE = 'A file looks like {"stab": {"Number=Sing": 80, "Number=Plur": 12}}.'
_MAX_COUNT = 2**31 - 1
_SURROGATE = re.compile("[\\ud800-\\udfff]")


def settings(options: Options) -> dict[str, Any]:
    """Return what reading takes from the options."""
    return {"chosen": bool(options.periods or options.where or options.path_pattern)}


def read(path: Path, options: Options) -> Iterator[Tally]:
    """Yield a file's counts. Its name, up to `_morph`, `_synt` or `_reverse_synt`, is its period."""
    if not (name := _NAME.fullmatch(path.name)):
        raise InputError(
            f"{path}: the name says neither the period nor what was counted.",
            hint="Name the files like corpus1_morph.json, corpus1_synt.json and corpus1_reverse_synt.json, and keep "
            "other JSON files out of the folder.",
        )
    _check_siblings(path, name["period"], settings(options)["chosen"])
    category = KINDS[name["kind"].lower()]
    counts = pl.DataFrame(list(_rows(path)), {"word": pl.String, "value": pl.String, "count": pl.Int64}, orient="row")
    suffix, value = rf"^(.+)_({'|'.join(sorted(UPOS))})$", pl.col("value").replace("", NO_FEATS)
    counts = counts.filter((value != NO_FEATS) | (category == FEATS)).select(
        lemma=pl.col("word").str.extract(suffix, 1).fill_null(pl.col("word")),
        pos=pl.col("word").str.extract(suffix, 2),
        category=pl.lit(category),
        value=value,
        count="count",
    )
    if len(counts):
        yield Tally(counts, pl.DataFrame({"name": [name["period"]], f"{ATTRIBUTE}period": [name["period"]]}))


def _check_siblings(path: Path, period: str, chosen: bool) -> None:
    names = filter(None, (_NAME.fullmatch(sibling.name) for sibling in path.parent.iterdir()))
    periods = sorted({name["period"] for name in names if name["kind"].lower() == "morph"})
    if period not in periods:
        raise InputError(
            f"{path} has no {period}_morph.json beside it.", hint="Add that file: it gives the words' frequencies."
        )
    sets = {match[1] for each in periods if (match := re.fullmatch(r"(.*)corpus\d+", each))}
    if len(sets) > 1 and not chosen:
        raise InputError(
            f"{path.parent} holds more than one set of counts: {', '.join(periods)}.",
            hint=f"Choose one, for example with `periods: [{', '.join(periods[:2])}]`.",
        )


def _rows(path: Path) -> Iterator[tuple[str, str, int]]:
    with open_source(path) as stream:
        data = stream.read(MAX_BYTES + 1)
    if len(data) > MAX_BYTES:
        raise InputError(
            f"{path} holds more than {MAX_BYTES:,} bytes.",
            hint="Leave out the rarest words, or give the texts instead.",
        )
    require_utf8(data, path, 1)
    try:
        profiles = json.loads(data.decode("utf-8-sig"), object_pairs_hook=tuple, parse_int=float)
    except (json.JSONDecodeError, RecursionError) as error:
        raise InputError(f"{path}: this is not JSON: {error}.", hint=_SHAPE) from None
    if not isinstance(profiles, tuple):
        raise InputError(f"{path}: expected an object with a profile for each word.", hint=_SHAPE)
    total = 0
    for word, profile in profiles:
        if not isinstance(profile, tuple):
            raise InputError(f"{path}: expected counts for {word!r}, found {_shown(profile)}.", hint=_SHAPE)
        for value, count in profile:
            if type(count) is not float or not 0 <= count <= _MAX_COUNT or count % 1:
                raise InputError(
                    f"{path}: {word!r} has {_shown(count)} for {value!r}, not a count from 0 to {_MAX_COUNT:,}.",
                    hint=_SHAPE,
                )
            if _SURROGATE.search(word + value):
                raise InputError(
                    f"{path}: {word!r} or its value {value!r} has half of a character.",
                    hint="Remove that escape, or write the file again from UTF-8 text.",
                )
            if (total := total + int(count)) > _MAX_COUNT:
                raise InputError(
                    f"{path}: the counts add up to more than {_MAX_COUNT:,}.", hint="Leave out some words."
                )
            yield word, value, int(count)


def _shown(value: Any) -> str:
    return f"{value:.12g}" if isinstance(value, float) else reprlib.repr(value)
