"""The JSON API, under /api/v1."""

import dataclasses
import json
from decimal import Decimal
from functools import partial
from typing import Any

from flask import Blueprint, abort, request
from flask.typing import ResponseReturnValue

from referee.evening.standings import standings, still_to_pay
from referee.forms import fields
from referee.forms.terms import TermsForm
from referee.games import GAMES
from referee.match import limits
from referee.match.entries import CutShort, Entry, Moved, Settings
from referee.match.tally import Conflict
from referee.match.values import of_hundredths
from referee.rules.problems import Unreadable
from referee.store.rows import StoredEvening
from referee.web import exporting, importing, matches, recording
from referee.web.entry_forms import EntryForm
from referee.web.http import bodies
from referee.web.links import page_url
from referee.web.match import Match
from referee.web.matches import ANY_GAME, open_match, store

blueprint = Blueprint("api", __name__, url_prefix="/api/v1")

MOST = {"stake": limits.STAKE, "amount": limits.AMOUNT}


class SetupForm(TermsForm):
    game = fields.Parsed(fields.word(*GAMES))
    after = fields.Parsed(str.strip)


class ApiEntryForm(EntryForm):
    final = fields.Parsed(fields.switch)

    def entry(self, match: Match) -> Entry:
        entry = super().entry(match)
        if isinstance(entry, Settings) and self.final.data and entry.terms.hands:
            return CutShort(
                **{each.name: getattr(entry, each.name) for each in dataclasses.fields(entry)}
            )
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
    new = form.new_match(
        game, fields.read_rules(values, game.house) | fields.read_rules(rules, game.house)
    )
    with store().writing():
        before = open_match(form.after.data, writing=True) if form.after.data else None
        if before and before.evening.is_open and before.evening.after(before.stored):
            raise Conflict("already_followed", "after")
        key = matches.start(new, form.after.data)
    return _shown(open_match(key)), 201


@blueprint.get("/matches/<key>")
def show(key: str) -> ResponseReturnValue:
    return _shown(open_match(key))


@blueprint.get("/matches/<key>/evening")
def evening(key: str) -> ResponseReturnValue:
    found = _evening(key)
    names = found.names
    return {
        "matches": [
            {
                "game": match.game,
                "players": [names[id] for id in match.people],
                "totals": match.totals,
                "winner": match.winner,
            }
            for match in found.matches
        ],
        "people": [
            {
                "name": p.name,
                "played": p.played,
                "won": p.won,
                "balance": _number(of_hundredths(p.balance)),
            }
            for p in standings(found)
        ],
        "payments": [
            {"payer": due.payer, "payee": due.payee, "amount": _number(due.amount)}
            for due in still_to_pay(found)
        ],
        "paid": [
            {
                "id": id,
                "payer": names[p.payer],
                "payee": names[p.payee],
                "amount": _number(p.amount),
            }
            for id, p in found.paid.items()
        ],
    }


@blueprint.get("/matches/<key>/evening/export")
def export_evening(key: str) -> ResponseReturnValue:
    return exporting.export_evening(_evening(key))


@blueprint.post("/matches/<key>/delete")
def delete(key: str) -> ResponseReturnValue:
    _body()
    matches.delete(key)
    return {"deleted": True}


@blueprint.post("/matches/<key>/restore")
def restore(key: str) -> ResponseReturnValue:
    _body()
    matches.restore(key)
    return _shown(open_match(key))


@blueprint.post("/matches/import")
def import_match() -> ResponseReturnValue:
    return _shown(open_match(importing.as_new_evening(_raw_body()))), 201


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
    own, evening, rematch = store().matches.progress(key) or abort(404)
    return {"version": own, "evening": evening} | ({"rematch": True} if rematch else {})


@blueprint.post("/matches/<key>/entries")
def add_entry(key: str) -> ResponseReturnValue:
    match = open_match(key, writing=True)  # a wrong key is refused before a wrong body
    body = _body()
    if body.get("type") in ("settings", "seats"):
        _require_names(body)
        body |= {name: "" for name in ("title", "date") if body.get(name, "") is None}  # clears it
    inner = _inner(body, "with")
    amendment = None if inner is None else fields.from_json(inner)
    if body.get("type") == "remove":  # how a page of format 3 took a payment back
        places = {str(number): entry for number, entry in enumerate(match.tally.entries, 1)}
        if isinstance(moved := places.get(str(body.get("round"))), Moved):
            body |= {"type": "unpaid", "payment": moved.id}
    added = recording.record(key, ApiEntryForm(fields.from_json(body), amendment))
    return _shown(open_match(key)), 201 if added else 200


def _shown(match: Match) -> dict[str, Any]:
    tally, follower = match.tally, match.view.follower
    form, marks = match.view.marks, match.marks
    rematch = next(iter(match.evening.after(match.stored)), None)
    keys = {"key": match.key} if match.stored.can_write else {}
    return keys | {
        "watch_key": match.stored.watch_key,
        "game": match.view.name,
        "players": tally.players,
        "target": tally.terms.target,
        "hands": tally.terms.hands,
        "endless": not (tally.terms.target or tally.terms.hands),
        "stake": _number(match.evening.stake(tally.setup.id)),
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
    body = bodies.read_object(_raw_body())
    for name in body.keys() & {"stake", "amount"}:
        if type(body[name]) is float and round(body[name], 2) != body[name]:  # it is not grouped
            raise Unreadable("not_an_amount", name, text=str(body[name]), most=MOST[name])
    return body


def _evening(key: str) -> StoredEvening:
    return matches.open_evening(key) if store().matches.progress(key) else abort(404)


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
