"""`gramprof init`, and the shipped configs for VRT and XML."""

import gzip
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
import yaml
from snakemake.utils import listfiles

from sparv_gramprof import GramprofError, cli, count, score
from sparv_gramprof.cli import init
from tests.conftest import ROOT
from tests.corpus import sentence

WORD = sentence("a|a|NOUN|Number=Sing")


@pytest.fixture
def initialise(corpus, monkeypatch, capsys):
    """Write some files, and return the config for them and what the command said."""
    monkeypatch.setattr(init, "own_setup", lambda: "")

    def initialise(files, *arguments):
        for name, content in files.items():
            corpus.write(name, content)
        assert cli.main(["init", str(corpus.folder), *arguments]) == 0
        return yaml.safe_load((corpus.folder / "config.yaml").read_bytes()), capsys.readouterr().out

    return initialise


@pytest.mark.parametrize(
    ("name", "tokens"), [("sparv_xml_export.xml", 493), ("sou_sparv3_xml", 374_507), ("riksdag_vrt", 219_183)]
)
def test_real_exports_run_as_init_configures_them(corpus, data, initialise, name, tokens):
    path = data / "korp-formats" / name
    files = list(path.iterdir()) if path.is_dir() else [path]
    config, said = initialise({file.name: file.read_bytes() for file in files})
    assert config["metadata"]["language"] == "swe" and "To do" not in said
    corpus.sparv("run", "sparv_gramprof:scores")
    assert sum(corpus.table(name)["tokens"].sum() for name in ("periods", "left_out")) == tokens
    assert len(corpus.table("profiles").filter(pos="NOUN", category="Definite"))


@pytest.mark.parametrize(
    ("name", "folder", "tokens"), [("riksdag-vrt", "riksdag_vrt", 219_183), ("sou-xml", "sou_sparv3_xml", 374_507)]
)
def test_shipped_configs(corpus, data, name, folder, tokens):
    shutil.copy(ROOT / "corpus_configs" / name / "config.yaml", corpus.folder)
    corpus.source.symlink_to(data / "korp-formats" / folder)
    corpus.sparv()
    assert sum(corpus.table(name)["tokens"].sum() for name in ("periods", "left_out")) == tokens
    assert len(corpus.table("scores").filter(status="changed"))


@pytest.mark.parametrize(
    ("names", "expected"),
    [
        (["1250.a.x", "1893.b2000.x", "1900.c.x"], ["1250", "1893", "1900"]),
        (["A_Stockholm1950_1897_x", "B_a_b_1850_x"], ["1897", "1850"]),
        (["p-1955-05-20", "p-1992-06-09"], ["1955-05-20", "1992-06-09"]),
        (["1800-1849/a", "1850-1899/a"], ["1800-1849", "1850-1899"]),
        (["1800-1849/a_1803", "1800-1849/b_1841"], ["1803", "1841"]),
        (["c_19010412", "d_1902"], ["19010412", "1902"]),
        (["corpus10", "corpus2"], ["corpus10", "corpus2"]),
        (["early: 'a'/a", "late #1/a"], ["early: 'a'", "late #1"]),
    ],
)
def test_periods_from_file_names(initialise, names, expected):
    config, _ = initialise({f"source/{name}.conllu": WORD for name in names})
    pattern = config["sparv_gramprof"]["path_pattern"]
    assert [re.search(pattern, f"{name}.conllu")[1] for name in names] == expected


def test_names_give_the_dates_that_texts_lack(corpus, initialise):
    config, said = initialise({"source/a_1700.conllu": f"# date = 1893\n{WORD}", "source/b_1950.conllu": WORD})
    periods = score(count(corpus.source), **config["sparv_gramprof"])["periods"]
    assert periods["period"].to_list() == ["1893", "1950"] and "To do" not in said


def test_a_language_code_of_another_kind_is_corrected(corpus, capsys):
    assert [cli.main(["init", str(corpus.folder), "--language", code]) for code in ("ger", "de", "German")] == [1] * 3
    assert capsys.readouterr().err.count("Did you mean 'deu'?") == 3


def test_dates_from_an_attribute(initialise):
    content = '<text id="1234" utgiven="x" datum="1893-04-12"><w msd="AB">a</w></text>'
    config, _ = initialise({"texts/a.xml.gz": gzip.compress(content.encode()), "README.txt": "x"})
    assert config["import"] == {"importer": "sparv_gramprof:sparv_xml", "source_dir": "texts"}
    assert config["sparv_gramprof"]["date"] == "datum"


