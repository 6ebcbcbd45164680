"""Looking up the attributes of texts."""

import re
from collections.abc import Mapping

import polars as pl

from sparv_gramprof.config.groups.texts import SENTENCE_ID, TextOptions, compiled
from sparv_gramprof.design.metadata import join, read_tables
from sparv_gramprof.errors import ConfigError, suggest
from sparv_gramprof.model.tokens import ATTRIBUTE, VARIES

_IDS = ("id", "doc_id", "newdoc_id", "newdoc id", "text_id")
"""What formats call the id of a text. A pattern on one of them is applied to the name of a text that lacks it."""


class Attributes:
    """The attributes of texts: from their source, then from patterns, then from tables. A later value wins.

    Args:
        texts: `source`, `name` and the attributes from the source.
        options: The patterns and the tables.
        is_whole: Whether these are all texts of the corpus, so that a table must match some of them.

    Attributes:
        derived: The names of the attributes that patterns and tables give.
        from_tables: The names of those that tables give.
        with_rows: The most texts that a table has rows for.
        notes: Which texts and rows did not match.
    """

    def __init__(self, texts: pl.DataFrame, options: TextOptions, *, is_whole: bool = True) -> None:
        self._columns = {"file": texts["source"], "text": texts["name"]}
        self._columns |= {name[1:]: texts[name] for name in texts.columns if name.startswith(ATTRIBUTE)}
        self.derived: list[str] = []
        self.from_tables: list[str] = []
        self.with_rows = 0
        self.notes: list[str] = []
        if options.path_pattern:
            self._add(_groups(texts["source"], compiled(options.path_pattern, "path_pattern")))
        patterns = {name: pattern for name, pattern in options.patterns.items() if name != SENTENCE_ID}
        later = [name for name in patterns if name not in _IDS and self.find(name) is None]
        for name in (name for name in patterns if name not in later):
            self._match(name, patterns[name], is_whole)
        if len(texts):
            self._join(options, is_whole)
        for name in later:  # These may be columns of the tables.
            self._match(name, patterns[name], is_whole)

    def _add(self, columns: Mapping[str, pl.Series]) -> list[str]:
        """Add or overwrite attributes, and return the names under which they stand."""
        by_lower = {known.lower(): known for known in self._columns}
        names = [name if name in self._columns else by_lower.get(name.lower(), name) for name in columns]
        for name, values in zip(names, columns.values(), strict=True):
            self._columns[name] = values.fill_null(self._columns[name]) if name in self._columns else values
        self.derived += [name for name in names if name not in self.derived]
        return names

    def _match(self, name: str, pattern: re.Pattern[str], is_whole: bool) -> None:
        values = self.find(name)
        if name in _IDS:
            values = self._columns["text"] if values is None else values.fill_null(self._columns["text"])
        elif is_whole:
            values = self.get(name, "attribute_patterns")
        if values is not None:
            groups = _groups(values, pattern)
            if all(column.is_null().all() for column in groups.values()) and len(values):
                example = values.drop_nulls().first()
                self.notes.append(f"sparv_gramprof.attribute_patterns matches no {name}. The first is {example!r}.")
            self._add(groups)

    def _join(self, options: TextOptions, is_whole: bool) -> None:
        tables = {name: read_tables(name) for name in options.text_metadata}
        headings = {column.lower(): column for table in tables.values() for column in table.columns}
        key = options.text_metadata_key
        for column in map(str, key if isinstance(key, dict) else [key] if key else []):
            if column.lower() not in headings:
                hint = suggest(column, (each for each in headings.values() if not each.startswith("#")))
                raise ConfigError(f"sparv_gramprof.text_metadata_key: no table has a column '{column}'.", hint=hint)
        for name, table in tables.items():
            joined = join(name, table, self._columns, key)
            if is_whole and not joined.matched:
                hint = "Give the table a column with the file names or the ids of the texts."
                raise ConfigError(f"sparv_gramprof.text_metadata: {joined.notes[0]}", hint=hint)
            self.notes, self.with_rows = self.notes + joined.notes, max(self.with_rows, joined.matched)
            columns = {name: values for name, values in joined.columns.items() if name.lower() not in ("file", "text")}
            self.from_tables += self._add(columns)

    def __len__(self) -> int:
        return len(self._columns["file"])

    @property
    def names(self) -> list[str]:
        """The names of all attributes."""
        return sorted(self._columns)

    def find(self, name: str) -> pl.Series | None:
        """Return an attribute's values, null where empty. `text:year` also finds `text_year` and `year`."""
        by_lower = {known.lower(): known for known in reversed(self._columns)}
        for spelling in (name, name.replace(":", "_"), name.rpartition(":")[2]):
            if known := spelling if spelling in self._columns else by_lower.get(spelling.lower()):
                return self._columns[known].cast(pl.String).str.strip_chars().str.normalize("NFC").replace("", None)
        return None

    def get(self, name: str, key: str) -> pl.Series:
        """Return the values of an attribute that the option `key` names."""
        values = self.find(name)
        if values is None or values.is_null().all():
            from_path = "If it comes from a pattern or a table, check that this matches, for example "
            raise ConfigError(
                f"sparv_gramprof.{key}: no text has the attribute '{name}'.",
                hint=suggest(name, self._columns) if values is None else f"{from_path}'{self._columns['file'][0]}'.",
            )
        if (varies := values == VARIES).any():
            raise ConfigError(
                f"sparv_gramprof.{key}: '{name}' changes within a text of {self._columns['file'].filter(varies)[0]}, "
                "which was counted as a whole.",
                hint=f"Count again with this `{key}`: give it to `count`, or put it in the config of that corpus.",
            )
        return values


def _groups(values: pl.Series, pattern: re.Pattern[str]) -> dict[str, pl.Series]:
    """Return each named group of a pattern, as it is found in each value."""
    matches = {value: pattern.search(value) for value in values.drop_nulls().unique()}
    found = {name: {value: match and match[name] for value, match in matches.items()} for name in pattern.groupindex}
    return {name: values.replace_strict(each, default=None, return_dtype=pl.String) for name, each in found.items()}
