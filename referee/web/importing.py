"""Bringing back one exported match, or all that a browser saved."""

from collections.abc import Iterator
from contextlib import contextmanager
from enum import Enum, auto

from flask import current_app, request

from referee.forms.terms import now
from referee.games import GAMES
from referee.match import archive
from referee.match._lineage import agree, evening_of
from referee.match.documents import Document
from referee.match.log import Inputs
from referee.match.tally import Tally
from referee.rules.problems import Impossible, Problem
from referee.store.matches import Stored
from referee.web import session
from referee.web.http import bodies
from referee.web.matches import Match, by_identity, create, open_match, store


class Outcome(Enum):
    KNOWN = auto()
    RESTORED = auto()  # new here, brought up to date, or taken out of the bin
    DIFFERS = auto()  # and so is kept as a second copy


@contextmanager
def reading(raw: bytes) -> Iterator[Document]:
    with current_app.extensions["throttle"].turn_to_import():
        yield bodies.read_export(raw)


def as_new_copy(file: Document) -> str:
    tally = _read(file)
    return create(tally.setup, tally.entries, imported=now())


def merge(file: Document) -> list[tuple[Outcome, str]]:
    """Into this browser's matches. Gives what became of each in the file, and its key."""
    saved = _read_all(file) if file.get("format") == archive.COLLECTION else [_read(file)]
    current_app.extensions["throttle"].admit(request.remote_addr)
    binned = [match for match in session.matches(deleted=True) if match.stored.can_write]
    here, merged = by_identity([*session.matches(), *binned]), []
    for tally in saved:
        with store().writing():
            outcome, key = _merge(tally, here[tally.setup.identity])
        merged.append((outcome, key))
    _link({tally.setup.identity for tally in saved})
    return merged


def _merge(saved: Tally, copies: list[Match]) -> tuple[Outcome, str]:
    """`copies` are newest first, with those in the bin last. A new one joins them."""
    readable = [own for own in (Match(copy.stored) for copy in copies) if not own.damaged]
    agreeing = [own for own in readable if agree(own.tally, saved)]
    for own in agreeing:
        if own.tally.version >= saved.version and store().find(own.key):
            return Outcome.KNOWN, own.key
    for own in agreeing:
        if own.stored.can_write:
            store().restore(own.key)
            known = own.tally.version
            for version, entry in enumerate(saved.entries[known:], known + 1):
                store().append(own.stored.id, version, entry)
            return Outcome.RESTORED, own.key
    differs = not agreeing and any(store().find(own.key) for own in readable)
    copies.insert(
        0, added := open_match(store().create(saved.setup, saved.entries, imported=now()))
    )
    session.remember(added)
    return Outcome.DIFFERS if differs else Outcome.RESTORED, added.key


def _link(imported: set[str]) -> None:
    """Only matches that this browser may write to, since a link hands on their keys."""
    own = [match.stored for match in session.matches() if match.stored.can_write]
    own.sort(key=lambda stored: (stored.setup.started, stored.id))
    first_copies = {stored.setup.identity: stored for stored in reversed(own)}
    latest: dict[str, Stored] = {}  # of each evening, to stand in for a match that was deleted
    with store().writing():
        for later in own:
            evening = evening_of(later.setup)
            before = first_copies.get(later.setup.follows or "") or latest.get(evening)
            identities = {later.setup.identity, before.setup.identity} if before else set()
            unlinked = later.setup.follows and later.follows is None
            if before and unlinked and len(identities) == 2 and identities & imported:
                store().link(before.id, later.id)
            latest[evening] = later


def _read_all(collection: Document) -> list[Tally]:
    tallies = []
    for number, file in enumerate(archive.matches_in(collection), 1):
        try:
            tallies.append(_read(file))
        except Problem as cause:
            raise Impossible("bad_match", "matches", given=number, because=cause) from cause
    return tallies


def _read(file: Document) -> Tally:
    return archive.read(
        file,
        {name: view.game for name, view in GAMES.items()},
        {name: view.follower.advance for name, view in GAMES.items() if view.follower},
        _check_mark,
    )


def _check_mark(mark: Inputs, tally: Tally) -> None:
    if "move" in mark or "suit" in mark:  # or it would be replayed as a move
        raise Impossible("stray_move", "entries")
    if form := GAMES[tally.game.name].marks:
        form.after(form.at_the_deal(Tally(tally.game, tally.setup)), mark)
