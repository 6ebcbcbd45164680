"""Which column or XML attribute holds what, under the names that Sparv, Korp and UD use."""

from collections.abc import Collection, Mapping
from pathlib import Path

import polars as pl

from sparv_gramprof.config import Options
from sparv_gramprof.errors import ConfigError, suggest
from sparv_gramprof.lexicon.rules import without_scores
from sparv_gramprof.model.attribute_names import ROLE_OF, ROLES, matching, synonyms
from sparv_gramprof.model.tokens import TOKENS
from sparv_gramprof.readers.tagsets import fill_from_msd

LINE = "#line"
"""The column with each token's line number, for messages."""

_BULKY = ("compwf", "complemgram")
"""Sparv's lists of every way to split a compound. They outweigh all other attributes, so they are read on demand."""


class TokenAttributes:
    """Turns a source's token attributes into ours.

    Attributes:
        roles: For each of our columns, the names that it may have in a source, the preferred one first.
        wanted: The same, with the further attributes that the options name.
        unread: The attributes that are left out.
    """

    def __init__(self, options: Options) -> None:
        named = {str(role): str(name) for role, name in (options.token_attributes or {}).items()}
        for role in named.keys() - ROLES:
            raise ConfigError(f"sparv_gramprof.token_attributes has no key '{role}'.", hint=suggest(role, ROLES))
        self._extra = sorted({options.lemma_attribute, *options.attributes}.difference(TOKENS))
        self._required = [*named, *{options.lemma_attribute}.intersection(self._extra)]
        self.roles = ROLES | {role: (name,) for role, name in named.items()}
        self.wanted = {name: synonyms(name) for name in self._extra} | self.roles
        self.unread = [name for name in _BULKY if not matching([name], [each.split(":")[-1] for each in self._extra])]

    def find(self, column: str, present: Collection[str]) -> list[str]:
        """Return the names that give one of our columns."""
        return matching(self.wanted[column], present)

    def needed(self, present: Collection[str]) -> list[str]:
        """Return those of a source's attributes that are used or kept."""
        return sorted({*self._further(present), *(name for role in self.roles for name in self.find(role, present))})

    def _further(self, present: Collection[str]) -> list[str]:
        """Return the attributes that are kept under their own names, so that options can later choose among them."""
        in_roles = (name for name, role in ROLE_OF.items() if self.roles[role][0] == name)
        return sorted(set(present).difference(TOKENS, ROLES, in_roles, matching(self.unread, present), [LINE]))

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
        """Return the result of `named`, with UD's tags, for tokens that are all words."""
        return with_standard_tags(self.named(source).with_columns(pl.col("form").fill_null("_")))

    def named(self, source: pl.DataFrame, renamed: Mapping[str, str] | None = None) -> pl.DataFrame:
        """Return our columns and the further ones as text, and `LINE` as it is. A value for none is null.

        Args:
            source: The tokens, with the source's attributes.
            renamed: The usual names of attributes that the format calls something else. The options take precedence.
        """
        for old, new in (renamed or {}).items():
            if old in source.columns and not any(self.find(name, [old, new]) for name in self._required):
                source = source.drop(new, strict=False).rename({old: new})
        columns, further = [], self._further(source.columns)
        sources = {role: self.find(role, source.columns) for role in self.roles} | {name: [name] for name in further}
        for column, names in sources.items():
            found = (pl.nth(source.get_column_index(name)) for name in names)
            values = [pl.when(value != "", value != "__UNDEF__").then(value) for value in found]
            columns.append((pl.coalesce(values) if values else pl.lit(None, pl.String)).alias(column))
        tokens = source.select(pl.col(LINE).cast(pl.Int64), *columns)
        lemma = pl.col("lemma")
        tokens = tokens.with_columns(pl.when(~lemma.is_in(["_", "<unknown>"]) | (lemma == pl.col("form"))).then(lemma))
        # With its scores, nearly every token's set of senses would be a value of its own.
        return tokens.with_columns(without_scores(tokens[name]) for name in matching(["sense"], further))


def with_standard_tags(words: pl.DataFrame) -> pl.DataFrame:
    """Return words with UD's parts of speech and features, and with null for a tag that stands for none."""
    tags = (pl.when(pl.col(name) != "_", pl.col(name) != "-").then(name) for name in ("pos", "deprel"))
    return fill_from_msd(words.with_columns(tags))
