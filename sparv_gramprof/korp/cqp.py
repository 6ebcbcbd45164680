"""The syntax of the Corpus Workbench's queries, and of Korp's addresses."""

import re
from bisect import bisect
from collections.abc import Collection, Iterable
from typing import NamedTuple
from urllib.parse import quote

_SPECIAL = re.compile(r'[\\.?*+|(){}\[\]^$"]')
# CQP would take a backslash before the closing quote to escape it, even a doubled one.
_ESCAPES = {'"': '""', "\\": r"[\\]"}
_MOST_LISTED = 12


class Condition(NamedTuple):
    """A condition on a token, and whether it holds for just the tokens that were counted."""

    cqp: str
    exact: bool = True


def all_of(*tests: Condition) -> Condition:
    """Return the condition that several hold."""
    cqps, exacts = zip(*tests, strict=True) if tests else ((), ())
    return Condition(" & ".join(filter(None, cqps)), all(exacts))


def literal(text: str) -> str:
    """Return a regular expression that matches a text as it is, and can stand between double quotes."""
    return _SPECIAL.sub(lambda match: _ESCAPES.get(match[0], f"\\{match[0]}"), text)


def token_value(text: str) -> str:
    """Like `literal`, but also match what Sparv's VRT export makes of spaces and slashes."""
    return literal(text).replace(" ", "[ _]").replace("/", "/?")


def either(patterns: Iterable[str]) -> str:
    """Return a regular expression that matches any of some others."""
    patterns = sorted(set(patterns))
    return patterns[0] if len(patterns) == 1 else f"({'|'.join(patterns)})"


def among(wanted: Collection[str], others: Collection[str]) -> str:
    """Return a regular expression that matches some values and none of the others.

    Many values, such as a newspaper's dates, are cut down to the shortest beginnings or endings that tell them apart.
    """
    if len(wanted) <= _MOST_LISTED:
        return either(map(literal, wanted))
    starts = _beginnings(wanted, others)
    ends = _beginnings([value[::-1] for value in wanted], [value[::-1] for value in others])
    return min(
        either(literal(start) + (".*" if is_cut else "") for start, is_cut in starts),
        either((".*" if is_cut else "") + literal(end[::-1]) for end, is_cut in ends),
        key=len,
    )


def _beginnings(wanted: Collection[str], others: Collection[str]) -> set[tuple[str, bool]]:
    """Return each value's shortest beginning that none of the others has, and whether that is less than the value."""
    from rapidfuzz.distance import Prefix

    ordered, found = sorted(others), set()
    for value in wanted:
        place = bisect(ordered, value)
        neighbours = ordered[max(place - 1, 0) : place + 1]
        length = 1 + max((Prefix.similarity(value, other) for other in neighbours), default=0)
        found.add((value[:length], length < len(value)))
    return found


def link(address: str, corpora: Iterable[str], query: str) -> str:
    """Return the address at which Korp shows a query's concordance."""
    names = ",".join(quote(corpus.lower(), safe="") for corpus in corpora)
    return f"{address.strip().partition('#')[0]}#?corpus={names}&search_tab=2&search={quote(f'cqp|{query}', safe='')}"
