"""Starting a match, and changing its names or its target."""

from dataclasses import replace
from itertools import count

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from referee.match.log import Terms, same_person
from referee.rules.problems import Problem
from referee.web import browser, fields
from referee.web.errors import status_of
from referee.web.fields import Values
from referee.web.games import ANY_GAME, GAMES
from referee.web.games.view import GameView
from referee.web.language import _
from referee.web.matches import Match, SetupForm, create, now, open_match
from referee.web.wording.problems import sentence

blueprint = Blueprint("setup", __name__)

MATCHES_THAT_SUGGEST_NAMES = 10


@blueprint.get(f"/{ANY_GAME}/new")
def new(game: str) -> ResponseReturnValue:
    return _new_page(GAMES[game], request.args)


@blueprint.post(f"/{ANY_GAME}/new")
def start(game: str) -> ResponseReturnValue:
    view, values = GAMES[game], Values(request.form)
    try:
        seats = fields.number(2, 4)(values.get("seats", "2"))
        names = enumerate(values.getlist("players")[:seats], 1)
        values.setlist("players", [name or _("Player %(number)s", number=n) for n, name in names])
        values["game"] = game
        token = f"{browser.identity()}:{values['id']}" if values.get("id") else None
        return _open(create(SetupForm(values).setup(), token=token))
    except Problem as problem:
        return _new_page(view, request.form, sentence(problem)), status_of(problem)


@blueprint.post("/m/<key>/rematch")
def rematch(key: str) -> ResponseReturnValue:
    match = open_match(key, writing=True)
    tally = match.tally
    setup = replace(tally.setup, terms=replace(tally.terms, dealer=tally.dealer), started=now())
    # The token gives every phone that asks the same rematch, until that one is over too.
    keys = (create(setup, token=f"rematch:{key}:{tally.version}:{again}") for again in count())
    return _open(next(made for made in keys if open_match(made).tally.winner is None))


@blueprint.get("/m/<key>/settings")
def settings(key: str) -> ResponseReturnValue:
    match = open_match(key, writing=True)
    return settings_page(match, request.args or _as_values(match.tally.terms))


def settings_page(match: Match, values: Values, alert: str | None = None) -> str:
    return render_template(
        "match/settings.html", match=match, view=match.view, values=values, alert=alert
    )


def _open(key: str) -> ResponseReturnValue:
    return redirect(url_for("match.scoreboard", key=key), 303)


def _new_page(view: GameView, values: Values, alert: str | None = None) -> str:
    browser.identity()
    recent = browser.matches()[:MATCHES_THAT_SUGGEST_NAMES]
    known = {same_person(name): name for match in recent for name in match.tally.terms.players}
    return render_template(
        "match/new.html",
        view=view,
        values=values or _as_last_time(view, recent),
        known=known.values(),
        alert=alert,
    )


def _as_last_time(view: GameView, recent: list[Match]) -> Values:
    for match in recent:
        if match.view is view:
            values = _as_values(match.tally.terms)
            rules = match.tally.rules.switches()
            values.update({name: fields.spelt(on) for name, on in rules.items()})
            return values
    players = recent[0].tally.terms.players if recent else ()
    return _as_values(Terms(players, view.game.target, view.game.hands))


def _as_values(terms: Terms) -> Values:
    return Values(
        {
            "players": list(terms.players),
            "seats": [str(len(terms.players))],
            "dealer": [str(terms.dealer)],
            "target": [fields.spelt(terms.target)],
            "hands": [fields.spelt(terms.hands)],
        }
    )
