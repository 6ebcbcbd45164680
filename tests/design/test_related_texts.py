"""Copies, chapters and authors are evidence once, whether or not an attribute says so."""

from itertools import combinations, permutations

import numpy as np
import pytest
from scipy.sparse import csr_array

from sparv_gramprof import count, score
from sparv_gramprof.stats.significance.absence import absence
from sparv_gramprof.stats.significance.shuffles import Shuffles


def made_up_work(work, random, length=1500):
    """Tokens with Zipf's distribution, the work's own names, and its own rate of plurals in `w`."""
    words = [f"v{rank}" for rank in random.zipf(1.25, length) % 5000]
    words[::25] = [f"name{work}x{n}" for n in random.integers(0, 8, len(words[::25]))]
    rate = random.choice([0.1, 0.9])
    tokens = [(word, word, "Sing") for word in words]
    tokens[5::15] = [("ws", "w", "Plur") if random.random() < rate else ("w", "w", "Sing") for _ in tokens[5::15]]
    return tokens


@pytest.fixture
def scored(tmp_path):
    """Score texts given as (tokens, attributes)."""

    def scored(texts, **options):
        lines = []
        for number, (tokens, attributes) in enumerate(texts):
            lines += [f"# newdoc id = t{number}", *(f"# {key} = {value}" for key, value in attributes.items())]
            lines += [f"1\t{form}\t{lemma}\tNOUN\t_\tNumber={n}\t0\troot\t_\t_\n" for form, lemma, n in tokens]
        (tmp_path / "a.conllu").write_text("\n".join(lines) + "\n")
        return score(count(tmp_path, **options), **options)

    return scored


@pytest.fixture(scope="module")
def works():
    random = np.random.default_rng(1)
    return [made_up_work(work, random) for work in range(24)]


def dated(works):
    return [(tokens, {"date": 1800 + 4 * work}) for work, tokens in enumerate(works)]


def in_parts(works, attributes):
    return [
        (tokens[300 * part : 300 * part + 300], attributes(work, part))
        for work, tokens in enumerate(works)
        for part in range(5)
    ]


@pytest.mark.parametrize("options", [{}, {"targets": ["w"]}, {"unit": "text"}])
@pytest.mark.slow
def test_a_reprint_with_small_differences_changes_nothing(scored, works, options):
    random = np.random.default_rng(2)
    reprints = [
        ([token if random.random() > 0.03 else ("sic", "sic", "Sing") for token in works[work][50:]], {"date": year})
        for work, year in ((0, 1801), (0, 1950), (7, 1880))
    ]
    clean, reprinted = scored(dated(works), **options), scored(dated(works) + reprints, **options)
    assert reprinted["copies"]["text", "original_text"].rows() == [("t24", "t0"), ("t25", "t0"), ("t26", "t7")]
    assert reprinted["left_out"]["reason"].to_list() == ["copy of another text"] * 3
    columns = ["lemma", "status", "p", "score", "tokens"]
    assert reprinted["scores"].filter(lemma="w")[columns].equals(clean["scores"].filter(lemma="w")[columns])
    assert reprinted["periods"].equals(clean["periods"])


def test_copies_can_be_kept_and_the_papers_method_keeps_them(scored, works):
    texts = dated(works) + dated(works)
    kept = [
        scored(texts, **options)["periods"]["texts"].sum() for options in ({}, {"copies": "keep"}, {"method": "paper"})
    ]
    assert kept == [24, 48, 48]


def test_two_editions_of_the_same_texts_can_be_compared(scored, works):
    changes = scored([(tokens, {"date": year}) for year in (1800, 1900) for tokens in works])
    assert changes["periods"]["texts"].to_list() == [24, 24]


