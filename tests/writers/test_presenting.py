"""The workbook, `gramprof show`, the stories and loading, on what `sparv run` exports."""

import io
import json
import shutil
import subprocess
import sys
import unicodedata
import zipfile

import openpyxl
import polars as pl
import pytest
from polars.testing import assert_frame_equal

import sparv_gramprof as gramprof
from sparv_gramprof.api.presenting import write_report
from sparv_gramprof.cli import main
from sparv_gramprof.writers.tables import write_tables
from tests.awkward import FORMULA, MARKUP, RENAMED, counted_by_hand, unpacked, write_awkward
from tests.corpus import Corpus, sentence

pytestmark = pytest.mark.xdist_group("presenting")
OPTIONS = {"periods": "20 years", "max_permutations": 2000}


@pytest.fixture(scope="module")
def exported(tmp_path_factory, sparv_env, synthetic):
    corpus = Corpus(tmp_path_factory.mktemp("exported"), sparv_env)
    corpus.source.mkdir()
    write_awkward(synthetic, corpus.source)
    corpus.configure(**OPTIONS)
    corpus.sparv()
    return corpus


@pytest.fixture
def show(exported, capsys, monkeypatch):
    monkeypatch.chdir(exported.folder)
    monkeypatch.setenv("COLUMNS", "1000")

    def run(*arguments, fails=False):
        assert main(["show", *arguments]) == fails
        return "".join(capsys.readouterr())

    return run


def test_a_loaded_export_equals_the_api_and_gives_the_same_files(exported, tmp_path):
    loaded, scored = gramprof.load(exported.folder), gramprof.score(gramprof.count(exported.source), **OPTIONS)
    for name, table in scored.tables.items():
        assert_frame_equal(loaded[name], table, check_exact=True)
    write_report(loaded, gramprof.Options.of(OPTIONS), tmp_path)
    for name in ("report.html", "scores.xlsx"):
        assert (tmp_path / name).read_bytes() == (exported.export / name).read_bytes()


@pytest.mark.parametrize("lemma", [*RENAMED.values(), ".", "telegraph"])
def test_loading_one_lemma(exported, lemma):
    whole, one = gramprof.load(exported.export), gramprof.load(exported.export, lemma)
    assert len(one["profiles"])
    for name, table in whole.tables.items():
        assert_frame_equal(one[name], table.filter(lemma=lemma) if "lemma" in table.columns else table)


def test_the_workbook_has_typed_cells(exported):
    book = openpyxl.load_workbook(exported.export / "scores.xlsx")
    header, *rows = book["scores"].iter_rows()
    cells = {row[0].value: dict(zip((cell.value for cell in header), row, strict=True)) for row in rows}
    scores = exported.table("scores")
    assert len(rows) == len(scores)
    for lemma in (FORMULA, MARKUP, "NA"):
        wanted = scores.filter(lemma=lemma).row(0, named=True)
        assert {name: cell.value for name, cell in cells[lemma].items()}.items() <= wanted.items()
        assert [cells[lemma][name].data_type for name in ("lemma", "score", "annotation_jump")] == ["s", "n", "b"]
    assert cells[FORMULA]["share_after"].number_format == "0.0%"
    assert cells["telegraph"]["score"].value is None
    assert all(cell.data_type != "f" for sheet in book for row in sheet.iter_rows() for cell in row)


def test_a_workbook_that_is_cut_says_so(exported, tmp_path):
    changes = gramprof.load(exported.folder)
    write_report(changes, gramprof.Options.of({"report_words": 5}), tmp_path)
    book = openpyxl.load_workbook(tmp_path / "scores.xlsx")
    assert [row[0] for row in book["scores"].values][1:] == changes["scores"]["lemma"].head(5).to_list()
    assert any(f"holds 5 of {len(changes['scores'])} rows" in line for (line,) in book["about"].values)


def test_the_story_has_the_numbers_of_the_sources(exported):
    (before, of_before), (after, of_after) = counted_by_hand(exported.source, MARKUP, "Number=Plur", 60)
    changes = gramprof.load(exported.folder)
    story = gramprof.story(changes, MARKUP)
    assert story.headline == (
        f"The use of “{MARKUP}” in the plural fell from {before / of_before:.0%} in 1800–1859 to "
        f"{after / of_after:.0%} in 1860–1919."
    )
    assert f"{before:,} of {of_before:,} before and {after:,} of {of_after:,} after" in str(story)
    assert "beyond the drift of nouns" in str(story) and not story.cautions
    assert gramprof.story(changes, "telegraph").headline.endswith("in 1860–1919, and none in 1800–1859.")
    assert "does not show that the word was stable" in str(gramprof.story(changes, "harpoon"))


