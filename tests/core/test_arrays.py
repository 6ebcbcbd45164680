"""Integer codes agree with NumPy's and Python's own."""

import numpy as np
import polars as pl
import pytest

from sparv_gramprof.core.arrays import encode, factorise


@pytest.mark.parametrize(("rows", "distinct"), [(0, 1), (1, 1), (2, 2), (50, 1), (5_000, 7), (5_000, 10**9)])
def test_codes_number_the_sorted_values(rows, distinct):
    keys = np.random.default_rng(rows).integers(distinct, size=rows, dtype=np.uint64)
    codes, examples = factorise(keys)
    values, expected = np.unique(keys, return_inverse=True)
    assert np.array_equal(codes, expected) and np.array_equal(keys[examples], values)
    words = [str(key) if key else None for key in keys.tolist()]
    coded = encode(pl.Series(words, dtype=pl.String))
    assert coded.decoded().to_list() == words
    assert coded.values.to_list() == sorted(set(words), key=lambda word: word or "")
