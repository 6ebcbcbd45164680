"""Reading the variables of a config."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

import polars as pl

from sparv_gramprof.config import Options
from sparv_gramprof.core.files import digest
from sparv_gramprof.core.wordlists import clean
from sparv_gramprof.errors import ConfigError, suggest
from sparv_gramprof.model.variables import FITS_NONE, FITS_SEVERAL, NO_VARIANT, SEVERAL
from sparv_gramprof.queries.grammar import QueryError
from sparv_gramprof.queries.parsing import is_phrase, parse, phrases
from sparv_gramprof.queries.syntax import Choice, Query, Request, Sequence, node_names

MAX_VARIANTS = 50
FIRST, LAST = "match", "matchend"
"""CQP's names for the first and the last token of any match."""

_KEYS = ("variants", "context", "by")
_TOKEN_ATTRIBUTES = ("word", "form", "lemma", "pos", "upos", "feats", "deprel")
_EXAMPLE = "Write a variable like `negation: {variants: {inte: inte, older: [icke, ej]}}`."
_QUOTES = "YAML reads true, false and null as values of its own, and [ ] { } as lists: put such text in quotes."


@dataclass(frozen=True)
class Variable:
    """A choice between ways of saying the same thing, or a single construction.

    Attributes:
        name: Its name in the config.
        variants: Each variant's queries, of which any may match.
        context: The query for all places at which the choice arises, if there is one.
        by_text: The text attribute that divides the matches into groups.
        by_token: Or the node or label, and the attribute of its token.
        by_key: The option that named either.
        written: The texts of its `context` and of its `variants`.
    """

    name: str
    variants: dict[str, tuple[Query, ...]]
    context: Query | None
    by_text: str | None
    by_token: tuple[str, str] | None
    by_key: str
    written: dict[str, Any]

    @property
    def key(self) -> str:
        """Changes whenever the matches would be counted differently."""
        return digest([self.written["context"], list(self.written["variants"].values()), self.by_token])

    @property
    def record(self) -> dict[str, Any]:
        """What `run.json` says about it."""
        by = ".".join(self.by_token) if self.by_token else self.by_text
        return self.written | {"by": by, "is_frequency": self.is_frequency}

    @property
    def where(self) -> str:
        """Its key in the config."""
        return f"sparv_gramprof.variables.{self.name}"

    @property
    def is_frequency(self) -> bool:
        """Whether its matches are counted against all tokens, since they compete with nothing."""
        return len(self.variants) == 1 and self.context is None

    @property
    def nodes(self) -> list[str]:
        """The names of the tokens in its matches."""
        queries = [self.context] if self.context else [query for each in self.variants.values() for query in each]
        return list(dict.fromkeys(name for query in queries for name in node_names(query)))

    def variant_names(self) -> pl.Expr:
        """Return the column `variant`, with names for its numbers."""
        names = dict(enumerate(self.variants)) | {FITS_NONE: NO_VARIANT, FITS_SEVERAL: SEVERAL}
        return pl.col("variant").replace_strict(names, return_dtype=pl.String)


def read_variables(options: Options) -> list[Variable]:
    """Parse and check the variables."""
    named = _named(options.variables or {}, "sparv_gramprof.variables")
    return [_variable(name, setting, options.by) for name, setting in named.items()]


@contextmanager
def located(where: str) -> Iterator[None]:
    """Say which part of the config a query's error is about."""
    try:
        yield
    except QueryError as error:
        raise ConfigError(f"{where}: {error}") from None


def _variable(name: str, setting: Any, default_by: str | None) -> Variable:
    where = f"sparv_gramprof.variables.{name}"
    if not isinstance(setting, Mapping):
        raise ConfigError(f"{where} must be a mapping with the key `variants`, not {setting!r}.", hint=_EXAMPLE)
    if unknown := [key for key in setting if key not in _KEYS]:
        hint = f"{suggest(str(unknown[0]), _KEYS)} {_EXAMPLE}"
        raise ConfigError(f"{where}.{unknown[0]} is not a part of a variable.", hint=hint)
    written = _variants(setting.get("variants"), f"{where}.variants")
    context, context_texts = None, []
    if setting.get("context") is not None:
        context_texts = _texts(setting["context"], f"{where}.context")
        context, *others = _queries(context_texts, f"{where}.context", None)
        if others:
            raise ConfigError(f"{where}.context must be a single request.", hint="Make a variable of each.")
    variants = {key: _queries(texts, f"{where}.variants.{key}", context) for key, texts in written.items()}
    by = default_by if setting.get("by") is None else setting["by"]
    by = by[0] if isinstance(by, list) and len(by) == 1 else by
    if by is not None and not isinstance(by, str):
        raise ConfigError(f"{where}.by must be one name, not {by!r}.", hint="Write it like `genre` or `V.lemma`.")
    queries = [context] if context else [query for each in variants.values() for query in each]
    by_token = _token_property(clean(by), queries, f"{where}.by") if by else None
    by_key = "by" if by == default_by else f"variables.{name}.by"
    as_written = {"context": context_texts, "variants": written}
    return Variable(name, variants, context, None if by_token else by, by_token, by_key, as_written)


