"""The app's side of the worker: it answers requests, and hands over what has to be kept."""

import json
import sqlite3
from contextlib import AbstractContextManager
from pathlib import Path
from typing import Any

from sqlite_utils import Database
from werkzeug.test import Client

from referee.games import RULES
from referee.store.database import FILE_NAME
from referee.store.store import Store
from referee.web.app import create_app
from referee.web.http.throttle import Throttle
from referee.wording.language import LANGUAGES, catalogue


class PhoneStore(Store):
    refusal: str | None = None  # SQLite's name for why the phone would keep nothing more

    def writing(self) -> AbstractContextManager[Database]:  # type: ignore[override]
        if self.refusal:
            error = sqlite3.OperationalError("the browser did not store it")
            error.sqlite_errorname = self.refusal
            raise error
        return super().writing()


class Bridge:
    def __init__(self, url: str, folder: Path = Path("/data")) -> None:
        """Does all the slow work, for a snapshot to keep. A snapshot holds no open file."""
        self.folder, self.app = folder, create_app(folder, url)
        self.app.config["POCKET"] = True
        for name in self.app.jinja_env.list_templates():
            self.app.jinja_env.get_template(name)
        for language in LANGUAGES:
            catalogue(language)
        self.client = Client(self.app, use_cookies=False)
        self.client.get("/guardia/check?guard=4&play=7d")
        self.app.extensions.pop("store").db.close()

    def open(self, database: Any, cookies: str) -> None:
        """From what the phone has kept, which an older build may have written."""
        if old := self.app.extensions.pop("store", None):
            old.db.close()
        self.folder.mkdir(exist_ok=True)
        (self.folder / FILE_NAME).write_bytes(database.to_bytes())
        self.store = self.app.extensions["store"] = PhoneStore(self.folder, RULES)
        self.app.extensions["throttle"] = Throttle()
        self.app.secret_key = self.store.cookie_secret
        self.cookies: dict[str, str] = json.loads(cookies)  # a worker can neither see nor set any

    def answer(self, request: str, body: Any, refusal: str = "") -> list[object]:
        """The status, headers and body; then a count of the database's changes, and the cookies."""
        asked, self.store.refusal = json.loads(request), refusal
        asked["headers"]["cookie"] = "; ".join(map("=".join, self.cookies.items()))
        response = self.client.open(**asked, data=body.to_bytes())
        for cookie in response.headers.getlist("Set-Cookie"):
            name, _, value = cookie.partition(";")[0].partition("=")
            self.cookies[name] = value
        headers = json.dumps(list(response.headers))
        changes = self.store.db.conn.total_changes
        return [response.status_code, headers, response.data, changes, json.dumps(self.cookies)]
