"""The SQL export, its installers and the backend plugin, against a real MariaDB on a private socket."""

import importlib
import os
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from types import SimpleNamespace

import flask
import polars as pl
import pymysql
import pytest

from sparv_gramprof import GramprofError, Options, count, score
from sparv_gramprof.collection.including import with_included
from sparv_gramprof.korp.export import export_sql
from sparv_gramprof.korp.sql import removal
from tests.corpus import sentence

HOSTILE = ["</script>", "'; DROP TABLE x; --", "=1+1", 'a"b', ".*", "#", '"', "NA", "null", "NULL", "i dag", "\\", "%s"]
LOOKALIKES = ["har", "Har", "hår", "här", "har ", "ß", "ss", "😀", "😁", "x" * 300 + "a", "x" * 300 + "b"]
LEMMAS = HOSTILE + LOOKALIKES


@pytest.fixture(scope="module")
def server():
    """A folder with a MariaDB's socket, and a `mysql` that talks to it alone."""
    daemon = shutil.which("mariadbd", path=f"{os.environ['PATH']}:/usr/sbin")
    if not daemon:
        pytest.skip("install mariadb-server")
    with tempfile.TemporaryDirectory(prefix="db") as name:  # A socket's path must be short.
        folder = Path(name)
        own = ["--no-defaults", f"--datadir={folder}/data", f"--tmpdir={folder}", "--innodb-log-file-size=8M"]
        setup = ["mariadb-install-db", *own, "--skip-test-db", "--auth-root-authentication-method=normal"]
        subprocess.run(setup, check=True, capture_output=True)
        client = f'#!/bin/sh\nexec {shutil.which("mariadb")} --no-defaults -uroot --socket={folder}/socket "$@"\n'
        (folder / "mysql").write_text(client)
        (folder / "mysql").chmod(0o755)
        # The mode and the character set are the least favourable that a server can have.
        awkward = ["--sql-mode=NO_BACKSLASH_ESCAPES", "--character-set-server=latin1", "--max-allowed-packet=1M"]
        private = ["--skip-networking", f"--socket={folder}/socket", *(["--user=root"] if os.getuid() == 0 else [])]
        with subprocess.Popen([daemon, *own, *private, *awkward], stderr=subprocess.DEVNULL) as process:
            try:
                while subprocess.run([folder / "mysql", "-e", "SELECT 1"], capture_output=True).returncode:
                    assert process.poll() is None
                    time.sleep(0.1)
                yield folder
            finally:
                process.kill()


class Database:
    def __init__(self, server):
        self.server = server
        subprocess.run([server / "mysql", "-e", "DROP DATABASE IF EXISTS korp; CREATE DATABASE korp"], check=True)

    def connect(self, **more):
        return pymysql.connect(unix_socket=f"{self.server}/socket", user="root", database="korp", **more)

    def rows(self, sql, *values):
        with self.connect() as connection, connection.cursor() as cursor:
            cursor.execute(sql, values)
            return list(cursor)

    def load(self, script):
        return subprocess.run([self.server / "mysql", "korp"], input=script, capture_output=True).returncode


@pytest.fixture
def database(server):
    return Database(server)


def write_sources(folder, lemmas):
    """Lemma number n has n + 1 singulars in 1850, and one plural in 1950."""
    folder.mkdir(parents=True, exist_ok=True)
    early = [("w", lemma, "NOUN", "Number=Sing") for n, lemma in enumerate(lemmas) for _ in range(n + 1)]
    late = [("w", lemma, "NOUN", "Number=Plur") for lemma in lemmas]
    (folder / "1.conllu").write_text(sentence(*early, date=1850), encoding="utf-8")
    (folder / "2.conllu").write_text(sentence(*late, date=1950), encoding="utf-8")


def sql_of(counts, folder, name="test", **settings):
    export_sql(score(counts, **settings), counts, Options.of(settings), name, folder / "korp.sql")
    return (folder / "korp.sql").read_bytes()


def test_install_query_reinstall_uninstall(corpus, database):
    corpus.environment = corpus.environment | {"PATH": f"{database.server}:{os.environ['PATH']}"}
    korp = {"korp": {"mysql_dbname": "korp"}, "install": ["sparv_gramprof:install_korp_sql"]}
    corpus.configure(sections=korp, periods=["1850", "1950"])
    write_sources(corpus.source, LEMMAS)
    corpus.sparv("install")
    for number, lemma in enumerate(LEMMAS):
        assert database.rows(
            "SELECT lemma, period, p.value, count FROM gramprof_scores_TEST JOIN gramprof_profiles_TEST p"
            " USING (`rank`) WHERE lemma = %s AND p.category = 'Number' AND count > 0 ORDER BY period",
            lemma,
        ) == [(lemma, "1850", "Sing", number + 1), (lemma, "1950", "Plur", 1)]
    assert database.rows("EXPLAIN SELECT * FROM gramprof_scores_TEST WHERE lemma = 'har'")[0][5] == "lemma"

    # Only a setting changes, and Sparv's own memory of earlier runs is gone.
    corpus.configure(sections=korp, periods=["1850", "1950"], targets=["hår"])
    shutil.rmtree(corpus.folder / ".snakemake")
    corpus.sparv("install")
    assert database.rows("SELECT lemma FROM gramprof_scores_TEST") == [("hår",)]
    assert len(database.rows("SHOW TABLES")) == 5

    corpus.sparv("uninstall")
    assert database.rows("SHOW TABLES") == []
    corpus.sparv("install")
    assert database.rows("SELECT lemma FROM gramprof_scores_TEST") == [("hår",)]


