"""The app factory."""

import os
from datetime import timedelta
from pathlib import Path

from flask import Flask
from flask_wtf import CSRFProtect
from platformdirs import user_data_path

from referee.games import RULES
from referee.store.store import Store
from referee.web import api, templating
from referee.web.http import assets, errors, locale, safety
from referee.web.http.proxy import published_at
from referee.web.http.throttle import Throttle
from referee.web.pages import deal, evening, games, history, home, keeper, match, passing, setup

PACKAGE = Path(__file__).parent.parent
INSTALLED = (PACKAGE / "templates").is_dir()  # a wheel carries the templates inside the package
TEMPLATES = (PACKAGE if INSTALLED else PACKAGE.parent) / "templates"


def data_folder(chosen: Path | None = None) -> Path:
    """Never inside an installed package, where an upgrade would delete it."""
    default = (
        user_data_path("referee", appauthor=False) if INSTALLED else PACKAGE.parent / "instance"
    )
    return Path(chosen or os.environ.get("REFEREE_DATA") or default).expanduser().absolute()


def create_app(data: Path | None = None, url: str | None = None) -> Flask:
    app = Flask("referee", template_folder=TEMPLATES, static_folder=None)
    store = app.extensions["store"] = Store(data_folder(data), RULES)
    app.extensions["throttle"] = Throttle()
    app.config.update(
        SECRET_KEY=store.cookie_secret,
        PERMANENT_SESSION_LIFETIME=timedelta(days=400),  # the most that browsers allow
        WTF_CSRF_TIME_LIMIT=None,
        WTF_I18N_ENABLED=False,
    )
    for part in (locale, safety, templating, assets, errors):
        part.install(app)
    for routes in (api, home, games, setup, match, deal, evening, history, passing, keeper):
        app.register_blueprint(routes.blueprint)
    CSRFProtect(app).exempt(api.blueprint)
    if url := url or os.environ.get("REFEREE_URL"):
        app.wsgi_app = published_at(url, app)  # type: ignore[method-assign, assignment]
    return app
