"""The store takes at most 20 bytes a token."""

import pytest

from sparv_gramprof import count


@pytest.mark.parametrize("corpus", ["synthetic_counts", pytest.param("icepahc_counts", marks=pytest.mark.slow)])
def test_bytes_per_token(request, corpus):
    counts = request.getfixturevalue(corpus)
    folders = {path.parent for shard in counts.tokens.stored for path in shard.files.values()}
    assert (
        0 < sum(path.stat().st_size for each in folders for path in each.iterdir()) < 20 * counts.texts["tokens"].sum()
    )


def test_character_offsets_are_not_stored(tmp_path):
    written = ["start_char=0|end_char=1", "start_char=2|end_char=3|ner=O", "SpaceAfter=No|TokenRange=4:5", "Gloss=a"]
    lines = (f"{number}\ta\ta\tX\t_\t_\t_\t_\t_\t{misc}\n" for number, misc in enumerate(written, 1))
    (tmp_path / "a.conllu").write_text("".join(lines))
    (shard,) = count(tmp_path).shards()
    assert shard.column("misc").decoded().to_list() == [None, "ner=O", "SpaceAfter=No", "Gloss=a"]