def test_an_interrupted_installation_leaves_the_old_data(tmp_path, database, synthetic_counts):
    write_sources(tmp_path / "old", ["old"])
    assert database.load(sql_of(count(tmp_path / "old"), tmp_path)) == 0
    new = sql_of(synthetic_counts, tmp_path, periods="year")
    assert len(new) > 2**20
    for end in (len(new) // 2, new.index(b"RENAME TABLE")):
        database.load(new[:end])
        assert database.rows("SELECT lemma FROM gramprof_scores_TEST") == [("old",)]
    assert database.load(new) == 0
    changes = score(synthetic_counts, periods="year")
    assert database.rows("SELECT * FROM gramprof_scores_TEST") == changes["scores"].with_row_index(offset=1).rows()
    assert database.rows("SELECT COUNT(*) FROM gramprof_profiles_TEST") == [(len(changes["profiles"]),)]


@pytest.mark.parametrize("name", ["a`b", "x" * 44])
def test_an_id_that_cannot_name_a_table_is_refused(name):
    with pytest.raises(GramprofError, match=r"metadata\.id"):
        removal(name)


@pytest.fixture
def backend(database, monkeypatch):
    """The plugin, with a stand-in for the parts of the Korp backend that it uses."""
    site = SimpleNamespace(protected=[], permitted=[])

    def check_authorization(corpora):
        if set(corpora).intersection(site.protected).difference(site.permitted):
            raise PermissionError

    def call(name, **args):
        with database.connect(cursorclass=pymysql.cursors.DictCursor, charset="utf8mb3", sql_mode="") as connection:
            mysql.connection = connection
            return next(getattr(plugin, name)(args))

    utils = SimpleNamespace(
        Plugin=flask.Blueprint,
        main_handler=lambda function: function,
        check_authorization=check_authorization,
        get_protected_corpora=lambda: site.protected,
        KorpAuthorizationError=PermissionError,
    )
    mysql = SimpleNamespace()
    monkeypatch.setitem(sys.modules, "korp", SimpleNamespace(utils=utils))
    monkeypatch.setitem(sys.modules, "korp.db", SimpleNamespace(mysql=mysql))
    for name in ("sparv_gramprof.korp_backend", "sparv_gramprof.korp.backend"):
        sys.modules.pop(name, None)
    plugin, site.call = importlib.import_module("sparv_gramprof.korp_backend"), call
    return site


def test_the_backend_serves_rankings_and_profiles(tmp_path, database, backend):
    write_sources(tmp_path / "source", LEMMAS)
    counts = count(tmp_path / "source")
    database.load(sql_of(counts, tmp_path, "my-corpus"))
    scores = score(counts)["scores"]
    page = backend.call("ranking", corpus="my-corpus", start="2", end=4)
    assert (page["hits"], [word["lemma"] for word in page["words"]]) == (len(LEMMAS), scores["lemma"][2:5].to_list())
    assert backend.call("ranking", corpus="my-corpus", status="too_rare,x")["hits"] == len(
        scores.filter(pl.col("status") == "too_rare")
    )
    assert backend.call("ranking", corpus="my-corpus", pos="' OR ''='")["hits"] == 0
    for number, lemma in enumerate(LEMMAS):
        (word,) = backend.call("profile", corpus="my-corpus", lemma=lemma, pos="NOUN")["words"]
        assert word["lemma"] == lemma
        assert [row["count"] for row in word["frequencies"] if row["count"]] == [number + 1, 1]
        assert {row["value"] for row in word["profiles"] if row["category"] == "Number"} == {"Sing", "Plur"}
    assert backend.call("profile", corpus="my-corpus", lemma="ha\u030ar")["words"][0]["lemma"] == "hår"
    for wrong in ({"corpus": "a,b"}, {"corpus": "x`;"}, {"corpus": "other"}, {"start": "-1"}, {"end": "99999"}):
        with pytest.raises(ValueError):
            backend.call("ranking", **{"corpus": "my-corpus"} | wrong)


@pytest.mark.parametrize("marked", [False, True])
def test_a_collection_needs_access_to_every_member(tmp_path, database, backend, marked):
    write_sources(tmp_path / "source", ["word"])
    with_included(count(tmp_path / "source"), Options.of({"korp": {"protected": marked}}), "secret").save(tmp_path)
    database.load(sql_of(with_included(None, Options.of({"include": [tmp_path]}), "all"), tmp_path, "all"))

    def is_served(protected, permitted):
        backend.protected, backend.permitted = protected, permitted
        try:
            return backend.call("profile", corpus="all", lemma="word")["words"][0]["tokens"] == 2
        except PermissionError:
            return False

    assert is_served(["SECRET"], ["SECRET"])
    assert not is_served(["SECRET"], [])
    assert not is_served(["SECRET", "ALL"], ["SECRET"])
    assert is_served([], []) != marked


def test_another_version_of_korp_is_named_as_the_cause(monkeypatch):
    """Korp 9 has `korp.utils` and `korp.db`, but no `mysql` there."""
    for name in ("korp", "korp.db"):
        monkeypatch.setitem(sys.modules, name, SimpleNamespace(utils=None))
    monkeypatch.delitem(sys.modules, "sparv_gramprof.korp.backend", raising=False)
    with pytest.raises(ImportError, match=r"Korp backend 8\.2"):
        importlib.import_module("sparv_gramprof.korp.backend")
