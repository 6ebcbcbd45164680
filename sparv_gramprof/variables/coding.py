"""Finding a variable's matches in a shard, and coding each with its variant and its group."""

import numpy as np
import polars as pl

from sparv_gramprof.core.arrays import Ints
from sparv_gramprof.counting.tallying import block_of
from sparv_gramprof.model.variables import FITS_NONE, FITS_SEVERAL
from sparv_gramprof.queries.matching import Matches, find, fits
from sparv_gramprof.queries.syntax import Query, Request
from sparv_gramprof.queries.tokens import SYNONYMS, Tokens
from sparv_gramprof.variables.definitions import FIRST, LAST, Variable, located


def coded_matches(variable: Variable, tokens: Tokens) -> pl.DataFrame:
    """Return a row for each match, in the order of the text.

    It has `text`, `block`, `variant` and `group` as in `TALLY`, and the rows of its `first` and `last` token. A column
    such as `#V` has the row of each named token, or -1.
    """
    matches = _in_context(variable, variable.context, tokens) if variable.context else _independent(variable, tokens)
    sentence = np.searchsorted(tokens.shard.starts, matches["first"].to_numpy(), side="right") - 1
    group = pl.repeat(None, len(matches), dtype=pl.String, eager=True)
    if variable.by_token:
        node, attribute = variable.by_token
        column = f"#{node}" if node in variable.nodes else {FIRST: "first", LAST: "last"}[node]
        with located(f"{variable.where}.by"):
            group = token_values(tokens, attribute, matches[column].to_numpy())
    text = tokens.shard.sentences["text"].gather(sentence)
    return matches.with_columns(text=text, block=block_of(tokens.shard)[sentence], group=group)


def token_values(tokens: Tokens, attribute: str, rows: Ints) -> pl.Series:
    """Return a property of some tokens, null for row -1. A form is in lower case, and a set of lemmas is its first."""
    codes, values = tokens.feature(attribute)
    values = values.gather(codes[rows]).set(pl.Series(rows < 0), None)
    match SYNONYMS.get(attribute, attribute):
        case "form":
            return values.str.to_lowercase()
        case "lemma":
            return values.str.replace(r"^\|([^|]*).*", "$1").replace("", None)
    return values


def _frame(matches: Matches) -> pl.DataFrame:
    columns = {"first": matches.first, "last": matches.last} | {
        f"#{name}": each for name, each in matches.nodes.items()
    }
    return pl.DataFrame(columns).cast(pl.Int64)


def _in_context(variable: Variable, context: Query, tokens: Tokens) -> pl.DataFrame:
    with located(f"{variable.where}.context"):
        matches = find(context, tokens)
    variant = np.full(len(matches), FITS_NONE, np.int32)
    for number, (name, queries) in enumerate(variable.variants.items()):
        with located(f"{variable.where}.variants.{name}"):
            fitting = np.logical_or.reduce([fits(query, matches, tokens) for query in queries])
        variant[fitting] = np.where(variant[fitting] == FITS_NONE, number, FITS_SEVERAL)
    return _frame(matches).with_columns(variant=variant)


def _independent(variable: Variable, tokens: Tokens) -> pl.DataFrame:
    """Match each query by itself. Two match the same place if they start together, or in Grew have the same tokens."""
    found: list[pl.DataFrame] = []
    for number, (name, queries) in enumerate(variable.variants.items()):
        for query in queries:
            with located(f"{variable.where}.variants.{name}"):
                matches = find(query, tokens)
            tokens_of = np.sort(list(matches.nodes.values()), axis=0) if isinstance(query, Request) else [matches.first]
            columns = {f"place {rank}": rows.astype(np.int64) for rank, rows in enumerate(tokens_of)}
            found.append(_frame(matches).with_columns(variant=pl.lit(number, pl.Int32), query=len(found), **columns))
    table, places, variant = pl.concat(found, how="diagonal"), "^place .*$", pl.col("variant")
    if len(found) > 1:
        place = pl.struct(places)
        table = table.with_columns(
            variant=pl.when(variant.min().over(place) == variant.max().over(place))
            .then(variant)
            .otherwise(FITS_SEVERAL)
        ).filter(pl.col("query") == pl.col("query").min().over(place))
    return table.drop(places, "query").fill_null(-1).sort("first", maintain_order=True)
