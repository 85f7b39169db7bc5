"""Bringing back one exported match, or all that a browser saved."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from enum import Enum, auto

from flask import current_app, request

from referee.evening.lineage import agree, evening_of
from referee.files import archive
from referee.forms.terms import now
from referee.games import GAMES
from referee.match.documents import Document
from referee.match.tally import Tally
from referee.store.matches import Stored
from referee.web import session
from referee.web.http import bodies
from referee.web.matches import create, open_match, readable, store


class Outcome(Enum):
    KNOWN = auto()
    RESTORED = auto()  # new here, brought up to date, or taken out of the bin
    DIFFERS = auto()  # and so is kept as a second copy


@contextmanager
def reading(raw: bytes) -> Iterator[Document]:
    with current_app.extensions["throttle"].turn_to_import():
        yield bodies.read_export(raw)


def as_new_copy(file: Document) -> str:
    tally = archive.read(file, GAMES)
    return create(tally.setup, tally.entries, imported=now())


def merge(file: Document) -> list[tuple[Outcome, str]]:
    """Into this browser's matches. Gives what became of each in the file, and its key."""
    saved = archive.read_all(file, GAMES)
    current_app.extensions["throttle"].admit(request.remote_addr)
    binned = [match for match in session.matches(deleted=True) if match.can_write]
    here, merged = defaultdict(list), []
    for stored in [*session.matches(), *binned]:
        here[stored.setup.id].append(stored)
    for tally in saved:
        with store().writing():
            outcome, key = _merge(tally, here[tally.setup.id])
        merged.append((outcome, key))
    _link({tally.setup.id for tally in saved})
    return merged


def _merge(saved: Tally, copies: list[Stored]) -> tuple[Outcome, str]:
    """`copies` are newest first, with those in the bin last. A new one joins them."""
    whole = list(readable(copies))
    agreeing = [own for own in whole if agree(own.tally, saved)]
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
    differs = not agreeing and any(store().find(own.key) for own in whole)
    added = open_match(store().create(saved.setup, saved.entries, imported=now()))
    copies.insert(0, added.stored)
    session.remember(added)
    return Outcome.DIFFERS if differs else Outcome.RESTORED, added.key


def _link(imported: set[str]) -> None:
    """Only matches that this browser may write to, since a link hands on their keys."""
    own = [stored for stored in session.matches() if stored.can_write]
    own.sort(key=lambda stored: (stored.setup.started, stored.id))
    first_copies = {stored.setup.id: stored for stored in reversed(own)}
    latest: dict[str, Stored] = {}  # of each evening, to stand in for a match that was deleted
    with store().writing():
        for later in own:
            evening = evening_of(later.setup)
            before = first_copies.get(later.setup.follows or "") or latest.get(evening)
            identities = {later.setup.id, before.setup.id} if before else set()
            unlinked = later.setup.follows and later.follows is None
            if before and unlinked and len(identities) == 2 and identities & imported:
                store().link(before.id, later.id)
            latest[evening] = later
