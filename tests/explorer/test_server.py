"""`gramprof explore` over HTTP."""

import io
from urllib.parse import urlsplit

import openpyxl
import polars as pl
import psutil
import pytest
import requests
import yaml

from sparv_gramprof.cli import main
from tests.awkward import FORMULA
from tests.explorer.conftest import SETTINGS, VARIABLES, serving

pytestmark = pytest.mark.xdist_group("explorer")


def ask(served, path, form=None, headers=None, **parameters):
    """Send a request as our own page would."""
    origin = {"Origin": f"http://{urlsplit(served.address).netloc}"} if form else {}
    with requests.Session() as session:
        session.trust_env = False
        method, headers = "POST" if form else "GET", origin | (headers or {})
        return session.request(method, served.address + path, parameters, form, headers, timeout=120)


def test_only_the_holder_of_the_address_gets_in(served, review):
    url, word = urlsplit(served.address), {"lemma": FORMULA, "pos": "NOUN", "verdict": "real"}
    listening = [each.laddr for each in psutil.Process(served.process.pid).net_connections() if each.status == "LISTEN"]
    assert listening == [("127.0.0.1", url.port)]
    root = served._replace(address=f"http://{url.netloc}/")
    for path in ("", "lines", "state", f"{url.path[1:-2]}/", f"{url.path[1:-1]}x/", "å/"):
        assert ask(root, path, query="a").status_code == 403
    assert ask(root, "verdict", word).status_code == 403
    other_port = f"http://127.0.0.1:{url.port + 1}"
    for headers in ({"Host": f"elsewhere.invalid:{url.port}"}, {"Origin": other_port}, {"Origin": "null"}):
        assert ask(served, "state", headers=headers).status_code == 403
        assert ask(served, "verdict", word, headers).status_code == 403
    assert ask(served, "verdict", word, {"Origin": None}).status_code == 403
    assert not review.exists()
    page = ask(served, "", headers={"Host": "localhost:9000"})
    assert page.ok and "frame-ancestors 'none'" in page.headers["Content-Security-Policy"]
    assert not {"set-cookie", "access-control-allow-origin"} & set(map(str.lower, page.headers))


def test_pages_and_downloads_hold_the_same_lines(served):
    row = served.corpus.table("profiles").filter(category="Number").top_k(1, by="count").row(0, named=True)
    choice = {name: row[name] for name in ("lemma", "pos", "period")} | {"value": f"Number={row['value']}"}
    choice |= {"sort": "right", "order": "descending"}
    pages = [ask(served, "lines", page=page, **choice).json() for page in range(1, row["count"] // 50 + 3)]
    assert pages[0]["total"] == row["count"] > 50
    listed = [tuple(line[4:9]) for page in pages for line in page["rows"]]
    table = pl.read_csv(io.BytesIO(ask(served, "lines.tsv", **choice).content), separator="\t", infer_schema=False)
    assert table[:, 4:9].cast({"position": pl.Int64}).rows() == listed
    assert len(set(table.select("text", "sentence_id", "position").rows())) == row["count"]
    sheet = openpyxl.load_workbook(io.BytesIO(ask(served, "lines.xlsx", lemma=FORMULA).content)).active
    assert [(cell.value, cell.data_type) for cell in sheet["H"]] == [("match", "s"), (FORMULA, "s")]


@pytest.mark.parametrize(
    ("parameters", "message"),
    [
        ({"lemma": "nonesuch"}, "no word"),
        ({"query": "[a"}, "In the query"),
        ({"query": "a", "page": "x"}, "whole number"),
        ({"query": "a", "sample": "-1"}, "1 or more"),
        ({"variable": "number", "variant": "few"}, "no variant 'few'"),
    ],
)
def test_mistakes_get_a_message(served, parameters, message):
    for path in ("lines", *["lines.tsv"] * ("page" not in parameters)):
        answer = ask(served, path, **parameters)
        assert answer.status_code == 400 and message in answer.json()["error"]


def test_a_tried_variable_and_a_verdict_reach_the_next_run(served, review, corpus, capsys):
    form = {"name": "no", "variant": ["one", "many"], "query": list(VARIABLES["number"]["variants"].values())}
    tried = ask(served, "trial", form).json()
    assert tried["tables"]["rows"]["count"] == served.corpus.table("variables")["count"].to_list()
    assert ask(served, "lines", variable="no", variant="one").json()["total"] == tried["tables"]["rows"]["count"][0]
    assert "has a variable 'number' already" in ask(served, "trial", form | {"name": "number"}).json()["error"]
    assert ask(served, "verdict", {"lemma": FORMULA, "pos": "NOUN", "verdict": "real", "note": "så, ja"}).ok
    assert "has changed" in ask(served, "verdict", {"lemma": FORMULA, "pos": "NOUN", "verdict": "x"}).json()["error"]

    corpus.source.symlink_to(served.corpus.source)
    corpus.write(review.name, written := review.read_bytes())
    corpus.configure(**SETTINGS, sentences=False, variables=VARIABLES)
    config = corpus.write("config.yaml", (corpus.folder / "config.yaml").read_text() + tried["trial"]["config"])
    assert list(yaml.safe_load(config.read_text())["sparv_gramprof"]["variables"]) == ["number", "no"]
    corpus.sparv()
    assert corpus.table("variables").filter(variable="no")["count"].to_list() == tried["tables"]["rows"]["count"]
    assert corpus.table("scores").drop_nulls("verdict").select("lemma", "note").rows() == [(FORMULA, "så, ja")]
    assert (corpus.folder / review.name).read_bytes() == written
    assert main(["show", FORMULA, str(corpus.folder)]) == 0
    assert "Your verdict: real. så, ja" in capsys.readouterr().out
    assert main(["cite", str(corpus.folder)]) == 0
    assert "the variables “number” and “no”" in capsys.readouterr().out

    with serving(corpus) as silent:
        assert not ask(silent, "state").json()["has_lines"]
        for path in ("lines", "lines.tsv", "lines.xlsx"):
            assert "may not be quoted" in ask(silent, path, lemma=FORMULA).json()["error"]
        assert ask(silent, "trial", form | {"name": "again"}).json()["tables"]["examples"]["left"] == []
