from itertools import permutations
from random import Random

import polars as pl
import pytest

from sparv_gramprof.spelling.substitutions import Rule, near_pairs, rewritten, shared_start


def is_near(first, second):
    start = shared_start(first, second)
    end = shared_start(first[start:][::-1], second[start:][::-1])
    return start + end > 0 and max(len(first), len(second)) - start - end <= 2


def test_near_pairs_are_those_that_comparing_all_forms_gives():
    random = Random(1)
    forms = sorted({"".join(random.choices("abäð", k=random.randint(2, 6))) for _ in range(150)})
    pairs = near_pairs(pl.Series(forms))
    expected = {pair for pair in permutations(forms, 2) if is_near(*pair)}
    assert len(expected) > 300
    assert sorted((forms[a], forms[b]) for a, b in pairs.select("first", "second").rows()) == sorted(expected)
    for first, second, *rule in pairs.sample(40, seed=1).rows():
        assert forms[second] in rewritten(pl.Series([forms[first]]), [Rule(*rule)])["result"]


def test_rules_apply_in_up_to_three_places_and_only_in_their_context():
    rules = [Rule("", "e", "ä", ""), Rule("", "f", "v", "$"), Rule("^", "h", "", "v")]
    found = rewritten(pl.Series(["hvelf", "ahvfa", "eeee"]), rules)
    assert set(found.filter(first=0)["result"]) == {"velf", "hvälf", "hvelv", "välf", "velv", "hvälv", "välv"}
    assert found.filter(first=1).is_empty()
    assert sorted(result.count("ä") for result in found.filter(first=2)["result"]) == [1] * 4 + [2] * 6 + [3] * 4


@pytest.mark.parametrize(
    ("rule", "name"),
    [(("", "h", "", "v"), "hv → v"), (("n", "e", "a", "$"), "-ne → -na"), (("^", "i", "j", ""), "i- → j-")],
)
def test_rules_are_named_as_linguists_write_them(rule, name):
    assert Rule(*rule).name == name
