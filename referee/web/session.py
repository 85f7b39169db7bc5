"""What is remembered about one browser. There are no accounts, only a random id in a cookie."""

import secrets
import sqlite3
from contextlib import suppress

from flask import current_app, session

from referee.rules.house import HouseRules
from referee.store.matches import Stored
from referee.web.links import as_query
from referee.web.match import Match
from referee.web.matches import store


def identity() -> str:
    if "browser" not in session:
        session["browser"] = secrets.token_hex(16)
        session.permanent = True
    return str(session["browser"])


def remember(match: Match) -> None:
    with suppress(sqlite3.DatabaseError):  # a full disk must not hide the score
        store().visit(identity(), match.stored)


def matches(deleted: bool = False, most: int = -1) -> list[Stored]:
    """Newest first."""
    if current_app.config.get("POCKET"):  # which has one owner
        return store().everything(deleted, most)[::-1]
    if "browser" not in session:
        return []
    session.modified = True  # renews the cookie
    return store().visited(identity(), deleted, most)


def remember_rules(game: str, rules: HouseRules) -> None:
    if (chosen := as_query(rules.changes())) != own_rules(game):
        identity()  # which makes the cookie last
        session[f"rules.{game}"] = chosen


def own_rules(game: str) -> dict[str, str]:
    """The house rules that this browser last chose, as a form would send them."""
    return dict(session.get(f"rules.{game}", {}))
