"""The table of verdicts: read as people save it, shown in the results, and never damaged."""

import openpyxl
import polars as pl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import sparv_gramprof as gramprof
from sparv_gramprof.errors import GramprofError
from sparv_gramprof.review.marking import mark
from sparv_gramprof.review.table import Verdict, read_review
from tests.corpus import sentence

SAID = {("år", "NOUN"): Verdict("real", "plural, mostly"), ("NA", None): Verdict("artefact")}
SAVED = {
    "tabs": "lemma\tpos\tverdict\tnote\når\tNOUN\treal\tplural, mostly\nNA\t\tartefact\n",
    "excel": "\ufeffsep=;\r\nMy verdicts;;;\r\n;;;\r\nLemma;POS;Verdict;Notes\r\n"
    "år;noun;Real;plural, mostly\r\nNA;-;artefact;",
    "commas": "verdict,who,word,pos,comment\n# mine, all\n"
    'real,me,a\u030ar ,NOUN,"plural, mostly"\n\nartefact,you,NA,,\n',
    "no header": "år\tNOUN\treal\tplural, mostly\nNA\t\tartefact\n",
}


@pytest.mark.parametrize("text", SAVED.values(), ids=SAVED)
def test_a_table_is_read_as_saved_and_only_the_marked_row_changes(tmp_path, text):
    (path := tmp_path / "review.txt").write_bytes(text.encode())
    assert read_review(path).verdicts == SAID
    mark(path, ("=1+1", "X"), Verdict("Unsure", 'two\nlines; "quoted"'), Verdict())
    assert path.read_bytes().startswith(text.encode()) and b"'=1+1" in path.read_bytes()
    before = path.read_bytes().splitlines(keepends=True)
    mark(path, ("NA", None), Verdict("real"), Verdict("artefact"))
    after = path.read_bytes().splitlines(keepends=True)
    [(old, new)] = [pair for pair in zip(before, after, strict=True) if pair[0] != pair[1]]
    assert new.replace(b"real", b"artefact").split() == old.split()
    added = {("=1+1", "X"): Verdict("unsure", 'two lines; "quoted"'), ("NA", None): Verdict("real")}
    assert read_review(path).verdicts == SAID | added


@settings(max_examples=40, derandomize=True, deadline=None)
@given(
    st.lists(st.tuples(*[st.text("ab,;\"'=|#", min_size=2, max_size=4)] * 2), max_size=4),
    st.sampled_from(["csv", "tsv"]),
)
def test_whatever_is_marked_is_read_back(tmp_path_factory, marks, suffix):
    path, expected = tmp_path_factory.mktemp("review") / f"review.{suffix}", {}
    for lemma, note in marks:
        mark(path, (lemma, "NOUN"), Verdict("real", note), expected.get((lemma, "NOUN"), Verdict()))
        expected[lemma, "NOUN"] = Verdict("real", note)
    assert read_review(path).verdicts == expected


def test_a_link_a_mode_and_a_note_of_several_lines_are_kept(tmp_path):
    (real := tmp_path / "real.csv").write_text('lemma,pos,verdict,note\na,NOUN,real,"one\ntwo"\nb,NOUN,real,\n')
    real.chmod(0o600)
    (link := tmp_path / "link.csv").symlink_to(real)
    mark(link, ("a", "NOUN"), Verdict("unsure", "one two"), Verdict("real", "one\ntwo"))
    mark(link, ("b", "NOUN"), Verdict(), Verdict("real"))
    assert real.read_text() == 'lemma,pos,verdict,note\na,NOUN,unsure,"one\ntwo"\nb,NOUN,,\n'
    assert link.is_symlink() and real.stat().st_mode & 0o777 == 0o600


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("lemma,pos,verdict,note\na,NOUN,real,\n", "has changed since this page was loaded. It now says: real"),
        ("lemma,pos,verdict\n", "has no column 'note'"),
        ("lemma,pos,verdict,note\nb,NOUN,real\nb,noun,unsure\n", ":3: 'b' has another verdict or note on line 2"),
        ("lemma,pos,verdict,note\n,NOUN,real\n", ":2: the lemma is missing"),
        ("lemma,pos,verdict,note\nb,NOUN,real,one, two\n", ":2: the row has 5 cells"),
        ("lemma pos verdict note\nb NOUN real\n", "found no header"),
        ("name,score\nb,3\n", "found no header"),
    ],
)
def test_a_table_that_cannot_be_marked_is_left_as_it_is(tmp_path, text, message):
    (path := tmp_path / "review.csv").write_text(text)
    with pytest.raises(GramprofError, match=message):
        mark(path, ("a", "NOUN"), Verdict("artefact", "why"), Verdict())
    assert [each.read_text() for each in tmp_path.iterdir()] == [text]


def test_verdicts_from_a_workbook_reach_the_scores(tmp_path):
    words = ["a|a|NOUN", "a|a|VERB", "b|b|NOUN"]
    (tmp_path / "t.conllu").write_text("".join(sentence(*words, newdoc=year, date=year) for year in (1800, 1900)))
    book, path = openpyxl.Workbook(), tmp_path / "review.xlsx"
    for row in ("lemma pos verdict note", "a - real", "a VERB artefact tagging", "gone NOUN real"):
        book.active.append(row.split())
    book.save(path)
    changes = gramprof.score(gramprof.count(tmp_path / "t.conllu"), review=str(path), labels="top", periods="century")
    assert sorted(changes["scores"].select(pl.col("lemma", "pos", "verdict", "note")).rows()) == [
        ("a", "NOUN", "real", None),
        ("a", "VERB", "artefact", "tagging"),
        ("b", "NOUN", None, None),
    ]
    assert any(note.endswith("do not have (1): gone NOUN") for note in changes.notes)
    with pytest.raises(GramprofError, match="is a workbook"):
        mark(path, ("b", "NOUN"), Verdict("real"), Verdict())
