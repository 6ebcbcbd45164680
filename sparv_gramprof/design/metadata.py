"""Joining tables of metadata to the texts."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple

import polars as pl

from sparv_gramprof.core.files import fingerprint, matching_files
from sparv_gramprof.core.sheets import PLACE, read_sheet
from sparv_gramprof.errors import ConfigError, InputError, suggest

_OWN_SOURCE = "#source"
"""The column with the source that a row's table lies beside, as `a-meta.tsv` does with `a.conllu`."""
_TABLE_ENDING = r"(?i)([-_. ]?meta(data)?([-_.]\w{2,3})?)?\.\w+$"
_SOURCE_ENDING = r"(\.(ana|conll[ux]?|vrt|vert|wlp|xml|tei|txt|tsv|json|docx?|odt|pdf|gz|bz2|xz))+$"
_NAMED = 5


@dataclass(frozen=True)
class Joined:
    """A table's columns with a value for each text, what it was joined `on`, and notes on what did not match."""

    columns: dict[str, pl.Series]
    on: dict[str, str]
    matched: int
    notes: list[str]


class _Key(NamedTuple):
    """A way to join: the attribute that each column is compared with, and the values on both sides."""

    on: dict[str, str]
    of_rows: pl.Series
    of_texts: pl.Series

    def merit(self) -> tuple[int, int]:
        """Return how many different values match, and how many texts."""
        matched = self.of_texts.filter(self.of_texts.is_in(self.of_rows.drop_nulls().implode()))
        return matched.n_unique(), len(matched)


def read_tables(name: str) -> pl.DataFrame:
    """Return the rows of a file, or of all files that a glob matches."""
    if not (paths := matching_files(name)):
        hint = "Paths in the config are relative to the corpus directory."
        raise ConfigError(f"sparv_gramprof.text_metadata: no file matches '{name}'.", hint=hint)
    if "ana" not in Path(name).name:  # ParlaMint's `-ana-meta.tsv` describes sentences, but matches `*-meta.tsv`.
        paths = [path for path in paths if "-ana-meta" not in path.name] or paths
    return _read_all(tuple((path.absolute(), path, fingerprint(path)) for path in paths))


@lru_cache(4)
def _read_all(files: Sequence[tuple[Path, Path, str]]) -> pl.DataFrame:
    """Read files, given with their absolute paths and fingerprints so that a changed one is read again."""
    tables = []
    for _, path, _ in files:
        source = pl.lit(path.name).str.replace(_TABLE_ENDING, "").alias(_OWN_SOURCE)
        tables.append(read_sheet(path).with_columns(source))
    return pl.concat(tables, how="diagonal", rechunk=True)


def join(name: str, table: pl.DataFrame, attributes: Mapping[str, pl.Series], named: Any = None) -> Joined:
    """Join a table on the column that identifies the most texts.

    Args:
        name: The table, for messages.
        table: The result of `read_tables`.
        attributes: The attributes of the texts, `file` and `text` first.
        named: The option `text_metadata_key`.
    """
    merits = [(key.merit(), key) for key in _keys(table, attributes, _named_columns(named, table, attributes))]
    ranked = sorted((each for each in merits if each[0][0]), key=lambda each: each[0], reverse=True)
    if not ranked:
        texts = (f"{key} ({attributes[key][0]})" for key in ("file", "text"))
        notes = [f"No column of {name} matches the texts' {' or '.join(texts)}, or another of their attributes."]
        return Joined({}, {}, 0, notes)
    best = [key for merit, key in ranked if merit == ranked[0][0]]
    rows = [_rows(key) for key in best if not len(_conflicts(table, key))]
    if not rows:
        first, second = _conflicts(table, best[0])[PLACE][:2]
        raise InputError(
            f"{first} and {second} have the same {_shown(best[0].on)}, but differ in other columns.",
            hint="Keep one row for each, or name a column that tells them apart in `text_metadata_key`.",
        )
    key = next(key for key in best if not len(_conflicts(table, key)))
    if not all(table.drop(PLACE)[each].equals(table.drop(PLACE)[rows[0]]) for each in rows[1:]):
        choices = " or ".join(dict.fromkeys(map(_shown, (each.on for each in best))))
        raise ConfigError(
            f"{name} can be joined on {choices}, with different results.",
            hint=f"Choose one, like `text_metadata_key: {{{': '.join(next(iter(key.on.items())))}}}`.",
        )
    _require_header(name, key)
    columns = table.drop(PLACE, _OWN_SOURCE)[rows[0]].to_dict()
    return Joined(columns, key.on, rows[0].count(), list(_unmatched(name, table, key, attributes["text"])))


def _named_columns(named: Any, table: pl.DataFrame, attributes: Mapping[str, pl.Series]) -> dict[str, list[str]]:
    """Return the attributes that each column may be compared with. Of several tables, each takes the keys it has."""
    wanted = named if isinstance(named, dict) else {named: None} if named else {}
    columns, known = ({name.lower(): name for name in names} for names in (table.columns, attributes))
    allowed = {}
    for column, attribute in wanted.items():
        if attribute and str(attribute).lower() not in known:
            hint = suggest(str(attribute), attributes)
            raise ConfigError(f"sparv_gramprof.text_metadata_key: no text has the attribute '{attribute}'.", hint=hint)
        if str(column).lower() in columns:
            allowed[columns[str(column).lower()]] = [known[str(attribute).lower()]] if attribute else list(attributes)
    return allowed


