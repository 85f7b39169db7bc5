"""The JSON API, under /api/v1."""

import json
from decimal import Decimal
from functools import partial
from typing import Any

from flask import Blueprint, abort, request
from flask.typing import ResponseReturnValue

from referee.forms import fields
from referee.forms.terms import TermsForm
from referee.games import GAMES
from referee.match.entries import CutShort, Entry, Settings
from referee.rules.problems import Unreadable
from referee.web import exporting, importing, matches, recording
from referee.web.entry_forms import EntryForm
from referee.web.evening import evening_of
from referee.web.http import bodies
from referee.web.links import page_url
from referee.web.match import Match
from referee.web.matches import ANY_GAME, open_match, store

blueprint = Blueprint("api", __name__, url_prefix="/api/v1")


class SetupForm(TermsForm):
    game = fields.Parsed(fields.word(*GAMES))
    after = fields.Parsed(str.strip)


class ApiEntryForm(EntryForm):
    final = fields.Parsed(fields.switch)

    def entry(self, match: Match) -> Entry:
        entry = super().entry(match)
        played = range(len(match.tally.rounds) + 1)
        if isinstance(entry, Settings) and self.final.data and entry.terms.hands in played:
            return CutShort(entry.id, entry.at, entry.terms, entry.followed_dealer)
        return entry


class CsvForm(fields.Form):
    separator = fields.Parsed(fields.choice({"comma": ",", "semicolon": ";"}), blank=",")


@blueprint.get(f"/{ANY_GAME}/<name>")
def ask(game: str, name: str) -> ResponseReturnValue:
    question = GAMES[game].question(name) or abort(404)
    return question(request.args).ask().as_json()


blueprint.add_url_rule("/primiera", "primiera", partial(ask, "scopa", "primiera"))


@blueprint.post("/matches")
def create() -> ResponseReturnValue:
    body = _body()
    rules = fields.from_json(_inner(body, "rules") or {})
    _require_names(body)
    values = fields.from_json(body)
    form = SetupForm(values)
    form.require_readable()
    game = GAMES[form.game.needed].game
    for unknown in rules.keys() - game.house.settings().keys():
        raise Unreadable("unknown_rule", "rules", text=unknown)
    setup = form.setup(
        game, fields.read_rules(values, game.house) | fields.read_rules(rules, game.house)
    )
    after = open_match(form.after.data, writing=True) if form.after.data else None
    return _shown(open_match(matches.create(setup, after=after))), 201


@blueprint.get("/matches/<key>")
def show(key: str) -> ResponseReturnValue:
    return _shown(open_match(key))


@blueprint.get("/matches/<key>/evening")
def evening(key: str) -> ResponseReturnValue:
    found = evening_of(open_match(key))
    return {
        "matches": [
            {
                "game": t.game.name,
                "players": t.terms.players,
                "totals": t.totals,
                "winner": t.winner,
            }
            for t in found.tallies
        ],
        "people": [{"name": p.name, "played": p.played, "won": p.won} for p in found.people],
        "payments": [p._asdict() | {"amount": _number(p.amount)} for p in found.payments],
    }


@blueprint.post("/matches/import")
def import_match() -> ResponseReturnValue:
    with importing.reading(_raw_body()) as file:
        return _shown(open_match(importing.as_new_copy(file))), 201


@blueprint.get("/matches/<key>/export")
def export(key: str) -> ResponseReturnValue:
    return exporting.export_json(open_match(key))


@blueprint.get("/matches/<key>/export.csv")
def export_csv(key: str) -> ResponseReturnValue:
    form = CsvForm(request.args)
    form.require_readable()
    return exporting.export_csv(open_match(key), form.separator.data)


@blueprint.get("/matches/<key>/version")
def version(key: str) -> ResponseReturnValue:
    found, rematch = store().progress(key) or abort(404)
    return {"version": found} | ({"rematch": True} if rematch else {})


@blueprint.post("/matches/<key>/entries")
def add_entry(key: str) -> ResponseReturnValue:
    open_match(key, writing=True)  # a wrong key is refused before a wrong body
    body = _body()
    if body.get("type") in ("settings", "seats"):
        _require_names(body)
        body |= {name: "" for name in ("title", "date") if body.get(name, "") is None}  # clears it
    inner = _inner(body, "with")
    amendment = None if inner is None else fields.from_json(inner)
    match, added = recording.record(key, ApiEntryForm(fields.from_json(body), amendment))
    return _shown(match), 201 if added else 200


def _shown(match: Match) -> dict[str, Any]:
    tally, follower = match.tally, match.view.follower
    form, marks = match.view.marks, match.marks
    rematch = store().rematch(match.stored)
    keys = {"key": match.key} if match.stored.can_write else {}
    return keys | {
        "watch_key": match.stored.watch_key,
        "game": match.view.name,
        "players": tally.players,
        "target": tally.terms.target,
        "hands": tally.terms.hands,
        "endless": not (tally.terms.target or tally.terms.hands),
        "stake": _number(tally.terms.stake),
        "title": tally.terms.title,
        "date": tally.terms.date,
        "seated": tally.seated,
        "rules": tally.rules.settings(),
        "version": tally.version,
        "totals": tally.totals,
        "winner": tally.winner,
        "dealer": tally.dealer,
        "rounds": [
            {
                "id": round.id,
                "points": round.score.points,
                "items": round.score.items,
                "seated": round.seated,
            }
            for round in tally.rounds
        ],
        "adjustments": [
            {"id": line.id, "points": line.score.points, "note": line.note}
            for line in tally.adjustments
        ],
        "rematch": rematch and rematch.key,
        "url": page_url(match.key),
        "deal": follower.summary(tally) if follower and tally.moves else None,
        "marks": {name: getattr(marks, name) for name in form.public} or None if form else None,
    }


def _number(amount: Decimal) -> int | float:
    return int(amount) if amount == int(amount) else float(amount)


def _body() -> dict[str, Any]:
    return bodies.read_object(_raw_body())


def _raw_body() -> bytes:
    # Another site's form cannot send this type, which is why the API needs no CSRF token.
    if request.mimetype != "application/json":
        abort(415)
    return request.get_data()


def _inner(body: dict[str, Any], name: str) -> dict[str, Any] | None:
    inner = body.pop(name, None)
    if inner is None or isinstance(inner, dict):
        return inner
    raise Unreadable("wrong_type", name, text=json.dumps(inner))


def _require_names(body: dict[str, Any]) -> None:
    players = body.get("players")
    if players == [] and body.get("type") != "seats":
        raise Unreadable("missing", "players")
    names = isinstance(players, list) and all(isinstance(name, str) for name in players)
    if players is not None and not names:
        raise Unreadable("wrong_type", "players", text=json.dumps(players))
