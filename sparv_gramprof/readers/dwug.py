"""The `uses.csv` files of Diachronic Word Usage Graphs (Schlechtweg et al. 2021): a table of usages for each word."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import polars as pl

from sparv_gramprof.config import Options
from sparv_gramprof.core.wordlists import Row, clean
from sparv_gramprof.errors import InputError
from sparv_gramprof.lexicon.rules import parse_target
from sparv_gramprof.model.tokens import ATTRIBUTE, MAX_SENTENCE_TOKENS, SENTENCES, TOKENS, Batch
from sparv_gramprof.readers.stream import open_source, require_utf8

_NEEDED = ("lemma", "context", "indexes_target_token")
_ATTRIBUTES = ("grouping", "date")
_TOKEN = r"\w+(?:['’-]\w+)*|[^\w\s]"
_PLACE_IN_DOCUMENT = re.compile(r"(?<=.)-\d+-\d+$")
_SPAN = re.compile(r"\s*(\d+):(\d+)\s*")


def settings(options: Options) -> dict[str, Any]:
    """Return what reading takes from the options: nothing."""
    return {}


def read(path: Path, options: Options) -> Iterator[Batch]:
    """Yield the sentence of each usage. Only the target has a lemma, and a part of speech if that has one: `bit_nn`."""
    if not (rows := [_usage(where, row) for where, row in _rows(path)]):
        return
    text = ["name", *(ATTRIBUTE + name for name in _ATTRIBUTES)]
    usages = pl.DataFrame(rows, dict.fromkeys(rows[0], pl.String)).with_row_index("sentence")
    texts = usages.select(text).unique(maintain_order=True)
    sentences = usages.join(texts.with_row_index("text"), on=text, nulls_equal=True, maintain_order="left")
    left, right = (pl.col(side).str.extract_all(_TOKEN) for side in ("left", "right"))
    tokens = usages.select(
        "sentence", "lemma", "pos", target=left.list.len() + 1, form=pl.concat_list(left, "form", right)
    )
    if tokens["form"].list.len().max() > MAX_SENTENCE_TOKENS:  # type: ignore[operator]
        raise InputError(f"{path}: a context has more than {MAX_SENTENCE_TOKENS:,} tokens.", hint="Shorten it.")
    place = pl.int_range(1, pl.len() + 1).over("sentence")
    tokens = tokens.explode("form").with_columns(is_target=place == pl.col("target")).drop_nulls("form")
    tokens = tokens.with_columns(
        pl.when("is_target").then(pl.col("lemma", "pos")), id=place, feats=None, head=None, deprel=None
    )
    yield Batch(tokens.select(TOKENS.names()).cast(TOKENS), sentences.select(SENTENCES.names()).cast(SENTENCES), texts)


def _rows(path: Path) -> Iterator[tuple[str, dict[str, str]]]:
    """Yield each row with its place. The format has tabs between its columns, and no quoting."""
    with open_source(path) as stream:
        data = stream.read()
    require_utf8(data, path, 1)
    lines = enumerate(re.split(r"\r\n?|\n", data.decode("utf-8-sig")), 1)
    table = [(f"{path}:{number}", line.split("\t")) for number, line in lines if line.strip()]
    if not table:
        return
    if table[0][1][0].startswith('"'):  # R quotes all text.
        table = [(where, list(map(_unquoted, cells))) for where, cells in table]
    header = [name.strip().lower() for name in table[0][1]]
    header = ["lemma" if name == "target" and "lemma" not in header else name for name in header]
    if missing := [name for name in _NEEDED if name not in header]:
        raise InputError(
            f"{table[0][0]}: there is no column '{missing[0]}'.",
            hint=f"A table of usages has tabs between its columns, and a first line that names {', '.join(_NEEDED)}.",
        )
    for where, cells in table[1:]:
        if len(cells) != len(header):
            raise InputError(
                f"{where}: expected {len(header)} tab-separated columns, found {len(cells)}.",
                hint="Remove any tab or line break within the context.",
            )
        yield where, dict(zip(header, cells, strict=True))


def _usage(where: str, row: dict[str, str]) -> dict[str, str | None]:
    # A spreadsheet or pandas quotes a cell that has quotation marks, which would shift the indexes.
    context = _unquoted(row["context"]) if '""' in row["context"][1:-1] else row["context"]
    target = _span(row["indexes_target_token"])
    if not target or target[0] > min(target[1], len(context)) or not clean(row["lemma"]):
        raise InputError(
            f"{where}: the lemma is missing, or '{row['indexes_target_token']}' is not a word in the context.",
            hint="indexes_target_token gives the word's first character and the one after its last, from 0, like 4:9.",
        )
    start, end = target
    first, last = _span(row.get("indexes_target_sentence", "")) or (0, len(context))
    if not first <= start < last:
        first, last = 0, len(context)
    word, identifier = parse_target(Row(where, [clean(row["lemma"])])), row.get("identifier", "").strip()
    return {
        "lemma": word.lemma,
        "pos": word.pos,
        "left": context[first:start],
        "form": context[start:end].strip() or None,  # Some published usages have a target that was not located.
        "right": context[end:last],
        "id": identifier or None,
        "name": _PLACE_IN_DOCUMENT.sub("", identifier) or f"line {where.rpartition(':')[2]}",
        **{ATTRIBUTE + name: row.get(name, "").strip() or None for name in _ATTRIBUTES},
    }


def _span(text: str) -> tuple[int, int] | None:
    return (int(match[1]), int(match[2])) if (match := _SPAN.fullmatch(text)) else None


def _unquoted(cell: str) -> str:
    return cell[1:-1].replace('""', '"') if re.fullmatch(r'"(?:[^"]|"")*+"', cell) else cell
