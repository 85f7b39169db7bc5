"""A whole match as a file, and the checks that a file must pass to come back."""

import json
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, Protocol

from referee.files.upgrade import upgrade
from referee.match import documents, limits
from referee.match.documents import Document
from referee.match.entries import (
    KINDS,
    Adjust,
    Amend,
    Entry,
    Mark,
    Move,
    Settings,
    score_of,
)
from referee.match.tally import Tally
from referee.match.terms import Setup, require_points, require_setup, require_terms
from referee.rules.game import Game
from referee.rules.problems import (
    Impossible,
    Problem,
    Unreadable,
    require_between,
    require_per_side,
    require_text,
)

FORMAT, VERSION = "referee-match", 4
COLLECTION = "referee-matches"


class Referee(Protocol):
    """A game, with whatever reads its marks and its moves."""

    @property
    def game(self) -> Game: ...
    @property
    def marks(self) -> Any: ...
    @property
    def follower(self) -> Any: ...


@dataclass
class _File:
    format: str
    version: int
    match: dict  # type: ignore[type-arg]
    totals: list[int]
    entries: list[dict]  # type: ignore[type-arg]


@dataclass
class _Collection:
    format: str
    version: int
    matches: list[dict]  # type: ignore[type-arg]


def write(tally: Tally) -> str:
    """One entry to a line, to read and compare. In ASCII, so that no editor can alter a name."""
    setup = documents.write(tally.setup)
    head = {"format": FORMAT, "version": VERSION, "match": setup, "totals": tally.totals}
    entries = (
        f"  {json.dumps({'number': number} | documents.write(entry))}"
        for number, entry in enumerate(tally.entries, 1)
    )
    opening = "".join(
        f" {json.dumps(name)}: {json.dumps(value)},\n" for name, value in head.items()
    )
    return "{\n" + opening + ' "entries": [\n' + ",\n".join(entries) + "\n ]\n}\n"


def write_all(tallies: Iterable[Tally]) -> str:
    matches = ",\n".join(write(tally).rstrip() for tally in tallies)
    return f'{{"format": "{COLLECTION}", "version": {VERSION}, "matches": [\n{matches}\n]}}\n'


def read_all(file: Document, games: Mapping[str, Referee]) -> list[Tally]:
    if file.get("format") != COLLECTION:
        return [read(file, games)]
    _require_known_version(file)
    tallies = []
    for number, match in enumerate(documents.checked(_Collection, file).matches, 1):
        with _blaming("bad_match", "matches", number):
            tallies.append(read(match, games))
    return tallies


def read(file: Document, games: Mapping[str, Referee]) -> Tally:
    """Points come back as they were awarded."""
    if file.get("format") != FORMAT:
        raise Unreadable("not_an_export", "format")
    _require_known_version(file)
    require_between(documents.checked(_File, file).version, "version", 1, VERSION)
    require_between(len(file["entries"]), "entries", 0, limits.ENTRIES)
    file = upgrade(file)
    setup = documents.checked(Setup, file["match"])
    if not (referee := games.get(setup.game)):
        raise Unreadable("not_a_choice", "game", text=setup.game, allowed=tuple(games))
    require_setup(referee.game, setup)
    tally = Tally(referee.game, setup)
    ids: set[str] = set()
    states: dict[str, object] = {}  # after each move, since an undo may return to any of them
    for number, document in enumerate(file["entries"], 1):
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
    if list(tally.totals) != file["totals"]:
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
        require_between(entry.followed_dealer or 0, "dealer", 0, len(tally.players) - 1)
        tally.require_first_dealer(entry.terms)
    if isinstance(entry, Amend) and entry.remove_from and entry.remove_from <= entry.round:
        raise Impossible("no_such_round", "round", given=entry.round)  # it removes what it corrects
    if score := score_of(entry):
        require_points(tally.game, score.points, tally.sides, isinstance(entry, Adjust))
        require_between(len(score.items), "items", 0, limits.SHEET_LINES)
        for name, line in score.items.items():
            require_text(name, "items", limits.NAME_LENGTH)
            for points in require_per_side(line, "items", tally.sides):
                require_between(points, "items", -limits.POINTS, limits.POINTS)
    return entry


@contextmanager
def _blaming(code: str, field: str, number: int) -> Iterator[None]:
    try:
        yield
    except Problem as cause:
        raise Impossible(code, field, given=number, because=cause) from cause
