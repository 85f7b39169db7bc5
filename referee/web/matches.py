"""Opening, starting and deleting matches, for the pages and the API alike."""

from collections.abc import Sequence
from dataclasses import replace

from flask import abort, current_app, request

from referee.evening.changes import identified
from referee.evening.evening import Person, Stake
from referee.forms.terms import NewMatch
from referee.games import GAMES
from referee.match import limits
from referee.match.entries import Entry
from referee.match.tally import Conflict, Tally
from referee.match.values import now, stamp
from referee.store.rows import State, StoredEvening, StoredMatch
from referee.store.store import Store
from referee.web.match import Match

ANY_GAME = f"<any({','.join(GAMES)}):game>"  # as part of a route


def store() -> Store:
    found: Store = current_app.extensions["store"]
    return found


def find(key: str, writing: bool = False) -> StoredMatch:
    """Even a deleted match."""
    stored = store().matches.find(key) or abort(404)
    if writing and not stored.can_write:
        abort(403)
    return stored


def open_evening(key: str, writing: bool = False) -> StoredEvening:
    stored = find(key, writing)
    return store().evenings.at(stored.evening, stored.can_write)


def open_match(key: str, writing: bool = False) -> Match:
    with store().reading():
        if (stored := find(key, writing)).state is State.DELETED:
            abort(404)
        if writing and stored.state is State.RIVAL:
            raise Conflict("two_versions")
        return load(stored, store().evenings.at(stored.evening, stored.can_write))


def load(stored: StoredMatch, evening: StoredEvening) -> Match:
    return Match(stored, store().matches.tally(stored.row, evening.names), evening)


def start(
    new: NewMatch, after: str | None, token: str | None = None, entries: Sequence[Entry] = ()
) -> str:
    """In the evening of the key `after`, while that is open. A token starts one match only."""
    current_app.extensions["throttle"].admit(request.remote_addr)
    with store().writing():
        if started := store().matches.started_by(token):
            return started.key
        setup, evening = new.setup, open_evening(after, writing=True) if after else None
        if not (evening and evening.is_open):
            evening = store().evenings.at(store().evenings.add(setup.id))
        elif len(evening.stored) >= limits.EVENING_MATCHES:
            raise Conflict("evening_full", "after", most=limits.EVENING_MATCHES)
        else:
            setup = replace(setup, started=now(after=evening.stored[-1].summary.started))
        people, newcomers = identified(evening, new.names)
        setup = replace(setup, terms=replace(setup.terms, people=people))
        store().evenings.keep(evening.row, [Person(*each, stamp()) for each in newcomers.items()])
        store().evenings.keep(
            evening.row, [Stake(setup.id, new.stake, stamp())] if new.stake else []
        )
        tally = Tally(GAMES[setup.game].game, setup, entries)
        row = store().matches.add(evening.row, tally, token=token)
        store().evenings.changed(evening.row)
        return store().matches.at(row).key


def delete(key: str) -> None:
    """With any other version of it."""
    with store().writing():
        stored = find(key, writing=True)
        for each in _versions(stored) if stored.state is State.LIVE else [stored]:
            _put(each, State.DELETED)
        store().evenings.changed(stored.evening)


def restore(key: str) -> None:
    """If another version is live, it stays so until the players have chosen."""
    with store().writing():
        if (stored := find(key, writing=True)).state is State.DELETED:
            _put(stored, State.RIVAL if _versions(stored) else State.LIVE)
            store().evenings.changed(stored.evening)


def go_on_from(key: str) -> None:
    """Its other versions go among the deleted, and whoever had them open comes to this one."""
    with store().writing():
        if (chosen := find(key, writing=True)).state is not State.DELETED:
            for other in (each for each in _versions(chosen) if each.row != chosen.row):
                _put(other, State.DELETED)
                store().matches.forward(other.row, chosen.row)
            _put(chosen, State.LIVE)
            store().evenings.changed(chosen.evening)


def erase(key: str) -> None:
    with store().writing():
        stored, evening = find(key, writing=True), open_evening(key)
        if evening.hangs_on_one_match:
            raise Conflict("holds_payments")
        if stored.state is State.DELETED:
            store().matches.erase(stored.row)
            store().evenings.changed(stored.evening)


def _versions(match: StoredMatch) -> list[StoredMatch]:
    every = store().matches.versions(match.evening, match.summary.id)
    return [each for each in every if each.state is not State.DELETED]


def _put(match: StoredMatch, state: State) -> None:
    store().matches.put(match.row, state, stamp(match.changed))
