"""The store takes at most 20 bytes a token."""

import pytest


@pytest.mark.parametrize("corpus", ["synthetic_counts", "icepahc_counts"])
def test_bytes_per_token(request, corpus):
    counts = request.getfixturevalue(corpus)
    folders = {path.parent for shard in counts.tokens.stored for path in shard.files.values()}
    assert (
        0 < sum(path.stat().st_size for each in folders for path in each.iterdir()) < 20 * counts.texts["tokens"].sum()
    )
