"""Which column or XML attribute holds what, under the names that Sparv, Korp and UD use."""

from collections.abc import Collection
from pathlib import Path

import polars as pl

from sparv_gramprof.config import Options
from sparv_gramprof.errors import ConfigError, suggest
from sparv_gramprof.model.tokens import TOKENS
from sparv_gramprof.readers.tagsets import fill_from_msd

LINE = "#line"
"""The column with each token's line number, for messages."""

_ROLES = {
    "form": ("word", "form", "token"),
    "lemma": ("baseform", "lemma", "baseform_ud"),
    "pos": ("upos", "pos_ud", "upostag", "pos"),
    "msd": ("msd",),
    "feats": ("ufeats", "feats", "feats_ud"),
    "ref": ("ref",),
    "head": ("dephead_ref", "dephead_ud", "dephead", "head"),
    "deprel": ("deprel", "deprel_ud"),
}
_SYNONYMS = {"lemgram": ("lemgram", "lex"), "lex": ("lex", "lemgram")}


class TokenAttributes:
    """Turns a source's token attributes into ours.

    Attributes:
        wanted: For each column to make, the names that it may have in a source, the preferred one first.
    """

    def __init__(self, options: Options) -> None:
        named = {str(role): str(name) for role, name in (options.token_attributes or {}).items()}
        for role in named.keys() - _ROLES:
            raise ConfigError(f"sparv_gramprof.token_attributes has no key '{role}'.", hint=suggest(role, _ROLES))
        self._extra = sorted({options.lemma_attribute, *options.attributes}.difference(TOKENS))
        self._required = [*named, *{options.lemma_attribute}.intersection(self._extra)]
        self.wanted = {name: _SYNONYMS.get(name, (name,)) for name in self._extra} | _ROLES
        self.wanted |= {role: (name,) for role, name in named.items()}

    def find(self, column: str, present: Collection[str]) -> list[str]:
        """Return the names that give one of our columns. They may have a module prefix, as in `stanza.msd`."""
        found = []
        spellings = [(known, _spelling(known)) for known in sorted(present)]
        for wanted in self.wanted[column]:
            name = _spelling(wanted.rpartition(":")[2])
            found += [known for known, spelling in spellings if spelling == name]
            found += [known for known, spelling in spellings if spelling.partition("-")[2] == name]
        return list(dict.fromkeys(found))

    def needed(self, present: Collection[str]) -> list[str]:
        """Return those of a source's attributes that are used."""
        return sorted({name for column in self.wanted for name in self.find(column, present)})

    def check(self, present: Collection[str], path: Path, *, complete: bool) -> None:
        """Refuse options that name an attribute which a file lacks.

        Args:
            present: The file's token attributes.
            path: The file.
            complete: Whether these are all that the file could have. XML leaves empty attributes out.
        """
        for column in [*self._required, *self._extra]:
            name = self.wanted[column][0]
            hint = suggest(name, present)
            if not self.find(column, present) and (complete or column in self._required or hint.startswith("Did")):
                raise ConfigError(f"{path}: the tokens have no attribute '{name}'.", hint=hint)

    def convert(self, source: pl.DataFrame) -> pl.DataFrame:
        """Return our columns as text, and `LINE` as it is. A value that stands for none is null."""
        columns = []
        for column in self.wanted:
            found = map(pl.col, self.find(column, source.columns))
            values = [pl.when(value != "", value != "__UNDEF__").then(value) for value in found]
            columns.append((pl.coalesce(values) if values else pl.lit(None, pl.String)).alias(column))
        tokens = source.select(pl.col(LINE).cast(pl.Int64), *columns)
        lemma, form = pl.col("lemma"), pl.col("form").fill_null("_")
        tokens = tokens.with_columns(
            form,
            pl.when(~lemma.is_in(["_", "<unknown>"]) | (lemma == form)).then(lemma),
            *(pl.when(pl.col(name) != "_").then(name) for name in ["pos", "deprel", *self._extra]),
        )
        return fill_from_msd(tokens).drop({"msd"}.difference(self._extra))


def _spelling(name: str) -> str:
    """Return a name as Sparv writes it in VRT."""
    return name.lower().replace(".", "-")