@pytest.mark.parametrize(
    ("files", "doubt"),
    [
        ({"a.conllu": WORD}, "No dates were found"),
        ({"a.conllu": f"# date = 03/04/1893\n{WORD}"}, "Set `date_format`"),
        ({"a.conllu": f"# date = 1893\n{WORD}", "b.conllu": WORD}, "Only some texts have a date"),
        ({"1893.conllu": "1\ta\n"}, "1893.conllu:1: expected 10"),
        ({"1893.vrt": "a\t7.5\nb\t8.5\n"}, "Could not tell what column2"),
        ({"1893.xml": '<a><w tag="x">a</w></a>'}, "nothing to profile"),
        ({"1893.txt": "Text."}, "until you set `language`"),
    ],
)
def test_it_says_what_it_could_not_work_out(corpus, initialise, files, doubt):
    _, said = initialise(files)
    assert doubt in said and doubt in (corpus.folder / "config.yaml").read_text(encoding="utf-8")


def test_columns_in_the_order_of_sparvs_vrt(initialise):
    lines = [
        "Hundar\t|hund|\t2\tSS\t|hund..nn.1|\tNN.UTR.PLU.IND.NOM\tNN\t1\t|hund..1:0.9|\t|Number=Plur|\tNOUN",
        "skäller\t|skälla|\t\tROOT\t|skälla..vb.1|\tVB.PRS.AKT\tVB\t2\t|skälla..1:0.9|\t|Tense=Pres|\tVERB",
        "här\t|här|\t2\tRA\t|här..ab.1|\tAB\tAB\t3\t|här..1:0.9|\t|\tADV",
    ]
    config, _ = initialise({"a.vrt": '<text date="1893">\n' + "\n".join(["<sentence>", *lines, "</sentence>\n"]) * 5})
    expected = "word lemma dephead deprel lex msd pos ref column9 ufeats upos"
    assert config["sparv_gramprof"]["columns"] == expected.split()


def test_raw_xml(initialise):
    config, _ = initialise({"source/a.xml": '<all><letter date="1893">Dear Sir.</letter></all>'}, "--language", "eng")
    assert config["import"] == {"importer": "xml_import:parse", "source_dir": "source", "text_annotation": "letter"}
    assert config["classes"] == init.STANZA_CLASSES


def test_it_never_overwrites_a_config(corpus, capsys):
    corpus.write("source/1893.conllu", WORD)
    config = corpus.write("config.yaml", "mine")
    assert cli.main(["init", str(corpus.folder)]) == cli.main(["init", str(corpus.source)]) == 1
    assert config.read_text() == "mine" and "already exists" in capsys.readouterr().err


@pytest.mark.skipif(sys.platform != "linux", reason="only here do variables redirect all of Sparv's folders")
def test_it_sets_sparv_up_once(corpus, tmp_path):
    corpus.write("source/1893.conllu", WORD)
    corpus.environment = {key: value for key, value in corpus.environment.items() if key != "SPARV_DATADIR"}
    corpus.environment |= {"XDG_CONFIG_HOME": str(tmp_path / "config"), "XDG_DATA_HOME": str(tmp_path / "data")}
    command = [sys.executable, "-c", "from sparv_gramprof.cli import main; main()", "init", corpus.folder]
    assert b"Setup completed" in subprocess.check_output(command, env=corpus.environment)
    assert "1893" in corpus.sparv("files")
    assert b"Setup" not in subprocess.check_output([*command, "--corpus", tmp_path / "other"], env=corpus.environment)


def test_sparv_finds_every_source_of_a_nested_layout_or_stops(corpus, initialise):
    initialise({f"{name}.conllu": WORD for name in ("1800/a/b", "1900/c", "1950")})
    listed = listfiles(str(corpus.source / "{file}.conllu"))  # As Sparv does.
    assert [Path(path).read_text() for path, _ in listed] == [WORD] * 3

    shutil.rmtree(corpus.source / "1900")
    (corpus.source / "1900").symlink_to("../1900")
    assert "source/1900 is a link to a folder" in corpus.sparv(fails=True)
    (corpus.folder / "config.yaml").unlink()
    assert "source/1900 is a link to a folder" in initialise({})[1]


def vertical(*sentences, times=6):
    lines = [line for rows in sentences for line in ("<s>", *(row.replace(" ", "\t") for row in rows), "</s>")]
    return '<text date="1893">\n' + "\n".join(lines * times) + "\n"


