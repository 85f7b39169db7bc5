"""The app factory."""

import os
from datetime import timedelta
from pathlib import Path

from flask import Flask, Response, request
from flask_wtf import CSRFProtect
from platformdirs import user_data_path

from referee.match import limits
from referee.store.matches import Store
from referee.web import api, assets, errors, language, templating
from referee.web.pages import follow, history, home, install, match, questions, setup

PACKAGE = Path(__file__).parent.parent
INSTALLED = (PACKAGE / "templates").is_dir()  # a wheel carries the templates inside the package


def data_folder(chosen: Path | None = None) -> Path:
    """Never inside an installed package, where an upgrade would delete it."""
    default = (
        user_data_path("referee", appauthor=False) if INSTALLED else PACKAGE.parent / "instance"
    )
    return Path(chosen or os.environ.get("REFEREE_DATA") or default).expanduser().absolute()


def create_app(data: Path | None = None) -> Flask:
    templates = (PACKAGE if INSTALLED else PACKAGE.parent) / "templates"
    app = Flask("referee", template_folder=templates, static_folder=None)
    store = app.extensions["store"] = Store(data_folder(data))
    store.empty_bin()
    app.config.update(
        SECRET_KEY=store.secret("cookies"),
        MAX_CONTENT_LENGTH=64 * 1024,
        PERMANENT_SESSION_LIFETIME=timedelta(days=400),  # the most that browsers allow
        SESSION_COOKIE_NAME="referee",
        SESSION_COOKIE_SAMESITE="Lax",
        SESSION_REFRESH_EACH_REQUEST=False,
        WTF_CSRF_TIME_LIMIT=None,
    )
    app.before_request(_allow_whole_files)  # before the CSRF check reads the body
    CSRFProtect(app).exempt(api.blueprint)
    for part in (language, templating, assets, errors):
        part.install(app)
    for view in (api, home, questions, setup, match, follow, history, install):
        app.register_blueprint(view.blueprint)
    app.after_request(_never_stale)
    return app


def _allow_whole_files() -> None:
    if request.endpoint in ("api.import_match", "history.import_match"):
        request.max_content_length = limits.FILE_BYTES


def _never_stale(response: Response) -> Response:
    response.headers.setdefault("Cache-Control", "no-store")
    return response
