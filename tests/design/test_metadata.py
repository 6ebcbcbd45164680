"""Text attributes from tables and from patterns."""

import datetime

import openpyxl
import pytest

from sparv_gramprof import GramprofError, Options, count, score
from sparv_gramprof.design.attributes import Attributes
from tests.corpus import sentence

FILES = {
    "old/letter_1412": sentence("a", newdoc="007", author="Åberg"),
    "old/letter_1877": sentence("b", newdoc="008", author="Lind"),
    "new/letter_1033": sentence("c", newdoc="009", author="Åberg"),
}
DATES = ["1908", "1851", "1853"]


@pytest.fixture
def attributes(tmp_path, monkeypatch):
    """Write tables and sources, and return the attributes of the texts."""
    monkeypatch.chdir(tmp_path)

    def attributes(tables, sources=FILES, **settings):
        for name, content in (tables | {f"source/{name}.conllu": text for name, text in sources.items()}).items():
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_bytes(content.encode())
        settings = {"text_metadata": list(tables)} | settings
        return Attributes(count("source", **settings).texts, Options.of(settings))

    return attributes


@pytest.mark.parametrize(
    "table",
    [
        "file,date\nletter_1412.conllu,1851\nletter_1877.conllu,1853\nletter_1033.conllu,1908\n",
        "\ufeffList\r\n\r\nDate;Path\r\n1851;old\\letter_1412\r\n;\r\n1853;old\\letter_1877\r\n1908;new\\letter_1033",
        'n\tname\tdate\tx\n1\tLetter_1412.txt\t1851\t"a" b\n2\tletter_1877.txt\t1853\n3\tletter_1033.txt\t1908\t-\n',
        'sep=,\n,id,date,note\n0,7,1851,"a,\nb"\n1,8,1853,\n2,9.0,1908,\n2,9.0,1908,\n',
    ],
)
def test_a_table_joins_on_whichever_column_matches(attributes, table):
    found = attributes({"metadata.csv": table})
    assert found.get("date", "date").to_list() == DATES and not found.notes


def test_a_workbook(attributes, tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["Notes on the letters"])
    sheet = book.create_sheet()
    for row in [["Letters"], [], ["id", "date"], [7, 1851.0], [8, "1853"], [9, datetime.datetime(1908, 4, 12)]]:
        sheet.append(row)
    book.save(tmp_path / "letters.xlsx")
    assert attributes({}, text_metadata="letters.xlsx").get("date", "date").to_list() == ["1908-04-12", "1851", "1853"]


def test_a_table_of_authors_and_one_that_joins_on_it(attributes):
    found = attributes({"a.csv": "Namn,town\nÅberg,Lund\nEk,Umeå\n", "b.csv": "town,region\nLund,south\n"})
    assert found.get("region", "where").to_list() == ["south", "south", None]
    assert found.notes[:2] == [
        "a.csv has no row for 1 text (008). It is joined on 'Namn' (author).",
        "No text matches 1 row (Ek) in a.csv.",
    ]


@pytest.mark.parametrize("glob", ["source/**/*-meta.tsv", "*-meta.tsv"])
def test_tables_beside_the_sources_whose_ids_restart(attributes, glob):
    sources = {f"{year}/{name}": sentence("a", newdoc="u1") + sentence("b", newdoc="u2") for year, name in ["1a", "2b"]}
    tables = {f"source/{name}-meta.tsv": f"ID\tParty\nu1\t{name}1\nu2\t{name}2\n" for name in sources}
    found = attributes(tables, sources, text_metadata=glob)
    assert found.get("party", "where").to_list() == ["1/a1", "1/a2", "2/b1", "2/b2"]


AMBIGUOUS = "id,reply_to,date\n7,8,1851\n8,9,1853\n9,7,1908\n"


def test_the_user_may_name_the_column(attributes):
    for key in ("ID", {"id": "text"}):
        assert attributes({"a.csv": AMBIGUOUS}, text_metadata_key=key).get("date", "date").to_list() == DATES


@pytest.mark.parametrize(
    ("table", "settings", "message"),
    [
        (AMBIGUOUS, {}, "(?s)'id' .text. or 'reply_to'.*text_metadata_key"),
        (AMBIGUOUS, {"text_metadata_key": "idd"}, "Did you mean 'id'"),
        ("id,date\n7,1851\n7,1852\n", {}, "a.csv:2 and a.csv:3 have the same 'id'"),
        ("id,date\nx,1851\n", {}, "No column of a.csv matches"),
        ("letter_1412.conllu,1851\nletter_1877.conllu,1853\n", {}, "has no header"),
        ("id,date\n7,1851\n8,1852\n9,Lund, 1853\n", {}, "a.csv:4: the row has 3 cells"),
        ('id,date\n7,"1851\n8,1852\n', {}, "quotation marks"),
        ("id,date,Date\n7,1,2\n", {}, "two columns are called 'date'"),
        ("", {}, "no header"),
        ("", {"text_metadata": "*.tsv"}, "no file matches"),
        ("", {"text_metadata": "b.csv"}, "b.csv: No such file"),
    ],
)
def test_errors_name_the_cause(attributes, table, settings, message):
    with pytest.raises(GramprofError, match=message):
        attributes({"a.csv": table}, **settings)


def test_a_pattern_on_an_id_that_is_marked_in_two_ways(attributes):
    text = sentence("a", newdoc="Tale_1461_prose") + sentence("b", doc_id="Song_1381_verse") * 2
    found = attributes({}, {"all": text}, attribute_patterns={"doc_id": r"_(?P<date>\d+)_(?P<form>\w+)"})
    assert [found.get(name, "").to_list() for name in ("date", "form")] == [["1461", "1381"], ["prose", "verse"]]


def test_a_pattern_on_sentence_ids_divides_a_file(tmp_path):
    ids = ["1150.FIRST,1.1", "1150.FIRST,1.2", "1350.SAGA,2.1", "1150.FIRST,1.3", "stray"]
    (tmp_path / "all.conllu").write_text("".join(sentence("a", sent_id=name) for name in ids))
    settings = {"attribute_patterns": {"sent_id": r"^(?P<date>\d+)\.(?P<work>\w+)"}}
    counts = count(tmp_path, **settings)
    assert counts.texts["name", "tokens"].rows() == [("1150_FIRST", 3), ("1350_SAGA", 1), ("all#3", 1)]
    assert score(counts, **settings)["periods"]["tokens"].to_list() == [3, 1]


def test_editing_the_table_changes_the_results_and_reads_no_source(corpus):
    for name, text in FILES.items():
        corpus.write(f"source/{name}.conllu", text.replace("# author", "# year = 2018\n# author"))
    corpus.configure(text_metadata="*-dates.csv", periods="century")
    for last, expected in [(1908, [2, 1]), (1750, [1, 2])]:
        corpus.write("my-dates.csv", f"id,date\n7,1851\n8,1853\n9,{last}\n10,1900\n")
        output = corpus.sparv("run", "sparv_gramprof:scores")
        assert corpus.table("periods")["texts"].to_list() == expected and "No text matches 1 row (10)" in output
    assert "Read 0 of 3" in output
