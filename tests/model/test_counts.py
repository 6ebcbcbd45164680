"""Counts on disk."""

import pytest

from sparv_gramprof import Counts, GramprofError


def test_counts_open_whole_or_not_at_all(synthetic_counts, tmp_path):
    synthetic_counts.save(tmp_path)
    assert Counts.load(tmp_path).to_frame().equals(synthetic_counts.to_frame())
    next((tmp_path / "entries").iterdir()).unlink()
    with pytest.raises(GramprofError, match="missing or damaged"):
        Counts.load(tmp_path)