@pytest.mark.parametrize(
    ("rows", "expected"),
    [
        (["The DT the 0", "boats NNS boat 7", "sank VBD sink 3", ". SENT . 1"], "word pos lemma column4"),
        (["The the 2 det", "boats boat 1 sub", "sank sink 0 pred", ". . 3 pun"], "word lemma pos"),
        (["The the 2 atr", "boats boat 3 sub", "sank sink 0 pred", ". . 3 aux"], "word lemma dephead deprel"),
        (["The the 2 3", "boats boat 3 3", "sank sink 0 0", ". . 3 3"], "word lemma column3 column4"),
        (["7 1 The the at", "7 2 boats boat nn2", "7 3 sank sink vvd", "7 4 . . y"], "column1 ref word lemma pos"),
        (
            ["The the w1 boat w2", "boats boat w2 sink w3", "sank sink w3 - -", ". . w4 sink w3"],
            "word lemma ref head_lemma dephead",
        ),
    ],
)
def test_a_column_is_the_heads_only_if_it_alone_forms_trees(initialise, rows, expected):
    columns = initialise({"a.vert": vertical(rows)})[0]["sparv_gramprof"]["columns"]
    assert [name for name in columns if name in expected.split() or "dep" in name] == expected.split()


TEI = "<TEI><teiHeader><fileDesc><sourceDesc><bibl><date>{}</date></bibl></sourceDesc></fileDesc></teiHeader>{}</TEI>"
COLUMNS = "@@1\t\t\n" + "The\tthe\tat\nboats\tboat\tnn2\nsank\tsink\tvvd\n.\t.\ty\n" * 5


@pytest.mark.parametrize(
    ("name", "content", "importer"),
    [
        ("a.txt", COLUMNS, "sparv_gramprof:vrt"),
        ("a.conll", COLUMNS, "sparv_gramprof:vrt"),
        ("a.txt", WORD, "sparv_gramprof:conllu"),
        ("a.xml", vertical(["a DT", "b NN", "c VB"]), "sparv_gramprof:vrt"),
        ("a.txt", "".join(f"u{n}\tA speech of some words.\n" for n in range(20)), "text_import:parse"),
        ("a.txt.gz", gzip.compress(b"Some words.", mtime=0), "sparv_gramprof:text"),
        ("a.xml", TEI.format(1893, '<text><w msd="A=b">a</w></text>'), "sparv_gramprof:tei"),
        ("a.xml", TEI.format(1893, "<text><p>Some words.</p></text>"), "sparv_gramprof:raw_tei"),
        ("data/boat/uses.csv", "lemma\tcontext\n", "sparv_gramprof:dwug"),
        ("a.xml", '<proiel><token form="a" relation="pred"/></proiel>', "sparv_gramprof:proiel"),
    ],
)
def test_the_content_decides_the_format(initialise, name, content, importer):
    assert initialise({name: content})[0]["import"]["importer"] == importer


def test_semevals_layout(corpus, initialise):
    files = {
        f"corpus{n}/{kind}/c.txt.gz": gzip.compress(b"a b\n", mtime=0) for n in (1, 2) for kind in ("token", "lemma")
    }
    config, _ = initialise(files | {"targets.txt": "a\n", "truth/graded.txt": "a\t0.5\n"}, "--language", "eng")
    assert sorted(path.parent.name for path in corpus.source.rglob("*.gz")) == ["token", "token"]
    assert config["import"]["importer"] == "sparv_gramprof:lines"
    settings = config["sparv_gramprof"]
    assert (settings["periods"], settings["targets"]) == (["corpus1", "corpus2"], "targets.txt")


def dated(name, *comments):
    return {f"source/{name}.conllu": "".join(f"# {comment}\n" for comment in comments) + WORD}


@pytest.mark.parametrize(
    ("files", "dates"),
    [
        (dated("a_1851", "exported = 2018-04-04") | dated("a_1908", "exported = 2023-04-20"), "1851 to 1908"),
        (dated("a", "written = before 1300") | dated("b", "written = 12th c."), "1100 to 1299"),
        (dated("a", "doc_id = Tale_1461_prose") | dated("b", "doc_id = Song_1381_verse"), "1381 to 1461"),
        (
            {"a.conllu": "".join(f"# sent_id = {1150 + n // 3}.{'AB'[n // 3]},{n}.1\n{WORD}" for n in range(6))},
            "1150 to 1151",
        ),
        (dated("n_1412") | dated("n_1877") | {"list.csv": "Letter;Date\nn_1412;1851\nn_1877;1908\n"}, "1851 to 1908"),
        (
            dated("a", "newdoc id = u1")
            | dated("b", "newdoc id = u2")
            | {"source/a-meta.tsv": "ID\tFrom\nu1\t2015-10-26\n", "source/b-meta.tsv": "ID\tFrom\nu2\t2019-01-02\n"},
            "2015 to 2019",
        ),
    ],
)
def test_it_finds_the_dates_of_writing_and_says_so(initialise, files, dates):
    _, said = initialise(files)
    assert "Texts: 2." in said and f"Dates: {dates}, for 2 of them." in said and "To do" not in said
    assert re.search(r"1 +a +a +NOUN +0 +root +Number=Sing", said)


