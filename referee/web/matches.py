"""Opening and starting matches, for the pages and the API alike."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from typing import Any

from flask import abort, current_app, request

from referee.evening.lineage import following
from referee.games import GAMES
from referee.match.entries import Entry
from referee.match.tally import Conflict, Tally
from referee.match.terms import Setup
from referee.store.matches import Damaged, Store, Stored
from referee.web.match import Match

ANY_GAME = f"<any({','.join(GAMES)}):game>"  # as part of a route


def store() -> Store:
    found: Store = current_app.extensions["store"]
    return found


def create(
    setup: Setup, entries: Sequence[Entry] = (), after: Match | None = None, **origin: Any
) -> str:
    current_app.extensions["throttle"].admit(request.remote_addr)
    if not after:
        return store().create(setup, entries, **origin)
    with store().writing():
        if store().rematch(after.stored):
            raise Conflict("already_followed", "after")
        later = following(after.stored.setup, setup)
        return store().create(later, entries, follows=after.stored.id, **origin)


def open_match(key: str, writing: bool = False) -> Match:
    stored = store().find(key) or abort(404)
    if writing and not stored.can_write:
        abort(403)
    return load(stored)


def load(stored: Stored) -> Match:
    game = GAMES[stored.setup.game].game
    return Match(stored, Tally(game, stored.setup, store().entries(stored.id)))


def readable(listed: Iterable[Stored]) -> Iterator[Match]:
    """One at a time, so that their logs are not all in memory at once."""
    for stored in listed:
        with suppress(Damaged):
            yield load(stored)


def newest(match: Match) -> Match | None:
    return next(readable(filter(None, [store().newest(match.stored)])), None)


def without_copies(listed: Iterable[Stored]) -> list[Stored]:
    """Of each match, a finished copy, or else the one that has gone furthest."""
    copies: dict[str, list[Stored]] = {}
    for stored in listed:
        copies.setdefault(stored.setup.id, []).append(stored)
    return [_furthest(each) if each[1:] else each[0] for each in copies.values()]


def _furthest(copies: list[Stored]) -> Stored:
    best = max(readable(copies), key=lambda m: (m.tally.over, m.tally.version), default=None)
    return best.stored if best else copies[0]
