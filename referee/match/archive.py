"""A whole match as a file, and the checks that a file must pass to come back."""

import json
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from datetime import datetime
from typing import Any

from referee.match import documents, limits
from referee.match.documents import Document
from referee.match.log import Entry, Inputs, Kind, require_points, require_setup, require_terms
from referee.match.tally import Tally
from referee.rules.checks import require_between, require_per_side, require_text
from referee.rules.game import Game
from referee.rules.problems import Impossible, Problem, Unreadable

FORMAT, VERSION = "referee-match", 3
COLLECTION = "referee-matches"

# A shape is a type, [shape] for a list, {str: shape} for a map, or a tuple of alternatives.
_TERMS = {
    "players": [str],
    "target?": (int, type(None)),
    "hands?": (int, type(None)),
    "dealer": int,
    "final?": bool,
    "stake?": str,
    "title?": str,
    "date?": str,
}
_LINKS = {"id?": str, "follows?": str, "evening?": str}
_SETUP = {"game": str, **_TERMS, "rules": {str: (bool, int)}, "started": str, **_LINKS}
_FILE = {"format": str, "version": int, "match": dict, "totals": [int], "entries": [dict]}
_ENTRY = {"number": int, "id": str, "type": str, "at": str}
_SCORE = {"inputs?": {str: (str, [str])}, "points": [int], "items?": {str: [int]}}
_CHANGE = {"remove_from?": int}
_ENTRY_TYPES: dict[str, dict[str, Any]] = {
    Kind.ROUND: _SCORE,
    Kind.AMEND: {**_SCORE, **_CHANGE, "round": int},
    Kind.REMOVE: {**_CHANGE, "round": int, "inputs?": {str: str}},
    Kind.SETTINGS: {**_TERMS, **_CHANGE, "inputs?": {str: str}},
    Kind.ADJUST: {"inputs?": {str: str}, "points": [int]},
    Kind.SEATS: {"seated": [str], "next_dealer?": str},
    Kind.PAID: {"payer": str, "payee": str, "amount": str},
    Kind.MARK: {"inputs": {str: str}},
    Kind.MOVE: {"inputs": {str: str}, "points?": [int], "items?": {str: [int]}},
    **{bare: {} for bare in (Kind.UNDO, Kind.REDO, Kind.ABANDON, Kind.END)},
}
_OWN_INPUTS = {Kind.ADJUST: {"note"}, Kind.REMOVE: {"later"}, Kind.SETTINGS: {"move", "dealer"}}

Advance = Callable[[Any, Inputs, Tally], tuple[Any, bool]]


def write(tally: Tally) -> str:
    """One entry to a line, to read and compare. In ASCII, so that no editor can alter a name."""
    setup = documents.write_setup(replace(tally.setup, id=tally.setup.identity))
    head = {"format": FORMAT, "version": VERSION, "match": setup, "totals": tally.totals}
    entries = (
        f"  {json.dumps({'number': number} | documents.write_entry(entry))}"
        for number, entry in enumerate(tally.entries, 1)
    )
    opening = "".join(
        f" {json.dumps(name)}: {json.dumps(value)},\n" for name, value in head.items()
    )
    return "{\n" + opening + ' "entries": [\n' + ",\n".join(entries) + "\n ]\n}\n"


def write_all(tallies: Iterable[Tally]) -> str:
    matches = ",\n".join(write(tally).rstrip() for tally in tallies)
    return f'{{"format": "{COLLECTION}", "version": {VERSION}, "matches": [\n{matches}\n]}}\n'


def matches_in(collection: Document) -> list[Document]:
    """Each is a file for `read`."""
    _require_known_version(collection)
    _require_fields(collection, {"format": str, "version": int, "matches": [dict]})
    return list(collection["matches"])


def read(
    file: Document,
    games: Mapping[str, Game],
    followed: Mapping[str, Advance],
    check_mark: Callable[[Inputs, Tally], object] | None = None,
) -> Tally:
    """Points come back as they were awarded. The caller's games check their moves and marks."""
    if file.get("format") != FORMAT:
        raise Unreadable("not_an_export", "format")
    _require_known_version(file)
    _require_fields(file, _FILE)
    require_between(file["version"], "version", 1, VERSION)
    require_between(len(file["entries"]), "entries", 0, limits.ENTRIES)
    tally = _empty_tally(file["match"], games)
    advance = followed.get(tally.game.name)
    ids: set[str] = set()
    states: dict[int, object] = {}  # after each move, since an undo may return to any of them
    for number, document in enumerate(file["entries"], 1):
        with _blaming_entry(number):
            entry = _read_entry(document, number, tally)
            if entry.id in ids:
                raise Impossible("repeated_id", "id", text=entry.id)
            ids.add(entry.id)
            if entry.kind is Kind.MARK and check_mark:
                check_mark(entry.inputs, tally)
            if entry.is_move:
                before = states[id(tally.moves[-1])] if tally.moves else None
                states[id(entry.inputs)] = _state_after(entry, before, tally, advance)
            tally.apply(entry)
    require_between(len(tally.rounds), "entries", 0, limits.ROUNDS)
    if list(tally.totals) != file["totals"]:
        raise Impossible("wrong_totals", "totals")
    return tally


