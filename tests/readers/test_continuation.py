"""A marker with the identity of an earlier one continues that text."""

import random

import polars as pl
import pytest
from polars.testing import assert_frame_equal

from sparv_gramprof import count, score
from sparv_gramprof.model import counts as counts_module
from sparv_gramprof.readers import stream
from sparv_gramprof.readers.markup import assembly, pieces
from sparv_gramprof.store import joining
from tests.corpus import sentence

FORMATS = ["conllu", "vrt", "sparv_xml"]


def marked(kind, attributes, words=("a",), number="Sing"):
    """One sentence under a marker of its own."""
    if kind == "conllu":
        comments = "".join(f"# {'newdoc id' if key == 'id' else key} = {value}\n" for key, value in attributes.items())
        tokens = sentence(*(f"{word}|{word}|NOUN|Number={number}" for word in words))
        return ("" if "id" in attributes else "# newdoc\n") + comments + tokens
    token = (
        "{0}\t{0}\tNOUN\tNumber={1}\n" if kind == "vrt" else '<w lemma="{0}" pos="NOUN" feats="Number={1}">{0}</w>\n'
    )
    tag = "".join(f' {key}="{value}"' for key, value in attributes.items())
    return f"<text{tag}>\n<s>\n{''.join(token.format(word, number) for word in words)}</s>\n</text>\n"


def counted(folder, kind, *files):
    folder.mkdir(exist_ok=True)
    for number, markers in enumerate(files):
        content = f"<corpus>\n{''.join(markers)}</corpus>" if kind == "sparv_xml" else "".join(markers)
        (folder / f"{number}.{kind.removeprefix('sparv_')}").write_text(content)
    return count(folder, kind, columns=["word", "lemma", "pos", "feats"])


@pytest.mark.parametrize("kind", FORMATS)
@pytest.mark.parametrize(
    ("markers", "sizes"),
    [
        ([{"id": "a", "date": 1}, {"id": "b", "date": 1}, {"id": "a", "date": 1}], [2, 1]),
        ([{"id": "a", "date": 1}, {"id": "a", "date": 1}], [2]),
        ([{"id": "a", "date": 1}, {"id": "b", "date": 2}, {"id": "a"}], [2, 1]),
        ([{"title": "Poems", "date": 1}, {"title": "Poems", "date": 2}, {"title": "Poems", "date": 1}], [2, 1]),
        ([{"id": "1", "author": "A"}, {"id": "1", "author": "B"}], [1, 1]),
        ([{"date": 1}, {"date": 2}, {"date": 1}], [1, 1, 1]),
        ([{"date": number // 2 % 3} for number in range(60)], [1] * 60),
        ([{"date": number % 3} for number in range(60)], [20] * 3),
    ],
)
def test_which_markers_are_one_text(tmp_path, kind, markers, sizes):
    assert counted(tmp_path, kind, [marked(kind, each) for each in markers]).texts["tokens"].to_list() == sizes


@pytest.mark.parametrize("kind", FORMATS)
def test_ids_that_restart_in_each_file_are_different_texts(tmp_path, kind):
    file = [marked(kind, {"id": number, "date": 1900}) for number in (1, 2)]
    assert len(counted(tmp_path, kind, file, file).texts) == 4


@pytest.mark.parametrize("kind", FORMATS)
@pytest.mark.slow
def test_shuffled_sentences_give_the_same_results_however_the_file_is_cut(tmp_path, monkeypatch, kind):
    generator = random.Random(1)
    markers = [
        marked(kind, {"id": f"t{text}", "date": 1890 + text}, generator.sample("abcdef", 3), generator.choice("SP"))
        for text in range(20)
        for _ in range(8 + text)
    ]
    expected = score(counted(tmp_path / "whole", kind, markers), periods="decade")
    monkeypatch.setattr(stream, "CHUNK_BYTES", 6000)
    monkeypatch.setattr(pieces, "PIECE_BYTES", 4000)
    monkeypatch.setattr(assembly, "BATCH_TOKENS", 100)
    monkeypatch.setattr(joining, "FEWEST_TOKENS", 100)
    monkeypatch.setattr(counts_module, "_ENTRIES_PER_SCAN", 1)
    generator.shuffle(markers)
    counts = counted(tmp_path / "shuffled", kind, markers)
    assert len(counts.texts) == 20 and len(counts.parts) > 3
    found = score(counts, periods="decade")
    for table in ("periods", "frequencies", "profiles"):
        assert_frame_equal(found[table], expected[table])
    assert_frame_equal(*(each["scores"].select("lemma", pl.col(pl.Float64, pl.Int64)) for each in (found, expected)))
