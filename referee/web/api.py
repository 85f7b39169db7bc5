"""The JSON API, under /api/v1."""

import json
from functools import partial
from typing import Any

from flask import Blueprint, abort, request
from flask.typing import ResponseReturnValue

from referee.forms import fields
from referee.forms.terms import TermsForm
from referee.games import GAMES
from referee.rules.problems import Unreadable
from referee.web import exporting, importing, matches, recording
from referee.web.http import bodies
from referee.web.links import page_url
from referee.web.matches import ANY_GAME, Match, open_match, store

blueprint = Blueprint("api", __name__, url_prefix="/api/v1")


class SetupForm(TermsForm):
    game = fields.Parsed(fields.word(*GAMES))
    after = fields.Parsed(str.strip)


class CsvForm(fields.Form):
    separator = fields.Parsed(fields.choice({"comma": ",", "semicolon": ";"}), blank=",")


@blueprint.get(f"/{ANY_GAME}/<name>")
def ask(game: str, name: str) -> ResponseReturnValue:
    question = GAMES[game].question(name) or abort(404)
    return question(request.args).ask().as_json()


for view in GAMES.values():
    for bare in view.bare_routes:
        blueprint.add_url_rule(f"/{bare}", bare, partial(ask, view.name, bare))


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
    return open_match(key).evening.as_json()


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
    match, added = recording.record(key, fields.from_json(body), amendment)
    return _shown(match), 201 if added else 200


def _shown(match: Match) -> dict[str, Any]:
    return matches.as_json(match) | {"url": page_url(match.key)}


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