def _require_known_version(file: Document) -> None:
    if type(file.get("version")) is int and file["version"] > VERSION:
        raise Unreadable("newer_export", "version", given=file["version"])


def _empty_tally(document: Document, games: Mapping[str, Game]) -> Tally:
    _require_fields(document, _SETUP)
    setup = documents.read_setup(document)
    if setup.game not in games:
        raise Unreadable("not_a_choice", "game", text=setup.game, allowed=tuple(games))
    require_setup(games[setup.game], setup)
    _require_time(setup.started, "started")
    for link in (setup.id, setup.follows, setup.evening):
        require_text(link or "", "id", limits.ID_LENGTH)
    rules = {**games[setup.game].house.settings(), **setup.rules}
    return Tally(games[setup.game], replace(setup, rules=rules))


def _read_entry(document: Document, number: int, tally: Tally) -> Entry:
    if "type" not in document:
        raise Unreadable("missing_field", "type")
    kind = document["type"]
    if not isinstance(kind, str) or kind not in _ENTRY_TYPES:
        raise Unreadable("not_a_choice", "type", text=kind, allowed=tuple(_ENTRY_TYPES))
    _require_fields(document, _ENTRY | _ENTRY_TYPES[kind])
    if document["number"] != number:
        raise Impossible("out_of_order", "number", given=document["number"])
    entry = documents.read_entry(document)
    require_text(entry.id, "id", limits.ID_LENGTH)
    _require_time(entry.at, "at")
    for name, typed in entry.inputs.items():
        for text in [name, *([typed] if isinstance(typed, str) else typed)]:
            require_text(text, "inputs", limits.TEXT_LENGTH)
    if entry.inputs.keys() - _OWN_INPUTS.get(entry.kind, entry.inputs.keys()):
        raise Unreadable("unknown_field", "inputs")
    for name in entry.payment[:2] if entry.payment else ():
        require_text(name, "payer", limits.NAME_LENGTH)
    if entry.terms:
        require_terms(tally.game, entry.terms, len(tally.terms.players))
        tally.require_first_dealer(entry.terms)
    if entry.kind is Kind.AMEND and entry.remove_from and entry.remove_from <= (entry.round or 0):
        raise Impossible("no_such_round", "round", given=entry.round)  # it removes what it corrects
    if entry.score:
        require_points(tally.game, entry.score.points, tally.sides, entry.kind is Kind.ADJUST)
        require_between(len(entry.score.items), "items", 0, limits.SHEET_LINES)
        for name, line in entry.score.items.items():
            require_text(name, "items", limits.NAME_LENGTH)
            for points in require_per_side(line, "items", tally.sides):
                require_between(points, "items", -limits.POINTS, limits.POINTS)
    return entry


def _state_after(move: Entry, before: object, tally: Tally, advance: Advance | None) -> object:
    if advance:
        after, over = advance(before, move.inputs, tally)
        if over == bool(move.score):
            return after
    raise Impossible("stray_move", "entries")


def _require_time(text: str, field: str) -> None:
    try:
        datetime.fromisoformat(require_text(text, field, limits.NAME_LENGTH))
    except ValueError:
        raise Unreadable("wrong_type", field, text=text) from None


def _require_fields(document: Document, fields: Mapping[str, Any]) -> None:
    shapes = {name.removesuffix("?"): shape for name, shape in fields.items()}
    for name, value in document.items():
        if name not in shapes:
            raise Unreadable("unknown_field", name)
        if not _fits(value, shapes[name]):
            raise Unreadable("wrong_type", name, text=json.dumps(value, ensure_ascii=False))
    for name in fields:
        if name in shapes and name not in document:
            raise Unreadable("missing_field", name)


def _fits(value: object, shape: Any) -> bool:
    if isinstance(shape, tuple):
        return any(_fits(value, alternative) for alternative in shape)
    if isinstance(shape, list):
        return isinstance(value, list) and all(_fits(part, shape[0]) for part in value)
    if isinstance(shape, dict):
        return isinstance(value, dict) and all(_fits(part, shape[str]) for part in value.values())
    return type(value) is shape


@contextmanager
def _blaming_entry(number: int) -> Iterator[None]:
    try:
        yield
    except Problem as cause:
        raise Impossible("bad_entry", "entries", given=number, because=cause) from cause
