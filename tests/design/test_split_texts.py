"""Texts that go on in another file."""

import pytest

from sparv_gramprof import count, score
from tests.corpus import sentence

YEARS = [1801, 1802, 1803, 1901, 1902, 1903]


@pytest.mark.parametrize(
    ("name", "shift", "units"), [("saga-{}", 0, [3, 3]), ("saga-{}", 10, [6, 6]), ("{}", 0, [6, 6])]
)
def test_namesakes_of_one_date_are_one_unit_but_restarted_ids_are_not(tmp_path, name, shift, units):
    for part, later in (("train", 0), ("test", shift)):
        texts = (sentence(f"{part}{year}", newdoc=name.format(n), date=year + later) for n, year in enumerate(YEARS))
        (tmp_path / f"{part}.conllu").write_text("".join(texts))
    assert score(count(tmp_path), periods="century")["periods"]["units"].to_list() == units
