"""Headers, cookies, request sizes, and keeping match keys out of logs."""

import logging
import re

from flask import Flask, Request, Response, request
from flask.sessions import SecureCookieSession, SecureCookieSessionInterface

from referee.match import limits

REQUEST_BYTES = 64 * 1024
HEADERS = [
    (
        "Content-Security-Policy",
        "default-src 'self'; object-src 'none'; base-uri 'none'; "
        "form-action 'self'; frame-ancestors 'none'",
    ),
    ("Referrer-Policy", "same-origin"),
    ("X-Content-Type-Options", "nosniff"),
]
_KEY = re.compile(r"[0-9a-f]{32}")


class _SizedRequest(Request):
    @property
    def max_content_length(self) -> int:  # type: ignore[override]
        importing = self.endpoint in ("api.import_match", "history.import_match")
        return limits.FILE_BYTES if importing else REQUEST_BYTES


class _Sessions(SecureCookieSessionInterface):
    """For pages only. The cookie is secure on HTTPS, and must still work on a table's Wi-Fi."""

    def open_session(self, app: Flask, request: Request) -> SecureCookieSession | None:
        if request.path.startswith(("/api/", "/static/")):
            return None
        return super().open_session(app, request)

    def get_cookie_secure(self, app: Flask) -> bool:
        return request.is_secure

    def get_cookie_path(self, app: Flask) -> str:
        return request.script_root or "/"


def install(app: Flask) -> None:
    app.request_class = _SizedRequest
    app.session_interface = _Sessions()
    app.after_request(_add_headers)
    for logger in (app.logger, logging.getLogger("waitress")):
        logger.addFilter(_without_keys)


def _add_headers(response: Response) -> Response:
    response.headers.extend(HEADERS)
    response.headers.setdefault("Cache-Control", "no-store")  # Back must not show an old score
    return response


def _without_keys(record: logging.LogRecord) -> bool:
    record.msg, record.args = _KEY.sub("<key>", record.getMessage()), ()
    return True
