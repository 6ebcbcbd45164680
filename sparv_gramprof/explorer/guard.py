"""Keeping out other users of the machine, and other pages in the user's browser.

Every address starts with a secret. It is not put in a cookie, which browsers also send to other ports of the host.
"""

import re
import secrets

from flask import Flask, Response, request

_LOOPBACK = re.compile(r"(127\.0\.0\.1|localhost)(:\d+)?")
"""Any port is let in, since an SSH tunnel may have another. A name that an attacker points at this machine is not."""
_HEADERS = {
    "Cache-Control": "no-store",
    "Content-Security-Policy": "frame-ancestors 'none'",
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


def guard(app: Flask, token: str) -> None:
    """Refuse all requests but those to a loopback name, with the token, and from no other page than our own."""

    @app.before_request
    def check() -> Response | None:
        host, origin = request.headers.get("Host", ""), request.headers.get("Origin")
        is_ours = origin == f"http://{host}" or (origin is None and request.method in ("GET", "HEAD"))
        has_token = secrets.compare_digest(request.path.split("/")[1].encode(), token.encode())
        if _LOOPBACK.fullmatch(host) and is_ours and has_token:
            return None
        return Response("Open the whole address that `gramprof explore` printed.\n", 403, mimetype="text/plain")

    @app.after_request
    def add_headers(response: Response) -> Response:
        response.headers.update(_HEADERS)
        return response
