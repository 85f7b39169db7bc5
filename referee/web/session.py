"""What is remembered about one browser. There are no accounts, only a random id in a cookie."""

import secrets
import sqlite3
from contextlib import suppress

from flask import session

from referee.forms.fields import FormData
from referee.forms.question import Question
from referee.web.matches import Match, store


def identity() -> str:
    if "browser" not in session:
        session["browser"] = secrets.token_hex(16)
        session.permanent = True
    return str(session["browser"])


def remember(match: Match) -> None:
    with suppress(sqlite3.DatabaseError):  # a full disk must not hide the score
        store().visit(identity(), match.stored)


def matches(deleted: bool = False) -> list[Match]:
    if "browser" not in session:
        return []
    session.modified = True  # renews the cookie
    return [Match(stored) for stored in store().visited(identity(), deleted)]


def remember_deal(match: Match, question: Question) -> None:
    if question.remembered and not question.problem:
        kept = _deal(match) | {name: question.fields[name].text for name in question.remembered}
        session["deal"] = [match.stored.id, len(match.tally.rounds), kept]


def recall_deal(match: Match) -> FormData:
    return FormData(_deal(match))


def _deal(match: Match) -> dict[str, str]:
    match_id, rounds, kept = session.get("deal", (None, None, {}))
    if match_id != match.stored.id:
        return {}
    if rounds == len(match.tally.rounds):
        return dict(kept)
    return {name: kept[name] for name in match.view.lasting(match.tally.rules) if name in kept}