def test_show(show, exported):
    output = show(FORMULA)
    story = gramprof.story(gramprof.load(exported.folder), FORMULA)
    assert all(sentence in output for sentence in (story.headline, *story.evidence))
    assert [line[:9] for line in output.splitlines() if "◂ change" in line] == ["1860–1879"]
    assert output.count(f"[{FORMULA}]") == 6 + 4 and output.count(" instead:") == 2
    assert show(FORMULA, str(exported.export), "--pos", "noun") == output
    assert show(unicodedata.normalize("NFD", "hårbour")) == show("hårbour")
    assert "is new" in show("telegraph")
    escaped = show(RENAMED["lantern"])
    assert "[2J[bold]" in escaped and "\x1b" not in escaped


def test_show_takes_the_part_of_speech_from_a_target(show, tmp_path):
    words = ["lass|lass|NOUN|Number=Sing", "lass|lass|VERB|Tense=Past"]
    (tmp_path / "a.conllu").write_text(sentence(*words, date=1850) + sentence(*words, date=1950))
    write_tables(gramprof.score(gramprof.count(tmp_path), targets=["lass_nn", "lass_vb"]), tmp_path)
    assert show("lass_nn", str(tmp_path)).startswith("lass  NOUN")
    assert show("lass_vb", str(tmp_path)).startswith("lass  VERB")


def test_show_explains_a_miss(show, exported, tmp_path):
    assert "Did you mean: hårbour" in show("Harbour", fails=True)
    assert "Did you mean: telegraph" in show("telegraf", fails=True)
    assert "listed by lemma" in show("zzzzzz", fails=True)
    assert "It is there as NOUN" in show("telegraph", "--pos", "VERB", fails=True)
    assert "has no scores.tsv" in show("telegraph", str(tmp_path), fails=True)
    copy = shutil.copytree(exported.export, tmp_path / "copy")
    (copy / "profiles.tsv").write_text("lemma;pos\n")
    assert "profiles.tsv is not as it was exported" in show("telegraph", str(copy), fails=True)
    (copy / "run.json").write_text("{")
    assert "run.json is missing or damaged" in show("telegraph", str(copy), fails=True)


def test_the_api_needs_no_sparv(exported):
    script = (
        "import sys, sparv_gramprof as g; [getattr(g, name) for name in g.__all__]; "
        "g.report(g.score(g.count('source'), method='paper')); g.chart(g.load(), 'NA'); "
        "sys.exit('sparv' in sys.modules)"
    )
    subprocess.run([sys.executable, "-c", script], cwd=exported.folder, env=exported.environment, check=True)


def readable(name, data):
    """Return all the text in an export."""
    if name.endswith(".parquet"):
        return pl.read_parquet(data).write_json()
    if name.endswith(".xlsx"):
        with zipfile.ZipFile(io.BytesIO(data)) as book:
            return "".join(book.read(part).decode() for part in book.namelist())
    return data.decode() + (json.dumps(unpacked(data.decode())) if name.endswith(".html") else "")


def test_a_protected_corpus_is_never_quoted(corpus, synthetic):
    """Every sentence ends in two marked words. Each alone is a word form, but together they are a quotation."""
    for path in synthetic.iterdir():
        blocks = [block.split("\n") for block in path.read_text(encoding="utf-8").strip().split("\n\n")]
        for lines in blocks:
            last = int(lines[-1].split("\t")[0])
            lines += [f"{last + n}\t{word}\t{word}\tX\t_\t_\t1\tdep\t_\t_" for n, word in ((1, "top"), (2, "secret"))]
        corpus.write(f"source/{path.name}", "".join("\n".join(lines) + "\n\n" for lines in blocks))

    def quoting(**options):
        corpus.configure(sections={"korp": {"protected": True}}, **OPTIONS, **options)
        corpus.sparv()
        return {name for name, data in corpus.exports().items() if "top secret" in readable(name, data)}

    assert quoting(sentences=True) == {"examples.tsv", "value_examples.tsv", "report.html", "scores.xlsx"}
    assert quoting() == set()
    assert not any({"left", "form"} & set(pl.read_parquet_schema(path)) for path in corpus.export.rglob("*.parquet"))
    assert "sentences are left out" in readable("report.html", corpus.exports()["report.html"])