@pytest.mark.parametrize(
    ("files", "doubt"),
    [
        (dated("letter_1033") | dated("letter_1877"), "may not be years"),
        (dated("letter_1850") | dated("letter_1877") | dated("letter_0912"), "letter_0912.conllu has no year"),
        (dated("a_nr1850") | dated("b_nr1877"), "may not be years"),
        (dated("a_1850_1920") | dated("b_1860_1931"), "several ways"),
        (dated("a_1851", "published = 1960") | dated("a_1908", "published = 1975"), "several ways"),
        (dated("a_1851", "date = 2018") | dated("a_1908", "date = 2023"), "digital edition"),
        (dated("latin/a") | dated("greek/a"), "If the subfolders are periods"),
    ],
)
def test_a_doubtful_reading_is_not_written(corpus, initialise, files, doubt):
    config, said = initialise(files)
    assert doubt in said and "Dates:" not in said
    with pytest.raises(GramprofError, match=r"(?i)no text has"):
        score(count(corpus.source), **config["sparv_gramprof"])


def test_it_proposes_the_author_in_file_names(corpus, initialise):
    authors = ["Bremer", "Bremer", "Rydberg", "Lagerlöf", "Lagerlöf"]
    names = [f"LB_{author}_Book{'x' * n}_{1850 + n}_novel" for n, author in enumerate(authors)]
    config, _ = initialise({f"source/x/{name}.conllu": WORD for name in names})
    found = [re.search(config["sparv_gramprof"]["path_pattern"], f"x/{name}.conllu").groupdict() for name in names]
    assert found == [{"author": author, "date": str(1850 + n)} for n, author in enumerate(authors)]


def test_heads_that_form_no_trees_are_pointed_out(initialise):
    circle = sentence("a|a|NOUN|A=b|2|dep", "b|b|NOUN|A=b|1|dep", date=1893)
    assert "The heads do not form trees" in initialise({"a.conllu": circle})[1]


def test_raw_tei_is_parsed_with_its_headers_dates(corpus, data, initialise):
    body = "<text><body><p>The boat <note>An editor wrote this.</note> pas-<lb break='no'/>sed.</p></body></text>"
    initialise(
        {f"{name}.xml": TEI.format(year, body) for name, year in (("a", 1851), ("b", 1908))}, "--language", "eng"
    )
    with (corpus.folder / "config.yaml").open("a") as config:
        config.write(f"  stanza: {{dir: {data / 'stanza'}, workers: 1}}\n")
    corpus.sparv("run", "sparv_gramprof:scores")
    assert corpus.table("periods")["period", "tokens"].rows() == [("1851", 4), ("1908", 4)]


def test_parlamints_layout_with_its_other_tables_and_a_translation(corpus, initialise):
    files = {}
    for name, language in (
        ("PM-SE_2017-12-12", "Swedish"),
        ("PM-SE_2020-04-16", "Swedish"),
        ("PM-SE-en_2020-04-16", "English"),
    ):
        speech, stem = f"u{name[-5:]}", f"{name[-10:-6]}/{name}"
        files[f"{stem}.conllu"], files[f"{stem}.txt"] = f"# newdoc id = {speech}\n{WORD * 3}", f"{speech}\tA word."
        for ending in ("meta", "meta-en"):
            files[f"{stem}-{ending}.tsv"] = f"ID\tDate\tLang\n{speech}\t{name[-10:]}\t{language}\n"
        files[f"{stem}-ana-meta.tsv"] = f"ID\tTokens\n{speech}\t3\ns1\t1\n"
    config, said = initialise(files)
    assert config["sparv_gramprof"]["text_metadata"] == "**/*-meta.tsv" and "Dates: 2017 to 2020, for 3" in said
    assert said.count("To do") == 1 and "several languages: English, Swedish" in said
