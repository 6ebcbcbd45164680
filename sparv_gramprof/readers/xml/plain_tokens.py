"""Lines of XML that hold one token element and nothing that needs a parser, read many at a time."""

import re
from collections.abc import Collection, Iterable, Sequence
from itertools import groupby

import polars as pl

_ANY_NAME = r"[A-Za-z_][A-Za-z0-9_.:-]{0,60}"
_TEXT = r'[^"<>&\x00-\x1f]'


def is_plain(lines: pl.Series, elements: Sequence[str], names: Iterable[str] | None = None) -> pl.Series:
    """Say which lines are like `<token pos="NN">hus</token>`, with any attributes or with only some."""
    name = _ANY_NAME if names is None else "|".join(map(pl.escape_regex, sorted(names)))
    attributes = rf'(?: (?:{name})="{_TEXT}*")*'
    tags = map(pl.escape_regex, elements)
    choice = "|".join(rf"<{tag}{attributes}(?:>[^<>&\x00-\x1f]*</{tag}>|/>)" for tag in tags)
    return lines.str.contains(rf"^[ \t]*(?:{choice})[ \t]*$")


def names_in(line: str) -> list[str]:
    """Return the names of the attributes in a plain line."""
    return re.findall(r' ([^ =]+)="[^"]*"', line.partition(">")[0])


def values(lines: pl.Series, names: Collection[str], needed: Sequence[str]) -> pl.DataFrame:
    """Return some attributes of plain lines that have only these names. `word` is the element's text, if it has any."""
    rests = {name: f'="(?P<a{needed.index(name)}>[^"]*)"' if name in needed else '="[^"]*"' for name in names}
    tree = _branches([(f"{name}=", rest) for name, rest in rests.items()])
    groups = pl.first().str.extract_groups(rf"^[ \t]*<[^ >]*(?: {tree})*/?>(?P<text>[^<]*)")
    table = lines.to_frame().lazy().select(groups.struct.unnest()).collect(engine="streaming")
    columns = {name: pl.col(f"a{index}") for index, name in enumerate(needed)}
    text = pl.col("text").str.strip_chars(" ").replace("", None)
    return table.select(**columns | {"word": text.fill_null(columns["word"]) if "word" in columns else text})


def _branches(endings: list[tuple[str, str]]) -> str:
    """Return a pattern for any of some names, each followed by its own pattern.

    With common beginnings written once, the regex engine never has two ways to go, and is twice as fast.
    """
    branches = []
    for letter, group in groupby(sorted(endings), key=lambda ending: ending[0][0]):
        rests = [(name[1:], rest) for name, rest in group]
        branches.append(rests[0][1] if letter == "=" else pl.escape_regex(letter) + _branches(rests))
    return branches[0] if len(branches) == 1 else f"(?:{'|'.join(branches)})"