def _named(setting: Mapping[Any, Any], where: str) -> dict[str, Any]:
    named: dict[str, Any] = {}
    for key, value in setting.items():
        if key is None or isinstance(key, bool):
            raise ConfigError(f"{where}: a name was read as {key!r}.", hint=_QUOTES)
        if not (name := clean(str(key))) or name in (*named, NO_VARIANT, SEVERAL):
            raise ConfigError(f"{where}: the name {key!r} is empty or taken.", hint="Choose another.")
        named[name] = value
    return named


def _variants(setting: Any, where: str) -> dict[str, list[str]]:
    """Return the texts of each variant. In a plain list of words, each word is a variant that is named after it."""
    if not setting:
        raise ConfigError(f"{where} is missing or empty.", hint=_EXAMPLE)
    named = _named(setting if isinstance(setting, Mapping) else {text: text for text in _texts(setting, where)}, where)
    if len(named) > MAX_VARIANTS:
        hint = "Make one variant of them all, and divide it with `by: word` or `by: lemma`."
        raise ConfigError(f"{where} has {len(named):,} variants; the most is {MAX_VARIANTS}.", hint=hint)
    if empty := [name for name, value in named.items() if value is None]:
        # This is also what YAML makes of {older: icke, ej}.
        hint = f"Put several words in a list, as in `older: [icke, ej]`. {_QUOTES}"
        raise ConfigError(f"{where}.{empty[0]} has no words and no query.", hint=hint)
    return {name: _texts(value, f"{where}.{name}") for name, value in named.items()}


def _texts(setting: Any, where: str) -> list[str]:
    texts = list(setting) if isinstance(setting, list | tuple) else [setting]
    if not texts or not all(type(text) in (str, int, float) and clean(str(text)) for text in texts):
        raise ConfigError(f"{where} must be a word, a query or a list of them, not {setting!r}.", hint=_QUOTES)
    return [clean(str(text)) for text in texts]


def _queries(texts: list[str], where: str, context: Query | None) -> tuple[Query, ...]:
    """Parse some alternatives. All the sequences among them become one, so that they match no place twice."""
    nodes = node_names(context) if isinstance(context, Request) else []
    with located(where):
        parsed = [parse(text, nodes) for text in texts if not is_phrase(text)]
        parsed += [phrases(words)] if (words := list(filter(is_phrase, texts))) else []
    requests = [query for query in parsed if isinstance(query, Request)]
    sequences: list[Sequence] = [query for query in parsed if not isinstance(query, Request)]
    if context is not None and (sequences if isinstance(context, Request) else requests):
        raise ConfigError(
            f"{where} is not in the language of the context.",
            hint='In a Grew context, write variants like pattern { V [form="är"] }. In a CQP context, write words or '
            "CQP.",
        )
    return (*requests, *([Choice(tuple(sequences))] if len(sequences) > 1 else sequences))


def _token_property(by: str, queries: list[Query], where: str) -> tuple[str, str] | None:
    """Read `V.lemma`, or `lemma` for the first token that the query names. Anything else is a text attribute."""
    shared = [name for name in node_names(queries[0]) if all(name in node_names(query) for query in queries)]
    if by in _TOKEN_ATTRIBUTES:
        return (*shared, FIRST)[0], by
    node, dot, attribute = by.partition(".")
    if dot and attribute and node in (*shared, FIRST, LAST):
        return node, attribute
    if dot and (attribute in _TOKEN_ATTRIBUTES or attribute[:1].isupper()):
        hint = suggest(node, [*shared, FIRST, LAST]) + ' In CQP, name a token like v:[pos="VERB"].'
        raise ConfigError(f"{where}: not every match has a token named {node}.", hint=hint)
    return None
