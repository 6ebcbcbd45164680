"""Matching a Grew request in all sentences at once, one node after the other."""

from dataclasses import dataclass

import numpy as np

from sparv_gramprof.core.arrays import Bools, Ints, spans
from sparv_gramprof.queries.syntax import Clauses, Request
from sparv_gramprof.queries.tokens import Tokens


@dataclass(frozen=True)
class Bindings:
    """Partial matches.

    Attributes:
        nodes: For each node that is bound so far, its token in each match.
        origin: The earlier match that each one extends.
    """

    nodes: dict[str, Ints]
    origin: Ints

    def take(self, rows: Ints | Bools) -> "Bindings":
        """Return some of the matches."""
        return Bindings({name: column[rows] for name, column in self.nodes.items()}, self.origin[rows])


def bind(request: Request, tokens: Tokens, given: dict[str, Ints] | None = None) -> Bindings:
    """Return every match of a request, or every way in which it extends some given matches."""
    found = _extend(request.pattern, tokens, given or {})
    for clauses in request.required:
        found = found.take(_can_extend(clauses, tokens, found))
    for clauses in request.forbidden:
        found = found.take(~_can_extend(clauses, tokens, found))
    return found


def _can_extend(clauses: Clauses, tokens: Tokens, found: Bindings) -> Bools:
    result = np.zeros(len(found.origin), bool)
    result[_extend(clauses, tokens, found.nodes).origin] = True
    return result


def _extend(clauses: Clauses, tokens: Tokens, given: dict[str, Ints]) -> Bindings:
    passing = {name: tokens.passing(test) for name, test in clauses.nodes.items()}
    frequency = {name: np.count_nonzero(passing[name]) for name in clauses.nodes if name not in given}
    if not given:
        rarest = min(frequency, key=frequency.__getitem__)
        given = {rarest: np.flatnonzero(passing[rarest])}
    found = Bindings(given, np.arange(len(next(iter(given.values())))))
    for name in given.keys() & passing.keys():
        found = found.take(passing[name][found.nodes[name]])
    found = found.take(_consistent(clauses, tokens, found))
    while unbound := [name for name in frequency if name not in found.nodes]:
        name = min(unbound, key=lambda name: (_looseness(name, clauses, found), frequency[name]))
        match, token = _candidates(name, passing[name], clauses, tokens, found)
        found = found.take(match)
        is_free = np.logical_and.reduce([token != other for other in found.nodes.values()])
        found = Bindings(found.nodes | {name: token}, found.origin)
        found = found.take(is_free & _consistent(clauses, tokens, found))
    return found


def _looseness(name: str, clauses: Clauses, found: Bindings) -> int:
    """Rank a node by how many tokens it could be: a head or a neighbour, a dependent, or any in the sentence."""
    if any(edge.head == name and edge.dependent in found.nodes for edge in clauses.edges):
        return 0
    pairs = ({order.first, order.second} for order in clauses.orders if order.adjacent)
    if any(name in pair and pair & found.nodes.keys() for pair in pairs):
        return 0
    return 1 if any(edge.dependent == name and edge.head in found.nodes for edge in clauses.edges) else 2


def _candidates(name: str, passing: Bools, clauses: Clauses, tokens: Tokens, found: Bindings) -> tuple[Ints, Ints]:
    """Return pairs of a match and a token that the node could be in it."""
    nodes = found.nodes
    for edge in clauses.edges:
        if edge.head == name and edge.dependent in nodes:
            head = tokens.shard.head[nodes[edge.dependent]]
            match = np.flatnonzero((head >= 0) & passing[head])
            return match, head[match]
    rows = np.flatnonzero(passing)
    heads = [nodes[edge.head] for edge in clauses.edges if edge.dependent == name and edge.head in nodes]
    if heads:
        rows = rows[np.argsort(tokens.shard.head[rows], kind="stable")]
        keys, low, high = tokens.shard.head[rows], heads[0], heads[0] + 1
    else:
        keys, (low, high) = rows, _stretch(name, clauses, tokens, nodes)
    first = np.searchsorted(keys, low)
    number = np.maximum(np.searchsorted(keys, high) - first, 0)
    tokens.afford(int(number.sum()))
    return np.repeat(np.arange(len(number)), number), rows[spans(first, number)]


def _stretch(name: str, clauses: Clauses, tokens: Tokens, nodes: dict[str, Ints]) -> tuple[Ints, Ints]:
    """Return the first row, and one past the last, that the order of the nodes leaves for one of them."""
    sentence = tokens.shard.sentence[next(iter(nodes.values()))]
    low, high = tokens.shard.starts[sentence], tokens.shard.starts[sentence + 1]
    for order in clauses.orders:
        if order.second == name and order.first in nodes:
            low = np.maximum(low, nodes[order.first] + 1)
            high = np.minimum(high, nodes[order.first] + 2) if order.adjacent else high
        elif order.first == name and order.second in nodes:
            high = np.minimum(high, nodes[order.second])
            low = np.maximum(low, nodes[order.second] - 1) if order.adjacent else low
    return low, high


def _consistent(clauses: Clauses, tokens: Tokens, found: Bindings) -> Bools:
    """Tell which matches have every edge and order between the nodes that are bound."""
    nodes, holds = found.nodes, np.ones(len(found.origin), bool)
    for edge in clauses.edges:
        if edge.head in nodes and edge.dependent in nodes:
            holds &= tokens.shard.head[nodes[edge.dependent]] == nodes[edge.head]
    for order in clauses.orders:
        if order.first in nodes and order.second in nodes:
            distance = nodes[order.second] - nodes[order.first]
            holds &= distance == 1 if order.adjacent else distance > 0
    return holds
