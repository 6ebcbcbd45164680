"""The cache and saved counts remove only their own files, and the cache goes by format numbers."""

import subprocess
import sys

import pytest

from sparv_gramprof import Counts, GramprofError, count
from tests.corpus import sentence


@pytest.fixture
def texts(tmp_path):
    (folder := tmp_path / "project" / "texts").mkdir(parents=True)
    (folder / "a.conllu").write_text(sentence("Dogs|dog", "bark|bark|VERB", date=1800))
    return folder


def plant(folder, *names):
    for name in names:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text("mine")
    return [folder / name for name in names]


def test_saving_beside_the_sources_removes_only_earlier_counts(texts, tmp_path):
    project = texts.parent
    mine = plant(project, "words/list.txt", "labels/gold.parquet", f"cells/{'a' * 24}.parquet", "entries/x/y")
    count(texts).save(str(project))
    (counts := count(texts, targets=["dog"])).save(project)
    counts.save(tmp_path / "clean")
    assert (texts / "a.conllu").exists() and all(path.read_text() == "mine" for path in mine)
    ours = {path.name for path in project.rglob("*.parquet") if path not in mine}
    assert ours == {path.name for path in (tmp_path / "clean").rglob("*.parquet")}
    assert Counts.load(str(project)).to_frame().equals(counts.to_frame())


@pytest.mark.parametrize("content", ['{"name": "my app"}', "[1]", "notes"])
def test_saving_replaces_a_damaged_manifest_but_not_somebody_elses(texts, content):
    (manifest := texts.parent / "manifest.json").write_text(content)
    with pytest.raises(GramprofError, match="does not describe counts"):
        count(texts).save(texts.parent)
    assert manifest.read_text() == content
    manifest.unlink()
    count(texts).save(texts.parent)
    manifest.write_text(content)
    count(texts).save(texts.parent)
    assert len(Counts.load(texts.parent).texts) == 1


def test_the_cache_removes_only_its_own_files(texts):
    cache = texts.parent
    mine = plant(cache, "counts-2026/a.tsv", "counts-old.txt", "tokens-2026/record.json")
    count(texts, cache=cache)
    mine += [path for folder in cache.glob(f"*-{'?' * 24}*") for path in plant(folder, "notes.txt")]
    earlier = set(cache.rglob("*.parquet"))
    (texts / "a.conllu").write_text(sentence("Cats|cat", date=1900))
    count(texts, cache=cache)
    assert all(path.read_text() == "mine" for path in mine)
    assert earlier and not any(path.exists() for path in earlier)


@pytest.mark.slow
def test_a_new_format_counts_again_but_a_new_version_does_not(texts, tmp_path):
    def files_after(change):
        patch = f"import sparv_gramprof.version as v; {change}; v.CACHE_FORMATS = v.READING_FORMAT, v.COUNTING_FORMAT"
        run = "import sys, sparv_gramprof; sparv_gramprof.count(sys.argv[1], cache=sys.argv[2])"
        subprocess.run([sys.executable, "-c", f"{patch}; {run}", texts, tmp_path / "cache"], check=True)
        return set(tmp_path.glob("cache/*/*"))

    count(texts, cache=tmp_path / "cache")
    first = set(tmp_path.glob("cache/*/*"))
    assert files_after("v.__version__ = '99'") == first
    assert files_after("v.COUNTING_FORMAT += 1") != first


def test_counting_again_leaves_earlier_counts_usable(texts, tmp_path):
    first = count(texts, cache=tmp_path / "cache")
    (texts / "a.conllu").write_text(sentence("Cats|cat", date=1900))
    count(texts, cache=tmp_path / "cache", fold_case=True)
    assert sorted(first.vocabulary()["lemma"]) == ["bark", "dog"]
    assert next(first.shards()).column("form").decoded().to_list() == ["Dogs", "bark"]
    del first
    count(texts, cache=tmp_path / "cache")
    assert len(list(tmp_path.glob("cache/*"))) == 2
