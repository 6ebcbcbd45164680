"""A plugin for the Korp backend, which serves what `sparv_gramprof:install_korp_sql` installed.

Add `"sparv_gramprof.korp_backend"` to `PLUGINS`. This file needs only Korp, so a copy in Korp's `plugins` works too.
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from typing import Any
from unicodedata import normalize

try:
    from korp import utils
    from korp.db import mysql
except ImportError as error:
    raise ImportError("The gramprof plugin runs inside the Korp backend 8.2, and in no other version.") from error

bp = utils.Plugin("gramprof", __name__)

_MOST_ROWS = 10_000
_NO_SUCH_TABLE = 1146
_FILTERS = ("status", "pos", "category", "origin")


@bp.route("/gramprof/ranking", methods=["GET", "POST"])
@utils.main_handler
def ranking(args: dict[str, Any]) -> Iterator[dict[str, Any]]:
    """Return the rows `start` to `end` of a corpus's ranking, both included and counted from 0."""
    corpus = _authorised(args)
    start = _number(args, "start", 0)
    end = _number(args, "end", start + 99)
    if not 0 <= end - start < _MOST_ROWS:
        raise ValueError(f"<end> must be at least <start>, and at most {_MOST_ROWS} rows can be fetched at a time.")
    filters = {key: _values(args[key]) for key in _FILTERS if args.get(key)}
    tests = " AND ".join(["TRUE", *(f"`{key}` IN %s" for key in filters)])
    source, values = f"FROM `gramprof_scores_{corpus}` WHERE {tests}", list(filters.values())
    yield {
        "corpus": corpus,
        "hits": _rows(f"SELECT COUNT(*) AS hits {source}", values)[0]["hits"],
        "words": _rows(f"SELECT * {source} ORDER BY `rank` LIMIT %s, %s", [*values, start, end - start + 1]),
    }


@bp.route("/gramprof/profile", methods=["GET", "POST"])
@utils.main_handler
def profile(args: dict[str, Any]) -> Iterator[dict[str, Any]]:
    """Return the score, the frequencies and the profile of a lemma, for each of its parts of speech or for `pos`."""
    corpus = _authorised(args)
    if args.get("lemma") in (None, ""):
        raise KeyError("Key is required: <lemma>")
    tests, values = "lemma = %s", [normalize("NFC", str(args["lemma"]))]
    if args.get("pos"):
        tests, values = f"{tests} AND pos = %s", [*values, str(args["pos"])]
    words = _rows(f"SELECT * FROM `gramprof_scores_{corpus}` WHERE {tests} ORDER BY `rank`", values)
    for word in words:
        for name in ("frequencies", "profiles"):
            rows = _rows(f"SELECT * FROM `gramprof_{name}_{corpus}` WHERE `rank` = %s ORDER BY line", [word["rank"]])
            word[name] = [{key: row[key] for key in row if key not in ("rank", "line")} for row in rows]
    periods = _rows(f"SELECT * FROM `gramprof_periods_{corpus}` ORDER BY step")
    yield {"corpus": corpus, "periods": periods, "words": words}


def _authorised(args: dict[str, Any]) -> str:
    """Return the corpus's id, if the user may see it and all corpora that its results are drawn from."""
    if not args.get("corpus"):
        raise KeyError("Key is required: <corpus>")
    corpus = ",".join(_values(args["corpus"])).upper()
    # The id becomes part of a table's name, which cannot be a parameter.
    if not re.fullmatch(r"[A-Z0-9_-]{1,43}", corpus):
        raise ValueError("<corpus> must be the id of one corpus or collection.")
    utils.check_authorization([corpus])
    mysql.connection.set_character_set("utf8mb4")
    # An open transaction keeps the tables that it has read from being swapped, so an answer comes from one install.
    mysql.connection.begin()
    try:
        members = _rows(f"SELECT corpus, protected FROM `gramprof_corpora_{corpus}`")
    except mysql.connection.ProgrammingError as error:
        if error.args[0] != _NO_SUCH_TABLE:
            raise
        members = []
    if not members:
        raise ValueError(f"No grammatical profiles are installed for {corpus}.")
    utils.check_authorization([member["corpus"] for member in members])
    # Korp lets anyone into a corpus that it does not know to be protected.
    marked = {member["corpus"] for member in members if member["protected"]}
    if unguarded := marked and marked.difference(name.upper() for name in utils.get_protected_corpora()):
        raise utils.KorpAuthorizationError(
            f"Protected in Sparv's config, but unknown to Korp's authorisation: {', '.join(sorted(unguarded))}"
        )
    return corpus


def _values(value: Any) -> tuple[str, ...]:
    return tuple(map(str, value if isinstance(value, list) else str(value).split(",")))


def _number(args: dict[str, Any], key: str, default: int) -> int:
    if not re.fullmatch(r"[0-9]{1,10}", text := str(args.get(key, default))):
        raise ValueError(f"<{key}> must be a whole number from 0 up.")
    return int(text)


def _rows(sql: str, values: Sequence[Any] = ()) -> list[dict[str, Any]]:
    cursor = mysql.connection.cursor()
    try:
        cursor.execute(sql, values)
        return list(cursor.fetchall())
    finally:
        cursor.close()
