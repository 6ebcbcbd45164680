"""Finding files below a folder."""

import pytest

from sparv_gramprof import GramprofError
from sparv_gramprof.core.files import fingerprint, path_order, walk


def test_names_sort_as_files_are_walked(tmp_path):
    names = ["z.x", "a/b.x", "a/b/a.x", "a-b/a.x", "a.b.x", "B/a.x"]
    for name in names:
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).touch()
    assert [path.relative_to(tmp_path).as_posix() for path in walk(tmp_path)] == sorted(names, key=path_order)


@pytest.mark.parametrize("target", [".", "real"])
def test_a_folder_is_never_read_twice_but_is_still_watched(tmp_path, target):
    (tmp_path / "real").mkdir()
    (tmp_path / "x").symlink_to(target)
    with pytest.raises(GramprofError, match="x is the same folder as"):
        list(walk(tmp_path))
    before = fingerprint(tmp_path)
    (tmp_path / "real" / "new").touch()
    assert fingerprint(tmp_path) != before
