"""The checks that a file must pass to come back. One with any fault is refused whole."""

import json
from collections.abc import Container, Iterable, Iterator, Mapping
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass, field
from typing import Any, Protocol

from referee.evening.evening import Fact, Merge, Payment, Person, Stake
from referee.files.export import COLLECTION, EVENING, MATCH, VERSION
from referee.files.merge import Saved, Version
from referee.files.upgrade import Upgrade
from referee.match import documents, limits
from referee.match.documents import Document
from referee.match.entries import (
    KINDS,
    Adjust,
    Amend,
    Entry,
    Mark,
    Move,
    Reseat,
    Settings,
    score_of,
)
from referee.match.tally import Tally
from referee.match.terms import Setup, require_points, require_setup, require_terms
from referee.match.values import Id, Stamp
from referee.rules.game import Game
from referee.rules.problems import (
    Impossible,
    Problem,
    Unreadable,
    require_between,
    require_per_side,
    require_text,
)

FOR_READERS = ("players", "stake", "follows", "evening")  # in a set-up; their home is elsewhere


class Referee(Protocol):
    """A game, with whatever reads its marks and its moves."""

    @property
    def game(self) -> Game: ...
    @property
    def marks(self) -> Any: ...
    @property
    def follower(self) -> Any: ...


@dataclass
class _Match:
    format: str
    version: int
    match: Document
    totals: list[int]
    entries: list[Document]
    evening: Document | None = None
    deleted: bool = False
    changed: Stamp = 0


@dataclass
class _Collection:
    format: str
    version: int
    matches: list[Document]
    evenings: list[Document] = field(default_factory=list)


@dataclass
class _Evening:
    id: Id
    people: list[Document]
    merges: list[Document] = field(default_factory=list)
    stakes: list[Document] = field(default_factory=list)
    payments: list[Document] = field(default_factory=list)


def read(file: Document, games: Mapping[str, Referee]) -> list[Saved]:
    """A match, an evening or all that a browser saved. Points come back as they were awarded."""
    several = file.get("format") in (EVENING, COLLECTION)
    if several:
        _require_known_version(file)
    whole = documents.checked(_Collection, file) if several else _Collection("", 0, [file])

    def blaming(number: int) -> Any:
        return _blaming("bad_match", "matches", number) if several else nullcontext()

    upgrade, matches = Upgrade(), []
    for number, match in enumerate(whole.matches, 1):
        with blaming(number):
            _require_a_match(match)
            matches.append(documents.checked(_Match, upgrade.match(match)))
    evenings: dict[str, Saved] = {}
    for document in (*whole.evenings, *upgrade.evenings()):
        id, facts = _facts(document)
        evenings.setdefault(id, Saved(id)).facts += facts
    for number, checked in enumerate(matches, 1):
        with blaming(number):
            if checked.evening is None:
                raise Unreadable("missing_field", "evening")
            id, facts = _facts(checked.evening)
            names = {fact.id: fact.name for fact in facts if isinstance(fact, Person)}
            version = Version(_tally(checked, games, names), checked.deleted, checked.changed)
        saved = evenings.setdefault(id, Saved(id))
        saved.facts += facts
        saved.versions.append(version)
    return list(evenings.values())


def _require_a_match(file: Document) -> None:
    if file.get("format") != MATCH:
        raise Unreadable("not_an_export", "format")
    _require_known_version(file)
    require_between(documents.checked(_Match, file).version, "version", 1, VERSION)
    require_between(len(file["entries"]), "entries", 0, limits.ENTRIES)


def _facts(document: Document) -> tuple[str, list[Fact]]:
    evening = documents.checked(_Evening, document)
    people = [documents.checked(Person, each) for each in evening.people]
    merges = [documents.checked(Merge, each) for each in evening.merges]
    stakes = [documents.checked(Stake, each) for each in evening.stakes]
    payments = [documents.checked(Payment, each) for each in evening.payments]
    known = {person.id for person in people}
    _require_known({id for made in payments for id in (made.payer, made.payee)}, known)
    return evening.id, [*people, *merges, *stakes, *payments]


