"""Bringing back one exported match, or all that a browser saved."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from operator import eq

from flask import current_app, request

from referee.forms.terms import now
from referee.games import GAMES
from referee.match import archive
from referee.match.documents import Document
from referee.match.tally import Tally
from referee.rules.problems import Impossible, Problem
from referee.store.matches import Stored
from referee.web import session
from referee.web.http import bodies
from referee.web.matches import Match, create, open_match, store


@contextmanager
def reading(raw: bytes) -> Iterator[Document]:
    with current_app.extensions["throttle"].turn_to_import():
        yield bodies.read_export(raw)


def one_match(file: Document) -> str:
    """The key of a new copy."""
    tally = _read(file)
    return create(tally.setup, tally.entries, imported=now())


def everything(collection: Document) -> int:
    """How many matches it added to this browser's, or brought up to date."""
    tallies = []
    for number, file in enumerate(archive.matches_in(collection), 1):
        try:
            tallies.append(_read(file))
        except Problem as cause:
            raise Impossible("bad_match", "matches", given=number, because=cause) from cause
    current_app.extensions["throttle"].admit(request.remote_addr)
    here: dict[str, list[Stored]] = defaultdict(list)
    binned = {match.key for match in session.matches(deleted=True)}
    for match in (*session.matches(), *session.matches(deleted=True)):
        here[match.stored.setup.started].append(match.stored)
    return sum(_merge(saved, here[saved.setup.started], binned) for saved in tallies)


def _merge(saved: Tally, copies: list[Stored], binned: set[str]) -> bool:
    """Each of `copies` stands for one saved match at most, the likeliest first."""
    with store().writing():
        readable = [match for match in map(Match, copies) if not match.damaged]
        for own in sorted(readable, key=lambda match: abs(match.tally.version - saved.version)):
            known, deleted = own.tally.entries, own.key in binned
            newer = saved.entries[len(known) :]
            same = own.stored.setup.terms == saved.setup.terms and all(
                map(eq, known, saved.entries)
            )
            if same and (own.stored.can_write or not (newer or deleted)):
                copies.remove(own.stored)
                store().restore(own.key)
                for version, entry in enumerate(newer, len(known) + 1):
                    store().append(own.stored.id, version, entry)
                return deleted or bool(newer)
        session.remember(open_match(store().create(saved.setup, saved.entries, imported=now())))
    return True


def _read(file: Document) -> Tally:
    return archive.read(
        file,
        {name: view.game for name, view in GAMES.items()},
        {name: view.follower.advance for name, view in GAMES.items() if view.follower},
    )
