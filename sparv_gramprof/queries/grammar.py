"""What the two parsers share: running Lark, and errors that point into the query."""

import re
from collections.abc import Mapping
from functools import cache
from typing import Any

import polars as pl
from lark import Lark, Transformer, Tree, UnexpectedInput, UnexpectedToken
from lark.exceptions import VisitError

from sparv_gramprof.errors import ConfigError

MAX_DEPTH = 30
_SHOWN = 60
_TYPOGRAPHIC = {"[“”„‘’«»]": 'Use straight quotation marks, as in "vi".'}


class QueryError(ConfigError):
    """A query cannot be run."""


class RefusalError(Exception):
    """A part of a query is refused. `parse_with` shows where it stands."""

    def __init__(self, position: int | None, problem: str, remedy: str) -> None:
        self.position, self.problem, self.remedy = position or 0, problem, remedy


def parse_with(grammar: str, builder: Transformer[Any, Any], text: str, remedies: Mapping[str, str]) -> Any:
    """Parse a query, and build its syntax.

    Args:
        grammar: The language, for Lark.
        builder: Makes the syntax from Lark's tree.
        text: The query.
        remedies: Advice by a regular expression for the place at which parsing stops. The first that fits is given.
    """
    try:
        tree = _parser(grammar).parse(text)
        level = [tree]
        for _ in range(MAX_DEPTH):
            level = [child for node in level for child in node.children if isinstance(child, Tree)]
        if level:
            raise _pointing(text, RefusalError(0, f"it is nested more than {MAX_DEPTH} levels deep", "Simplify it."))
        return builder.transform(tree)
    except UnexpectedInput as error:
        has_ended = isinstance(error, UnexpectedToken) and error.token.type == "$END"
        position = len(text) if has_ended else error.pos_in_stream or 0
        advice = {**_TYPOGRAPHIC, **remedies}
        remedy = next(remedy for start, remedy in advice.items() if re.compile(start).match(text, position))
        problem = "it ends too early" if has_ended else "this is not understood"
        raise _pointing(text, RefusalError(position, problem, remedy)) from None
    except VisitError as error:
        if isinstance(error.orig_exc, RefusalError):
            raise _pointing(text, error.orig_exc) from None
        raise


@cache
def _parser(grammar: str) -> Lark:
    return Lark(grammar, parser="lalr")


def _pointing(text: str, refusal: RefusalError) -> QueryError:
    start = max(refusal.position - _SHOWN, 0)
    excerpt = re.sub(r"\s", " ", text[start : refusal.position + _SHOWN])
    caret = " " * (refusal.position - start) + "^"
    return QueryError(
        f"at character {refusal.position + 1} of the query, {refusal.problem}.\n  {excerpt}\n  {caret}", refusal.remedy
    )


def escaped(text: str) -> str:
    """Return a regular expression that matches a text as it is."""
    return re.sub(r"[\\.?*+|(){}\[\]^$]", r"\\\g<0>", text)


def checked_pattern(pattern: str, position: int | None) -> str:
    """Return a regular expression, if the matcher can run it. Its engine takes linear time on any."""
    try:
        pl.Series([""]).str.contains(pattern)
    except pl.exceptions.ComputeError as error:
        cause = re.search(r"^error: (.*)", str(error), re.MULTILINE)
        raise RefusalError(
            position,
            f"the regular expression is not supported: {cause[1] if cause else 'it is too large'}",
            r"Put \ before any of . ? * + | ( ) [ ] { } ^ $ that stands for itself. "
            "Look-around and back-references are not supported.",
        ) from None
    return pattern
