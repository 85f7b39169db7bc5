"""Headers, cookies, request sizes, and keeping keys out of logs."""

import logging
import re
from contextlib import suppress
from hashlib import sha256

from flask import Flask, Request, Response, current_app, request
from flask.sessions import SecureCookieSession, SecureCookieSessionInterface, SessionMixin
from itsdangerous import BadSignature
from werkzeug import Response as AnyResponse

from referee.match import limits

REQUEST_BYTES = 64 * 1024
RELEASED_COOKIE = "referee"  # of formats 1 and 2
HEADERS = [
    (
        "Content-Security-Policy",
        "default-src 'self'; object-src 'none'; base-uri 'none'; "
        "form-action 'self'; frame-ancestors 'none'",
    ),
    ("Referrer-Policy", "same-origin"),
    ("X-Content-Type-Options", "nosniff"),
]
_KEY = re.compile(r"[0-9a-f]{32}")  # a match's, or the keeper's


class _Sessions(SecureCookieSessionInterface):
    """For pages only. The cookie is secure on HTTPS, and must still work on a table's Wi-Fi."""

    def open_session(self, app: Flask, request: Request) -> SecureCookieSession | None:
        """Whatever its date: a clock that is wrong must not cost a browser its matches."""
        signer = self.get_signing_serializer(app)
        if not signer or request.path.startswith(("/api/", "/static/")):
            return None
        for name in (self.get_cookie_name(app), RELEASED_COOKIE):
            with suppress(BadSignature):
                session = SecureCookieSession(signer.loads(request.cookies.get(name, "")))
                session.modified = name == RELEASED_COOKIE
                return session
        return SecureCookieSession()

    def save_session(self, app: Flask, session: SessionMixin, response: Response) -> None:
        """With Max-Age. Flask sends Expires alone, by a clock that may be wrong."""
        if session.modified and (signer := self.get_signing_serializer(app)):
            set_cookie(response, self.get_cookie_name(app), signer.dumps(dict(session)))

    def get_cookie_name(self, app: Flask) -> str:
        """One for each database, since a browser shares a host's cookies among all its ports."""
        return f"referee-{sha256(str(app.secret_key).encode()).hexdigest()[:8]}"


def set_cookie(response: AnyResponse, name: str, value: str) -> None:
    response.set_cookie(
        name,
        value,
        max_age=current_app.permanent_session_lifetime,
        path=request.script_root or "/",
        secure=request.is_secure,
        httponly=True,
        samesite="Lax",
    )


def install(app: Flask) -> None:
    app.config["MAX_CONTENT_LENGTH"] = REQUEST_BYTES
    app.url_value_preprocessor(_allow_whole_files)  # runs before the CSRF check reads the body
    app.session_interface = _Sessions()
    app.after_request(_add_headers)
    for logger in (app.logger, logging.getLogger("waitress")):
        logger.addFilter(_without_keys)


def _allow_whole_files(endpoint: str | None, _values: object) -> None:
    if endpoint in ("api.import_match", "history.files", "passing.take_over"):
        request.max_content_length = limits.FILE_BYTES


def _add_headers(response: Response) -> Response:
    response.headers.extend(HEADERS)
    if "Cache-Control" not in response.headers:
        response.headers.add("Cache-Control", "no-store")  # Back must not show an old score
    return response


def _without_keys(record: logging.LogRecord) -> bool:
    record.msg, record.args = _KEY.sub("<key>", record.getMessage()), ()
    return True
