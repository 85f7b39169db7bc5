"""What is remembered about one browser. There are no accounts, only a random id in a cookie."""

import secrets
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import suppress
from hashlib import sha256

from flask import current_app, session

from referee.files import merge
from referee.rules.house import HouseRules
from referee.store.matches import Damaged
from referee.store.rows import StoredEvening, StoredMatch
from referee.store.visits import Visit, Visits
from referee.web.links import as_query
from referee.web.matches import store


def identity() -> str:
    if "browser" not in session:
        session["browser"] = secrets.token_hex(16)
    return str(session["browser"])


def become_keeper(secret: str) -> bool:
    if right := _opens_everything(_digest(secret)):
        identity()
        session["keeper"] = _digest(secret)  # a cookie is signed, but anyone can read it
    return right


def is_keeper() -> bool:
    """Asked anew each time, so that a new link shuts out those who used the old one."""
    return "keeper" in session and _opens_everything(session["keeper"])


def keepers_key(stored: StoredMatch) -> str | None:
    """The key that keeps score, for a keeper who came by the one that watches."""
    return store().matches.at(stored.row).key if is_keeper() else None


def _opens_everything(digest: str) -> bool:
    secret = store().keeper_secret
    return bool(secret) and secrets.compare_digest(digest, _digest(secret))


def _digest(secret: str) -> str:
    return sha256(secret.encode()).hexdigest()


def visits() -> Visits:
    if current_app.config.get("POCKET"):  # which has one owner
        return store().visits(None)
    session.modified |= "browser" in session  # renews the cookie
    return store().visits(None if is_keeper() else session.get("browser", ""))


def evenings(listed: Iterable[Visit]) -> Iterator[StoredEvening]:
    """Each under the best key that this browser has shown."""
    return (store().evenings.at(visit.row, visit.can_write) for visit in listed)


def remember(evening: StoredEvening) -> bool:
    """Whether that has changed the evening: a copy that this browser restored joins it."""
    identity()
    own, folded = visits(), False
    if (known := own.of(evening.row)) and known.can_write >= evening.can_write:
        return False
    with suppress(sqlite3.DatabaseError, Damaged), store().writing():  # neither hides the score
        for copy in own.copies_of(evening.id, [each.summary.id for each in evening.stored]):
            if copy.row == evening.row:
                continue
            if copy.restored and evening.can_write:
                folded = bool(merge.fold(store(), copy.row, evening.row))
            elif copy.can_write and evening.can_write and not evening.imported:
                # A program made it, and whoever else has its keys gets none of the original's.
                folded = bool(merge.merge(store(), evening.row, merge.stored(store(), copy.row)))
                own.forget(copy.row)
            elif copy.restored and not merge.adds_to(
                store(), evening.row, merge.stored(store(), copy.row)
            ):
                own.forget(copy.row)
        own.add(Visit(evening.row, evening.can_write, restored=False))
    return folded


def remember_rules(game: str, rules: HouseRules) -> None:
    if (chosen := as_query(rules.changes())) != own_rules(game):
        identity()  # for whom each visit renews the cookie
        session[f"rules.{game}"] = chosen


def own_rules(game: str) -> dict[str, str]:
    """The house rules that this browser last chose, as a form would send them."""
    return dict(session.get(f"rules.{game}", {}))
