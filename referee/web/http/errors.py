"""Every failure as a status, a code and a sentence: JSON for the API, a page for people."""

import sqlite3

from flask import Flask, Response, current_app, jsonify, make_response, render_template, request
from flask_wtf.csrf import CSRFError
from werkzeug.exceptions import HTTPException

from referee.match.tally import Conflict
from referee.rules.problems import Illegal, Problem
from referee.store.matches import Damaged
from referee.store.rows import State
from referee.web.http.locale import is_api
from referee.web.http.throttle import TooFast
from referee.wording.language import N_, _
from referee.wording.problems import sentence

FAILURES = {
    400: ("bad_request", N_("The request could not be understood.")),
    403: ("watch_only", N_("This link is for watching. Ask for the link that keeps score.")),
    404: ("not_found", N_("There is nothing here. Check the link: a match may have been deleted.")),
    405: ("wrong_method", N_("This address does not take that kind of request.")),
    413: ("too_large", N_("That is more data than Referee accepts.")),
    415: ("not_json_type", N_("Send the body as application/json.")),
    500: ("server_error", N_("Something went wrong on the server.")),
    503: (
        "cannot_store",
        N_("Not saved: Referee is not allowed to write where it keeps its matches."),
    ),
    507: (
        "disk_full",
        N_("Not saved: the storage is full. Free some space. Earlier scores are safe."),
    ),
}


def status_of(problem: Problem) -> int:
    return {Conflict: 409, Damaged: 410, TooFast: 429}.get(type(problem), 422)


def storage_status(error: sqlite3.Error) -> int:
    current_app.logger.error("The database refused: %s", error)
    full = ("SQLITE_FULL", "SQLITE_IOERR_WRITE", "SQLITE_IOERR_SHMSIZE")
    return 507 if error.sqlite_errorname in full else 503


def install(app: Flask) -> None:
    app.register_error_handler(Problem, _refused)
    app.register_error_handler(HTTPException, _failed)
    app.register_error_handler(sqlite3.DatabaseError, lambda e: _plain(storage_status(e)))


def _refused(problem: Problem) -> Response:
    more: dict[str, object] = {}
    if isinstance(problem, Illegal):
        more["reasons"] = problem.reasons
    if problem.code == "outdated":
        more["version"] = problem.facts["version"]
    # Pages save through the API, and show the player why an entry was refused.
    message = sentence(problem, codes=is_api() and request.endpoint != "api.add_entry")
    return _reply(status_of(problem), problem.code, message, problem.field, **more)


def _failed(error: HTTPException) -> Response:
    if isinstance(error, CSRFError):
        message = _("Nothing was saved. Allow cookies for this site, go back and try again.")
        return _reply(400, "bad_request", message)
    response = _plain(error.code or 500)
    response.headers.extend(
        (name, value) for name, value in error.get_headers() if name != "Content-Type"
    )
    return response


def _plain(status: int) -> Response:
    code, message = FAILURES.get(status, FAILURES[400])
    return _reply(status, code, _(message))


def _reply(status: int, code: str, text: str, field: str | None = None, **more: object) -> Response:
    if is_api():
        error = {"code": code, "field": field, "message": text, **more}
        return make_response(jsonify(error=error), status)
    key, store = (request.view_args or {}).get("key", ""), current_app.extensions["store"]
    found = store.matches.find(key) if status == 404 else None
    gone = found and found.state is State.DELETED
    evening = store.evenings.at(found.evening, found.can_write) if found and gone else None
    return make_response(render_template("error.html", message=text, evening=evening), status)
