"""Each cause of a false finding is named, and a real change beside it is left alone. The corpora are synthetic."""

import numpy as np
import pytest

from sparv_gramprof import Counts, count, score, story

TEXTS = 40
COMMON = ["these", "there", "where", "water", "never", "other", "under", "every", "some", "thing", "bill", "when"]


def tokens(form, times, lemma=None, pos="NOUN", number="Sing"):
    return [(form, lemma or form, pos, number)] * times


def inflected(singular, plural, share, lemma=None, total=20, **more):
    plurals = round(share * total)
    lemma = lemma or singular
    return tokens(singular, total - plurals, lemma, **more) + tokens(plural, plurals, lemma, number="Plur", **more)


@pytest.fixture
def scored(tmp_path):
    """Score 20 early and 20 late texts with a real change, a real new word, and what `add(late, number)` gives."""

    def scored(add, attributes=lambda late, number: {}, **options):
        random, lines = np.random.default_rng(1), []
        for number in range(TEXTS):
            late = number >= TEXTS // 2
            text = inflected("lass", "lasses", random.uniform(0.1, 0.3) + 0.5 * late) + tokens("bell", 3 * late)
            text += [each for word in COMMON for each in tokens(word, 20, pos="ADV")] + add(late, number)
            marks = {"newdoc id": f"t{number}", "date": 1800 + late} | attributes(late, number)
            lines += [f"# {key} = {value}" for key, value in marks.items()]
            lines += [f"1\t{form}\t{lemma}\t{pos}\t_\tNumber={n}\t0\troot\t_\t_\n" for form, lemma, pos, n in text]
        (tmp_path / "a.conllu").write_text("\n".join(lines) + "\n")
        changes = score(count(tmp_path), periods="year", **options)
        if "targets" not in options:
            assert [status(changes, word) for word in ("lass", "bell")] == [("changed", None), ("new", None)]
        return changes

    return scored


def status(changes, lemma):
    """A word's status, or for an artefact what it looked like, and the cause."""
    row = changes["scores"].filter(lemma=lemma).row(0, named=True)
    if row["status"] != "artefact":
        return row["status"], None
    return row["apparent_status"], row["reason"].partition(":")[0]


CASES = {
    "a name": (lambda late, n: tokens("Anna", 4 * late, pos="PROPN"), "Anna", "new", "name"),
    "a name tagged as a noun": (lambda late, n: tokens("Anna", 4 * late, "anna"), "anna", "new", "name"),
    "a sign": (lambda late, n: tokens("»", 4 * late, pos="PUNCT"), "»", "new", "typography"),
    "a stray spelling": (
        lambda late, n: tokens("condition" if late else "condicion", 4),
        "condicion",
        "lost",
        "spelling",
    ),
    "a bygone spelling": (
        lambda late, n: tokens("machine", 4) if late else tokens("maschine" if n % 2 else "makhine", 1),
        "machine",
        "new",
        "spelling",
    ),
    "another lemma": (lambda late, n: tokens("mice", 4, "mouse" if late else "mice"), "mice", "lost", "lemma split"),
    "a form that moves": (
        lambda late, n: tokens("goose", 10) + tokens("geese", 10, "goose" if late else "geese", number="Plur"),
        "goose",
        "changed",
        "lemma split",
    ),
    "half a paradigm": (
        lambda late, n: (
            tokens("towne", 2 if late else 12)
            + tokens("town", 12 if late else 2)
            + tokens("towns", 6, "towne", number="Plur")
        ),
        "towne",
        "changed",
        "lemma split",
    ),
    "one form retagged": (
        lambda late, n: inflected("news", "news", 0.95 if late else 0.05),
        "news",
        "changed",
        "tagging",
    ),
    "a rare analysis": (
        lambda late, n: (
            inflected("like", "likes", 0.8 if late else 0.2, total=5)
            + tokens("like", 60, "liken", "VERB")
            + tokens("likes", 60, "liken", "VERB")
        ),
        "like",
        "changed",
        "tagging",
    ),
    "a word closed up": (
        lambda late, n: (
            tokens("somebody", 4) + tokens("body", 1) if late else tokens("some", 4, pos="ADV") + tokens("body", 5)
        ),
        "somebody",
        "new",
        "word division",
    ),
    "a word that loses tokens to it": (
        lambda late, n: (
            tokens("bodies", 3, "body", number="Plur")
            + tokens("body", 2 if late else 12)
            + tokens("somebody", 10 * late)
        ),
        "body",
        "changed",
        "word division",
    ),
    "misread letters": (
        lambda late, n: [
            each for word in COMMON if "e" in word for each in tokens(word.replace("e", "c", 1), 4 * (not late))
        ],
        "watcr",
        "lost",
        "OCR noise",
    ),
}


@pytest.mark.parametrize("case", CASES)
@pytest.mark.slow
def test_the_cause_is_named(scored, case):
    add, lemma, *expected = CASES[case]
    assert status(scored(add), lemma) == tuple(expected)


def test_an_ambiguous_form_may_really_change(scored):
    changes = scored(lambda late, n: inflected("sheep", "sheep", 0.6 if late else 0.3))
    assert status(changes, "sheep") == ("changed", None)


def test_without_spelling_two_spellings_are_two_words(scored):
    assert status(scored(CASES["a stray spelling"][0], spelling=False), "condicion") == ("lost", None)


def test_a_change_in_the_mix_of_genres(scored):
    def is_law(late, number):
        return number % 20 < (1 if late else 16)

    def add(late, n):
        return inflected("right", "rights", 0.8 if is_law(late, n) else 0.2) + tokens(
            "tort", 2 * is_law(late, n) * (not late)
        )

    changes = scored(add, lambda late, n: {"genre": "law" if is_law(late, n) else "saga"})
    assert [status(changes, word) for word in ("right", "tort")] == [("changed", "genre"), ("lost", "genre")]


def test_one_author(scored):
    def add(late, n):
        return inflected("moor", "moors", 0.9 if n >= 30 else 0.2) + tokens("heath", 3 * (n >= 30))

    changes = scored(add, lambda late, n: {"author": "A" if n >= 30 else f"B{n}"})
    assert [status(changes, word) for word in ("moor", "heath")] == [("changed", "one author"), ("new", "one author")]


def test_an_artefact_stays_visible_with_its_evidence(scored):
    changes = scored(CASES["one form retagged"][0])
    assert changes["scores"]["lemma"].head(3).to_list() == ["lass", "bell", "news"]
    assert story(changes, "news").headline == (
        "“news” looks changed, but the tagger accounts for that: the same form, “news”, has this value in 5% of its "
        "tokens before and in 95% after."
    )
    assert changes["examples"].filter(lemma="news")["side"].n_unique() == 2


def test_targets_and_loaded_counts_get_the_same_verdict(scored, tmp_path):
    add, lemma, *expected = CASES["half a paradigm"]
    assert status(scored(add, targets=[lemma]), lemma) == tuple(expected)
    count(tmp_path, targets=[lemma]).save(tmp_path / "counts")
    assert status(score(Counts.load(tmp_path / "counts"), periods="year", targets=[lemma]), lemma) == tuple(expected)


def test_labels_by_rank_have_no_artefacts(tmp_path, scored):
    scored(CASES["a name"][0])
    assert "artefact" not in score(count(tmp_path), periods="year", method="paper")["scores"]["status"]
