"""New match, Next match, and the same match again."""

from dataclasses import replace

from flask import Blueprint, flash, redirect, request, url_for
from flask.typing import ResponseReturnValue

from referee.forms.fields import FormData
from referee.forms.line_up import LineUp
from referee.forms.terms import as_form_data, fresh_id, now
from referee.games import GAMES
from referee.games.view import GameView
from referee.match.log import Terms
from referee.match.tally import Conflict
from referee.rules.problems import Problem
from referee.web import session
from referee.web.links import as_query
from referee.web.matches import ANY_GAME, Match, create, open_match, store
from referee.web.rendering import leave
from referee.web.seating import Seating, recent_matches, sent
from referee.wording.language import _

blueprint = Blueprint("new_match", __name__)

ENDINGS = ("target", "hands", "endless")


@blueprint.route(f"/{ANY_GAME}/new", methods=["GET", "POST"])
def page(game: str) -> ResponseReturnValue:
    view, values, browser = GAMES[game], sent(), session.identity()
    after = _last_played(open_match(values["after"], writing=True)) if values.get("after") else None
    recent = [after, *recent_matches()] if after else recent_matches()
    seating = Seating(values, recent, LineUp.of(recent[0].tally) if recent else LineUp())
    seating.follow_game("new_match.page")
    places = values.get("seats", type=int)
    places = places if places and places in view.game.seats else view.places
    if seating.confirmed:
        try:
            return _open(_start(view, seating, places, after, browser))
        except Problem as problem:
            seating.refuse(problem)
    elif request.method == "GET":
        if after and after.newest:
            _join(after.newest)
        if "seats" not in values:  # which the form itself always sends
            _fill_as_last_time(values, view, recent)
    rules = seating.rules(view)
    back = after and url_for("scoreboard.page", key=after.key)
    shown = {"rules": rules, "game": view.game.under(rules), "places": places, "back": back}
    return seating.draw("new_match.html", view=view, **shown)


@blueprint.post("/m/<key>/rematch")
def rematch(key: str) -> ResponseReturnValue:
    """Every phone that asks gets the same rematch, until that one is over too."""
    with store().writing():
        match = _last_played(open_match(key, writing=True))
        if match.newest:
            return _open(match.newest.key)
        tally = match.tally
        if not tally.over:
            flash(_("This match is not over yet."))
            return _open(match.key)
        agreed, names = tally.agreed_terms, LineUp.of(tally).names
        terms = Terms(names, agreed.target, agreed.hands, tally.seated.index(tally.dealer))
        terms = replace(terms, stake=agreed.stake, title=agreed.title)
        setup = replace(tally.setup, terms=terms, started=now(), id=fresh_id())
        return _open(create(setup, after=match))


def _start(view: GameView, seating: Seating, places: int, after: Match | None, browser: str) -> str:
    seats = view.game.under(seating.rules(view)).seats
    numbers = range(1, (places if places in seats else seats[0]) + 1)
    setup = seating.setup(view, nameless=[_("Player %(number)s", number=n) for n in numbers])
    form_id = seating.values.get("id")  # a form sent twice starts one match
    try:
        key = create(setup, after=after, token=f"{browser}:{form_id}" if form_id else None)
    except Conflict:
        if after and (newest := open_match(after.key).newest):
            _join(newest)
        raise
    session.remember_rules(view.name, seating.rules(view))
    return key


def _last_played(match: Match) -> Match:
    """A phone may have slept through a match or two."""
    return newest if (newest := match.newest) and newest.tally.over else match


def _join(match: Match) -> None:
    flash(_("The next match had already been started. This is it."))
    leave(url_for("scoreboard.page", key=match.key))


def _open(key: str) -> ResponseReturnValue:
    return redirect(url_for("scoreboard.page", key=key), 303)


def _fill_as_last_time(values: FormData, view: GameView, recent: list[Match]) -> None:
    """Whatever the address leaves open. A result kept on paper says nothing of how to play."""
    usual = (None, None) if view.endless else (view.game.target, view.game.hands)
    terms, rules = Terms((), *usual), session.own_rules(view.name)
    tallies = (match.tally for match in recent if match.view is view)
    if last := next((tally for tally in tallies if tally.rounds or not tally.ended), None):
        terms, rules = last.agreed_terms, as_query(last.rules.changes())
    before = as_form_data(terms)
    if not values.keys() & ENDINGS:
        values.update({name: before[name] for name in ENDINGS})
    if not values.keys() & {"preset", *view.house}:
        values.update(rules)
    values.setdefault("stake", before["stake"])
    if not view.pages:
        values.setdefault("title", before["title"])
