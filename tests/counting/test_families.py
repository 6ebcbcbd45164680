import random
from collections import Counter

import polars as pl
import pytest

from sparv_gramprof import GramprofError, count, score
from tests.corpus import sentence

PERIODS = {"path_pattern": r"(?P<date>\d{4})", "periods": ["1800-1899", "1900-1999"]}
ALL = ["morphology", "syntax", "dependent", "form", "crossed", "construction", "function", "filler"]
UD = sentence(
    "She|she|PRON|_|2|nsubj",
    "eats|eat|VERB|Tense=Pres|0|root",
    "ripe|ripe|ADJ|_|4|amod",
    "Avokados|avokado|NOUN|Number=Plur+Definite=Ind|2|obj",
    "from|from|ADP|_|7|case",
    "under|under|ADP|_|7|case",
    "trees|tree|NOUN|Number=Plur+Definite=Def|2|obl:from",
    ".|.|PUNCT|_|2|punct",
)
MAMBA = sentence("Hon|hon|PRON|_|2|SS", "tror|tro|VERB|_|0|ROOT", "på|på|ADP|_|2|OA", "ödet|öde|NOUN|_|3|PA")


def write(folder, early, late, texts=1):
    for year, text in ((1800, early), (1900, late)):
        for number in range(texts):
            (folder / f"{year + number}.conllu").write_text(text() if callable(text) else text)
    return folder


def profile(changes, lemma, family):
    rows = changes["profiles"].filter(pl.col("category").str.starts_with(family), lemma=lemma, period="1800-1899")
    return {(category, value): n for category, value, n in rows.select("category", "value", "count").rows()}


def run(folder, **settings):
    return score(count(folder, **settings), **PERIODS, **settings)


def noun_with(adjective, noun="plane"):
    return sentence(f"{noun}|{noun}|NOUN|Number=Sing|0|root", f"{adjective}|{adjective}|ADJ|_|1|amod")


@pytest.fixture(scope="module")
def small(tmp_path_factory):
    folder = write(tmp_path_factory.mktemp("small"), UD + MAMBA, UD.replace("Avokados", "avokador") + MAMBA)
    return run(folder, families=ALL, min_count=1)


@pytest.mark.parametrize(
    ("lemma", "family", "expected"),
    [
        ("avokado", "form", [("form:Definite=Ind|Number=Plur", "avokados")]),
        ("tree", "form", []),
        ("tree", "crossed", [("crossed:Number+Definite", "Plur+Def")]),
        ("tree", "construction", [("construction:preposition", "from"), ("construction:position", "after head")]),
        ("she", "construction", [("construction:preposition", "(none)"), ("construction:position", "before head")]),
        ("öde", "construction:preposition", [("construction:preposition", "på")]),
        ("eat", "construction", [("construction:frame", "nsubj+obj+obl")]),
        ("tro", "construction", [("construction:frame", "SS+OA")]),
        ("tree", "function", [("function", "from"), ("function", "under")]),
        ("eat", "filler", [("filler:obj", "avokado"), ("filler:obl:from", "tree")]),
        ("avokado", "filler", [("filler:amod", "ripe"), ("filler:obj-of", "eat")]),
    ],
)
def test_what_each_family_observes(small, lemma, family, expected):
    assert profile(small, lemma, family) == dict.fromkeys(expected, 1)


def test_families_that_are_off_are_not_counted(tmp_path):
    counts = count(write(tmp_path, UD, UD))
    assert set(counts.to_frame()["category"]) == {"feats", "deprel", "dependent", "word"}
    with pytest.raises(GramprofError, match="made without filler"):
        score(counts, families=["filler"], **PERIODS)
    crossed = score(counts, crossed="Definite × Number", **PERIODS)
    assert profile(crossed, "avokado", "crossed") == {("crossed:Definite+Number", "Ind+Plur"): 1}


@pytest.mark.parametrize(("crossed", "message"), [("Number", "two categories"), ("Number+Definit", "no 'Definit'")])
def test_a_wrong_crossing_is_named(tmp_path, crossed, message):
    with pytest.raises(GramprofError, match=message):
        run(write(tmp_path, UD, UD), crossed=[crossed])


def test_slots_follow_the_grouping_of_relations(tmp_path):
    changes = run(write(tmp_path, UD, UD), families=["filler"], relations="universal", fillers="all", min_count=1)
    assert set(profile(changes, "tree", "filler")) == {
        ("filler:obl-of", "eat"),
        ("filler:case", "from"),
        ("filler:case", "under"),
    }


def test_a_corpus_without_a_parse(tmp_path):
    text = sentence("a|a|_|Number=Sing|_|_", "b|b|_|_|_|_") * 30
    changes = run(write(tmp_path, text, text), families=ALL)
    assert changes["word_picture"].is_empty()
    assert changes["scores"]["score"].to_list() == [0, 0]
    for method in ("semantic", "slots"):
        with pytest.raises(GramprofError, match="parsed sentences"):
            run(tmp_path, method=method)


def test_competing_forms_are_found_and_quoted(tmp_path):
    rng = random.Random(1)

    def text(share):
        forms = ("avokador" if rng.random() < share else "avokados" for _ in range(20))
        return "".join(sentence(f"{form}|avokado|NOUN|Number=Plur") for form in forms)

    changes = run(write(tmp_path, lambda: text(0.1), lambda: text(0.7), texts=8), families=["morphology", "form"])
    row = changes["scores"].row(0, named=True)
    assert (row["status"], row["category"]) == ("changed", "form:Number=Plur")
    assert set(changes["examples"]["word"]) == {row["value"]}


@pytest.mark.parametrize("seed", range(3))
def test_the_commonest_fillers_are_kept_whatever_their_periods(tmp_path, seed):
    rng = random.Random(seed)
    sides = [[f"a{int(rng.paretovariate(0.5))}" for _ in range(300)] for _ in range(2)]
    total = Counter(sides[0] + sides[1])
    kept = sorted(total, key=lambda filler: (-total[filler], filler))[:6]
    write(tmp_path, *("".join(map(noun_with, side)) for side in sides))
    expected = Counter(("filler:amod", filler if filler in kept else "(other)") for filler in sides[0])
    assert profile(run(tmp_path, families=["filler"], max_values=6), "plane", "filler") == expected


def test_the_word_picture_has_the_sides_of_the_finding(tmp_path):
    for decade in range(6):
        adjectives = ["inclined" if decade < 4 else "military"] * 6 + ["large"] * 4
        for year in range(1800 + 10 * decade, 1805 + 10 * decade):
            (tmp_path / f"{year}.conllu").write_text("".join(map(noun_with, [*adjectives, f"rare{year}"])))
    settings = {"method": "semantic", "targets": ["plane"], "path_pattern": PERIODS["path_pattern"]}
    changes = score(count(tmp_path, **settings), periods="decade", **settings)
    assert changes["scores"]["change_at"][0].startswith("1840")
    assert changes["word_picture"].select("slot", "filler", "count_before", "count_after", "trend").rows() == [
        ("amod", "inclined", 120, 0, "falling"),
        ("amod", "large", 80, 40, "steady"),
        ("amod", "military", 0, 60, "rising"),
    ]
    assert changes["word_picture"]["share_after"].to_list() == pytest.approx([0, 4 / 11, 6 / 11], abs=1e-6)
