"""Looking up the attributes of texts."""

import re

import polars as pl

from sparv_gramprof.errors import ConfigError, suggest
from sparv_gramprof.model.tokens import ATTRIBUTE, VARIES


class Attributes:
    """The attributes that texts have from their source and from their path."""

    def __init__(self, texts: pl.DataFrame, path_pattern: str | None) -> None:
        self._columns = {"file": texts["source"], "text": texts["name"]}
        self._columns |= {name[1:]: texts[name] for name in texts.columns if name.startswith(ATTRIBUTE)}
        for name, values in (_from_paths(texts["source"], path_pattern) if path_pattern else {}).items():
            self._columns[name] = values.fill_null(self._columns[name]) if name in self._columns else values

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
            from_path = "If it comes from path_pattern, check that the pattern matches, for example "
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


def _from_paths(sources: pl.Series, path_pattern: str) -> dict[str, pl.Series]:
    try:
        pattern = re.compile(path_pattern)
    except re.error as error:
        raise ConfigError(
            f"sparv_gramprof.path_pattern is not a regular expression: {error}.",
            hint=r"Write it in single quotes, like '(?P<date>\d{4})'.",
        ) from None
    if not pattern.groupindex:
        raise ConfigError("sparv_gramprof.path_pattern has no named group.", hint=r"Name one, like '(?P<date>\d{4})'.")
    matches = {source: pattern.search(source) for source in sources.unique()}
    return {
        name: sources.replace_strict(
            {source: match and match[name] for source, match in matches.items()}, return_dtype=pl.String
        )
        for name in pattern.groupindex
    }
