"""The words in a token's dependency slots: its dependents, and its head."""

import numpy as np
import polars as pl

from sparv_gramprof.core.arrays import Bools, Coded, Ints
from sparv_gramprof.counting.observed import Observed, observed_within
from sparv_gramprof.counting.view import View
from sparv_gramprof.model.counts import FILLER, FUNCTION

_FUNCTION_WORDS = ("ADP", "AUX", "CCONJ", "DET", "PART", "PRON", "SCONJ")
_NOT_WORDS = ("PUNCT", "SYM", "NUM", "INTJ", "X")


def has_pos(view: View, *tags: str) -> Bools:
    """Tell which tokens have one of these parts of speech."""
    pos = view.shard.column("pos")
    return pos.values.is_in(tags).fill_null(False).to_numpy()[pos.codes]


def fillers(view: View) -> Observed:
    """Observe the content words in each slot. Only for words that are counted by name, as there are so many."""
    is_named = np.zeros(len(view.shard), bool)
    is_named[view.named] = True
    return _in_slots(view, FILLER, is_named, ~has_pos(view, *_FUNCTION_WORDS, *_NOT_WORDS))


def function_words(view: View) -> Observed:
    """Observe the function words in each slot."""
    return _in_slots(view, FUNCTION, np.ones(len(view.shard), bool), has_pos(view, *_FUNCTION_WORDS))


def _in_slots(view: View, family: str, is_owner: Bools, is_filler: Bools) -> Observed:
    """A dependent fills the slot of its relation, such as `obj`. Its head fills the dependent's slot `obj-of`."""
    (dependent, head), relation = view.shard.arcs, view.shard.column("deprel")
    down, up = is_owner[head] & is_filler[dependent], is_owner[dependent] & is_filler[head]
    slot: Ints = np.concatenate([relation.codes[dependent[down]], relation.codes[dependent[up]] + len(relation.values)])
    slots = Coded(slot, pl.concat([relation.values, relation.values + "-of"]))
    filler = np.concatenate([dependent[down], head[up]])
    lemmas = Coded(view.lemmas.codes[filler], view.lemmas.values.replace("", None))
    return observed_within(family, slots, lemmas, np.concatenate([head[down], dependent[up]]))._replace(partners=filler)
