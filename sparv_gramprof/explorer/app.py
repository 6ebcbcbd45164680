"""The server's addresses. They turn requests into calls of a `Session`, and its answers into JSON or files."""

import dataclasses
import secrets
from io import BytesIO
from typing import Any

import polars as pl
import waitress
from flask import Blueprint, Flask, Response, request, send_file
from waitress.server import BaseWSGIServer

from sparv_gramprof.api.lines import words_of
from sparv_gramprof.concordances.request import Matches, Request, Search, Where, Words
from sparv_gramprof.errors import GramprofError
from sparv_gramprof.explorer.guard import guard
from sparv_gramprof.explorer.session import Session
from sparv_gramprof.review.table import Verdict
from sparv_gramprof.writers.prose.methods import cite
from sparv_gramprof.writers.workbook import workbook_of

PAGE_SIZE = 50
MAX_WORKBOOK_LINES = 200_000
_MAX_REQUEST_BYTES = 2**20


def listen(session: Session, port: int) -> tuple[BaseWSGIServer, str]:
    """Return a server that listens on the loopback interface, and its secret address. Port 0 is any free one."""
    token, app = secrets.token_urlsafe(24), Flask(__name__, static_folder=None)
    guard(app, token)
    app.register_blueprint(_routes(session), url_prefix=f"/{token}")
    app.register_error_handler(GramprofError, lambda error: ({"error": str(error)}, 400))
    try:
        server = waitress.create_server(app, host="127.0.0.1", port=port, max_request_body_size=_MAX_REQUEST_BYTES)
    except (OSError, ValueError) as error:
        raise GramprofError(f"Port {port} cannot be used: {error}.", hint="Name another, or none.") from None
    return server, f"http://127.0.0.1:{server.effective_port}/{token}/"


def _routes(session: Session) -> Blueprint:
    routes = Blueprint("explorer", __name__)

    @routes.get("/")
    def report() -> str:
        return session.html

    @routes.get("/state")
    def state() -> dict[str, Any]:
        return session.state()

    @routes.get("/lines")
    def lines() -> dict[str, Any]:
        wanted, concordance = _request(session), session.concordance
        start = (max(_number("page") or 1, 1) - 1) * PAGE_SIZE
        found = concordance.page(wanted, start, PAGE_SIZE)
        sizes = {"total": concordance.total(wanted), "listed": len(concordance.hits(wanted)), "size": PAGE_SIZE}
        sizes["most_in_workbook"] = MAX_WORKBOOK_LINES
        return sizes | {"columns": found.columns, "rows": found.rows(), "notes": concordance.limits(wanted)}

    @routes.get("/lines.tsv")
    def lines_as_text() -> Response:
        headers = {"Content-Disposition": "attachment; filename=lines.tsv"}
        return Response(session.concordance.as_tsv(_request(session)), 200, headers, "text/tab-separated-values")

    @routes.get("/lines.xlsx")
    def lines_as_workbook() -> Response:
        wanted = _request(session)
        if len(session.concordance.hits(wanted)) > MAX_WORKBOOK_LINES:
            raise GramprofError(f"A workbook takes {MAX_WORKBOOK_LINES:,} lines.", hint="Draw a sample, or take TSV.")
        table = session.concordance.page(wanted).with_columns(pl.col("year").cast(pl.String))
        return send_file(BytesIO(workbook_of({"lines": table})), as_attachment=True, download_name="lines.xlsx")

    @routes.get("/word")
    def word() -> dict[str, Any]:
        return {"word": session.word(request.args["lemma"], request.args.get("pos"))}

    @routes.get("/words")
    def words() -> dict[str, Any]:
        return {"words": session.find(request.args["q"].strip())}

    @routes.get("/methods")
    def methods() -> dict[str, Any]:
        return dataclasses.asdict(cite(session.changes))

    @routes.post("/verdict")
    def verdict() -> dict[str, Any]:
        lemma, pos, *said = _texts("lemma", "pos", "verdict", "note", "seen_verdict", "seen_note")
        wanted, seen = (Verdict(*(text or None for text in pair)) for pair in (said[:2], said[2:]))
        return {"verdicts": session.mark((lemma, pos or None), wanted, seen)}

    @routes.post("/trial")
    def trial() -> dict[str, Any]:
        keys = ("name", "context", "by")
        variants = list(zip(request.form.getlist("variant"), request.form.getlist("query"), strict=False))
        return session.try_variable(dict(zip(keys, _texts(*keys), strict=True)) | {"variants": variants})

    return routes


def _texts(*names: str) -> list[str]:
    return [request.form.get(name, "") for name in names]


def _number(name: str) -> int | None:
    text = request.args.get(name, "").strip()
    if text and not (text.removeprefix("-").isdecimal() and len(text) < 10):
        raise GramprofError(f"The {name} must be a whole number of at most nine digits, not '{text}'.")
    return int(text) if text else None


def _request(session: Session) -> Request:
    """Read which lines are wanted. The names are those of `gramprof lines`, and those that the charts add."""
    given = {name: text for name, text in request.args.items() if text}
    where = Where(**{name: given.get(name) for name in ("period", "until", "file", "text")}, year=_number("year"))
    sorting = given.get("sort", "date"), given.get("order") == "descending"
    return Request(_subject(session, given), where, _number("sample"), _number("seed"), *sorting)


def _subject(session: Session, given: dict[str, str]) -> Words | Matches | Search:
    value, without = given.get("value", given.get("category")), tuple(request.args.getlist("without"))
    if "variable" in given:
        return Matches(given["variable"], given.get("variant"), given.get("group"))
    if "query" in given:
        return Search(given["query"])
    if "word_group" in given:
        members = session.changes["scores"].filter(pl.col("group") == pl.lit(_number("word_group"), pl.Int64))
        return Words(tuple(members.select("lemma", "pos").rows()), None, value)
    if "lemma" in given:
        return Words(words_of(session.concordance, given["lemma"], given.get("pos")), None, value, without)
    return Words(None, given.get("word_class"), value) if value or "word_class" in given else Search("[]")
