"""Matching a sequence of tokens from all starting points at once."""

import numpy as np

from sparv_gramprof.core.arrays import Bools, Ints, run_starts
from sparv_gramprof.queries.cqp import lengths
from sparv_gramprof.queries.syntax import Choice, Repeat, Sequence, Series, Token, node_names
from sparv_gramprof.queries.tokens import Tokens

START, END = 0, 1
"""The first rows of an array of partial matches, which has one match in each column. `END` is one past the last
token. Each further row has the token of a label, or -1."""


def shortest_matches(sequence: Sequence, tokens: Tokens) -> Ints:
    """Return the shortest match from each token at which one starts, in order."""
    labels = node_names(sequence)
    starts = np.flatnonzero(_may_start(sequence, tokens))
    partial = np.full((2 + len(labels), len(starts)), -1, np.int32)
    partial[START] = partial[END] = starts
    found = _distinct([_Walk(tokens, labels).advance(sequence, partial)])
    return found[:, run_starts(found[START])]


def standard_matches(sequence: Sequence, tokens: Tokens) -> Ints:
    """Return the matches by CQP's default strategy: the shortest from each start, then the longest to each end."""
    found = shortest_matches(sequence, tokens)
    return found[:, np.sort(np.unique(found[END], return_index=True)[1])]


def _may_start(sequence: Sequence, tokens: Tokens) -> Bools:
    if isinstance(sequence, Token):
        return tokens.passing(sequence.test)
    if isinstance(sequence, Repeat):
        return _may_start(sequence.part, tokens)
    result = np.zeros(len(tokens), bool)
    for part in sequence.parts:
        result |= _may_start(part, tokens)
        if isinstance(sequence, Series) and lengths(part)[0]:
            break
    return result


class _Walk:
    """Moves partial matches forward. Those that have the same start and end are merged, so that none multiply."""

    def __init__(self, tokens: Tokens, labels: list[str]) -> None:
        self._tokens, self._labels = tokens, labels
        self._steps = 0

    def advance(self, sequence: Sequence, partial: Ints) -> Ints:
        match sequence:
            case Token():
                return self._step(sequence, partial)
            case Series():
                for part in sequence.parts:
                    partial = self.advance(part, partial)
                return partial
            case Choice():
                return _distinct([self.advance(part, partial) for part in sequence.parts])
        reached = [partial] if sequence.fewest == 0 else []
        for times in range(1, sequence.most + 1):
            partial = self.advance(sequence.part, partial)
            if times >= sequence.fewest:
                reached.append(partial)
        return _distinct(reached)

    def _step(self, token: Token, partial: Ints) -> Ints:
        tokens = self._tokens
        self._steps += partial.shape[1]
        tokens.afford(self._steps)
        partial = partial[:, tokens.passing(token.test).take(partial[END], mode="clip")]
        partial = partial[:, partial[END] < tokens.shard.starts[tokens.shard.sentence[partial[START]] + 1]]
        if token.label:
            partial[2 + self._labels.index(token.label)] = partial[END]
        partial[END] += 1
        return partial


def _distinct(parts: list[Ints]) -> Ints:
    """Return partial matches sorted by start and end, with the first of each such pair."""
    partial = np.concatenate(parts, axis=1)
    keys = partial[START].astype(np.int64) << 32 | partial[END]
    order = np.argsort(keys, kind="stable")
    return partial[:, order[run_starts(keys[order])]]
