"""The matches of a query in either language."""

from dataclasses import dataclass

import numpy as np

from sparv_gramprof.core.arrays import Bools, Ints
from sparv_gramprof.queries.sequences import END, START, shortest_matches, standard_matches
from sparv_gramprof.queries.syntax import Query, Request, node_names
from sparv_gramprof.queries.tokens import Tokens
from sparv_gramprof.queries.trees import bind


@dataclass(frozen=True)
class Matches:
    """Matches in the order of the text, as rows of the tokens.

    Attributes:
        first: Each match's first token.
        last: Its last token.
        nodes: The token of each of Grew's nodes or CQP's labels, or -1 where an optional one is missing.
    """

    first: Ints
    last: Ints
    nodes: dict[str, Ints]

    def __len__(self) -> int:
        return len(self.first)


def find(query: Query, tokens: Tokens) -> Matches:
    """Return the matches that CQP or Grew would report."""
    if not isinstance(query, Request):
        found = standard_matches(query, tokens)
        return Matches(found[START], found[END] - 1, dict(zip(node_names(query), found[2:], strict=True)))
    bound = bind(query, tokens).nodes
    nodes = np.array([bound[name] for name in query.pattern.nodes])
    nodes = nodes[:, np.lexsort((*nodes[::-1], nodes.min(axis=0)))]
    return Matches(nodes.min(axis=0), nodes.max(axis=0), dict(zip(query.pattern.nodes, nodes, strict=True)))


def fits(query: Query, context: Matches, tokens: Tokens) -> Bools:
    """Tell which matches of a context a request can extend, or which have a match of a sequence inside them."""
    if isinstance(query, Request):
        result = np.zeros(len(context), bool)
        result[bind(query, tokens, context.nodes).origin] = True
        return result
    found = shortest_matches(query, tokens)
    earliest_end = np.minimum.accumulate(np.append(found[END], len(tokens) + 1)[::-1])[::-1]
    return earliest_end[np.searchsorted(found[START], context.first)] <= context.last + 1
