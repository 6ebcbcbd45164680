"""The order of exported counts tells nothing about the order of words, and does not depend on polars' hashes."""

import polars as pl

from sparv_gramprof import count, score
from tests.corpus import sentence


def exported(source, folder):
    count(source, families=["syntax", "form", "construction", "filler"]).save(folder)
    return {path.relative_to(folder): path.read_bytes() for path in folder.rglob("*.*")}


def test_the_order_of_words_leaves_no_trace(tmp_path):
    words = [f"{name}|{name}|{pos}|_|_|_" for name, pos in zip("qwertyuiop", ["X", "NOUN"] * 5, strict=True)]
    exports = []
    for number, order in enumerate([words, words[::-1]]):
        (tmp_path / "a.conllu").write_text(sentence(*order))
        exports.append(exported(tmp_path / "a.conllu", tmp_path / str(number)))
    assert exports[0] == exports[1]


def test_other_hashes_give_the_same_files_and_tables(synthetic, tmp_path, monkeypatch):
    (source := tmp_path / "source").mkdir()
    for path in sorted(synthetic.iterdir())[::4]:
        (source / path.name).symlink_to(path)

    def results(name):
        return exported(source, tmp_path / name), score(count(source), periods="century", unit="text").tables

    files, tables = results("first")
    usual = pl.Series.hash
    monkeypatch.setattr(pl.Series, "hash", lambda self, seed=0: usual(self, seed + 12345))
    other_files, other_tables = results("second")
    assert files == other_files
    assert [name for name, table in tables.items() if not table.equals(other_tables[name])] == []
