"""Tokens from Sparv's stand-off annotations."""

import numpy as np
import polars as pl
import pytest

from sparv_gramprof import GramprofError, Options
from sparv_gramprof.readers.standoff import tokens as standoff_tokens
from sparv_gramprof.readers.standoff.reader import Standoff


def test_heads_are_found_by_their_ref_or_refused():
    def heads(refs, written):
        values = {"token:ref": refs, "token:head": written, "token:deprel": ["det", "root", "obj"]}
        spans = {"token": np.array([[0, 1], [2, 3], [4, 5]]), "sentence": np.array([[0, 5]])}
        file = Standoff([*spans, *values], lambda: "a b c", spans.get, lambda name: pl.Series(values[name]), "a.xml")
        chosen = standoff_tokens.choose(file, {"token": [], "sentence": [], "text": []}, Options())
        return next(standoff_tokens.read(file, chosen, Options())).tokens["head"].to_list()

    assert heads(["01", "03", "04"], ["03", None, "02"]) == [2, 0, None]
    assert heads(["1", "2", "3"], ["2", "-", "2"]) == [2, 0, 2]
    with pytest.raises(GramprofError, match=r"a\.xml, token 1: the head 'w2' is not a word number"):
        heads(["w1", "w2", "w3"], ["w2", None, "w2"])
