"""Constructions: a noun's preposition, a verb's frame, and a word's position relative to its head."""

import numpy as np
import polars as pl

from sparv_gramprof.core.arrays import Coded, Ints
from sparv_gramprof.counting.observed import Observed, observed
from sparv_gramprof.counting.slots import has_pos
from sparv_gramprof.counting.view import View
from sparv_gramprof.model.counts import PREPOSITION

NONE = "(none)"

# Universal Dependencies, and then Mamba-Dep, which Sparv gives for Swedish.
_IN_FRAME = (
    *("nsubj", "csubj", "expl", "obj", "iobj", "ccomp", "xcomp", "obl", "compound:prt"),
    *("SS", "FS", "ES", "OO", "FO", "EO", "IO", "SP", "OP", "VO", "VS", "OA", "AG", "PL"),
)
_CASE, _UNDER_PREPOSITION = "case", "PA"


def preposition(view: View) -> Observed:
    """Observe the preposition that governs a noun or a pronoun; the first, if there are several."""
    (dependent, head), is_preposition = view.shard.arcs, has_pos(view, "ADP")
    relation = view.shard.column("deprel")
    marks, governed = (
        (relation.values == name).fill_null(False).to_numpy()[relation.codes[dependent]]
        for name in (_CASE, _UNDER_PREPOSITION)
    )
    marks, governed = marks & is_preposition[dependent], governed & is_preposition[head]
    none = len(view.shard)
    first = np.full(none, none)
    first[dependent[governed]] = head[governed]
    np.minimum.at(first, head[marks], dependent[marks])
    lemmas = view.lemmas
    values = pl.concat([lemmas.values.replace("", None), pl.Series([NONE])])
    column = Coded(np.append(lemmas.codes, len(lemmas.values))[first], values)
    nouns = _parsed(view, "NOUN", "PROPN", "PRON")
    return observed(PREPOSITION, column, nouns)._replace(partners=np.where(first < none, first, -1)[nouns])


def frame(view: View) -> Observed:
    """Observe the set of a verb's arguments, such as `nsubj+obj`."""
    (dependent, head), relation = view.shard.arcs, view.shard.column("deprel")
    bit = {name: 1 << place for place, name in enumerate(_IN_FRAME)}
    bits = np.array([bit.get(name) or bit.get(str(name).partition(":")[0], 0) for name in relation.values], np.int64)
    sets = np.zeros(len(view.shard), np.int64)
    np.bitwise_or.at(sets, head, bits[relation.codes[dependent]])
    verbs = _parsed(view, "VERB")
    distinct, codes = np.unique(sets[verbs], return_inverse=True)
    names = ["+".join(name for name in _IN_FRAME if bit[name] & each) or NONE for each in distinct.tolist()]
    return observed("construction:frame", Coded(codes, pl.Series(names, dtype=pl.String)), np.arange(len(verbs)), verbs)


def position(view: View) -> Observed:
    """Observe whether a token comes before its head or after it."""
    dependent, head = view.shard.arcs
    side = Coded((dependent < head).astype(np.int64), pl.Series(["after head", "before head"]))
    return observed("construction:position", side, np.arange(len(head)), dependent)._replace(partners=head)


def _parsed(view: View, *tags: str) -> Ints:
    return np.flatnonzero(has_pos(view, *tags) & view.shard.is_parsed)
