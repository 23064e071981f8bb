"""The Flask application, and what keeps it private.

Its key is the first part of every address, and not a cookie: a browser sends a cookie to every
port of 127.0.0.1, which any local user can listen on, and with requests that other pages make.
"""

import hmac
from collections.abc import Iterable
from typing import Any
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

import psycopg
from flask import Flask, Response, abort, g, render_template, request
from jinja2 import StrictUndefined
from werkzeug.exceptions import HTTPException

from ..catalog.connection import cause_of
from ..errors import SemcatError
from . import ask, deciding, display, joins, overlaps, pages, privacy, review, table

_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; style-src-attr 'unsafe-inline';"
        " img-src 'self'; connect-src 'self'; form-action 'self'; base-uri 'none';"
        " frame-ancestors 'none'"
    ),
    "Cache-Control": "no-store",
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


def create(database_url: str, key: str, steward: str = "") -> WSGIApplication:
    """The explorer of the catalog at that URL, which answers only under /key/.

    Decisions carry the steward's name, or else the database role's.
    """
    app = Flask(__name__)
    app.config.update(DATABASE_URL=database_url, STEWARD=steward)
    app.jinja_options = {"undefined": StrictUndefined, "trim_blocks": True, "lstrip_blocks": True}
    app.jinja_env.filters.update(display.FILTERS)
    app.jinja_env.globals.update(display.GLOBALS)
    for part in (ask, deciding, joins, overlaps, pages, privacy, review, table):
        app.register_blueprint(part.blueprint)
    app.before_request(_check_request)
    app.after_request(_add_headers)
    app.teardown_appcontext(_disconnect)
    for kind in (HTTPException, SemcatError, psycopg.Error):
        app.register_error_handler(kind, _explain)
    return _behind(key, app)


def _behind(key: str, app: Flask) -> WSGIApplication:
    refusal = Response("Open the address that `semcat serve` printed.\n", 403, _HEADERS)
    refusal.mimetype = "text/plain"

    def guarded(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        given, _, rest = environ["PATH_INFO"].removeprefix("/").partition("/")
        # Another name for this address would make its pages part of someone else's site.
        host = environ.get("HTTP_HOST", "").partition(":")[0]
        if host in ("127.0.0.1", "localhost") and hmac.compare_digest(given.encode(), key.encode()):
            return app(
                environ | {"SCRIPT_NAME": f"/{key}", "PATH_INFO": f"/{rest}"}, start_response
            )
        return refusal(environ, start_response)

    return guarded


def _check_request() -> None:
    if request.method == "POST" and request.origin not in (None, request.host_url.rstrip("/")):
        abort(403, "Decisions are taken only from the explorer's own pages.")
    if any("\0" in value for value in request.values.values()):
        abort(400, "PostgreSQL's text cannot hold a NUL character.")


def _add_headers(response: Response) -> Response:
    response.headers.update(_HEADERS)
    return response


def _disconnect(_: BaseException | None) -> None:
    if connection := g.pop("connection", None):
        connection.close()


def _explain(error: Exception) -> Any:
    if isinstance(error, HTTPException):
        status, message = error.code or 500, error.description
    elif isinstance(error, psycopg.errors.InsufficientPrivilege):
        status, message = 403, f"This role may not do that: {error.diag.message_primary}."
    elif isinstance(error, psycopg.Error):
        status, message = 500, f"The catalog could not be read: {cause_of(error)}."
    else:
        status, message = 503, str(error)
    if request.accept_mimetypes.best == "application/json":
        return {"message": message}, status
    return render_template("error.html", status=status, message=message), status
