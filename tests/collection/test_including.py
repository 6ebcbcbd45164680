"""Several corpora scored together give what one corpus gives."""

import random
import shutil

import pytest
from polars.testing import assert_frame_equal

from sparv_gramprof import GramprofError, Options, count, score
from sparv_gramprof.collection.including import with_included
from sparv_gramprof.synthetic import write_corpus
from tests.corpus import sentence

DOG = sentence("dogs|dog|NOUN|Number=Plur", date=1850)
CAT = sentence("cat|cat|NOUN|Number=Sing", date=1950)


def export(folder, files, **settings):
    """Count some files as a corpus of their own, and return its counts folder."""
    for name, content in files.items():
        (path := folder / "source" / name).parent.mkdir(parents=True, exist_ok=True)
        path.write_text(content, encoding="utf-8")
    counts = with_included(count(folder / "source", **settings), Options.of(settings), folder.name)
    counts.save(folder / "counts")
    return str(folder / "counts")


def include(*folders, own=None, **settings):
    return with_included(own, Options.of({"include": list(folders), **settings}), "all")


@pytest.mark.parametrize("seed", [1, 2])
@pytest.mark.slow
def test_any_split_gives_the_tables_of_one_corpus(tmp_path, seed):
    write_corpus(tmp_path / "whole", texts=24, length=60, files=12, seed=seed)
    shares, lot = [{}, {}, {}], random.Random(seed)
    for number, path in enumerate(lot.sample(sorted((tmp_path / "whole").iterdir()), 12)):
        shares[number % 3][path.name] = path.read_text(encoding="utf-8")
    first, *others = (export(tmp_path / f"c{number}", files) for number, files in enumerate(shares))
    merged = include(*others, own=count(tmp_path / "c0" / "source")) if seed == 1 else include(*others, first)
    together, alone = (score(each, sentences=False) for each in (merged, count(tmp_path / "whole")))
    assert len(alone["scores"]) > 20
    for name in alone.tables:
        assert_frame_equal(together[name], alone[name], check_exact=True)


def test_each_corpus_brings_its_path_attributes_and_its_id(tmp_path):
    old = export(tmp_path / "old", {"a1850.conllu": sentence("dog")}, path_pattern=r"a(?P<date>\d+)")
    new = export(tmp_path / "new", {"1950/a1.conllu": sentence("dog", "dog")}, path_pattern=r"^(?P<date>\d+)/")
    counts = include(old, new)
    assert score(counts, periods="year")["periods"].filter(texts=1).select("period", "tokens").rows() == [
        ("1850", 1),
        ("1950", 2),
    ]
    assert score(counts, period_attribute="corpus")["periods"]["period"].to_list() == ["new", "old"]


def test_files_of_the_same_name_are_different_texts(tmp_path):
    counts = include(export(tmp_path / "a", {"1.conllu": DOG}), export(tmp_path / "b", {"1.conllu": CAT}))
    found = counts.to_frame().filter(category="feats")
    assert [(counts.texts["@date"][text], lemma) for text, lemma in found.select("text", "lemma").rows()] == [
        ("1850", "dog"),
        ("1950", "cat"),
    ]


@pytest.mark.parametrize(
    ("settings", "reason"),
    [
        ({"fold_case": True}, "fold_case: false against true"),
        ({"lemma_attribute": "form"}, "lemma_attribute: lemma against form"),
        ({"families": ["morphology"]}, r"families: .* against \[morphology\]"),
    ],
)
def test_incompatible_counts_are_refused_with_the_reason(tmp_path, settings, reason):
    one, other = export(tmp_path / "a", {"1.conllu": DOG}), export(tmp_path / "b", {"2.conllu": CAT}, **settings)
    with pytest.raises(GramprofError, match=f"a/counts and .*b/counts .*incompatible.*{reason}"):
        include(one, other)


def test_counts_for_targets_only_go_with_the_same_targets_or_with_all_words(tmp_path):
    dogs = export(tmp_path / "a", {"1.conllu": DOG}, targets=["dog"], spelling=False)
    cats = export(tmp_path / "b", {"2.conllu": CAT}, targets=["cat"], spelling=False)
    with pytest.raises(GramprofError, match=r"incompatible.*targets: \[dog\] against \[cat\]"):
        include(dogs, cats)
    assert include(export(tmp_path / "c", {"2.conllu": CAT}), dogs).settings["lemmas"] == ["dog"]


def test_a_rule_that_only_the_collection_sets_is_refused(tmp_path):
    with pytest.raises(GramprofError, match="fold_case: true against false"):
        include(export(tmp_path / "a", {"1.conllu": DOG}), fold_case=True)


def test_counts_are_never_included_twice(tmp_path):
    one, other = export(tmp_path / "a", {"1.conllu": DOG}), export(tmp_path / "b", {"2.conllu": CAT})
    shutil.copytree(one, tmp_path / "copy")
    include(one, other).save(tmp_path / "both")
    grown = export(tmp_path / "grown", {"1.conllu": DOG, "3.conllu": CAT})
    for again in (one, f"{one}/../counts", tmp_path / "copy", tmp_path / "both", grown):
        with pytest.raises(GramprofError, match="included twice"):
            include(one, again)
    with pytest.raises(GramprofError, match="included twice"):
        include(one, own=count(tmp_path / "a" / "source"))


def test_missing_and_damaged_counts_are_named(tmp_path):
    with pytest.raises(GramprofError, match=r"nowhere.* does not exist"):
        include(tmp_path / "nowhere*")
    folder = export(tmp_path / "a", {"1.conllu": DOG})
    next((tmp_path / "a/counts/cells").iterdir()).write_bytes(b"cut")
    with pytest.raises(GramprofError, match="missing or damaged"):
        include(folder)
