"""Quicker stand-ins for the slowest helpers of Stanza 1.10. They give the same results, and hold only within a task."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from inspect import unwrap
from itertools import chain
from typing import Any
from unittest.mock import patch

import numpy as np

from sparv_gramprof.core.arrays import Bools, Ints


@contextmanager
def shortcuts(steps: dict[str, Any]) -> Iterator[None]:
    """Have Stanza's processors use the stand-ins."""
    from stanza.models.common.char_model import CharacterModel
    from stanza.models.tokenization.data import TokenizationDataset

    featurise = TokenizationDataset.para_to_sentences
    with ExitStack() as stack:
        stack.enter_context(patch("stanza.models.common.chuliu_edmonds.tarjan", _first_cycle))
        for step in ("pos", "lemma", "depparse"):
            stack.enter_context(patch(f"stanza.models.{step}.data.get_long_tensor", _padded))
        stack.enter_context(
            patch.object(TokenizationDataset, "para_to_sentences", lambda data, text: _features(featurise, data, text))
        )
        for step in ("pos", "depparse"):
            if isinstance(model := getattr(steps[step].trainer.model, "charmodel", None), CharacterModel):
                stack.enter_context(patch.object(model, "forward", partial(_spelled_once, model.forward, {})))
        yield


def without_optimiser_hooks() -> Any:
    """Return a context in which models load without torch's compiler, which their unused optimisers would import."""
    from torch.optim import Optimizer

    return patch.object(Optimizer, "add_param_group", unwrap(Optimizer.add_param_group))


def _first_cycle(tree: Ints) -> list[Bools]:
    """Return a cycle among each word's best heads, if there is one. The parser looks again after breaking it."""
    heads, reached_from = tree.tolist(), [-1] + [0] * (len(tree) - 1)
    for start in range(1, len(heads)):
        word = start
        while not reached_from[word]:
            reached_from[word], word = start, heads[word]
        if reached_from[word] == start:
            cycle = np.zeros(len(heads), bool)
            while not cycle[word]:
                cycle[word], word = True, heads[word]
            return [cycle]
    return []


def _padded(rows: list[list[Any]], size: int) -> Any:
    """Return rows of numbers, or of equally long lists of numbers, as one tensor that is filled up with zeros."""
    import torch

    lengths, values = np.array(list(map(len, rows))), np.array(list(chain.from_iterable(rows)), np.int64)
    table = np.zeros((size, lengths.max(), *values.shape[1:]), np.int64)
    table[np.arange(lengths.max()) < lengths[:, None]] = values
    return torch.from_numpy(table)


def _features(featurise: Callable[..., Any], data: Any, paragraph: list[tuple[str, int]]) -> Any:
    """Work out the tokeniser's features once for each distinct character, unless they depend on a dictionary."""
    if data.args["use_dictionary"] or len(paragraph) < 3:
        return featurise(data, paragraph)
    rows = {character: row for row, character in enumerate(dict.fromkeys(paragraph), 1)}
    ((*columns, _),) = featurise(data, [paragraph[0], *rows, paragraph[-1]])  # The ends have features of their own.
    index = np.array([0, *map(rows.__getitem__, paragraph[1:-1]), -1])
    return [(*(column[index] for column in columns), [character for character, _ in paragraph])]


def _spelled_once(
    forward: Callable[..., Any],
    known: dict[tuple[int, ...], Any],
    characters: Any,
    mask: Any,
    places: list[int],
    sentences: list[int],
    lengths: list[int],
) -> Any:
    """Run the character model only on spellings that it has not met. The words come longest first."""
    import torch

    words = [tuple(row[:length]) for row, length in zip(characters.tolist(), lengths, strict=True)]
    if new := {word: row for row, word in enumerate(words) if word not in known}:
        rows = list(new.values())
        vectors = forward(characters[rows], mask[rows], range(len(new)), [len(new)], list(map(len, new)))
        known.update(zip(new, vectors.data, strict=True))
    in_order = torch.stack([known[words[row]] for row in np.argsort(places).tolist()])
    return torch.nn.utils.rnn.pack_sequence(list(torch.split(in_order, sentences)))
