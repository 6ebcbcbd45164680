"""Guessing the columns of VRT without a header from their values."""

from pathlib import Path

import polars as pl

from sparv_gramprof.cli.survey.draft import Draft
from sparv_gramprof.lexicon.rules import UPOS
from sparv_gramprof.readers.markup.pieces import pieces
from sparv_gramprof.readers.markup.vrt import MAX_COLUMNS, is_token
from sparv_gramprof.readers.tagsets import is_suc

_LINES = 5000


def find_columns(files: list[Path], draft: Draft) -> None:
    """Set `columns`, unless all files name theirs."""
    lines = pl.Series(dtype=pl.String)
    for path in files:
        for data, first, _ in pieces(path):
            if b"positional-attributes:" not in data:
                lines.append(first.filter(is_token(first)).head(_LINES))
            break
    if not len(lines):
        return
    fields = lines.str.split("\t")
    width = min(fields.list.len().mode().sort()[-1], MAX_COLUMNS)
    fields = fields.filter(fields.list.len() >= width)
    columns = [fields.list.get(index).str.strip_chars() for index in range(width)]
    names = _names(columns)
    draft.set("columns", names, "Guessed from the values: check them.")
    if unknown := [name for name in names if name.startswith("column")]:
        draft.doubts.append(f"Could not tell what {', '.join(unknown)} hold. Name them in `columns` to use them.")
    if not {"lemma", "lex"} & set(names):
        draft.doubts.append("Found no lemma column, so word forms are counted.")


def _names(columns: list[pl.Series]) -> list[str]:
    names: dict[str, int] = {"ref": 0, "word": 1} if len(columns) > 1 and _kind(columns[0]) == "ref" else {"word": 0}
    word, rest = columns[names["word"]], []
    for index in range(len(names), len(columns)):
        if kind := _kind(columns[index]):
            names.setdefault(kind, index)
        else:
            rest.append(index)
    # A lemma often equals its word, but has fewer distinct values than a normalised spelling.
    plain = {index: columns[index].str.extract(r"([^|]+)").str.to_lowercase() for index in rest}
    lemmas = [index for index in rest if _share(plain[index] == word.str.to_lowercase()) > 0.15]
    if lemmas:
        names["lemma"] = min(lemmas, key=lambda index: plain[index].n_unique())
    tags = [index for index in rest if index not in lemmas and _is_tagset(columns[index])]
    for name in ("deprel", "pos"):
        if tags and not {name, f"u{name}"} & set(names) and (name == "pos" or "dephead" in names):
            names[name] = tags.pop(-1 if name == "deprel" else 0)
    by_index = {index: name for name, index in names.items()}
    return [by_index.get(index, f"column{index + 1}") for index in range(len(columns))]


def _kind(column: pl.Series) -> str | None:
    """Return the name of a column that can be told from its own values."""
    values = column.filter(~column.is_in(["", "_", "-", "|", "__UNDEF__"]))
    if not len(values):
        return None
    if not (numbers := values.cast(pl.Int64, strict=False)).has_nulls():
        if len(values) == len(column) and _share((numbers.diff() == 1) | (numbers == 1)) > 0.95:
            return "ref" if (numbers > 1).any() else None
        return "dephead" if _share(numbers < 100) > 0.9 and _share(column.is_in(["", "_", "-", "0", "00"])) else None
    distinct = values.unique()
    if _share(values.is_in([*UPOS, "CONJ"])) > 0.95:
        return "upos"
    if _share(values.is_in(list(filter(is_suc, distinct)))) > 0.95:
        return "msd" if (distinct.str.len_chars() > 3).any() else "pos"
    if _share(values.str.contains(r"^\|?[\w\[\]]+=[^|]+(\||$)")) > 0.9:
        return "ufeats"
    if _share(values.str.contains(r"^\|?[^|+]+\.\.[a-z]+\.\d+(:\d+)?(\||$)")) > 0.9 and len(values) > len(column) / 2:
        return "lex"
    is_relation = distinct.str.to_lowercase().eq("root").any() and _share(values.str.contains(r"^[\w:+-]+$")) > 0.99
    return "deprel" if is_relation and len(distinct) < 150 else None


def _is_tagset(column: pl.Series) -> bool:
    return 1 < column.n_unique() < 150 and _share(column.str.contains(r"^[A-Za-z]")) > 0.7


def _share(mask: pl.Series) -> float:
    return int(mask.sum()) / len(mask)
