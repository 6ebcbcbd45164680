"""Small sources are stored together. No result shows that, and a source that has not changed is not read again."""

import random

import pytest

from sparv_gramprof import Options, score
from sparv_gramprof.api.counting import count_sources
from sparv_gramprof.readers import stream
from sparv_gramprof.readers.sources import find_sources
from sparv_gramprof.store import grouping, joining
from tests.readers.conllu.test_reader import random_text


@pytest.fixture(autouse=True)
def tiny_limits(monkeypatch):
    monkeypatch.setattr(grouping, "SMALL_BYTES", 70_000)
    monkeypatch.setattr(joining, "FEWEST_TOKENS", 900)
    monkeypatch.setattr(stream, "CHUNK_BYTES", 30_000)


def run(source, cache, **settings):
    """Return the counts, the bytes of their export, and the sources that were read."""
    options = Options.of(settings)
    counts, read = count_sources(find_sources(source, "conllu", options), options, cache, lambda done, total: None)
    counts.save(export := cache / "export")
    return counts, {path.relative_to(export): path.read_bytes() for path in export.rglob("*.*")}, read


@pytest.mark.parametrize("settings", [{}, {"targets": ["w", "ö"], "skim": True}, {"attributes": ["xpos", "misc"]}])
@pytest.mark.slow
def test_any_edits_read_only_what_changed_and_give_the_bytes_of_a_clean_run(tmp_path, settings):
    chance = random.Random(len(settings))
    (source := tmp_path / "source").mkdir()
    for step in range(5):
        written = sorted({f"{chance.randrange(14):02}.conllu" for _ in range(2 if step else 14)})
        for name in written:
            (source / name).write_text(
                chance.choice(["", *["# newdoc\n# place = x\n"] * 5]) and random_text(chance.random())
            )
        others = sorted({path.name for path in source.iterdir()}.difference(written))
        for name in chance.sample(others, min(len(others), 1)):
            (source / name).unlink()
        counts, exported, read = run(source, tmp_path / "cache", **settings)
        clean, expected, _ = run(source, tmp_path / f"clean{step}", **settings)
        assert read == written and exported == expected
    results = [score(each, periods="year", method="paper", **settings)["examples"] for each in (counts, clean)]
    assert len(results[0]) and results[0].equals(results[1])


def test_groups_give_the_counts_of_single_files(tmp_path, monkeypatch):
    (source := tmp_path / "source").mkdir()
    for number in range(8):
        (source / f"{number}.conllu").write_text(random_text(number))
    together = run(source, tmp_path / "together")[0]
    monkeypatch.setattr(grouping, "SMALL_BYTES", 1)
    alone = run(source, tmp_path / "alone")[0]
    assert len(list(tmp_path.glob("together/tokens-*"))) < len(list(tmp_path.glob("alone/tokens-*"))) == 8
    assert together.texts.equals(alone.texts) and together.to_frame().equals(alone.to_frame())


def test_a_damaged_group_is_not_reused(tmp_path):
    (source := tmp_path / "source").mkdir()
    for name in "ab":
        (source / f"{name}.conllu").write_text("# date = 1800\n1\tw\tw\tX\t_\t_\t0\troot\t_\t_\n")
    run(source, tmp_path / "cache")
    for path in tmp_path.glob("cache/tokens-*/*.parquet"):
        path.write_bytes(path.read_bytes().replace(b"root", b"boot"))
    (source / "b.conllu").unlink()
    counts, _, read = run(source, tmp_path / "cache")
    assert read == ["a.conllu"] and counts.to_frame().filter(category="deprel")["value"].to_list() == ["root"]


@pytest.mark.parametrize("damage", [lambda path: path.write_bytes(path.read_bytes()[:-9]), lambda path: path.unlink()])
def test_any_damaged_file_is_made_again(tmp_path, damage):
    (source := tmp_path / "source").mkdir()
    (source / "a.conllu").write_text("# date = 1800\n1\tw\tw\tX\t_\t_\t0\troot\t_\t_\n")
    expected = run(source, tmp_path / "cache")[1]
    for path in [*tmp_path.glob("cache/tokens-*/*"), *tmp_path.glob("cache/counts-*/*")]:
        damage(path)
        _, exported, read = run(source, tmp_path / "cache")
        assert exported == expected and read == ["a.conllu"] * path.parent.name.startswith("tokens")