def test_a_story_in_hundreds_of_papers_counts_once_and_other_short_texts_stay(scored):
    random = np.random.default_rng(3)
    stories = [made_up_work(work, random, 150) for work in range(300)]
    wired = [([token for token in stories[0] if random.random() > 0.03], {"date": 1890}) for _ in range(200)]
    changes = scored([(story, {"date": 1800 + n // 3}) for n, story in enumerate(stories)] + wired)
    assert changes["copies"]["original_text"].to_list() == ["t0"] * 200


@pytest.mark.parametrize("vocabulary", [3, 60, 1000])
def test_independent_texts_from_a_small_vocabulary_are_no_copies(scored, vocabulary):
    words = np.random.default_rng(4).integers(0, vocabulary, (40, vocabulary))
    changes = scored(dated([[(f"v{word}", "w", "Sing") for word in text] for text in words]))
    assert (len(changes["left_out"]), changes.run["unit"]) == (0, "text")


@pytest.mark.parametrize(
    ("attributes", "unit"),
    [
        (lambda work, part: {"date": 1800 + 4 * work}, "work"),
        (lambda work, part: {"date": 1800 + 50 * (work % 2)}, "work"),
        (lambda work, part: {"date": 1800 + 4 * work, "title": f"T{work}"}, "title"),
        (lambda work, part: {"date": 1800 + 4 * work, "title": f"T{work}", "author": "unknown"}, "title"),
        (lambda work, part: {"date": 1800 + 4 * work, "author": f"A{work}", "title": f"Part {part}"}, "author"),
    ],
)
@pytest.mark.slow
def test_parts_of_a_work_are_one_unit(scored, works, attributes, unit):
    changes = scored(in_parts(works, attributes), periods="50 years")
    assert (changes.run["unit"], changes["periods"]["units"].sum()) == (unit, 24)
    assert "120 texts were tested as 24 units" in changes.run["unit_reason"]
    assert set(changes["scores"]["status"]) <= {"no_evidence", "too_rare"}


def test_an_explicit_unit_wins(scored, works):
    changes = scored(in_parts(works, lambda work, part: {"date": 1800 + 4 * work, "title": work}), unit="text")
    assert (changes.run["unit"], changes["periods"]["units"].sum()) == ("text", 120)


def test_an_attribute_without_dependence_merges_nothing(scored, works):
    changes = scored([(tokens, {"date": 1800 + 4 * n, "author": f"A{n // 3}"}) for n, tokens in enumerate(works)])
    assert (changes.run["unit"], changes["periods"]["units"].sum()) == ("text", 24)


@pytest.mark.parametrize("options", [{}, {"unit": "author"}])
@pytest.mark.slow
def test_an_author_who_spans_periods_is_one_piece_of_evidence(scored, options):
    """Six early authors prefer the plural by chance, which 20 authors cannot show, but 100 independent texts would."""
    random = np.random.default_rng(5)
    works = [[token for token in made_up_work(work, random) if token[1] != "w"] for work in range(20)]
    texts = in_parts(works, lambda work, part: {"date": 1800 + 5 * work + 5 * part, "author": f"A{work}"})
    for number, (tokens, _) in enumerate(texts):
        tokens += [("w", "w", "Plur" if number // 5 in (0, 1, 3, 4, 6, 13, 17) else "Sing")] * 20
    p = [
        scored(texts, periods="5 years", **each)["scores"].filter(lemma="w")["p"].item()
        for each in (options, {"unit": "text"})
    ]
    assert p[0] > 0.05 > 0.005 > p[1]


def test_a_change_within_every_author_is_found(scored):
    texts = [
        (
            [("w", "w", "Plur")] * (author + 6 * late) + [("w", "w", "Sing")] * (30 - author),
            {"date": 1800 + late, "author": author},
        )
        for author in range(12)
        for late in (0, 1)
    ]
    assert scored(texts, unit="author", periods="year")["scores"]["p"].item() < 0.002


def test_new_and_lost_are_judged_within_strata(scored):
    texts = [
        (
            [("w", "w", "Sing")] * 5 + [("clause", "clause", "Sing")] * 5 * (genre == "law"),
            {"date": year, "genre": genre},
        )
        for year, genres in ((1800, ["law"] * 15 + ["saga"] * 10), (1801, ["saga"] * 25))
        for genre in genres
    ]
    statuses = [
        scored(texts, periods="year", strata=strata)["scores"].filter(lemma="clause")["status"].item()
        for strata in ([], ["genre"])
    ]
    assert statuses == ["artefact", "too_rare"]


def test_shuffles_are_those_that_keep_clusters_whole():
    step, cluster = np.array([0, 0, 1, 1, 2, 2]), np.array([0, 1, 0, 2, 2, 3])
    shuffles = Shuffles(step, np.zeros(6, int), cluster, 1)
    expected = {
        (a[0], single[0], a[1], b[0], b[1], single[1])
        for single in permutations((0, 2))
        for first, second in permutations([(0, 1), (1, 2)])
        for a in permutations(first)
        for b in permutations(second)
    }
    assert set(map(tuple, shuffles.draw_steps(500).T.tolist())) == expected
    assert shuffles.smallest_p == pytest.approx(2 / len(expected))


def test_the_chance_of_an_absence_is_that_of_all_orders():
    step, present = np.repeat([0, 1], [5, 4]), csr_array([[1, 0, 1, 1, 0, 0, 0, 0, 0]])
    p, split, is_new = absence(present, step, np.zeros(9, int), np.arange(9), np.ones(9))
    exact = np.mean([{0, 2, 3} <= set(early) for early in combinations(range(9), 5)])
    assert (p[0], split[0], is_new[0]) == (pytest.approx(2 * exact), 1, 0)


def test_the_speakers_of_one_text_are_one_unit(tmp_path):
    word = "1\tw\tw\tNOUN\t_\t_\t0\troot\t_\t_\n\n"
    speeches = "".join(f"# party = {party}\n{word}" for party in "ABC")
    (tmp_path / "a.conllu").write_text(
        "".join(f"# newdoc id = t{n}\n# date = {1800 + n % 2}\n{speeches}" for n in range(12))
    )
    periods = score(count(tmp_path, strata="party"), periods="year")["periods"]
    assert (periods["texts"].sum(), periods["units"].sum()) == (36, 12)