def _require_known(ids: Iterable[str], people: Container[str]) -> None:
    for id in ids:
        if id not in people:
            raise Impossible("not_in_the_evening", "people", text=id)


def _tally(file: _Match, games: Mapping[str, Referee], names: Mapping[str, str]) -> Tally:
    setup = documents.checked(Setup, file.match, besides=FOR_READERS)
    if not (referee := games.get(setup.game)):
        raise Unreadable("not_a_choice", "game", text=setup.game, allowed=tuple(games))
    require_setup(referee.game, setup)
    _require_known(people := setup.terms.people, names)
    for id in (id for id in people if people.count(id) > 1):
        raise Impossible("repeated_name", "players", text=names[id])
    tally = Tally(referee.game, setup, names=names)
    ids: set[str] = set()
    states: dict[str, object] = {}  # after each move, since an undo may return to any of them
    for number, document in enumerate(file.entries, 1):
        with _blaming("bad_entry", "entries", number):
            entry = _read_entry(document, number, tally)
            if entry.id in ids:
                raise Impossible("repeated_id", "id", text=entry.id)
            ids.add(entry.id)
            if isinstance(entry, Mark) and referee.marks:
                referee.marks.standing(Tally(referee.game, setup), [entry])
            if isinstance(entry, Move):
                if not referee.follower:
                    raise Impossible("stray_move", "entries")
                before = states[tally.events[-1].id] if tally.moves else None
                states[entry.id], over = referee.follower.advance(before, entry.inputs, tally)
                if over != bool(entry.score):
                    raise Impossible("stray_move", "entries")
            tally.apply(entry)
    require_between(len(tally.rounds), "entries", 0, limits.ROUNDS)
    if list(tally.totals) != file.totals:
        raise Impossible("wrong_totals", "totals")
    return tally


def _require_known_version(file: Document) -> None:
    if type(file.get("version")) is int and file["version"] > VERSION:
        raise Unreadable("newer_export", "version", given=file["version"])


def _read_entry(document: Document, number: int, tally: Tally) -> Entry:
    for name in {"type", "number"} - document.keys():
        raise Unreadable("missing_field", name)
    if not (kind := KINDS.get(str(document["type"]))):
        raise Unreadable("not_a_choice", "type", text=document["type"], allowed=tuple(KINDS))
    entry = documents.checked(kind, document, besides=("type", "number"))
    if document["number"] != number:
        raise Impossible("out_of_order", "number", given=json.dumps(document["number"])[:20])
    if isinstance(entry, Settings):
        require_terms(tally.game, entry.terms, len(tally.players))
        _require_known(entry.terms.people, tally.names)
        require_between(entry.followed_dealer or 0, "dealer", 0, len(tally.players) - 1)
        tally.require_first_dealer(entry.terms)
    if isinstance(entry, Amend) and entry.remove_from and entry.remove_from <= entry.round:
        raise Impossible("no_such_round", "round", given=entry.round)  # it removes what it corrects
    sides = tally.sides
    if isinstance(entry, Reseat):
        _require_known(entry.seated, tally.names)
        sides = len({*tally.terms.people, *entry.seated})
    if score := score_of(entry):
        require_points(tally.game, score.points, sides, isinstance(entry, Adjust | Reseat))
        require_between(len(score.items), "items", 0, limits.SHEET_LINES)
        for name, line in score.items.items():
            require_text(name, "items", limits.NAME_LENGTH)
            for points in require_per_side(line, "items", sides):
                require_between(points, "items", -limits.POINTS, limits.POINTS)
    return entry


@contextmanager
def _blaming(code: str, field: str, number: int) -> Iterator[None]:
    try:
        yield
    except Problem as cause:
        raise Impossible(code, field, given=number, because=cause) from cause