def _keys(table: pl.DataFrame, attributes: Mapping[str, pl.Series], named: dict[str, list[str]]) -> list[_Key]:
    """Return the columns that share values with an attribute, alone and together with a column of files."""
    spelled = [(name, _comparable(values)) for name, values in attributes.items()]
    distinct = {name: values.drop_nulls().unique() for name, values in spelled}
    single = []
    for column in named or [name for name in table.columns if name != PLACE]:
        values = _comparable(table[column])
        known = values.drop_nulls().unique().implode()
        # Small numbers and years match by chance, unless they are said to be the same thing.
        is_numeric = values.str.contains(r"^[-0-9./]+$").all()
        for name, of_texts in spelled:
            is_meant = name in ("file", "text") or name.lower() == column.lower() or not is_numeric
            if not (name in named[column] if named else is_meant):
                continue
            if name == "file":
                single += [_Key({column: name}, *pair) for pair in _file_spellings(values, of_texts)]
            elif column != _OWN_SOURCE and distinct[name].is_in(known).any():
                single.append(_Key({column: name}, values, of_texts))
    files = [key for key in single if "file" in key.on.values() and key.merit()[0]]
    others = [key for key in single if "file" not in key.on.values()]
    # Ids may start again in each file.
    pairs = [
        _Key(file.on | other.on, file.of_rows + "\t" + other.of_rows, file.of_texts + "\t" + other.of_texts)
        for file in files
        for other in others
        if file.on.keys() != other.on.keys() and other.of_rows.drop_nulls().is_duplicated().any()
    ]
    return [*files, *others, *pairs]


def _comparable(values: pl.Series) -> pl.Series:
    """Return values without the differences that typing or a spreadsheet makes: case, leading zeros and `.0`."""
    values = values.cast(pl.String).str.strip_chars().str.normalize("NFC").str.to_lowercase()
    return values.str.replace(r"^0*([0-9]+)(?:\.0)?$", "$1")


def _file_spellings(of_rows: pl.Series, of_texts: pl.Series) -> Iterator[tuple[pl.Series, pl.Series]]:
    """Yield files by their paths and then by their names alone, both without their endings."""
    paths = [
        each.str.replace_all("\\", "/", literal=True).str.replace(_SOURCE_ENDING, "") for each in (of_rows, of_texts)
    ]
    yield _comparable(paths[0].str.replace(r"^(\./)?(.*/)?source/|^\./", "")), _comparable(paths[1])
    yield _comparable(paths[0].str.replace("^.*/", "")), _comparable(paths[1].str.replace("^.*/", ""))


def _rows(key: _Key) -> pl.Series:
    """Return each text's row, or null."""
    rows = pl.DataFrame({"key": key.of_rows}).with_row_index("row").unique("key", keep="first")
    return pl.DataFrame({"key": key.of_texts}).join(rows, on="key", how="left", maintain_order="left")["row"]


def _conflicts(table: pl.DataFrame, key: _Key) -> pl.DataFrame:
    """Return the rows of the first text that has several different ones."""
    used = table.with_columns(key.of_rows.alias("#key")).filter(pl.col("#key").is_in(key.of_texts.implode()))
    different = used.unique([name for name in used.columns if name not in (PLACE, _OWN_SOURCE)], maintain_order=True)
    return different.filter(pl.col("#key").is_duplicated()).filter(pl.col("#key") == pl.col("#key").first())


def _require_header(name: str, key: _Key) -> None:
    for column, attribute in key.on.items():
        heading = re.sub(_SOURCE_ENDING, "", Path(column).name.lower())
        if heading in key.of_texts and heading not in key.of_rows:
            raise InputError(
                f"{name} has no header: its first row is about the {attribute} '{column}'.",
                hint="Add a row that names the columns, such as `file,date`.",
            )


def _unmatched(name: str, table: pl.DataFrame, key: _Key, texts: pl.Series) -> Iterator[str]:
    lacking = texts.filter(~key.of_texts.is_in(key.of_rows.drop_nulls().implode()).fill_null(False))
    if len(lacking):
        yield f"{name} has no row for {_listed(lacking, 'text')}. It is joined on {_shown(key.on)}."
    unused = table.filter(~key.of_rows.is_in(key.of_texts.drop_nulls().implode()).fill_null(False))
    if len(unused):
        yield f"No text matches {_listed(unused[[*key.on][-1]].fill_null(unused[PLACE]), 'row')} in {name}."


def _listed(names: pl.Series, noun: str) -> str:
    more = ", …" * (len(names) > _NAMED)
    return f"{len(names):,} {noun}{'s' * (len(names) > 1)} ({', '.join(names.head(_NAMED))}{more})"


def _shown(on: dict[str, str]) -> str:
    return " and ".join(f"'{'file name' if column == _OWN_SOURCE else column}' ({on[column]})" for column in on)
