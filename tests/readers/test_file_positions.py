"""Sparv's `dephead`, a position in the file, gives the same trees as `dephead_ref`."""

import random

import numpy as np
import polars as pl
import pytest

from sparv_gramprof import GramprofError, Options
from sparv_gramprof.readers.file_positions import FilePositions
from sparv_gramprof.readers.heads import numbered
from sparv_gramprof.readers.sources import find_sources


def random_tree(lot):
    order = lot.sample(range(1, (size := lot.choice([1, 2, 3, 9])) + 1), size)
    heads = {word: lot.choice(order[:place] or [0]) for place, word in enumerate(order)}
    return [heads[word] for word in sorted(heads)]


def as_dephead(trees):
    """What `sparv.modules.stanza` writes for the sentences of one file."""
    starts = np.cumsum([0, *map(len, trees)])
    return [
        [str(start + head - 1) if head else "-" for head in tree] for start, tree in zip(starts, trees, strict=False)
    ]


def read(*batches):
    positions, heads = FilePositions(), []
    for sentences in batches:
        tokens = pl.DataFrame({"head": [head for each in sentences for head in each], "deprel": "x"})
        ref = pl.repeat(None, len(tokens), dtype=pl.UInt32, eager=True)
        heads += numbered(tokens, ref, np.array(list(map(len, sentences))), str, positions)["head"].to_list()
    return heads


@pytest.mark.parametrize("seed", range(30))
def test_joined_files_that_are_read_in_batches(seed):
    lot = random.Random(seed)
    files = [[random_tree(lot) for _ in range(20)] for _ in range(3)]
    expected = [head for trees in files for tree in trees for head in tree]
    written = [each for trees in files for each in as_dephead(trees)]
    assert read(written[:13], written[13:14], written[14:]) == expected
    assert read([[str(head or "-") for head in tree] for trees in files for tree in trees]) == expected


def test_a_fault_does_not_make_numbers_positions():
    assert read([["2", "-", "2"], ["2", "-", "7"]])[:5] == [2, 0, 2, 2, 0]


def test_scrambled_sentences_are_refused():
    with pytest.raises(GramprofError, match=r"(?s)positions in a file.*dephead_ref"):
        read(as_dephead([[2, 0, 2]] * 5)[::-1])


def test_an_xml_export(tmp_path):
    words = (
        "".join(f'<token dephead="{head}" deprel="x">a</token>\n' for head in each)
        for each in as_dephead([[2, 0, 2], [0, 1]])
    )
    (tmp_path / "a.xml").write_text(
        "<text>\n" + "".join(f"<sentence>\n{each}</sentence>\n" for each in words) + "</text>"
    )
    (source,) = find_sources(tmp_path, "sparv_xml", Options())
    assert [head for batch in source.read() for head in batch.tokens["head"]] == [2, 0, 2, 0, 1]
