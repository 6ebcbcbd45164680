"""What is a word and what is a file of a format, in the shapes that public corpora have."""

import pytest

from sparv_gramprof import GramprofError, count
from sparv_gramprof.config.formats import source_files
from tests.corpus import sentence

CONLL = ["ref", "word", "lemma", "upos", "dephead", "deprel"]
PARLAMINT = ["word", "norm", "lemma", "upos", "ufeats", "ref", "deprel", "dephead"]


def test_ranges_and_empty_nodes_are_no_words_in_a_vertical(read):
    lines = ["# sent_id = 1", "1-2 mecum _ _ _ _", "1 me ego PRON 0 root", "2 cum cum ADP 1 case", "2.1 _ sum AUX _ _"]
    content = "\n".join(line if line.startswith("#") else line.replace(" ", "\t") for line in lines)
    assert read(content, columns=CONLL)["form", "head"].rows() == [("me", 0), ("cum", 1)]


def test_a_vertical_with_ids_for_heads_and_a_contraction(read):
    lines = [
        "<s>",
        "del\tde|el\tde|el\tADP|DET\t-|Definite=Def Number=Sing\tw.a|w.b\tcase|det\tw.c",
        "mar\tmar\tmar|mare\tNOUN|VERB\tNumber=Sing\tw.c\troot\t-",
        "</s>",
    ]
    assert read("\n".join(lines), "a.vert", columns=PARLAMINT)["form", "lemma", "feats", "head", "deprel"].rows() == [
        ("de", "de", "_", 3, "case"),
        ("el", "el", "Definite=Def|Number=Sing", 3, "det"),
        ("mar", "mar|mare", "Number=Sing", 0, "root"),
    ]


def test_columns_as_in_coha(read):
    content = "@@71\t\t\nBoats\tboat\tnn2\n.\t.\ty\nGo\tgo\tvv0\n@@72\t\t\nboat\tboat\tnn1\n"
    assert read(content, "a.txt", columns=["word", "lemma", "pos"])["name", "sentence", "pos"].rows() == [
        ("71", 0, "NOUN"),
        ("71", 0, "PUNCT"),
        ("71", 1, "VERB"),
        ("72", 2, "NOUN"),
    ]


@pytest.mark.parametrize("options", [{}, {"skim": True, "targets": ["boat"]}])
def test_bars_in_a_conllu_lemma_make_a_set(tmp_path, options):
    (tmp_path / "a.conllu").write_text(sentence("x") + sentence(("boats", "boat|boats"), ("|", "|")) * 3)
    counts = count(tmp_path, ambiguous_lemmas="first", **options)
    assert counts.vocabulary().filter(lemma="boat")["tokens"].to_list() == [3]


def test_a_word_that_is_a_line_break_is_named(read):
    with pytest.raises(GramprofError, match=r"a\.conllu:2: this word is a line break"):
        read(sentence("a", ("\n", "\n", "SPACE"), "b"), "a.conllu")


@pytest.mark.parametrize(
    ("kind", "names", "found"),
    [
        ("vrt", "a.vrt b.vert.gz c.txt", "a.vrt b.vert.gz"),
        ("vrt", "a.txt a-meta.tsv README.txt", "a.txt"),
        ("conllu", "a.conll b.txt", "a.conll"),
        ("conllu", "a.conllu a.conll", "a.conllu"),
    ],
)
def test_endings(tmp_path, kind, names, found):
    for name in names.split():
        (tmp_path / name).touch()
    assert [path.name for path in source_files(tmp_path, kind)] == found.split()
